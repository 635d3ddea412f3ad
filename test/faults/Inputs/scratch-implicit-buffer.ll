; The prologue reads s[0:1], which nothing else does.
; workaround: scratch-pointer
; llc: -mcpu=gfx1030
target triple = "amdgcn-mesa-mesa3d"
define amdgpu_cs float @indexed(i32 %i, i32 %j, float %x) {
  %rings = call ptr addrspace(4) @llvm.amdgcn.implicit.buffer.ptr()
  %array = alloca [200 x float], addrspace(5)
  %p = getelementptr float, ptr addrspace(5) %array, i32 %i
  store float %x, ptr addrspace(5) %p
  %q = getelementptr float, ptr addrspace(5) %array, i32 %j
  %r = load float, ptr addrspace(5) %q
  ret float %r
}
