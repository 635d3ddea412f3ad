//===- Combines.td - Reshaping addresses -------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The best address is a uniform base, a 32-bit lane offset and a constant.
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Narrowing offsets to 32 bits
//===----------------------------------------------------------------------===//

def narrow_shift : Combine {
  let Match = (G_SHL<64> (G_ZEXT<64> s32:$x), c32:$n);
  let When = [(Below $n, 32), (AtMost (UMax $x), (ShiftRight U32Max, $n))];
  let Emit = (G_ZEXT<64> (G_SHL<32> $x, (G_CONSTANT<32> $n)));
}

def narrow_mask : Combine {
  let Match = (G_AND<64> s64:$x, c64:$mask);
  let When = [(AtMost $mask, U32Max)];
  let Emit = (G_ZEXT<64> (G_AND<32> (G_TRUNC<32> $x), (G_CONSTANT<32> $mask)));
}
