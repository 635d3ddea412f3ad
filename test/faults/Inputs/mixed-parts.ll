; The low half arrives as two dwords, and the high one as an integer.
; workaround: mistyped-copy
; llc: -mcpu=gfx90a
; llc: -mcpu=gfx1030
; run: x64[]:0x8000000000000005,0 => 0x8000000000000005,0xffffffffffffffff
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @widen(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %p, i16 0, i64 16, i32 822169516)
  %x = call i64 @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %buffer, i32 %id, i32 0, i32 0)
  %wide = sext i64 %x to i128
  store i128 %wide, ptr addrspace(1) %p
  ret void
}
