; The manual lists these atomics only in the form that returns the old value.
; llc: -mcpu=gfx1201
; llc: -mcpu=gfx1250
; global must: _atomic_.*TH_ATOMIC_RETURN
; flat must: _atomic_.*TH_ATOMIC_RETURN
; buffer must: _atomic_.*TH_ATOMIC_RETURN
; sat must: _atomic_.*TH_ATOMIC_RETURN
; ordered must: _atomic_.*TH_ATOMIC_RETURN
target triple = "amdgcn-amd-amdhsa"
define void @global(ptr addrspace(1) %p, i32 %v) {
  %o = atomicrmw usub_cond ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0, !amdgpu.no.remote.memory !0
  ret void
}
define void @flat(ptr %p, i32 %v) {
  %o = atomicrmw usub_cond ptr %p, i32 %v syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0, !amdgpu.no.remote.memory !0, !noalias.addrspace !1
  ret void
}
define void @buffer(ptr addrspace(8) inreg %r, i32 %v) {
  %o = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.cond.sub.u32.i32(i32 %v, ptr addrspace(8) %r, i32 0, i32 0, i32 0)
  ret void
}
define void @sat(ptr addrspace(1) %p, i32 %v) {
  %o = atomicrmw usub_sat ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0, !amdgpu.no.remote.memory !0
  ret void
}
define void @ordered(ptr addrspace(1) %p, i64 %v) {
  %o = call i64 @llvm.amdgcn.global.atomic.ordered.add.b64(ptr addrspace(1) %p, i64 %v)
  ret void
}
!0 = !{}
!1 = !{i32 5, i32 6}
