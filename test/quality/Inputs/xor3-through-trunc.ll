; The high half of a product is mixed in 32 bits.
; llc: -O3 -mcpu=gfx1201
; f must: v_mul_hi_u32[\s\S]*v_xor3_b32
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %x, i64 %previous, i32 %key) {
  %wide = zext i32 %x to i64
  %product = mul nuw i64 %wide, 3000000019
  %hi = lshr i64 %product, 32
  %t = xor i64 %hi, %previous
  %lo = trunc i64 %t to i32
  %r = xor i32 %lo, %key
  ret i32 %r
}
