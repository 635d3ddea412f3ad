; ARGS: --grid=6 x32[]:0x11,0x8222,0x33,0xf4f4f444,0x55,0x66,0x77,0x88,0x99,0xaa,0xbb,0xcc,0xdd,0xee,0xff,0x100 x32[24] i32:8
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %data, ptr addrspace(1) %out, i32 %skip) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl i32 %id, 2
  %in = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %data, i16 0, i64 32, i32 822173696)
  %to = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %out, i16 0, i64 96, i32 822173696)
  %beyond = add nuw i32 %offset, 16
  %edge = call i32 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %in, i32 %beyond, i32 0, i32 1)
  %bits = ptrtoint ptr addrspace(8) %in to i128
  %words = bitcast i128 %bits to <4 x i32>
  %common = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %words, i32 %skip, i32 0)
  %sum = add i32 %edge, %common
  ; Each lane has a descriptor of its own, which takes a waterfall loop.
  %base = getelementptr i8, ptr addrspace(1) %data, i32 %offset
  %own = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %base, i16 0, i64 32, i32 822173696)
  %half = call i16 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %own, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store(i32 %sum, ptr addrspace(8) %to, i32 %offset, i32 %skip, i32 0)
  %second = add nuw i32 %offset, 28
  call void @llvm.amdgcn.raw.ptr.buffer.store(i16 %half, ptr addrspace(8) %to, i32 %second, i32 0, i32 2)
  ret void
}
