//===- FloatDivision.cpp - The steps of a division ------------------------===//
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

#include "verify/isa/Alu.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

/// The power of two by which v_div_scale scales.
static int scaleOf(unsigned Width) { return Width == 32 ? 64 : 128; }

/// The biased exponent field.
static int exponentOf(const APFloat &Value) {
  return abs(Value).bitcastToAPInt().getZExtValue() >>
         (APFloat::semanticsPrecision(Value.getSemantics()) - 1);
}

static bool quotientIsTiny(const APFloat &Numerator,
                           const APFloat &Denominator) {
  APFloat Quotient = Numerator / Denominator;
  return Quotient.isDenormal() || Quotient.isZero();
}

/// Scales src0, which is the denominator src1 or the numerator src2. The bit
/// above the result says that only one of the two is scaled, so that the
/// quotient is too.
static Term divideScale(ArrayRef<Term> S, unsigned) {
  const FloatMode M = FloatMode::fromArgument(S.back());
  const unsigned Width = S[0].width();
  const APFloat Own = floats::read(M, S[0]),
                Denominator = floats::read(M, S[1]),
                Numerator = floats::read(M, S[2]);
  if (Numerator.isZero() || Denominator.isZero())
    return APFloat::getQNaN(floats::format(Width))
        .bitcastToAPInt()
        .zext(Width + 1);
  int Scale = scaleOf(Width);
  auto Scaled = [&](int OfDenominator, int OfNumerator) {
    int By = Own.bitwiseIsEqual(Denominator) ? OfDenominator : OfNumerator;
    return concat(Term::boolean(OfDenominator != OfNumerator),
                  scalbn(Own, By, Nearest).bitcastToAPInt());
  };
  if (exponentOf(Numerator) - exponentOf(Denominator) >=
      (Width == 32 ? 96 : 768))
    return Scaled(Scale, 0);
  if (Denominator.isDenormal())
    return Scaled(Scale, Scale);
  bool IsTiny = quotientIsTiny(Numerator, Denominator);
  if (quotientIsTiny(APFloat::getOne(floats::format(Width)), Denominator))
    return Scaled(-Scale, IsTiny ? 0 : -Scale);
  if (IsTiny)
    return Scaled(0, Scale);
  if (exponentOf(Numerator) <= (Width == 32 ? 23 : 53))
    return Scaled(Scale, Scale);
  return Scaled(0, 0);
}

/// A fused multiply-add that, under VCC, scales before it rounds: up if the
/// quotient so far, src2, is large, and down if it is small.
static Term divideStep(ArrayRef<Term> S, unsigned Width) {
  const FloatMode M = FloatMode::fromArgument(S.back());
  auto Wide = [&](unsigned Index) {
    return floats::converted(APFloat(floats::format(Width), S[Index].value()),
                             APFloat::IEEEquad());
  };
  APFloat Value = Wide(0);
  // A last bit that stands for all lost ones makes the second rounding exact.
  if (Value.fusedMultiplyAdd(Wide(1), Wide(2), RoundingMode::TowardZero) &
      APFloat::opInexact)
    Value = APFloat(APFloat::IEEEquad(), Value.bitcastToAPInt() | 1);
  if (S[3].isTrue())
    Value = scalbn(Value, ilogb(Wide(2)) > 0 ? scaleOf(Width) : -scaleOf(Width),
                   Nearest);
  return floats::write(
      M, floats::converted(Value, floats::format(Width), M.rounding(Width)));
}

static Term divideFixup(ArrayRef<Term> S, unsigned Width) {
  const FloatMode M = FloatMode::fromArgument(S.back());
  APFloat Quotient = floats::read(M, S[0]);
  const APFloat Denominator = floats::read(M, S[1]),
                Numerator = floats::read(M, S[2]);
  if (!Numerator.isFiniteNonZero() || !Denominator.isFiniteNonZero())
    return floats::write(M, Numerator / Denominator);
  const fltSemantics &Format = Quotient.getSemantics();
  int Least = APFloat::semanticsMinExponent(Format) -
              APFloat::semanticsPrecision(Format);
  if (ilogb(Numerator) - ilogb(Denominator) < Least)
    Quotient = APFloat::getZero(Format);
  else if (Quotient.isNaN()) // The refinement overflowed.
    Quotient = APFloat::getInf(Format);
  return floats::write(M, Numerator.isNegative() == Denominator.isNegative()
                              ? abs(Quotient)
                              : -abs(Quotient));
}

static Term call(const TermFunction &F, unsigned Width, const AluInput &S) {
  SmallVector<Term, 5> Arguments(S);
  Arguments.push_back(S.Mode.argumentFor(S[0].width()));
  return Term::call(F, Width, Arguments);
}

void wavesel::addFloatDivision(AluTable &T) {
  static constexpr TermFunction Scale = {"div_scale", divideScale},
                                Step = {"div_fmas", divideStep,
                                        TermFunction::Commutes},
                                Fixup = {"div_fixup", divideFixup};
  for (unsigned W : {16, 32, 64}) {
    T["V_DIV_FIXUP_F" + utostr(W)] = {
        {W, W, W},
        [W](const AluInput &S) { return call(Fixup, W, S); },
        AluOp::GivesFloat};
    if (W == 16)
      continue;
    T["V_DIV_SCALE_F" + utostr(W)] = {{W, W, W},
                                      [W](const AluInput &S) {
                                        const Term Both = call(Scale, W + 1, S);
                                        return AluResult(Both.trunc(W),
                                                         Both.signBit());
                                      },
                                      AluOp::GivesFloat};
    T["V_DIV_FMAS_F" + utostr(W)] = {
        {W, W, W, 1},
        [W](const AluInput &S) { return call(Step, W, S); },
        AluOp::GivesFloat};
  }
  T["V_DIV_FIXUP_LEGACY_F16"] = T["V_DIV_FIXUP_F16"];
}
