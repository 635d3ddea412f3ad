; The load stays before the store.
; workaround: half-load-order
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1030 -O0
; stored_since must: global_load[\s\S]*global_store
; by_bits must: global_load[\s\S]*global_store
target triple = "amdgcn-mesa-mesa3d"
define <2 x half> @stored_since(<2 x half> %old, ptr addrspace(1) %p) {
  %v = load half, ptr addrspace(1) %p
  store half 1.0, ptr addrspace(1) %p
  %new = insertelement <2 x half> %old, half %v, i32 1
  ret <2 x half> %new
}

define <2 x i16> @by_bits(<2 x i16> %a, <2 x i16> %b, ptr addrspace(1) %p) {
  %old = add <2 x i16> %a, %b
  %v = load i16, ptr addrspace(1) %p
  store i16 1, ptr addrspace(1) %p
  %bits = bitcast <2 x i16> %old to i32
  %low = and i32 %bits, 65535
  %wide = zext i16 %v to i32
  %high = shl i32 %wide, 16
  %both = or i32 %low, %high
  %pair = bitcast i32 %both to <2 x i16>
  %new = add <2 x i16> %pair, %b
  ret <2 x i16> %new
}
