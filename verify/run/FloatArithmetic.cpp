//===- FloatArithmetic.cpp - Float arithmetic and compares ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Float.h"
#include "llvm/ADT/Twine.h"
#include <cmath>

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

using In = const LaneInput &;

static APFloat sum(APFloat A, const APFloat &B, In S) {
  A.add(B, S.rounding());
  return A;
}

static APFloat product(APFloat A, const APFloat &B, In S) {
  A.multiply(B, S.rounding());
  return A;
}

static APFloat fused(APFloat A, const APFloat &B, const APFloat &C, In S) {
  A.fusedMultiplyAdd(B, C, S.rounding());
  return A;
}

/// v_mad rounds its product, and flushes denormals in every mode.
static APFloat unfused(In S) {
  APFloat Product = flushed(product(flushed(S[0]), flushed(S[1]), S));
  return flushed(sum(Product, flushed(S[2]), S));
}

static void addSumsAndProducts(FloatTable &T, unsigned W) {
  floatRow(T, "ADD", W) =
      floatOp(W, 2, [](In S) { return sum(S[0], S[1], S); });
  floatRow(T, "SUB", W) =
      floatOp(W, 2, [](In S) { return sum(S[0], -S[1], S); });
  floatRow(T, "SUBREV", W) =
      floatOp(W, 2, [](In S) { return sum(S[1], -S[0], S); });
  floatRow(T, "MUL", W) =
      floatOp(W, 2, [](In S) { return product(S[0], S[1], S); });
  // Direct3D 9 has zero times anything be zero.
  floatRow(T, "MUL_LEGACY", W) = floatOp(W, 2, [W](In S) {
    return S[0].isZero() || S[1].isZero() ? floatConstant(W, 0)
                                          : product(S[0], S[1], S);
  });
  // The forms with a literal or an accumulator list their sources in order.
  for (StringRef Stem : {"FMA", "FMAC", "FMAAK", "FMAMK"})
    floatRow(T, Stem, W) =
        floatOp(W, 3, [](In S) { return fused(S[0], S[1], S[2], S); });
  for (StringRef Stem : {"MAD", "MAC", "MADAK", "MADMK"})
    floatRow(T, Stem, W) = floatOp(W, 3, unfused);
  // Of 16 bits, "legacy" only means gfx8's treatment of the high half.
  if (W == 16) {
    floatRow(T, "FMA_LEGACY", W) = floatRow(T, "FMA", W);
    floatRow(T, "MAD_LEGACY", W) = floatOp(W, 3, unfused);
  }
}

static APFloat extremum(bool Greatest, const APFloat &A, const APFloat &B,
                        In S) {
  if (S.Mode.quietsSignalingNaNs() && (A.isSignaling() || B.isSignaling()))
    return (A.isSignaling() ? A : B).makeQuiet();
  return Greatest ? maximumnum(A, B) : minimumnum(A, B);
}

static void addOrderings(FloatTable &T, unsigned W) {
  for (bool Greatest : {false, true}) {
    StringRef Stem = Greatest ? "MAX" : "MIN";
    floatRow(T, Stem, W) =
        floatOp(W, 2, [=](In S) { return extremum(Greatest, S[0], S[1], S); });
    floatRow(T, Stem + "3", W) = floatOp(W, 3, [=](In S) {
      return extremum(Greatest, extremum(Greatest, S[0], S[1], S), S[2], S);
    });
  }
  floatRow(T, "MED3", W) = floatOp(W, 3, [](In S) {
    if (S[0].isNaN() || S[1].isNaN() || S[2].isNaN())
      return extremum(/*Greatest=*/false,
                      extremum(/*Greatest=*/false, S[0], S[1], S), S[2], S);
    return maximum(minimum(S[0], S[1]), minimum(maximum(S[0], S[1]), S[2]));
  });
}

static APFloat integral(APFloat Value, RoundingMode Rounding) {
  Value.roundToIntegral(Rounding);
  return Value;
}

