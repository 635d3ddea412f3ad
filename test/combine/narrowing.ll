; Of 64-bit arithmetic, only the half that is used is computed.
; RUN: %select -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 %s \
; RUN:   | FileCheck %s --implicit-check-not=v_add_co --implicit-check-not=v_sub_co \
; RUN:     --implicit-check-not=v_ashrrev_i64

; CHECK-LABEL: low_half:
; CHECK: v_mul_lo_u32 v0, v0, v2
; CHECK: v_lshl_add_u32 v0, v0, 3, v4
; CHECK: v_sub_nc_u32_e32 v0, 7, v0
; CHECK: v_ashrrev_i32_e32 v1, 31, v0
define i64 @low_half(i64 %a, i64 %b, i64 %c) {
  %product = mul i64 %a, %b
  %scaled = shl i64 %product, 3
  %sum = add i64 %scaled, %c
  %rest = sub i64 u0x100000007, %sum
  %up = shl i64 %rest, 32
  %v = ashr i64 %up, 32
  ret i64 %v
}

; CHECK-LABEL: scaled_low_half:
; CHECK: v_ashrrev_i32_e32 v1, 31, v0
; CHECK: v_lshlrev_b64 v[0:1], 2, v[0:1]
define i64 @scaled_low_half(i64 %a) {
  %up = shl i64 %a, 32
  %v = ashr i64 %up, 30
  ret i64 %v
}

; CHECK-LABEL: masked_low_half:
; CHECK: v_add_nc_u32_e32 v0, v0, v2
; CHECK-NOT: v_and
define i64 @masked_low_half(i64 %a, i64 %b) {
  %sum = add i64 %a, %b
  %v = and i64 %sum, u0xffffffff
  ret i64 %v
}

; CHECK-LABEL: high_half:
; CHECK: v_mul_hi_u32 v0, 0xcccccccd, v0
define i32 @high_half(i32 %a) {
  %wide = zext i32 %a to i64
  %product = mul i64 %wide, u0xcccccccd
  %down = lshr i64 %product, 32
  %v = trunc i64 %down to i32
  ret i32 %v
}

; CHECK-LABEL: whole_product:
; CHECK: v_mad_u64_u32
; CHECK-COUNT-2: v_mul_lo_u32
; CHECK: v_add3_u32
define i64 @whole_product(i64 %a, i64 %b) {
  %v = mul i64 %a, %b
  ret i64 %v
}

; The sum ends a block that falls through to its use.
; CHECK-LABEL: used_in_next_block:
; CHECK: v_add_nc_u32_e32 v0, v0, v2
define i32 @used_in_next_block(i64 %a, i64 %b, i32 inreg %count) {
entry:
  %sum = add i64 %a, %b
  br label %loop
loop:
  %n = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %n, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %end
end:
  %low = trunc i64 %sum to i32
  %v = xor i32 %low, %next
  ret i32 %v
}
