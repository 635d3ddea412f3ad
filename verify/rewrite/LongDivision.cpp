//===- LongDivision.cpp - Integer division by digits ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each digit is an estimate of what is left of the quotient, and never too
// large. So the rest never wraps, and dividend = quotient * divisor + rest
// always holds. In the end the divisor fits at most once more. No solver can
// follow this, so the bounds that it needs are worked out below.
//
//===----------------------------------------------------------------------===//

#include "verify/rewrite/LongDivision.h"
#include "verify/rewrite/Meaning.h"
#include "verify/semantics/Float.h"

using namespace llvm;
using namespace wavesel;
using namespace meaning;

constexpr double Bias = 1 - 0x1p-20;
/// Where each digit starts.
constexpr unsigned WideDigits[] = {32, 16, 0, 0}, NarrowDigits[] = {0, 0};

/// An estimate has gone through seven operations that may each be off by one
/// unit in the last place: two for each conversion of 64 bits, the reciprocal,
/// the bias and the product.
static constexpr double estimateOverExact(double Error) {
  double Factor = Bias;
  for (unsigned Operation = 0; Operation != 7; ++Operation)
    Factor = Operation < 2 ? Factor / (1 - Error) : Factor * (1 + Error);
  return Factor;
}

/// Whether \p Digits take all but one from a quotient below \p Left, and each
/// fits a dword.
template <size_t N>
static constexpr bool exhausts(const unsigned (&Digits)[N], double Left) {
  for (const unsigned Start : Digits) {
    const auto Unit = double(uint64_t(1) << Start);
    if (Left > 0x1p32 * Unit)
      return false;
    // Cutting off costs up to a unit, and so does ignoring the low dword.
    Left =
        Left * (1 - estimateOverExact(-0x1p-23)) + (Start == 32 ? 2 : 1) * Unit;
  }
  return Left < 2;
}

static_assert(estimateOverExact(0x1p-23) < 1);
static_assert(exhausts(WideDigits, 0x1p64) && exhausts(NarrowDigits, 0x1p32));

namespace {
class Digits {
public:
  explicit Digits(const Module &M)
      : DL(M.getDataLayout()), Float(Type::getFloatTy(M.getContext())),
        Dword(Type::getInt32Ty(M.getContext())) {}

  /// The quotient and the remainder.
  std::pair<Term, Term> divide(Term Rest, const Term &Divisor) const;

private:
  Term convert(const Step &Cast, const Term &Value) const {
    return Cast.apply(Scalar{Value}, DL).Bits;
  }
  Term asFloat(const Term &Number) const {
    if (Number.width() == 32)
      return convert({Instruction::UIToFP, 0, Float, {Dword}}, Number);
    return floats::fusedMultiplyAdd(Exactly, asFloat(Number.extract(32, 32)),
                                    floats::constant(32, 0x1p32),
                                    asFloat(Number.trunc(32)));
  }

  const DataLayout &DL;
  Type *const Float, *const Dword;
};
} // namespace

std::pair<Term, Term> Digits::divide(Term Rest, const Term &Divisor) const {
  auto Times = [](const Term &A, double Factor) {
    return floats::multiply(Exactly, A, floats::constant(32, Factor));
  };
  const Term Reciprocal =
      Times(floats::approximate(Exactly, floats::Approximation::Reciprocal,
                                asFloat(Divisor)),
            Bias);
  const unsigned Width = Rest.width();
  SmallVector<Term, 2> Upper;
  Term Bottom = Term::constant(32, 0);
  for (const unsigned Start :
       Width == 64 ? ArrayRef(WideDigits) : ArrayRef(NarrowDigits)) {
    const Term Estimate = floats::multiply(
        Exactly, asFloat(Start == 32 ? Rest.extract(32, 32) : Rest),
        Start % 32 ? Times(Reciprocal, 1.0 / (1 << Start)) : Reciprocal);
    const Term Digit = convert(
        {Instruction::Call, Intrinsic::fptoui_sat, Dword, {Float}}, Estimate);
    Rest = Rest + (Start == 32 ? (Digit.zext(Width) * -Divisor).shl(Start)
                               : Digit.zext(Width) * (-Divisor).shl(Start));
    // The last two digits share a part of the quotient that fits a dword.
    if (Start)
      Upper.push_back(Digit.zext(Width).shl(Start));
    else
      Bottom = Bottom + Digit;
  }
  const Term Fits = uge(Rest, Divisor);
  const Term Low = (Bottom + Fits.zext(32)).zext(Width);
  return {Upper.empty() ? Low : Upper[1] + (Upper[0] | Low),
          ite(Fits, Rest - Divisor, Rest)};
}

static Term signOf(unsigned Opcode, const Term &Number) {
  return Opcode == Instruction::SDiv || Opcode == Instruction::SRem
             ? Number.ashr(Number.width() - 1)
             : Number.like(0);
}

static Term negateIf(const Term &Sign, const Term &Number) {
  return (Number ^ Sign) - Sign;
}

Term wavesel::isShortDividend(unsigned Opcode, const Term &Dividend) {
  return isZero(negateIf(signOf(Opcode, Dividend), Dividend).extract(32, 32));
}

Term wavesel::divideByDigits(unsigned Opcode, const Term &Dividend,
                             const Term &Divisor, bool IsShort,
                             const Module &M) {
  const Term Above = signOf(Opcode, Dividend), Below = signOf(Opcode, Divisor);
  const Term X = negateIf(Above, Dividend), Y = negateIf(Below, Divisor);
  const unsigned Width = IsShort ? 32 : X.width();
  auto [Quotient, Remainder] = Digits(M).divide(X.trunc(Width), Y.trunc(Width));
  if (IsShort) {
    const Term MayFit = isZero(Y.extract(32, 32));
    Quotient = ite(MayFit, Quotient, Quotient.like(0)).zext(64);
    Remainder = ite(MayFit, Remainder, X.trunc(32)).zext(64);
  }
  return Opcode == Instruction::SDiv || Opcode == Instruction::UDiv
             ? negateIf(Above ^ Below, Quotient)
             : negateIf(Above, Remainder);
}
