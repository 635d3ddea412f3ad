//===- Narrowing.td - 64-bit arithmetic in 32 bits ---------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// OpenCL computes in size_t and mostly keeps an int. The legalizer would cut
// each 64-bit operation in two and hide that, so these rules run before it.
//
//===----------------------------------------------------------------------===//

// No carry leads from the high half to the low one.
class NarrowBinary<Generic wide, Generic narrow> : Combine {
  let Match = (G_TRUNC<32> (wide:$wide s64:$x, s64:$y));
  let Prefer = [(HasOneUse $wide)];
  let Emit = (narrow (G_TRUNC<32> $x), (G_TRUNC<32> $y));
}

def low_half_of_add : NarrowBinary<G_ADD<64>, G_ADD<32>>;
def low_half_of_subtract : NarrowBinary<G_SUB<64>, G_SUB<32>>;
def low_half_of_and : NarrowBinary<G_AND<64>, G_AND<32>>;
def low_half_of_or : NarrowBinary<G_OR<64>, G_OR<32>>;
def low_half_of_xor : NarrowBinary<G_XOR<64>, G_XOR<32>>;
def low_half_of_multiply : NarrowBinary<G_MUL<64>, G_MUL<32>>;

// LLVM builds the cross terms of a 64-bit product from wide multiply-adds, each
// of which holds two more registers.
def low_half_of_multiply_add : Combine {
  let Match = (G_TRUNC<32> (G_MAD_U64_U32:$wide s32:$x, s32:$y, s64:$z));
  let Prefer = [(HasOneUse $wide)];
  let Emit = (G_ADD<32> (G_MUL<32> $x, $y), (G_TRUNC<32> $z));
}

def low_half_of_shift : Combine {
  let Match = (G_TRUNC<32> (G_SHL<64>:$wide s64:$x, c64:$n));
  let When = [(Below $n, 32)];
  let Prefer = [(HasOneUse $wide)];
  let Emit = (G_SHL<32> (G_TRUNC<32> $x), (G_CONSTANT<32> $n));
}

def low_half_of_constant : Combine {
  let Match = (G_TRUNC<32> c64:$c);
  let Emit = (G_CONSTANT<32> $c);
}

def drop_extension : Combine {
  let Cases = !foreach(wide, [(Extended64 s32:$x),
                              (G_MERGE_VALUES<64> s32:$x, s32:$high)],
                       Case<(G_TRUNC<32> wide), (Value $x)>);
}

// The ways to say that only the low half matters.
def narrow_mask : Combine {
  let Match = (G_AND<64> s64:$x, c64:$mask);
  let When = [(AtMost $mask, U32Max)];
  let Emit = (G_ZEXT<64> (G_AND<32> (G_TRUNC<32> $x), (G_CONSTANT<32> $mask)));
}

def drop_full_mask : Combine {
  let Match = (G_AND<32> s32:$x, c32:$mask);
  let When = [(Equal (BitOr (KnownZeros $x), $mask), U32Max)];
  let Emit = (Value $x);
}

def narrow_sign_extension : Combine {
  let Match = (G_SEXT_INREG<64> s64:$x, 32);
  let Emit = (G_SEXT<64> (G_TRUNC<32> $x));
}

def narrow_scaled_sign_extension : Combine {
  let Match = (G_ASHR<64> (G_SHL<64> s64:$x, 32), c64:$n);
  let When = [(AtMost $n, 32)];
  let Emit = (G_SHL<64> (G_SEXT<64> (G_TRUNC<32> $x)),
                        (G_CONSTANT<32> (Minus 32, $n)));
}

// The same for a neighbour's index.
def narrow_scaled_sum : Combine {
  let Match = (G_ASHR<64> (G_ADD<64> (G_SHL<64> s64:$x, 32), c64:$c), c64:$n);
  let When = [(AtMost $n, 32), (MultipleOf $c, 0x100000000)];
  let Emit = (G_SHL<64> (G_SEXT<64> (G_ADD<32> (G_TRUNC<32> $x),
                                               (G_CONSTANT<32> (ShiftRight $c, 32)))),
                        (G_CONSTANT<32> (Minus 32, $n)));
}

