; Resources are compared by their dwords.
; workaround: resource-operations
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; same must: v_cmp_eq
target triple = "amdgcn-amd-amdhsa"
define i1 @same(ptr addrspace(8) %a, ptr addrspace(8) %b) {
  %same = icmp eq ptr addrspace(8) %a, %b
  ret i1 %same
}
