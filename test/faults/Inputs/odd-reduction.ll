; A sum that may be reordered, of a number of floats that is no power of two.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1100 -O0
; workaround: odd-vectors
; run: --kernel=sum --grid=2 f32[2] f32[]:1,2,4,0,-8,0.5,16,0 => 39,40.5
; run: --kernel=product --grid=2 f16[2] f16[]:1,2,4,0,-8,0.5,16,0 => 8,-64
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @sum(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr <3 x float>, ptr addrspace(1) %in, i32 %id
  %a = load <3 x float>, ptr addrspace(1) %pa
  %r = call reassoc float @llvm.vector.reduce.fadd(float 32.0, <3 x float> %a)
  %at = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @product(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr <3 x half>, ptr addrspace(1) %in, i32 %id
  %a = load <3 x half>, ptr addrspace(1) %pa
  %r = call fast half @llvm.vector.reduce.fmul(half 1.0, <3 x half> %a)
  %at = getelementptr half, ptr addrspace(1) %out, i32 %id
  store half %r, ptr addrspace(1) %at
  ret void
}
