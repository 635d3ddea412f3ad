; A negative base has whole powers, and no others.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1201 -O0
; run: --kernel=power --grid=6 f32[]:-2,-2,-0,-inf,4,-1 f32[]:3,2,-1,0.5,0.5,inf => -8,4,-inf,inf,2,1
; run: --kernel=whole --grid=3 f32[]:-2,-2,2 i32[]:3,-2,3 => -8,0.25,8
; power must: 0x7fc00000
; workaround: negative-base
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @power(ptr addrspace(1) %values, ptr addrspace(1) %exponents) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr addrspace(1) %values, i32 %id
  %from = getelementptr float, ptr addrspace(1) %exponents, i32 %id
  %x = load float, ptr addrspace(1) %at
  %y = load float, ptr addrspace(1) %from
  %r = call float @llvm.pow(float %x, float %y)
  store float %r, ptr addrspace(1) %at
  ret void
}
define amdgpu_kernel void @whole(ptr addrspace(1) %values, ptr addrspace(1) %exponents) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr addrspace(1) %values, i32 %id
  %from = getelementptr i32, ptr addrspace(1) %exponents, i32 %id
  %x = load float, ptr addrspace(1) %at
  %y = load i32, ptr addrspace(1) %from
  %r = call float @llvm.powi(float %x, i32 %y)
  store float %r, ptr addrspace(1) %at
  ret void
}
define <2 x half> @pairs(<2 x half> %x, <2 x half> %y, i32 %n) {
  %first = call <2 x half> @llvm.pow(<2 x half> %x, <2 x half> %y)
  %r = call <2 x half> @llvm.powi(<2 x half> %first, i32 %n)
  ret <2 x half> %r
}