def UnsignedProduct : Shape<(params $x, $y), [
  Alternative<(G_MUL<64> (G_ZEXT<64> $x), (G_ZEXT<64> $y))>,
  Alternative<(G_MAD_U64_U32 $x, $y, 0)>]>;

// Divisions and argument reductions multiply in 64 bits and keep the high half.
def high_half_of_product : Combine {
  let Match = (G_TRUNC<32> (G_LSHR<64> (UnsignedProduct:$product s32:$x, s32:$y),
                                       32));
  let Prefer = [(HasOneUse $product)];
  let Emit = (G_UMULH<32> $x, $y);
}

def SignedProduct : Shape<(params $x, $y), [
  Alternative<(G_MUL<64> (G_SEXT<64> $x), (G_SEXT<64> $y))>,
  Alternative<(G_MAD_I64_I32 $x, $y, 0)>]>;

def high_half_of_signed_product : Combine {
  let Prefer = [(HasOneUse $product)];
  let Cases = !foreach(shift, [G_LSHR<64>, G_ASHR<64>],
    Case<(G_TRUNC<32> (shift (SignedProduct:$product s32:$x, s32:$y), 32)),
         (Generic<"G_SMULH", 32> $x, $y)>);
}

def FitsSignedDword : Define<(params $x), (FitsSigned $x, 32)>;

// Elements whose size is no power of two.
def narrow_multiply : Combine {
  defvar Product = (G_ZEXT<64> (G_MUL<32> $x, (G_CONSTANT<32> $c)));
  let When = [(AtMost $c, U32Max), (AtMost (Times (UMax $x), $c), U32Max)];
  let Cases = [
    Case<(G_MUL<64> (G_ZEXT<64> s32:$x), c64:$c), Product>,
    Case<(G_MUL<64> (G_SEXT<64> s32:$x), c64:$c), Product, [], [], [],
         [(AtMost (UMax $x), S32Max)]>];
}

// What the legalizer leaves of a factor whose low dword is 1 or 0.
def multiply_add_once : Combine {
  let Cases = [Case<(G_MAD_U64_U32 s32:$x, 1, 0), (G_ZEXT<64> $x)>] #
    !foreach(product, [(G_MAD_U64_U32 s32:$x, 0, 0), (G_MAD_U64_U32 0, s32:$x, 0),
                       (G_MAD_I64_I32 0, s32:$x, 0)],
             Case<product, (G_CONSTANT<64> 0)>);
}

// The optimizer writes a negated shift so. It would take three multiplies.
def multiply_by_negated_power : Combine {
  let Cases = !foreach(n, [1, 2, 3, 4, 32],
    Case<(G_MUL<64> s64:$x, !sub(0, !shl(1, n))),
         (G_SUB<64> (G_CONSTANT<64> 0), (G_SHL<64> $x, (G_CONSTANT<32> n)))>);
}

let Needs = [Gfx7Insts] in {
  def widening_multiply_signed : Combine {
    let When = [(Equal $c, (Signed32 $c))];
    let Cases = [
      Case<(G_MUL<64> (G_SEXT<64> s32:$x), c64:$c),
           (G_MAD_I64_I32 $x, (G_CONSTANT<32> $c), (G_CONSTANT<64> 0))>,
      Case<(G_MUL<64> (G_SEXT<64> s16:$x), c64:$c),
           (G_MAD_I64_I32 (G_SEXT<32> $x), (G_CONSTANT<32> $c), (G_CONSTANT<64> 0))>];
  }
  def widening_product_signed : Combine {
    let Match = (G_MUL<64> (G_SEXT<64> s32:$x), (G_SEXT<64> s32:$y));
    let Emit = (G_MAD_I64_I32 $x, $y, (G_CONSTANT<64> 0));
  }
  def widening_multiply_unsigned : Combine {
    let Match = (G_MUL<64> (G_ZEXT<64> s32:$x), c64:$c);
    let When = [(AtMost $c, U32Max)];
    let Emit = (G_MAD_U64_U32 $x, (G_CONSTANT<32> $c), (G_CONSTANT<64> 0));
  }
  // One factor was a half, or was known not to be negative and lost its sext.
  def widening_product_mixed : Combine {
    let Match = (G_MUL<64> s64:$x, s64:$y);
    let When = [(FitsSignedDword $x), (FitsSignedDword $y)];
    let Prefer = [(Any (Less (SMin $x), 0), (Less (SMin $y), 0))];
    let Emit = (G_MAD_I64_I32 (G_TRUNC<32> $x), (G_TRUNC<32> $y),
                              (G_CONSTANT<64> 0));
  }
}

