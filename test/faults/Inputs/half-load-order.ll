; The load stays before the store.
; workaround: half-load-order
; llc: -mcpu=gfx1030
; stored_since must: global_load[\s\S]*global_store
target triple = "amdgcn-mesa-mesa3d"
define <2 x half> @stored_since(<2 x half> %old, ptr addrspace(1) %p) {
  %v = load half, ptr addrspace(1) %p
  store half 1.0, ptr addrspace(1) %p
  %new = insertelement <2 x half> %old, half %v, i32 1
  ret <2 x half> %new
}
