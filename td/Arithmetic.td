//===- Arithmetic.td - Integer and boolean arithmetic ------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What SelectionDAG does and LLVM's GlobalISel leaves undone.
//
//===----------------------------------------------------------------------===//

def double_negation : Combine {
  let Match = (G_XOR<1> (G_XOR<1> s1:$c, 1), 1);
  let Emit = (Value $c);
}

// Extending a boolean is already a select, whose constants are free.
class ShiftedBoolean<int width, Leaf amount>
    : Case<(G_SHL<width> (G_ZEXT<width> s1:$c), amount:$n),
           (G_SELECT<width> $c, (G_CONSTANT<width> (PowerOf2 $n)),
                                (G_CONSTANT<width> 0))>;

def shift_boolean : Combine {
  let Cases = [ShiftedBoolean<16, c16>, ShiftedBoolean<32, c32>,
               ShiftedBoolean<64, c32>];
}

// LLVM's combiner makes this of a select with all ones on one side.
def or_with_boolean : Combine {
  let Prefer = [(HasOneUse $mask)];
  let Cases = [
    Case<(G_OR<32> (G_SEXT<32>:$mask s1:$c), c32:$k),
         (G_SELECT<32> $c, (G_CONSTANT<32> -1), $k)>,
    Case<(G_OR<16> (G_SEXT<16>:$mask s1:$c), c16:$k),
         (G_SELECT<16> $c, (G_CONSTANT<16> -1), $k)>,
    Case<(G_OR<16> (G_TRUNC<16>:$mask (G_SELECT<32> s1:$c, U32Max, 0)), c16:$k),
         (G_SELECT<16> $c, (G_CONSTANT<16> -1), $k)>];
}

def select_on_negation : Combine {
  let Match = (G_SELECT<32> (G_XOR<1> s1:$c, 1), s32:$a, s32:$b);
  let Emit = (G_SELECT<32> $c, $b, $a);
}

// The legalizer makes numbers of the booleans that a select chooses between.
// Logic would pass on the poison of the side that is not chosen.
def G_FREEZE : Generic<"G_FREEZE", 1>;

class BooleanChoice<dag left, dag right, dag a, dag b>
    : Case<(G_TRUNC<1> (G_SELECT<OfT>:$wide s1:$c, left, right)),
           (G_OR<1> (G_AND<1> $c, (G_FREEZE a)),
                    (G_AND<1> (G_XOR<1> $c, (G_CONSTANT<1> 1)), (G_FREEZE b)))>;
def select_of_booleans : Combine {
  let Types = [s16, s32];
  let Prefer = [(IsSpare $wide)];
  defvar Number = (G_ANYEXT<OfT> s1:$a);
  defvar Choice = (G_SELECT<OfT>:$next s1:$d, T:$x, T:$y);
  let Cases = [
    BooleanChoice<Number, (G_ANYEXT<OfT> s1:$b), (Value $a), (Value $b)>,
    BooleanChoice<Number, Choice, (Value $a), (G_TRUNC<1> $next)>,
    BooleanChoice<Choice, Number, (G_TRUNC<1> $next), (Value $a)>];
}