// A stride of 64 bits times a signed index. Read as signed, the stride's low dword
// owes its sign bit to the high one, and the index needs no extension.
def multiply_by_signed_dword : Combine {
  defvar Low = (G_MAD_I64_I32 (LowDword $x), $y, (G_CONSTANT<64> 0));
  defvar High = (G_ADD<32> (HighDword $x),
                           (G_LSHR<32> (LowDword $x), (G_CONSTANT<32> 31)));
  let Needs = [Gfx9Insts];
  let Lacks = [Gfx1250Insts];
  let Match = (Commuted<G_MUL<64>> s64:$x, (G_SEXT<64> s32:$y));
  // gfx12's scalar unit has the whole product.
  let Prefer = [(Not (IsConstant $x)), (Less (SMin $y), 0),
                (Any (Not (Has Gfx12Insts)), (All (IsScalar $x), (Not (IsScalar $y))))];
  let Emit = (G_MERGE_VALUES<64> (LowDword Low),
                                 (G_ADD<32> (HighDword Low), (G_MUL<32> High, $y)));
}

// Values that were widened only to be compared, chosen or joined.
def narrow_right_shift : Combine {
  let Match = (G_LSHR<64> (G_ZEXT<64> s32:$x), c32:$n);
  let When = [(Below $n, 32)];
  let Emit = (G_ZEXT<64> (G_LSHR<32> $x, $n));
}

def narrow_select : Combine {
  let Match = (G_SELECT<64> s1:$c, (ZExt64 s32:$x), (ZExt64 s32:$y));
  let Emit = (G_ZEXT<64> (G_SELECT<32> $c, $x, $y));
}

// Each conversion of 64 bits is a sequence.
def narrow_conversion : Combine {
  let Cases = !listflatten(!foreach(width, [16, 32, 64], [
    Case<(Generic<"G_UITOFP", width> s64:$x),
         (Generic<"G_UITOFP", width> (G_TRUNC<32> $x)), [], [], [], [(Fits32 $x)]>,
    Case<(Generic<"G_SITOFP", width> s64:$x),
         (Generic<"G_SITOFP", width> (G_TRUNC<32> $x)), [], [], [],
         [(FitsSignedDword $x)]>]));
}

def join_dwords : Combine {
  let Match = (Commuted<G_OR<64>> (G_MERGE_VALUES<64> 0, s32:$high),
                                  (ZExt64 s32:$low));
  let Emit = (G_MERGE_VALUES<64> $low, $high);
}

// Equality and the unsigned orders. The scalar unit has no 64-bit order.
def narrow_compare : Combine {
  let When = [(Fits32 $x), (Fits32 $y)];
  let Cases = !foreach(predicate, !range(32, 38),
    Case<(Generic<"G_ICMP", 1> predicate, s64:$x, s64:$y),
         (Generic<"G_ICMP", 1> predicate, (G_TRUNC<32> $x), (G_TRUNC<32> $y))>);
}

def narrow_signed_compare : Combine {
  let When = [(FitsSignedDword $x), (FitsSignedDword $y)];
  let Cases = !foreach(predicate, !range(38, 42),
    Case<(Generic<"G_ICMP", 1> predicate, s64:$x, s64:$y),
         (Generic<"G_ICMP", 1> predicate, (G_TRUNC<32> $x), (G_TRUNC<32> $y))>);
}

