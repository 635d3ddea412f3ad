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