// LLVM's combiner makes these of a select between neighbouring constants.
class BooleanStep<int width, dag step, int by, list<dag> prefer = []>
    : Case<(G_ADD<width> step, !cast<Leaf>("c" # width):$k),
           (G_SELECT<width> $c, (G_CONSTANT<width> (Plus $k, by)), $k), [], [],
           prefer>;

def add_to_half_boolean : Combine {
  let Prefer = [(HasOneUse $bit), (Below $k, 64)];
  let Cases = [BooleanStep<16, (G_ZEXT<16>:$bit s1:$c), 1>];
}

def step_by_boolean : Combine {
  let Prefer = [(HasOneUse $bit), (Between $k, 0, 63)];
  let Cases = [
    BooleanStep<64, (G_ZEXT<64>:$bit s1:$c), 1>,
    BooleanStep<64, (G_SEXT<64>:$bit s1:$c), -1>,
    BooleanStep<32, (G_SEXT<32>:$bit s1:$c), -1>,
    // The vector unit adds a lane mask as a carry.
    BooleanStep<32, (G_ZEXT<32>:$bit s1:$c), 1, [(IsScalar $c)]>,
    BooleanStep<16, (G_SEXT<16>:$bit s1:$c), -1>];
}

def sign_extend_boolean : Combine {
  let Prefer = [(IsScalar $c)];
  let Cases = !foreach(width, [32, 64],
    Case<(G_SEXT<width> s1:$c),
         (G_SELECT<width> $c, (G_CONSTANT<width> -1), (G_CONSTANT<width> 0))>);
}

def zero_extend_boolean : Combine {
  let Match = (G_ZEXT<64> s1:$c);
  let Prefer = [(IsScalar $c)];
  let Emit = (G_ZEXT<64> (G_ZEXT<32> $c));
}

// The legalizer extends a boolean to a half in this way.
def spread_boolean : Combine {
  let Match = (G_SEXT_INREG<32> (G_ANYEXT<32> s1:$c), 1);
  let Emit = (G_SELECT<32> $c, (G_CONSTANT<32> -1), (G_CONSTANT<32> 0));
}

def shift_back : Combine {
  let Match = (G_SHL<32> (G_LSHR<32> s32:$x, c32:$m), c32:$n);
  let When = [(KnownMultipleOf $x, (PowerOf2 $m)), (AtMost $n, $m)];
  let Emit = (G_LSHR<32> $x, (G_CONSTANT<32> (Minus $m, $n)));
}

// A lane mask is a carry, so it can be added without first becoming 0 or 1.
def V_ADDC_U32 : Machine<"V_ADDC_U32_e64", 32>;
def V_SUBB_U32 : Machine<"V_SUBB_U32_e64", 32>;

let When = [(Not (IsScalar $bit))], Prefer = [(HasOneUse $bit)] in {
  def add_carry : Select {
    defvar Pays = [(IsSpare $inner), (Not (TakesBus $x)), (Not (TakesBus $y))];
    let Cases = [
      Case<(Commuted<G_ADD<32>> (G_ADD<32>:$inner s32:$x, s32:$y),
                                (G_SELECT<32>:$bit s1:$c, 1, 0)),
           (V_ADDC_U32 $x, $y, $c, 0), [], [], Pays>,
      Case<(Commuted<G_ADD<32>> (G_SUB<32>:$inner s32:$x, s32:$y),
                                (G_SELECT<32>:$bit s1:$c, -1, 0)),
           (V_SUBB_U32 $x, $y, $c, 0), [], [], Pays>,
      Case<(Commuted<G_ADD<32>> s32:$x, (G_SELECT<32>:$bit s1:$c, 1, 0)),
           (V_ADDC_U32 0, $x, $c, 0)>,
      Case<(Commuted<G_ADD<32>> s32:$x, (G_SELECT<32>:$bit s1:$c, -1, 0)),
           (V_SUBB_U32 $x, 0, $c, 0)>];
  }
  def subtract_borrow : Select {
    let Match = (G_SUB<32> s32:$x, (G_SELECT<32>:$bit s1:$c, 1, 0));
    let Emit = (V_SUBB_U32 $x, 0, $c, 0);
  }
}

// A division mends its estimate in these two ways.
def step_by_carry : Select {
  defvar Up = (G_ADD<32>:$next s32:$x, 1);
  defvar Down = (G_ADD<32>:$next s32:$x, U32Max);
  let When = [(Not (IsScalar $r))];
  let Prefer = [(IsSpare $next), (IsNear $next)];
  let Cases = [
    Case<(G_SELECT<32>:$r s1:$c, Up, s32:$x), (V_ADDC_U32 0, $x, $c, 0)>,
    Case<(G_SELECT<32>:$r s1:$c, s32:$x, Down), (V_ADDC_U32 -1, $x, $c, 0)>,
    Case<(G_SELECT<32>:$r s1:$c, Down, s32:$x), (V_SUBB_U32 $x, 0, $c, 0)>,
    Case<(G_SELECT<32>:$r s1:$c, s32:$x, Up), (V_SUBB_U32 $x, -1, $c, 0)>];
}

// A select has its compare beside it, whose SCC is then the carry.
def add_scalar_boolean : Combine {
  let Match = (Commuted<G_ADD<32>>:$r s32:$x, (G_ZEXT<32>:$bit s1:$c));
  let Prefer = [(IsScalar $r), (HasOneUse $bit), (Not (IsConstant $x))];
  let Emit = (G_SELECT<32> $c, (G_ADD<32> $x, (G_CONSTANT<32> 1)), $x);
}

def step_by_scc : Select {
  let When = [(IsScalar $r)];
  let Prefer = [(HasOneUse $next), (IsNear $next)];
  let Cases = [
    Case<(G_SELECT<32>:$r s32:$c, (G_ADD<32>:$next s32:$x, 1), s32:$x),
         (SOP<"ADDC_U32", 32> $x, 0, $c)>];
}

// A difference that wraps is larger than its minuend.
def subtract_if_fits : Combine {
  defvar Difference = (G_SUB<32> s32:$x, s32:$y);
  // The matched difference may be marked not to wrap.
  defvar Least = (Generic<"G_UMIN", 32> $x, (G_SUB<32> $x, $y));
  let Cases = [
    Case<(G_SELECT<32> (Generic<"G_ICMP", 1> 35, s32:$x, s32:$y), Difference, s32:$x),
         Least>,
    Case<(G_SELECT<32> (Generic<"G_ICMP", 1> 36, s32:$x, s32:$y), s32:$x, Difference),
         Least>,
    // As Mesa's division reaches us.
    Case<(G_SUB<32> s32:$x, (G_SELECT<32> (Generic<"G_ICMP", 1> 36, s32:$x, s32:$y),
                                          0, s32:$y)), Least>,
    Case<(G_SUB<32> s32:$x, (G_SELECT<32> (Generic<"G_ICMP", 1> 35, s32:$x, s32:$y),
                                          s32:$y, 0)), Least>];
}

// The shifter reads five bits of its amount, so a mask of those is idle.
defvar MaskedAmount = (G_AND<32> s32:$n, 31);
defvar MaskedShift = (G_SHL<32>:$inner s32:$x, MaskedAmount);

let Needs = [Gfx9Insts], When = [(Not (IsScalar $inner))],
    Prefer = [(HasOneUse $inner)] in {
  def shift_masked_or : Select {
    let Match = (Commuted<G_OR<32>> MaskedShift, s32:$y);
    let Emit = (VOP<"LSHL_OR_B32", 32> $x, $n, $y);
  }
  def shift_masked_add : Select {
    let Cases = [
      Case<(Commuted<G_ADD<32>> MaskedShift, s32:$y),
           (VOP<"LSHL_ADD_U32", 32> $x, $n, $y)>,
      Case<(G_SHL<32> (G_ADD<32>:$inner s32:$x, s32:$y), MaskedAmount),
           (VOP<"ADD_LSHL_U32", 32> $x, $y, $n)>];
  }
}

// v_add3 could read only one of the two SGPRs.
def add_scalars_first : Select {
  let Chips = [gfx6, gfx7, gfx8, gfx9, gfx90a];
  let Match = (Commuted<G_ADD<32>> (Commuted<G_ADD<32>>:$inner s32:$u, s32:$v), s32:$w);
  let Prefer = [(IsUniformVariable $u), (Not (IsScalar $v)), (IsScalar $w),
                (HasOneUse $inner)];
  let Emit = (G_ADD<32> (G_ADD<32> $u, $w), $v);
  let Ends = "one add fewer is divergent";
}

// A vector product takes four times as long as a scalar one.
def gather_uniform_factors : Combine {
  let Match = (Commuted<G_MUL<32>> (Commuted<G_MUL<32>>:$inner s32:$v, s32:$u), s32:$w);
  let Prefer = [(Not (IsScalar $v)), (IsScalar $u), (IsScalar $w), (HasOneUse $inner),
                (IsNear $inner)];
  let Emit = (G_MUL<32> $v, (G_MUL<32> $u, $w));
  let Ends = "one product fewer is divergent";
}

// The high half of a 64-bit product. LLVM would chain two wide multiply-adds.
def sum_of_products : Select {
  let Needs = [Gfx9Insts];
  let Match = (Commuted<G_ADD<32>>
      (Commuted<G_ADD<32>>:$inner s32:$z, (G_MUL<32>:$left s32:$a, s32:$b)),
      (G_MUL<32>:$right s32:$c, s32:$d));
  let When = [(Not (IsScalar $left))];
  let Prefer = [(Not (IsScalar $right)), (HasOneUse $inner)];
  let Emit = (Machine<"V_ADD3_U32_e64", 32> $left, $right, $z);
}

// The size of a texture's level is at least one.
def at_least_one : Combine {
  let Match = (G_SELECT<32> (Generic<"G_ICMP", 1>:$none 32, s32:$x, 0), 1, $x);
  let Prefer = [(HasOneUse $none)];
  let Emit = (Generic<"G_UMAX", 32> $x, (G_CONSTANT<32> 1));
}

// A signed division takes magnitudes in this way.
def absolute_value : Combine {
  let Match = (G_XOR<32> (G_ADD<32> s32:$x, (G_ASHR<32> $x, 31)),
                         (G_ASHR<32> $x, 31));
  let Emit = (G_ABS<32> $x);
}

// The rows of a tile differ in their low bits, and share one sign.
def sign_of_or : Combine {
  let Match = (G_ASHR<32> (Commuted<G_OR<32>> s32:$x, s32:$y), 31);
  let When = [(NonNegative (SMin $y))];
  let Emit = (G_ASHR<32> $x, (G_CONSTANT<32> 31));
}

def sign_of_quotient : Combine {
  let Match = (G_XOR<32> (G_ASHR<32>:$left s32:$x, 31),
                         (G_ASHR<32>:$right s32:$y, 31));
  let Prefer = [(HasOneUse $left), (HasOneUse $right)];
  let Emit = (G_ASHR<32> (G_XOR<32> $x, $y), (G_CONSTANT<32> 31));
}

class IntegerOfThree<string generic, string opcode> : Select {
  defvar Op = Generic<generic, 32>;
  let Match = (Commuted<Op> (Op:$inner s32:$a, s32:$b), s32:$c);
  let When = [(Not (IsScalar $inner))];
  let Prefer = [(HasOneUse $inner)];
  let Emit = (Machine<opcode, 32> $a, $b, $c);
}
def signed_min3 : IntegerOfThree<"G_SMIN", "V_MIN3_I32_e64">;
def signed_max3 : IntegerOfThree<"G_SMAX", "V_MAX3_I32_e64">;
def unsigned_min3 : IntegerOfThree<"G_UMIN", "V_MIN3_U32_e64">;
def unsigned_max3 : IntegerOfThree<"G_UMAX", "V_MAX3_U32_e64">;

// Widening a bfloat moves it to the high half, or leaves it there.
def shift_masked : Combine {
  let Match = (G_SHL<32> (G_AND<32> s32:$x, c32:$mask), c32:$n);
  let When = [(MultipleOf (Plus $mask, 1), (PowerOf2 (Minus 32, $n)))];
  let Emit = (G_SHL<32> $x, $n);
}

def shift_masked_half : Combine {
  let Match = (G_SHL<16> (G_AND<16> s16:$x, c16:$mask), c16:$n);
  let When = [(MultipleOf (Plus $mask, 1), (PowerOf2 (Minus 16, $n)))];
  let Emit = (G_SHL<16> $x, $n);
}

def shift_extended_half : Combine {
  let Match = (G_SHL<32> (G_ZEXT<32> s16:$x), c32:$n);
  let When = [(AtLeast $n, 16)];
  let Emit = (G_SHL<32> (G_ANYEXT<32> $x), $n);
}

def clear_low_bits : Combine {
  let When = [(Equal $m, $n)];
  let Cases = [
    Case<(G_SHL<32> (G_LSHR<32> s32:$x, c32:$m), c32:$n),
         (G_AND<32> $x, (G_CONSTANT<32> (Negate (PowerOf2 $n))))>,
    Case<(G_SHL<64> (G_LSHR<64>:$index s64:$x, c32:$m), c32:$n),
         (G_AND<64> $x, (G_CONSTANT<64> (Negate (PowerOf2 $n)))), [], [],
         [(HasOneUse $index)]>];
}

// A rounding to bfloat chooses between a NaN and the high half of a sum. With
// the shift last, a permute or a store takes that half for nothing.
def High16 : Shape<(params $x), [Alternative<(G_TRUNC<16> (G_LSHR<32> $x, 16))>]>;
defvar InHighHalf = (G_CONSTANT<32> (ShiftLeft $k, 16));
defvar Sixteen = (G_CONSTANT<32> 16);
defvar ConstantOrHigh = (G_LSHR<32> (G_SELECT<32> $c, InHighHalf, $x), Sixteen);
defvar HighOrConstant = (G_LSHR<32> (G_SELECT<32> $c, $x, InHighHalf), Sixteen);

def select_high_half : Combine {
  let Prefer = [(HasOneUse $half), (Not (IsScalar $x)), (Not (Has True16))];
  let Cases = [
    Case<(G_SELECT<16> s1:$c, c16:$k, (High16:$half s32:$x)),
         (G_TRUNC<16> ConstantOrHigh)>,
    Case<(G_SELECT<16> s1:$c, (High16:$half s32:$x), c16:$k),
         (G_TRUNC<16> HighOrConstant)>,
    Case<(G_SELECT<32> s1:$c, c32:$k, (G_LSHR<32>:$half s32:$x, 16)),
         ConstantOrHigh, [], [], [(AtLeast $k, 64)], [(AtMost $k, 0xffff)]>];
}

// A division of halves by a constant shifts the high half of a product.
def shift_high_half : Combine {
  let Match = (G_ASHR<16> (G_TRUNC<16>:$half (G_ASHR<32> s32:$x, 16)), c16:$n);
  let Prefer = [(HasOneUse $half)];
  let Emit = (G_TRUNC<16> (G_ASHR<32> $x, (G_CONSTANT<32> (Plus $n, 16))));
}

// A load of a byte has cleared the rest.
def drop_half_mask : Combine {
  let Match = (G_AND<16> s16:$x, c16:$mask);
  let When = [(Equal (BitOr (KnownZeros $x), $mask), 0xffff)];
  let Emit = (Value $x);
}

// LLVM's combiner narrows a shift, or makes one of gfx12's 64-bit product, with
// an amount that it cannot select.
def narrow_shift_amount : Combine {
  let Cases = [
    Case<(G_SHL<16> s16:$x, s32:$n), (G_SHL<16> $x, (G_TRUNC<16> $n))>,
    Case<(G_SHL<64> s64:$x, s64:$n), (G_SHL<64> $x, (G_TRUNC<32> $n))>];
}

// A truncation to a lane mask costs an and before its compare.
defvar NotEqualTo = 33;
def test_boolean : Combine {
  let Match = (G_TRUNC<1> s32:$x);
  let When = [(AtMost (UMax $x), 1)];
  let Prefer = [(Not (IsScalar $x)), (Not (IsConstant $x))];
  let Emit = (Generic<"G_ICMP", 1> NotEqualTo, $x, (G_CONSTANT<32> 0));
}

// The and sets SCC, or becomes a test of the bit. An argument comes in this way.
def test_scalar_boolean : Combine {
  let Match = (G_TRUNC<1> s32:$x);
  let Prefer = [(IsScalar $x),
                (Any (Equal (Origin $x), NumberOf<"G_LOAD">),
                     (Equal (Origin $x), NumberOf<"G_ZEXTLOAD">),
                     (Equal (Origin $x), NumberOf<"G_LSHR">))];
  let Emit = (Generic<"G_ICMP", 1> NotEqualTo, (G_AND<32> $x, (G_CONSTANT<32> 1)),
                                               (G_CONSTANT<32> 0));
}

// The search for a bit gives all ones if it finds none.
class BitSearch<string count, string search> {
  dag Found = (Generic<"G_" # count # "_ZERO_UNDEF", 32> s32:$x);
  dag Search = (Generic<"G_AMDGPU_" # search, 32> $x);
  list<Case> List = [
    Case<(G_SELECT<32> (Generic<"G_ICMP", 1> 32, s32:$x, 0), U32Max, Found), Search>,
    Case<(G_SELECT<32> (Generic<"G_ICMP", 1> NotEqualTo, s32:$x, 0), Found, U32Max),
         Search>];
}

def find_bit : Combine {
  let Cases = BitSearch<"CTTZ", "FFBL_B32">.List # BitSearch<"CTLZ", "FFBH_U32">.List;
}

// A select reads its operands with their signs changed, for nothing.
class SignedChoice<dag integer, dag float> {
  list<Case> List = [
    Case<(G_SELECT<32> s1:$c, integer, s32:$y), (G_SELECT<32> $c, float, $y)>,
    Case<(G_SELECT<32> s1:$c, s32:$y, integer), (G_SELECT<32> $c, $y, float)>];
}

def choose_sign : Combine {
  let Prefer = [(HasOneUse $signed), (Not (IsScalar $x))];
  let Cases =
    SignedChoice<(G_XOR<32>:$signed s32:$x, 0x80000000), (G_FNEG<32> $x)>.List #
    SignedChoice<(G_AND<32>:$signed s32:$x, S32Max), (G_FABS<32> $x)>.List #
    SignedChoice<(G_OR<32>:$signed s32:$x, 0x80000000),
                 (G_FNEG<32> (G_FABS<32> $x))>.List;
}

// A tile's columns differ by constants. If those come last, the columns share
// the rest, and a loop keeps one VGPR for all of them.
class ConstantLast<Generic op, dag inner> : Combine {
  let Match = (Commuted<op> s32:$u, inner);
  let Prefer = [(IsLoopInvariant $column), (Not (IsScalar $x)),
                (Not (HasOneUse $x)), (Not (IsLoopInvariant $u)),
                (IsScalar $u)];
  let Emit = (op (op $u, $x), $c);
  let Ends = "one constant fewer is added outside the loop";
}
def column_or : ConstantLast<G_OR<32>, (G_OR<32>:$column s32:$x, c32:$c)>;
def column_add : ConstantLast<G_ADD<32>, (Add32:$column s32:$x, c32:$c)>;
