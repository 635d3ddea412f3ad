; Triton sets bit 0 of the policy when it uses the result. The uses decide, not the bit.
; llc: -mcpu=gfx942
; returning must: buffer_atomic_add .* sc0
; silent must: buffer_atomic_add .* offen\n
target triple = "amdgcn-amd-amdhsa"
define i32 @returning(ptr addrspace(8) inreg %r, i32 %v, i32 %o) {
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 %v, ptr addrspace(8) %r, i32 %o, i32 0, i32 1)
  ret i32 %x
}

define void @silent(ptr addrspace(8) inreg %r, i32 %v, i32 %o) {
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 %v, ptr addrspace(8) %r, i32 %o, i32 0, i32 1)
  ret void
}
