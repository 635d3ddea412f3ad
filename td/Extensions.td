//===- Extensions.td - Bytes and halves within dwords ------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The legalizer extends a byte or a half anew for each operation that reads its
// high bits. One field instruction shifts and extends, and its result is known
// to need no more.
//
//===----------------------------------------------------------------------===//

// The low $n bits of $mask are set.
def Keeps : Define<(params $mask, $n), (MultipleOf (Plus $mask, 1), (PowerOf2 $n))>;

def idle_extension : Combine {
  let Cases = [
    Case<(G_ANYEXT<32> (G_TRUNC<16> s32:$x)), (Value $x)>,
    Case<(G_ZEXT<32> (G_TRUNC<16> s32:$x)), (Value $x), [], [], [],
         [(AtMost (UMax $x), 0xffff)]>,
    Case<(G_SEXT<32> (G_TRUNC<16> s32:$x)), (Value $x), [], [], [],
         [(FitsSigned $x, 16)]>] #
    !listflatten(!foreach(width, [8, 16], [
      Case<(G_SEXT_INREG<32> s32:$x, width), (Value $x), [], [], [],
           [(FitsSigned $x, width)]>,
      Case<(G_SEXT_INREG<64> (G_ANYEXT<64> s32:$x), width), (G_SEXT<64> $x),
           [], [], [], [(FitsSigned $x, width)]>]));
}

// Nothing reads the bits that these have extended.
def unread_extension : Combine {
  let Cases = [Case<(G_TRUNC<16> (G_SEXT_INREG<32> s32:$x, 16)), (G_TRUNC<16> $x)>] #
    !listflatten(!foreach(width, [8, 16], [
      Case<(G_AND<32> (G_SEXT_INREG<32>:$inner s32:$x, width), c32:$mask),
           (G_AND<32> $x, $mask), [], [], [(HasOneUse $inner)],
           [(Below $mask, !shl(1, width))]>,
      Case<(G_SEXT_INREG<32> (G_AND<32>:$inner s32:$x, c32:$mask), width),
           (G_SEXT_INREG<32> $x, width), [], [], [(HasOneUse $inner)],
           [(Keeps $mask, width)]>,
      Case<(G_SHL<32> (G_SEXT_INREG<32> s32:$x, width), c32:$n), (G_SHL<32> $x, $n),
           [], [], [], [(AtLeast $n, !sub(32, width))]>]));
}

def store_unextended : Fold {
  let Cases = !listflatten(!foreach(bytes, [1, 2], [
    Case<(Stored (G_SEXT_INREG<32> s32:$x, !mul(8, bytes))), (Stored $x), [], [], [],
         [(AtMost (Size), bytes)]>,
    Case<(Stored (G_AND<32> s32:$x, !sub(!shl(1, !mul(8, bytes)), 1))), (Stored $x),
         [], [], [], [(AtMost (Size), bytes)]>]));
}

class FieldOfHalf<Generic extract, int width> {
  dag Emit = (extract (G_ANYEXT<32> $x), (G_CONSTANT<32> $n),
                    (G_CONSTANT<32> (Minus width, $n)));
}

// A 16-bit register may be the high half of its VGPR, and would have to move.
def IsInLowHalf : Define<(params $x),
  (Any (Not (Has True16)), (IsScalar $x), (Equal (Origin $x), NumberOf<"G_TRUNC">))>;

def extend_shifted_half : Combine {
  let Prefer = [(HasOneUse $half), (IsInLowHalf $x)];
  let Cases =
    !listflatten(!foreach(extend, [G_ANYEXT<32>, G_ZEXT<32>], [
      Case<(extend (G_LSHR<16>:$half s16:$x, c16:$n)),
           FieldOfHalf<G_UBFX<32>, 16>.Emit>,
      Case<(extend (G_AND<16>:$half s16:$x, c16:$mask)),
           (G_AND<32> (G_ANYEXT<32> $x), (G_CONSTANT<32> $mask))>])) #
    !foreach(extend, [G_ANYEXT<32>, G_SEXT<32>],
      Case<(extend (G_ASHR<16>:$half s16:$x, c16:$n)),
           FieldOfHalf<G_SBFX<32>, 16>.Emit>);
}

