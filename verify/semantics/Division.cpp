//===- Division.cpp - Division by a constant ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's constants are only a suggestion here. Each is tested by the bound of
// Granlund and Montgomery before it is used.
//
//===----------------------------------------------------------------------===//

#include "verify/semantics/Division.h"
#include "llvm/Support/DivisionByConstantInfo.h"

using namespace llvm;
using namespace wavesel;

bool wavesel::isReciprocal(const APInt &Multiplier, unsigned Shift,
                           const APInt &Divisor, const APInt &Largest,
                           bool RoundsDown) {
  const APInt Power = APInt::getOneBitSet(Multiplier.getBitWidth(), Shift);
  if (Largest.ult(Divisor) || (Multiplier * Divisor).ult(Power + RoundsDown))
    return false;
  // The error grows with x, and has the least room just below a multiple.
  const APInt Error = Multiplier * Divisor - Power,
              Worst = Largest - (Largest + 1).urem(Divisor),
              Room = Divisor - Largest.urem(Divisor);
  return (Error * Worst).ult(Power + RoundsDown) &&
         (Error * Largest).ult(Power * Room + RoundsDown);
}

static Term divideUnsigned(const Term &X, unsigned Bits, const APInt &Divisor,
                           function_ref<bool(const APInt &)> IsUsed) {
  const unsigned W = X.width(), Wide = 4 * W;
  for (unsigned Zeros = std::min(W - Bits, Divisor.countl_zero()) + 1;
       Zeros--;) {
    const auto Magic = UnsignedDivisionByConstantInfo::get(Divisor, Zeros);
    APInt Multiplier = Magic.Magic.zext(Wide);
    Multiplier.setBitVal(W, Magic.IsAdd);
    if (!IsUsed(Magic.Magic) || Divisor.countr_zero() < Magic.PreShift ||
        (Magic.IsAdd && Magic.PreShift) ||
        !isReciprocal(Multiplier, W + Magic.PostShift + Magic.IsAdd,
                      Divisor.zext(Wide).lshr(Magic.PreShift),
                      APInt::getLowBitsSet(Wide, W - Zeros - Magic.PreShift)))
      continue;
    Term Q = (X.lshr(Magic.PreShift).zext(2 * W) * Magic.Magic.zext(2 * W))
                 .extract(W, W);
    // This is (X + Q) / 2, which could carry.
    if (Magic.IsAdd)
      Q = (X - Q).lshr(1) + Q;
    return Q.lshr(Magic.PostShift);
  }
  return Term();
}

static Term divideSigned(const Term &X, const APInt &Divisor,
                         function_ref<bool(const APInt &)> IsUsed) {
  const unsigned W = X.width(), Wide = 4 * W;
  const auto Magic = SignedDivisionByConstantInfo::get(Divisor);
  // The multiplier has the divisor's sign, and may need one more bit.
  const bool IsNegative = Divisor.isNegative(),
             Wraps = Magic.Magic.isNegative() != IsNegative;
  const APInt Multiplier = (IsNegative ? -Magic.Magic : Magic.Magic).zext(Wide),
              Half = APInt::getOneBitSet(Wide, W - 1);
  auto Covers = [&](bool ProductIsNegative) {
    return isReciprocal(
        Multiplier, W + Magic.ShiftAmount, Divisor.abs().zext(Wide),
        Half - (ProductIsNegative == IsNegative), ProductIsNegative);
  };
  if (!IsUsed(Magic.Magic) || !Covers(false) || !Covers(true))
    return Term();
  Term Q = (X.sext(2 * W) * Magic.Magic.sext(2 * W)).extract(W, W);
  // No instruction gives that of 64 bits. Read as unsigned, a negative factor
  // adds the other to the high half.
  if (W == 64)
    Q = (X.zext(2 * W) * Magic.Magic.zext(2 * W)).extract(W, W) -
        (X.ashr(W - 1) & Magic.Magic) -
        (Magic.Magic.isNegative() ? X : X.like(0));
  if (Wraps)
    Q = IsNegative ? Q - X : Q + X;
  Q = Q.ashr(Magic.ShiftAmount);
  return Q + Q.lshr(W - 1);
}

Term wavesel::divideByMultiplying(const Term &X, unsigned Bits,
                                  const APInt &Divisor, bool IsSigned,
                                  function_ref<bool(const APInt &)> IsUsed) {
  if (X.width() < 8 || (IsSigned ? Divisor.abs() : Divisor).ule(1))
    return Term();
  return IsSigned ? divideSigned(X, Divisor, IsUsed)
                  : divideUnsigned(X, Bits, Divisor, IsUsed);
}
