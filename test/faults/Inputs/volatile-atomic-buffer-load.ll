; Both poll a flag, and must bypass the caches.
; llc: -mcpu=gfx900
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1201
; intrinsic must: buffer_load\w+ .* (glc|sc0 sc1|scope:SCOPE_SYS)
; fat_pointer must: buffer_load\w+ .* (glc|sc0 sc1|scope:SCOPE_SYS)
target triple = "amdgcn-amd-amdhsa"
define void @intrinsic(ptr addrspace(8) inreg %r) {
entry:
  br label %poll
poll:
  %v = call i32 @llvm.amdgcn.raw.ptr.atomic.buffer.load.i32(ptr addrspace(8) %r, i32 0, i32 0, i32 -2147483648)
  %z = icmp eq i32 %v, 0
  br i1 %z, label %poll, label %done
done:
  ret void
}
define void @fat_pointer(ptr addrspace(8) inreg %r) {
entry:
  %p = addrspacecast ptr addrspace(8) %r to ptr addrspace(7)
  br label %poll
poll:
  %v = load atomic volatile i32, ptr addrspace(7) %p syncscope("agent") monotonic, align 4
  %z = icmp eq i32 %v, 0
  br i1 %z, label %poll, label %done
done:
  ret void
}
