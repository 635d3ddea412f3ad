; The count of the low half is increased by 32, unless it is -1.
; llc: -mcpu=tahiti
; leading_zeros must: v_ffbh_u32_e32 (v\d+), v0[\s\S]*v_or_b32_e32 v\d+, 32, \1[\s\S]*v_min3?_u32
target triple = "amdgcn-mesa-mesa3d"
define i64 @leading_zeros(i64 %x) {
  %v = call i64 @llvm.ctlz(i64 %x, i1 false)
  ret i64 %v
}
