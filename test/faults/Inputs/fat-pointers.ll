; Fields keep their places, and atomics their meaning, when fat pointers are lowered.
; llc: -mcpu=gfx942
; padded must: buffer_load_dword\w* .* offset:16
; after_pointer must: global_load_dword .* offset:32
; weak must: v_cmp_eq_u32
; scope must: buffer_load_dword .* sc0 sc1
; siblings must: global_store
; workaround: fat-pointers
target triple = "amdgcn-amd-amdhsa"
define <3 x i32> @padded(ptr addrspace(7) inreg %p) {
  %rows = load [2 x <3 x i32>], ptr addrspace(7) %p
  %second = extractvalue [2 x <3 x i32>] %rows, 1
  ret <3 x i32> %second
}
define i32 @after_pointer(ptr addrspace(1) %p) {
  %both = load { ptr addrspace(7), i32 }, ptr addrspace(1) %p
  %count = extractvalue { ptr addrspace(7), i32 } %both, 1
  ret i32 %count
}
define i1 @weak(ptr addrspace(7) inreg %p, i32 %old, i32 %new) {
  %outcome = cmpxchg weak ptr addrspace(7) %p, i32 %old, i32 %new syncscope("agent") monotonic monotonic
  %succeeded = extractvalue { i32, i1 } %outcome, 1
  ret i1 %succeeded
}
define i32 @scope(ptr addrspace(7) inreg %p) {
  %flag = load atomic i32, ptr addrspace(7) %p monotonic, align 4
  ret i32 %flag
}
define void @siblings(ptr addrspace(7) %value, ptr addrspace(1) %p, ptr addrspace(1) %q, i1 inreg %first) {
  br i1 %first, label %left, label %right
left:
  store volatile ptr addrspace(7) %value, ptr addrspace(1) %p
  ret void
right:
  store ptr addrspace(7) %value, ptr addrspace(1) %q
  ret void
}
