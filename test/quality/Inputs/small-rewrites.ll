; What only a few programs need.
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx950
; half_unit must: v_mul_f16_e64 .* clamp
; choice never: v_add
; low_bits never: v3|v5
; ones_or_one never: v_or
; unless never: s_xor
; pair_shifts never: v_and
; swapped_bytes never: v_mov_b32_e32 v\d+, s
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

define i32 @ones_or_one(i32 %x) {
  %small = icmp ult i32 %x, 9
  %r = select i1 %small, i32 -1, i32 1
  ret i32 %r
}

define i32 @unless(i32 %x, i32 %y, ptr addrspace(3) %p) {
  %small = icmp ult i32 %x, 9
  %code = select i1 %small, i32 %y, i32 5
  store i32 %code, ptr addrspace(3) %p
  %large = xor i1 %small, true
  %bit = zext i1 %large to i32
  %r = shl i32 %bit, 31
  ret i32 %r
}

define <2 x i16> @pair_shifts(<2 x i16> %x, <2 x i16> %m, <2 x i16> %n) {
  %amount = and <2 x i16> %m, splat (i16 15)
  %up = shl <2 x i16> %x, %amount
  %down = ashr <2 x i16> %up, %n
  %r = lshr <2 x i16> %down, <i16 3, i16 5>
  ret <2 x i16> %r
}

define amdgpu_cs void @swapped_bytes(<4 x i32> inreg %x, ptr addrspace(1) %p) {
  %r = call <4 x i32> @llvm.bswap(<4 x i32> %x)
  store <4 x i32> %r, ptr addrspace(1) %p
  ret void
}
