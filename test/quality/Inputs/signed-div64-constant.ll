; A signed 64-bit division by a constant takes no reciprocal.
; llc: -O3 -mcpu=gfx942
; tenth never: v_rcp|v_mul_hi
; weekday never: v_rcp
; lane_of never: v_rcp|v_m(ul|ad)
target triple = "amdgcn-amd-amdhsa"
define i64 @tenth(i64 %x) {
  %r = sdiv i64 %x, 10
  ret i64 %r
}

define i64 @weekday(i64 %x) {
  %r = srem i64 %x, 7
  ret i64 %r
}

define i64 @lane_of(i64 %x) {
  %r = srem i64 %x, 64
  ret i64 %r
}
