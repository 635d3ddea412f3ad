//===- FloatBits.cpp - Conversions, bit by bit ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/semantics/FloatBits.h"

using namespace llvm;
using namespace wavesel;

using floats::Unpacked;

/// Holds every exponent, and the width of any integer.
static constexpr unsigned ScaleBits = 26;

static Term number(int64_t Value) { return Term::constant(ScaleBits, Value); }

/// The magnitude that is nearest to \p Digits, whose highest bit counts 2 to
/// the \p Scale.
static Term pack(Term Digits, Term Scale, const fltSemantics &To) {
  const unsigned Precision = APFloat::semanticsPrecision(To),
                 Size = APFloat::getSizeInBits(To) - 1;
  const Term IsZero = isZero(Digits);
  for (unsigned Step = bit_floor(Digits.width() - 1); Step; Step /= 2) {
    const Term Moves = isZero(Digits.extract(Digits.width() - Step, Step));
    Digits = ite(Moves, Digits.shl(Step), Digits);
    Scale = Scale - ite(Moves, number(Step), number(0));
  }
  const Term Above = Scale - number(APFloat::semanticsMinExponent(To)),
             Below = smin(smax(-Above, number(0)), number(Precision + 1));
  const Term Aligned =
      lshr(concat(Digits, Term::constant(2 * Precision + 2, 0)), Below);
  const unsigned Dropped = Aligned.width() - Precision;
  const Term RoundsUp =
      Aligned.bit(Dropped - 1) &
      (Aligned.bit(Dropped) | !isZero(Aligned.trunc(Dropped - 1)));
  // The leading digit adds the last one to the exponent, and so does a carry.
  const Term Magnitude =
      smax(Above, number(0)).zextOrTrunc(Size).shl(Precision - 1) +
      Aligned.extract(Dropped, Precision).zext(Size) + RoundsUp.zext(Size);
  return ite(IsZero, Magnitude.like(0),
             ite(sgt(Scale, number(APFloat::semanticsMaxExponent(To))),
                 APFloat::getInf(To).bitcastToAPInt().trunc(Size), Magnitude));
}

Unpacked::Unpacked(const Term &Bits, const fltSemantics &Format)
    : Format(Format), Sign(Bits.signBit()),
      Fraction(Bits.trunc(APFloat::semanticsPrecision(Format) - 1)) {
  Exponent =
      Bits.extract(Fraction.width(), Bits.width() - 1 - Fraction.width());
}

Term Unpacked::scale() const {
  return umax(Exponent.zext(ScaleBits), number(1)) -
         number(APFloat::semanticsMaxExponent(Format));
}

Term Unpacked::converted(const fltSemantics &To) const {
  const unsigned Size = APFloat::getSizeInBits(To) - 1;
  const Term Own = concat(Exponent, Fraction);
  const bool HasSameRange = APFloat::semanticsMaxExponent(To) ==
                            APFloat::semanticsMaxExponent(Format);
  if (HasSameRange && Size >= Own.width())
    return concat(Sign, Own.zext(Size).shl(Size - Own.width()));
  return concat(
      Sign,
      ite(isNaN(), APFloat::getQNaN(To).bitcastToAPInt().trunc(Size),
          ite(isInfinite(), APFloat::getInf(To).bitcastToAPInt().trunc(Size),
              pack(significand(), scale(), To))));
}

Unpacked::Integer Unpacked::truncated(unsigned Width, bool IsSigned) const {
  const Term Magnitude =
      ite(scale().signBit(), Term::constant(Width, 0),
          shl(significand().zext(Width + Fraction.width()), scale())
              .extract(Fraction.width(), Width));
  const Term Value = ite(Sign, -Magnitude, Magnitude);
  return {Value, !isZero(~Exponent) & slt(scale(), number(Width)) &
                     (isZero(Magnitude) |
                      (IsSigned ? eq(Value.signBit(), Sign) : !Sign))};
}

Term floats::nearestTo(const Term &Integer, bool IsSigned,
                       const fltSemantics &To) {
  const Term Sign = Integer.signBit() & Term::boolean(IsSigned);
  return concat(Sign, pack(ite(Sign, -Integer, Integer),
                           number(Integer.width() - 1), To));
}