// No carry leaves a low half of zero, as in a sum with a double's exponent.
defvar LowHalf = (LowDword $x);
defvar HighHalf = (HighDword $x);

def add_to_high_half : Combine {
  let Prefer = [(Not (IsAddress $sum))];
  let Cases = [
    Case<(Commuted<G_ADD<64>>:$sum s64:$x, (G_MERGE_VALUES<64> 0, s32:$high)),
         (G_MERGE_VALUES<64> LowHalf, (G_ADD<32> HighHalf, $high))>,
    Case<(G_ADD<64>:$sum s64:$x, c64:$c),
         (G_MERGE_VALUES<64> LowHalf,
                             (G_ADD<32> HighHalf, (G_CONSTANT<32> (ShiftRight $c, 32)))),
         [], [], [], [(MultipleOf $c, 0x100000000)]>];
}

// The sign of a double, which the scalar unit would mask and join as 64 bits.
def or_into_high_half : Combine {
  let Match = (Commuted<G_OR<64>> s64:$x, (G_AND<64>:$masked s64:$y, c64:$c));
  let When = [(MultipleOf $c, 0x100000000)];
  let Prefer = [(HasOneUse $masked)];
  let Emit = (G_MERGE_VALUES<64> LowHalf,
      (G_OR<32> HighHalf, (G_AND<32> (HighDword $y),
                                     (G_CONSTANT<32> (ShiftRight $c, 32)))));
}

// Such a constant takes the scalar unit two moves, and leaves the low dword alone.
class OnHighHalf<Generic wide, Generic narrow, int low, dag rest = LowHalf>
    : Case<(wide:$r s64:$x, c64:$c),
           (G_MERGE_VALUES<64> rest,
               (narrow HighHalf, (G_CONSTANT<32> (ShiftRight $c, 32)))),
           [], [], [], [(Equal (BitAnd $c, U32Max), low)]>;

def logic_on_high_half : Combine {
  let Prefer = [(IsScalar $r), (Not (IsAddress $r))];
  let Cases = [
    OnHighHalf<G_XOR<64>, G_XOR<32>, 0>, OnHighHalf<G_OR<64>, G_OR<32>, 0>,
    OnHighHalf<G_AND<64>, G_AND<32>, U32Max>,
    OnHighHalf<G_AND<64>, G_AND<32>, 0, (G_CONSTANT<32> 0)>,
    Case<(Commuted<G_OR<64>>:$r s64:$x, (G_MERGE_VALUES<64> 0, s32:$high)),
         (G_MERGE_VALUES<64> LowHalf, (G_OR<32> HighHalf, $high))>];
}

// Each half of the constant is the literal of its own instruction.
defvar LowConstant = (G_CONSTANT<32> $c);
defvar HighConstant = (G_CONSTANT<32> (ShiftRight $c, 32));

def logic_with_literals : Combine {
  let Lacks = [Gfx1250Insts];
  let Prefer = [(IsScalar $r), (HasOneUse $c), (Not (IsAddress $r)),
                (Not (Between $c, S32Min, U32Max))];
  let Cases = !foreach(op, ["G_AND", "G_OR", "G_XOR"],
    Case<(Generic<op, 64>:$r s64:$x, c64:$c),
         (G_MERGE_VALUES<64> (Generic<op, 32> LowHalf, LowConstant),
                             (Generic<op, 32> HighHalf, HighConstant))>);
}

// The low half decides nothing beside such a bound, as when a double's bits are
// compared. A bound of 64 bits would also take two moves.
class HighCompare<int predicate, int low>
    : Case<(Generic<"G_ICMP", 1> predicate, s64:$x, c64:$c),
           (Generic<"G_ICMP", 1> predicate, HighHalf,
                                 (G_CONSTANT<32> (ShiftRight $c, 32))),
           [], [], [], [(Equal (BitAnd $c, U32Max), low)]>;

