; Each lane does a volatile atomic itself, and writes even if nothing changes.
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1100
; k never: v_mbcnt
; buffer never: v_mbcnt
; idle must: global_atomic_or
; plain must: v_mbcnt
; run: --kernel=k --grid=5 i32[1] => 5
; workaround: volatile-atomics
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %old = atomicrmw volatile add ptr addrspace(1) %p, i32 1 syncscope("agent") monotonic
  ret void
}
define amdgpu_kernel void @buffer(ptr addrspace(8) %p) {
  %old = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add(i32 1, ptr addrspace(8) %p, i32 0, i32 0, i32 -2147483648)
  ret void
}
define i32 @idle(ptr addrspace(1) %p) {
  %old = atomicrmw volatile or ptr addrspace(1) %p, i32 0 syncscope("agent") monotonic, !amdgpu.no.remote.memory !{}
  ret i32 %old
}
define amdgpu_kernel void @plain(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("agent") monotonic
  ret void
}
