; What only a few programs need.
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx950
; half_unit must: v_mul_f16_e64 .* clamp
; choice never: v_add
; low_bits never: v3|v5
target triple = "amdgcn-amd-amdpal"
define amdgpu_ps half @half_unit(half %x, half %y) {
  %product = fmul half %x, %y
  %unit = call half @llvm.amdgcn.fmed3.f16(half 0.0, half 1.0, half %product)
  ret half %unit
}

define i16 @choice(i32 %x) {
  %small = icmp ult i32 %x, 9
  %code = select i1 %small, i16 15, i16 14
  ret i16 %code
}

define i32 @low_bits(i64 %x, i64 %y, i64 %z) {
  %either = or i64 %x, %y
  %both = and i64 %either, %z
  %sum = add i64 %both, %x
  %low = trunc i64 %sum to i32
  ret i32 %low
}

define bfloat @rounded(float %x) {
  %short = fptrunc float %x to bfloat
  ret bfloat %short
}