static void addParts(FloatTable &T, unsigned W) {
  static constexpr std::pair<const char *, RoundingMode> Roundings[] = {
      {"TRUNC", RoundingMode::TowardZero},
      {"CEIL", RoundingMode::TowardPositive},
      {"FLOOR", RoundingMode::TowardNegative},
      {"RNDNE", RoundingMode::NearestTiesToEven}};
  for (auto [Stem, Rounding] : Roundings)
    floatRow(T, Stem, W) =
        floatOp(W, 1, [R = Rounding](In S) { return integral(S[0], R); });
  floatRow(T, "FRACT", W) = floatOp(W, 1, [W](In S) {
    APFloat BelowOne = floatConstant(W, 1);
    BelowOne.next(/*nextDown=*/true);
    return minimum(sum(S[0], -integral(S[0], RoundingMode::TowardNegative), S),
                   BelowOne);
  });

  unsigned IntegerWidth = std::min(W, 32u);
  LaneOp &Scale = floatRow(T, "LDEXP", W) = floatOp(W, 2, [](In S) {
    return scalbn(S[0], SignExtend64(S.Bits[1], S.Widths[1]), S.rounding());
  });
  Scale.Sources[1] = IntegerWidth;
  floatRow(T, "FREXP_MANT", W) = floatOp(W, 1, [](In S) {
    int Exponent;
    return frexp(S[0], Exponent, S.rounding());
  });
  floatRow(T, "FREXP_EXP_I" + Twine(IntegerWidth),
           W) = {{W}, IntegerWidth, LaneOp::Integer, [](In S) {
                   return S[0].isFiniteNonZero() ? ilogb(S[0]) + 1 : 0;
                 }};
}

/// The hardware approximates these to about one unit in the last place. Here
/// they are the host's double-precision result, rounded.
static void addTranscendentals(FloatTable &T, unsigned W) {
  static constexpr std::pair<const char *, double (*)(double)> Rows[] = {
      {"RCP", [](double X) { return 1 / X; }},
      {"RCP_IFLAG", [](double X) { return 1 / X; }},
      {"SQRT", [](double X) { return std::sqrt(X); }},
      {"RSQ", [](double X) { return 1 / std::sqrt(X); }},
      {"EXP", [](double X) { return std::exp2(X); }},
      {"LOG", [](double X) { return std::log2(X); }},
      // The angle is in whole turns.
      {"SIN",
       [](double X) {
         return std::sin(2 * numbers::pi * std::remainder(X, 1));
       }},
      {"COS", [](double X) {
         return std::cos(2 * numbers::pi * std::remainder(X, 1));
       }}};
  for (auto [Stem, Function] : Rows)
    floatRow(T, Stem, W) = floatOp(W, 1, [W, F = Function](In S) {
      // Of 32 bits, they flush denormals in every mode.
      auto Flush = [W](const APFloat &X) { return W == 32 ? flushed(X) : X; };
      return Flush(floatConstant(W, F(Flush(S[0]).convertToDouble())));
    });
}

void run::addFloatArithmetic(FloatTable &Table, unsigned Width) {
  addSumsAndProducts(Table, Width);
  addOrderings(Table, Width);
  addParts(Table, Width);
  addTranscendentals(Table, Width);
}

void run::addFloatCompares(FloatTable &T, unsigned W) {
  // A predicate's number has a bit each for less, equal, greater and unordered.
  static constexpr const char *Predicates[] = {
      "F", "LT",  "EQ",  "LE",  "GT",  "LG",  "GE",  "O",
      "U", "NGE", "NLG", "NGT", "NLE", "NEQ", "NLT", "TRU"};
  static_assert(APFloat::cmpLessThan == 0 && APFloat::cmpEqual == 1 &&
                APFloat::cmpGreaterThan == 2 && APFloat::cmpUnordered == 3);
  for (unsigned Holds = 0; Holds != 16; ++Holds)
    floatRow(T, Twine("CMP_") + Predicates[Holds],
             W) = {{W, W},
                   0,
                   LaneOp::Integer,
                   [Holds](In S) {
                     return LaneResult(0, Holds >> S[0].compare(S[1]) & 1);
                   },
                   /*WritesFlag=*/true};
  // LLVM's FPClassTest has the hardware's bit order.
  floatRow(T, "CMP_CLASS",
           W) = {{W, 32},
                 0,
                 LaneOp::Integer,
                 [W](In S) {
                   return LaneResult(0, floatFromBits(W, S.Bits[0]).classify() &
                                            S.Bits[1]);
                 },
                 /*WritesFlag=*/true};
}