// The scalar unit has no shift of a half.
def shift_scalar_half : Combine {
  let Prefer = [(IsScalar $x)];
  let Cases = [
    Case<(G_LSHR<16> s16:$x, c16:$n), (G_TRUNC<16> FieldOfHalf<G_UBFX<32>, 16>.Emit)>,
    Case<(G_ASHR<16> s16:$x, c16:$n), (G_TRUNC<16> FieldOfHalf<G_SBFX<32>, 16>.Emit)>];
}

def shift_byte : Combine {
  let Prefer = [(HasOneUse $byte)];
  let Cases = [
    Case<(G_LSHR<16> (G_AND<16>:$byte s16:$x, 0xff), 7),
         (G_LSHR<16> $x, (G_CONSTANT<16> 15)), [], [], [], [(FitsSigned $x, 8)]>,
    Case<(G_LSHR<16> (G_AND<16>:$byte s16:$x, 0xff), c16:$n),
         (G_TRUNC<16> FieldOfHalf<G_UBFX<32>, 8>.Emit), [], [], [(IsInLowHalf $x)],
         [(Below $n, 8)]>,
    Case<(G_ASHR<16> (G_TRUNC<16>:$byte (G_SEXT_INREG<32> s32:$x, 8)), c16:$n),
         (G_TRUNC<16> (G_SBFX<32> $x, (G_CONSTANT<32> $n),
                                  (G_CONSTANT<32> (Minus 8, $n)))),
         [], [], [], [(Below $n, 8)]>];
}

// LLVM's combiner has run before a mask of 64 bits is narrowed to this.
def byte_of_dword : Combine {
  let Match = (G_AND<32> (G_LSHR<32>:$inner s32:$x, c32:$n), 0xff);
  let When = [(AtMost $n, 24)];
  let Prefer = [(HasOneUse $inner), (MultipleOf $n, 8)];
  let Emit = (G_UBFX<32> $x, $n, (G_CONSTANT<32> 8));
}

def byte_as_half : Combine {
  let Match = (G_AND<16> (G_TRUNC<16>:$half (G_LSHR<32> s32:$x, c32:$n)), 0xff);
  let When = [(AtMost $n, 24)];
  let Prefer = [(HasOneUse $half)];
  let Emit = (G_TRUNC<16> (G_UBFX<32> $x, $n, (G_CONSTANT<32> 8)));
}

// Every field has at least one bit.
class OfField<Generic outer, int operand, Generic extract, int width>
    : Case<(outer (G_UBFX<32>:$inner s32:$x, c32:$low, c32:$width), operand),
           (extract $x, $low, (G_CONSTANT<32> width)), [], [], [],
           !if(!eq(width, 1), [], [(AtLeast $width, width)])>;

def narrow_field : Combine {
  let Prefer = [(HasOneUse $inner)];
  let Cases = [OfField<G_SEXT_INREG<32>, 8, G_SBFX<32>, 8>] #
    !foreach(width, !range(1, 9),
      OfField<G_AND<32>, !sub(!shl(1, width), 1), G_UBFX<32>, width>);
}

// A signed division by a power of two takes some copies of the sign, of which a
// small number has enough.
def copies_of_sign : Combine {
  let Prefer = [(HasOneUse $sign)];
  let When = [(FitsSigned $x, (Plus $n, 1))];
  let Cases = [
    Case<(G_LSHR<16> (G_ASHR<16>:$sign s16:$x, 15), c16:$n), (G_LSHR<16> $x, $n)>,
    Case<(G_LSHR<32> (G_ASHR<32>:$sign s32:$x, 31), c32:$n), (G_LSHR<32> $x, $n)>];
}

def : Order<[drop_full_mask, byte_of_dword, unread_extension, narrow_field, field_of_low_half]>;
def : Order<[idle_extension, unread_extension, narrow_field, spread_boolean]>;
def : Order<[drop_half_mask, byte_as_half]>;
def : Order<[copies_of_sign, shift_byte, shift_high_half, shift_scalar_half]>;
def : Order<[found_sign_bit, copies_of_sign]>;
