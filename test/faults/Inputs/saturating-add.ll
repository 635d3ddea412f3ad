; The count of the low half is increased by 32, unless it is -1.
; workaround: saturating-add
; llc: -mcpu=tahiti
; leading_zeros must: v_add_i32_e32 (v\d+), vcc, 32,[\s\S]*v_cndmask_b32_e64 v\d+, \1, -1, vcc[\s\S]*v_min3?_u32
target triple = "amdgcn-mesa-mesa3d"
define i64 @leading_zeros(i64 %x) {
  %v = call i64 @llvm.ctlz(i64 %x, i1 false)
  ret i64 %v
}
