; A power of 2 reaches the denormals without a compare.
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1201
; tuning: short-exponentials
; run: --kernel=binary --grid=17 f32[17] f32[]:0,-0,1e-40,3,-125,-126,-127,-140,-149,-150,-151,-1e30,127,128,inf,-inf,nan => 1,1,1,8,2.3509887e-38,1.1754944e-38,5.877472e-39,7.17e-43,1e-45,0,0,0,1.7014118e+38,inf,inf,0,nan
; binary never: v_cmp
; run: --kernel=rough --grid=8 f32[8] f32[]:0,-0,89,-103,-105,inf,-inf,nan => 1,1,inf,1e-45,0,inf,0,nan
; rough never: v_cmp
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @binary(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr float, ptr addrspace(1) %in, i32 %id
  %a = load float, ptr addrspace(1) %pa
  %r = call float @llvm.exp2(float %a)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @rough(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr float, ptr addrspace(1) %in, i32 %id
  %a = load float, ptr addrspace(1) %pa
  %r = call afn float @llvm.exp(float %a)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}
