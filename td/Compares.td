//===- Compares.td - Compares that arithmetic spares -------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

defvar SignedAbove = 38;
defvar SignedBelow = 40;

// A compare would need a select to become a number.
def sign_as_number : Combine {
  defvar IsNegative = (G_ICMP<1>:$test SignedBelow, s32:$x, 0);
  let Prefer = [(HasOneUse $test)];
  let Cases = [
    Case<(G_ZEXT<32> IsNegative), (G_LSHR<32> $x, (G_CONSTANT<32> 31))>,
    Case<(G_SEXT<32> IsNegative), (G_ASHR<32> $x, (G_CONSTANT<32> 31))>];
}

// The test for a multiple leaves this of its remainder.
def compare_difference : Combine {
  let Prefer = [(IsSpare $difference)];
  let Types = [s16, s32];
  let Cases = !foreach(p, Equalities,
    Case<(G_ICMP<1> p.Number, (G_SUB<OfT>:$difference T:$x, T:$y), 0),
         (G_ICMP<1> p.Number, $x, $y)>);
}

// OpenCL's tests of vectors give numbers, which its selects then test again.
class TestOfBoolean<dag number, int whenTrue> {
  dag Same = (Value $c);
  dag Opposite = (G_XOR<1> $c, (G_CONSTANT<1> 1));
  list<Case> List = [
    Case<(G_ICMP<1> 33, number, 0), Same>, Case<(G_ICMP<1> 32, number, 0), Opposite>] #
    !if(!eq(whenTrue, 1), []<Case>, [
      Case<(G_ICMP<1> SignedBelow, number, 0), Same>,
      Case<(G_ICMP<1> SignedAbove, number, -1), Opposite>]);
}

def test_extended_boolean : Combine {
  let Cases = !listflatten(!foreach(width, [16, 32, 64],
    TestOfBoolean<(G_SEXT<width> s1:$c), -1>.List #
    TestOfBoolean<(G_ZEXT<width> s1:$c), 1>.List)) #
    TestOfBoolean<(G_SELECT<32> s1:$c, -1, 0), -1>.List #
    TestOfBoolean<(G_TRUNC<16> (G_SELECT<32> s1:$c, -1, 0)), -1>.List;
}

// One compare tells whether either of two floats is a NaN.
class NaNTests<Generic logic, int predicate>
    : Case<(logic (G_FCMP<1>:$first predicate, T:$x, 0),
                  (G_FCMP<1>:$second predicate, T:$y, 0)),
           (G_FCMP<1> predicate, $x, $y)>;

def join_nan_tests : Combine {
  let Types = [s16, s32, s64];
  let Prefer = [(IsSpare $first), (IsSpare $second), (IsNear $first), (IsNear $second)];
  let Cases = [NaNTests<G_OR<1>, 8>, NaNTests<G_AND<1>, 7>];
}

// The distance of two numbers needs no mask, and of unsigned dwords it is one
// instruction.
class ChosenDifference<int predicate, string sign, bit isLess> {
  dag Forth = (G_SUB<OfT>:$forth T:$x, T:$y);
  dag Back = (G_SUB<OfT>:$back T:$y, T:$x);
  Case Of = Case<(G_SELECT<OfT> (G_ICMP<1>:$test predicate, T:$x, T:$y),
                                !if(isLess, Back, Forth), !if(isLess, Forth, Back)),
                 (G_SUB<OfT> (Generic<"G_" # sign # "MAX", OfT> $x, $y),
                             (Generic<"G_" # sign # "MIN", OfT> $x, $y))>;
}

def distance_by_bounds : Combine {
  let Types = [s16, s32];
  let Prefer = [(HasOneUse $test), (HasOneUse $forth), (HasOneUse $back)];
  let Cases = !foreach(n, !range(8),
    ChosenDifference<!add(34, n), !if(!lt(n, 4), "U", "S"), !ne(!and(n, 2), 0)>.Of);
}

// A signed sum has overflowed if it differs from the one that saturates.
class SignedOverflow<Generic plain, string saturating, int makesSmaller>
    : Case<(Commuted<G_XOR<1>>
               (G_ICMP<1>:$smaller SignedBelow, (plain:$sum s32:$x, s32:$y), $x),
               (G_ICMP<1>:$sign makesSmaller, s32:$y, 0)),
           (G_ICMP<1> NotEqualTo, (Generic<saturating, 32> $x, $y), $sum)>;

def signed_overflow : Combine {
  let Needs = [Gfx9Insts];
  let Prefer = [(IsSpare $smaller), (IsSpare $sign)];
  let Cases = [SignedOverflow<G_ADD<32>, "G_SADDSAT", SignedBelow>,
               SignedOverflow<G_SUB<32>, "G_SSUBSAT", SignedAbove>];
}

// The short encoding of a select, which alone can pair with another instruction,
// takes a constant or an SGPR only for the lanes that fail the test.
class InvertedSelect<Generic compare, int predicate, int inverse>
    : Case<(G_SELECT<32> (compare:$test predicate, s32:$a, s32:$b), s32:$x, s32:$y),
           (G_SELECT<32> (compare inverse, $a, $b), $y, $x)>;

def scalar_when_false : Combine {
  let Needs = [Gfx10Insts];
  let Prefer = [(IsScalar $x), (Not (IsScalar $y)), (IsSpare $test)];
  let Cases =
    !foreach(n, !range(Inverses),
             InvertedSelect<G_ICMP<1>, !add(32, n), Inverses[n].Number>) #
    !foreach(p, FloatPredicates,
             InvertedSelect<G_FCMP<1>, p.Number, !sub(15, p.Number)>);
  let Ends = "the vector is then the first choice";
}

def : Order<[choose_sign, scalar_when_false]>;
def : Order<[sign_as_number, sign_extend_boolean]>;
def : Order<[test_extended_boolean, narrow_compare, narrow_signed_compare,
             compare_high_half]>;
def : Order<[subtract_if_fits, distance_by_bounds, scalar_when_false]>;
