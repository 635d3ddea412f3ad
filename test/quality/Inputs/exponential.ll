; A power of e or 10 needs no test of its range.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201
; tuning: short-exponentials
; run: --kernel=natural --grid=11 f32[11] f32[]:0,-0,89,-105,134,-134,3e38,-3e38,inf,-inf,nan => 1,1,inf,0,inf,0,inf,0,inf,0,nan
; natural never: v_cmp|0xc3400000
; run: --kernel=decimal --grid=7 f32[7] f32[]:0,-39,46,-1e30,1e30,inf,-inf => 1,inf,0,inf,0,0,inf
; decimal never: v_cmp|v_mul.* -v
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @natural(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr float, ptr addrspace(1) %in, i32 %id
  %a = load float, ptr addrspace(1) %pa
  %r = call float @llvm.exp(float %a)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @decimal(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr float, ptr addrspace(1) %in, i32 %id
  %a = load float, ptr addrspace(1) %pa
  %n = fneg float %a
  %r = call float @llvm.exp10(float %n)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}
