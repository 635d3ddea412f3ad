; Products of halves go straight to both halves of a register.
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1201
; run: --kernel=scaled --grid=6 f16[12] f16[]:1,-0,-0,3,inf,-inf,6e-8,6e-8,nan,2,65504,0.25 => 0,-0,-0,3,inf,-inf,1.7881393e-07,1.7881393e-07,nan,8,inf,1.25
; scaled must: v_fma_mixhi_f16
; scaled never: v_pack
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @scaled(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr <2 x half>, ptr addrspace(1) %in, i32 %id
  %a = load <2 x half>, ptr addrspace(1) %pa
  %l = extractelement <2 x half> %a, i64 0
  %h = extractelement <2 x half> %a, i64 1
  %x = fpext half %l to float
  %y = fpext half %h to float
  %n = uitofp i32 %id to float
  %p = fmul float %x, %n
  %q = fmul float %y, %n
  %s = fptrunc float %p to half
  %t = fptrunc float %q to half
  %v = insertelement <2 x half> poison, half %s, i64 0
  %r = insertelement <2 x half> %v, half %t, i64 1
  %at = getelementptr <2 x half>, ptr addrspace(1) %out, i32 %id
  store <2 x half> %r, ptr addrspace(1) %at
  ret void
}
