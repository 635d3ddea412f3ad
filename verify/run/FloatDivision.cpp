//===- FloatDivision.cpp - The steps of a float division ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A correctly rounded division refines a reciprocal. v_div_scale first moves
// the operands away from the ends of the range, v_div_fmas takes the last step
// and undoes that scaling, and v_div_fixup deals with the special values.
//
//===----------------------------------------------------------------------===//

#include "verify/run/Float.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

using In = const LaneInput &;

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

/// The power of two by which v_div_scale scales.
static int scaleOf(unsigned Width) { return Width == 32 ? 64 : 128; }

/// The biased exponent field.
static int exponentOf(const APFloat &Value) {
  const fltSemantics &Format = Value.getSemantics();
  return bitsOf(abs(Value)) >> (APFloat::semanticsPrecision(Format) - 1);
}

static bool quotientIsTiny(const APFloat &Numerator,
                           const APFloat &Denominator) {
  APFloat Quotient = Numerator / Denominator;
  return Quotient.isDenormal() || Quotient.isZero();
}

/// Scales src0, which is the denominator src1 or the numerator src2. The flag
/// says that only one of the two is scaled, so that the quotient is too.
static LaneResult divideScale(In S) {
  unsigned Width = S.Widths[0];
  APFloat Denominator = S[1], Numerator = S[2];
  if (Numerator.isZero() || Denominator.isZero())
    return bitsOf(APFloat::getQNaN(floatFormat(Width)));
  int Scale = scaleOf(Width);
  auto Scaled = [&](int OfDenominator, int OfNumerator) {
    int By = S[0].bitwiseIsEqual(Denominator) ? OfDenominator : OfNumerator;
    return LaneResult(bitsOf(scalbn(S[0], By, Nearest)),
                      OfDenominator != OfNumerator);
  };
  if (exponentOf(Numerator) - exponentOf(Denominator) >=
      (Width == 32 ? 96 : 768))
    return Scaled(Scale, 0);
  if (Denominator.isDenormal())
    return Scaled(Scale, Scale);
  bool IsTiny = quotientIsTiny(Numerator, Denominator);
  if (quotientIsTiny(floatConstant(Width, 1), Denominator))
    return Scaled(-Scale, IsTiny ? 0 : -Scale);
  if (IsTiny)
    return Scaled(0, Scale);
  if (exponentOf(Numerator) <= (Width == 32 ? 23 : 53))
    return Scaled(Scale, Scale);
  return Scaled(0, 0);
}

/// A fused multiply-add that, under VCC, scales before it rounds: up if the
/// quotient so far, src2, is large, and down if it is small.
static LaneResult divideStep(In S) {
  unsigned Width = S.Widths[0];
  auto Wide = [&](unsigned Index) {
    return convertFloat(floatFromBits(Width, S.Bits[Index]),
                        APFloat::IEEEquad());
  };
  APFloat Value = Wide(0);
  // A last bit that stands for all lost ones makes the second rounding exact.
  if (Value.fusedMultiplyAdd(Wide(1), Wide(2), RoundingMode::TowardZero) &
      APFloat::opInexact)
    Value = APFloat(APFloat::IEEEquad(), Value.bitcastToAPInt() | 1);
  if (S.Bits[3])
    Value = scalbn(Value, ilogb(Wide(2)) > 0 ? scaleOf(Width) : -scaleOf(Width),
                   Nearest);
  return S.Mode.write(convertFloat(Value, floatFormat(Width), S.rounding()));
}

static APFloat divideFixup(In S) {
  APFloat Quotient = S[0], Denominator = S[1], Numerator = S[2];
  if (!Numerator.isFiniteNonZero() || !Denominator.isFiniteNonZero())
    return Numerator / Denominator;
  const fltSemantics &Format = Quotient.getSemantics();
  int Least = APFloat::semanticsMinExponent(Format) -
              APFloat::semanticsPrecision(Format);
  if (ilogb(Numerator) - ilogb(Denominator) < Least)
    Quotient = APFloat::getZero(Format);
  else if (Quotient.isNaN()) // The refinement overflowed.
    Quotient = APFloat::getInf(Format);
  return Numerator.isNegative() == Denominator.isNegative() ? abs(Quotient)
                                                            : -abs(Quotient);
}

void run::addFloatDivision(FloatTable &T, unsigned W) {
  floatRow(T, "DIV_FIXUP", W) = floatOp(W, 3, divideFixup);
  if (W == 16) {
    floatRow(T, "DIV_FIXUP_LEGACY", W) = floatOp(W, 3, divideFixup);
    return;
  }
  floatRow(T, "DIV_SCALE",
           W) = {{W, W, W}, W, LaneOp::Float, divideScale, /*WritesFlag=*/true};
  floatRow(T, "DIV_FMAS", W) = {{W, W, W, 1}, W, LaneOp::Float, divideStep};
}
