//===- Extrema.td - Floats that are limited by a select ----*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `x > 0 ? x : 0` gives its limit for a NaN, as a maximum does. It differs only
// in the sign of a zero, and in a denormal that the maximum would flush.
//
//===----------------------------------------------------------------------===//

class FloatType<Leaf value, Leaf constant, int infinity, Word keeps> {
  Leaf Value = value;
  Leaf Constant = constant;
  int Lanes = value.Lanes;
  int Bits = !div(value.Bits, Lanes);
  int Infinity = infinity;
  Word KeepsDenormals = keeps;
}

defvar FloatTypes = [
  FloatType<s16, c16, 0x7c00, HasOtherDenormals>,
  FloatType<v2s16, c32, 0x7c00, HasOtherDenormals>,
  FloatType<s32, c32, 0x7f800000, HasFloatDenormals>,
  FloatType<s64, c64, 0x7ff0000000000000, HasOtherDenormals>];

// A compare that passes x, and the sign of the zero at which it does what its
// extremum does. That takes -0 to be below +0.
class Limit<int predicate, string extremum, bit isNegative> {
  int Predicate = predicate;
  string Extremum = extremum;
  bit IsNegative = isNegative;
  bit IsStrict = !eq(!and(predicate, 1), 0);
}

defvar Limits = [Limit<2, "G_FMAXNUM", 0>, Limit<3, "G_FMAXNUM", 1>,
                 Limit<4, "G_FMINNUM", 1>, Limit<5, "G_FMINNUM", 0>];

class LimitCases<FloatType t, Limit l> {
  defvar Sign = (PowerOf2 !sub(t.Bits, 1));
  defvar Zero = (Times Sign, !if(l.IsNegative, 1, 0));
  defvar Own = !if(!eq(t.Lanes, 1), (Plus $c, 0), (BitAnd $c, 0xffff));
  defvar Compare = Lanewise<"G_FCMP", 1, t.Lanes>;
  defvar Match = (Lanewise<"G_SELECT", t.Bits, t.Lanes>
      (Compare:$test l.Predicate, t.Value:$x, t.Constant:$c), t.Value:$x, t.Constant:$d);
  // A strict compare with zero refuses each denormal that it flushes.
  defvar Denormals = !if(!and(l.IsStrict, !eq(t.Bits, 32)),
      (Any (t.KeepsDenormals), (All (HasFlushedFloats), (Equal $c, Zero))),
      (t.KeepsDenormals));
  defvar When = [
    (Equal $c, $d), (AtMost (BitAnd Own, (Minus Sign, 1)), t.Infinity),
    (NotEqual Own, (Minus Sign, Zero)), Denormals] #
    !if(!eq(t.Lanes, 1), []<dag>, [(Equal $c, (Times Own, 0x10001))]);
  // In IEEE mode a signaling NaN would win, so it is made quiet first.
  list<Case> List = [
    Case<Match, (Lanewise<l.Extremum, t.Bits, t.Lanes> $x, $c), [], [], [],
         When # [(Not (IsIEEEMode))]>] #
    !if(!eq(t.Lanes, 1),
        [Case<Match, (Lanewise<l.Extremum # "_IEEE", t.Bits, 1> $x, $c), [], [], [],
              When # [(IsQuiet $x)]>], []<Case>) # [
    Case<Match, (Lanewise<l.Extremum # "_IEEE", t.Bits, t.Lanes>
                    (Lanewise<"G_FCANONICALIZE", t.Bits, t.Lanes> $x), $c),
         [], [], [], When>];
}

// Before gfx9 an extremum ignores the mode for denormals.
def limit_by_extremum : Combine {
  let Needs = [Gfx9Insts];
  let Prefer = [(IsSpare $test)];
  let Cases = !listflatten(!foreach(t, FloatTypes,
    !listflatten(!foreach(l, Limits, LimitCases<t, l>.List))));
}

def : Order<[limit_by_extremum, choose_sign, scalar_when_false]>;
def : Order<[limit_by_extremum, select_high_half]>;
