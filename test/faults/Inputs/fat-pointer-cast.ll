; An offset of zero from a fat pointer, which CodeGenPrepare turns into a cast.
; llc: -mcpu=gfx950 -O1
; workaround: resource-operations
; k must: buffer_store_dword[\s\S]*buffer_store_dword
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %i) {
  %b = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1(ptr addrspace(1) %out, i16 0, i64 64, i32 822243328)
  %p = getelementptr i8, ptr addrspace(7) %b, i32 %i
  %q = getelementptr inbounds i8, ptr addrspace(7) %p, i32 0
  store volatile i32 1, ptr addrspace(7) %p
  store i32 1, ptr addrspace(7) %q
  ret void
}
