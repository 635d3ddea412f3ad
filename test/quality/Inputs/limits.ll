; Two bounds take one instruction.
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1100
; run: --kernel=to_byte --grid=6 f32[6] f32[]:-inf,-1,0.25,200,inf,nan => 0,0,0.5,255,255,0
; to_byte must: v_med3_f32
; run: --kernel=greatest --grid=3 i16[3] i16[]:1,2,3,0,-32768,-1,-2,0,32767,0,-1,0 => 3,-1,32767
; greatest must: v_max3_i16
; run: --kernel=flags --grid=4 i16[4] i16[]:0,0,1,0,0,1,1,1 => 7,-1,14,6
; flags never: v_lshlrev_b16|v_or
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @to_byte(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %in, i32 %id
  %a = load float, ptr addrspace(1) %p
  %twice = fadd float %a, %a
  %least = call float @llvm.maxnum(float %twice, float 0.0)
  %r = call float @llvm.minnum(float %least, float 255.0)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @greatest(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <4 x i16>, ptr addrspace(1) %in, i32 %id
  %all = load <4 x i16>, ptr addrspace(1) %p
  %a = extractelement <4 x i16> %all, i32 0
  %b = extractelement <4 x i16> %all, i32 1
  %c = extractelement <4 x i16> %all, i32 2
  %two = call i16 @llvm.smax(i16 %a, i16 %b)
  %r = call i16 @llvm.smax(i16 %two, i16 %c)
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @flags(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x i16>, ptr addrspace(1) %in, i32 %id
  %all = load <2 x i16>, ptr addrspace(1) %p
  %a = extractelement <2 x i16> %all, i32 0
  %b = extractelement <2 x i16> %all, i32 1
  %no.a = icmp eq i16 %a, 0
  %no.b = icmp eq i16 %b, 0
  %x = select i1 %no.a, i16 8, i16 0
  %y = select i1 %no.b, i16 -1, i16 6
  %r = add i16 %x, %y
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}