def compare_high_half : Combine {
  let Cases = !foreach(predicate, [35, 36, 39, 40], HighCompare<predicate, 0>) #
              !foreach(predicate, [34, 37, 38, 41], HighCompare<predicate, U32Max>) #
    // So a long division asks whether its operands are small.
    !foreach(predicate, [32, 33],
      Case<(Generic<"G_ICMP", 1> predicate, (G_MERGE_VALUES<64> 0, s32:$high), 0),
           (Generic<"G_ICMP", 1> predicate, $high, (G_CONSTANT<32> 0))>);
}

// v_alignbit takes a quarter of the time of a 64-bit shift, and its halves need
// not be neighbours.
def low_half_of_right_shift : Combine {
  let When = [(Below (UMax $n), 32)];
  let Prefer = [(HasOneUse $wide), (Not (IsScalar $wide))];
  let Cases = !foreach(shift, [G_LSHR<64>, G_ASHR<64>],
    Case<(G_TRUNC<32> (shift:$wide s64:$x, s32:$n)),
         (Generic<"G_FSHR", 32> HighHalf, LowHalf, $n)>);
}

def field_of_low_half : Combine {
  let Cases = !foreach(width, !range(1, 25),
    Case<(G_AND<32> (Generic<"G_FSHR", 32> s32:$high, s32:$x, c32:$n),
                    !sub(!shl(1, width), 1)),
         (G_UBFX<32> $x, $n, (G_CONSTANT<32> width)), [], [], [],
         [(AtMost $n, !sub(32, width))]>);
}

// A field within one dword needs no shift of 64 bits.
class DwordOfField<string opcode, Generic extend, dag half, int start>
    : Case<(Generic<opcode, 64>:$r s64:$x, c32:$low, c32:$width),
           (extend (Generic<opcode, 32> half, (G_CONSTANT<32> (Minus $low, start)),
                                       $width)),
           [], [], [],
           !if(start, [(AtLeast $low, 32)], [(AtMost (Plus $low, $width), 32)])>;

def field_of_dword : Combine {
  let Prefer = [(Any (Not (IsScalar $r)), (IsAddress $r)), (Below $width, 32)];
  let Cases = [
    DwordOfField<"G_UBFX", G_ZEXT<64>, LowHalf, 0>,
    DwordOfField<"G_UBFX", G_ZEXT<64>, HighHalf, 32>,
    DwordOfField<"G_SBFX", G_SEXT<64>, LowHalf, 0>,
    DwordOfField<"G_SBFX", G_SEXT<64>, HighHalf, 32>];
}

// What LLVM leaves of a rotation by a constant, below and above 32 bits.
def rotate_dwords : Combine {
  defvar Shifted = (G_SHL<64>:$wide s64:$x, c32:$n);
  defvar Middle = (Generic<"G_FSHR", 32> HighHalf, LowHalf, $m);
  let When = [(Equal (Plus $n, $m), 32), (Below $m, 32)];
  let Prefer = [(Not (IsScalar $wide))];
  let Cases = [
    Case<(G_MERGE_VALUES<64>
             (Commuted<G_OR<32>> (LowDword Shifted), (G_LSHR<32> s32:$y, c32:$m)),
             (HighDword Shifted)),
         (G_MERGE_VALUES<64> (Generic<"G_FSHR", 32> LowHalf, $y, $m), Middle)>,
    Case<(Commuted<G_OR<64>> (G_MERGE_VALUES<64> 0, (G_SHL<32> s32:$y, c32:$n)),
                             (G_LSHR<64>:$wide s64:$x, c32:$m)),
         (G_MERGE_VALUES<64> Middle, (Generic<"G_FSHR", 32> $y, HighHalf, $m))>];
}

def : Order<[join_dwords, rotate_dwords, or_into_high_half, logic_on_high_half,
             logic_with_literals]>;
def : Order<[narrow_compare, narrow_signed_compare, compare_high_half]>;
def : Order<[high_half_of_product, high_half_of_signed_product,
             low_half_of_right_shift]>;
def : Order<[narrow_mask, logic_on_high_half]>;
def : Order<[narrow_multiply, widening_multiply_signed, widening_multiply_unsigned,
             widening_product_mixed, multiply_by_signed_dword,
             multiply_by_negated_power]>;
