//===- Float.cpp - Floating-point arithmetic ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/semantics/Float.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/IR/Function.h"
#include <cmath>

using namespace llvm;
using namespace wavesel;
using namespace wavesel::floats;

//===----------------------------------------------------------------------===//
// Modes and formats
//===----------------------------------------------------------------------===//

FloatMode FloatMode::of(const Function &F, const Hardware &HW) {
  auto IsOn = [&](StringRef Name, bool Default) {
    const StringRef Value = F.getFnAttribute(Name).getValueAsString();
    return Value.empty() ? Default : Value == "true";
  };
  using namespace CallingConv;
  const bool IsShader = is_contained<unsigned>(
      {AMDGPU_VS, AMDGPU_LS, AMDGPU_HS, AMDGPU_ES, AMDGPU_GS, AMDGPU_PS,
       AMDGPU_CS, AMDGPU_CS_Chain, AMDGPU_CS_ChainPreserve},
      F.getCallingConv());
  // gfx12 has neither bit.
  const bool IsFixed = HW.Gen >= Generation::Gfx12;
  FloatMode M;
  if (IsFixed || IsOn("amdgpu-dx10-clamp", true))
    M.Bits |= ClampsNaNToZero;
  if (!IsFixed && IsOn("amdgpu-ieee", !IsShader))
    M.Bits |= QuietsNaNs;
  for (unsigned Width : {32, 64}) {
    const DenormalMode Own = F.getDenormalMode(format(Width));
    M = M.with(Width == 32 ? 4 : 6, 2,
               (Own.Input != DenormalMode::PreserveSign) |
                   (Own.Output != DenormalMode::PreserveSign) << 1);
  }
  return M;
}

RoundingMode FloatMode::rounding(unsigned Width) const {
  static constexpr RoundingMode Modes[] = {
      RoundingMode::NearestTiesToEven, RoundingMode::TowardPositive,
      RoundingMode::TowardNegative, RoundingMode::TowardZero};
  return Modes[Bits >> (Width == 32 ? 0 : 2) & 3];
}

FloatMode FloatMode::with(unsigned Low, unsigned Count, uint64_t Value) const {
  const uint64_t Mask = maskTrailingOnes<uint64_t>(Count) << Low;
  return {uint32_t((Bits & ~Mask) | (Value << Low & Mask))};
}

FloatMode FloatMode::withDenormals(unsigned Width, bool Keeps) const {
  return with(Width == 32 ? 4 : 6, 2, Keeps ? 3 : 0);
}

Term FloatMode::argumentFor(unsigned Width, uint32_t Others) const {
  return Term::constant(10, Bits & ((Width == 32 ? 0x33 : 0xcc) | Others));
}

const fltSemantics &floats::format(unsigned Width) {
  return Width == 16   ? APFloat::IEEEhalf()
         : Width == 32 ? APFloat::IEEEsingle()
                       : APFloat::IEEEdouble();
}

APFloat floats::converted(APFloat Value, const fltSemantics &Format,
                          RoundingMode Rounding) {
  bool LosesInfo;
  Value.convert(Format, Rounding, &LosesInfo);
  return Value;
}

Term floats::constant(unsigned Width, double Value) {
  return converted(APFloat(Value), format(Width)).bitcastToAPInt();
}

static APFloat flushedUnless(bool Keeps, const APFloat &Value) {
  return !Keeps && Value.isDenormal()
             ? APFloat::getZero(Value.getSemantics(), Value.isNegative())
             : Value;
}

APFloat floats::read(FloatMode M, const Term &A) {
  return flushedUnless(M.keepsInputs(A.width()),
                       APFloat(format(A.width()), A.value()));
}

Term floats::write(FloatMode M, const APFloat &Value) {
  const unsigned Width = APFloat::getSizeInBits(Value.getSemantics());
  return flushedUnless(M.keepsResults(Width), Value).bitcastToAPInt();
}

//===----------------------------------------------------------------------===//
// Function symbols
//===----------------------------------------------------------------------===//

namespace {
/// The constant arguments of a function symbol, of which the last is the mode.
struct Arguments {
  Arguments(ArrayRef<Term> All, unsigned Width)
      : All(All), M(FloatMode::fromArgument(All.back())), Width(Width) {}

  APFloat operator[](unsigned Index) const { return read(M, All[Index]); }
  RoundingMode rounding() const { return M.rounding(Width); }

  ArrayRef<Term> All;
  FloatMode M;
  /// Of the result.
  unsigned Width;
};
} // namespace

/// The body of a symbol that gives a float, or the magnitude of one.
template <APFloat (*Compute)(const Arguments &)>
static Term body(ArrayRef<Term> All, unsigned Width) {
  const Arguments S(All, PowerOf2Ceil(Width));
  return write(S.M, Compute(S)).trunc(Width);
}

/// Whether a result's magnitude is independent of its sign.
static bool isSymmetric(FloatMode M, unsigned Width) {
  return M.rounding(Width) == RoundingMode::NearestTiesToEven ||
         M.rounding(Width) == RoundingMode::TowardZero;
}

/// \p F on \p All, where F(-x, ...) is -F(x, ...) if \p IsOdd.
static Term callOdd(const TermFunction &F, unsigned Width, bool IsOdd,
                    SmallVector<Term, 3> All) {
  if (!IsOdd || all_of(All, std::mem_fn(&Term::isConstant)))
    return Term::call(F, Width, All);
  const Term Sign = All[0].signBit();
  All[0] = absolute(All[0]);
  return concat(Sign, Term::call(F, Width - 1, All));
}

static APFloat sum(const Arguments &S) {
  APFloat Value = S[0];
  Value.add(S[1], S.rounding());
  return Value;
}

Term floats::add(FloatMode M, const Term &A, const Term &B) {
  static constexpr TermFunction F = {"fadd", body<sum>, TermFunction::Commutes};
  return Term::call(F, A.width(), {A, B, M.argumentFor(A.width())});
}

static APFloat product(const Arguments &S) {
  APFloat Value = S[0];
  Value.multiply(S[1], S.rounding());
  return Value;
}

Term floats::multiply(FloatMode M, const Term &A, const Term &B) {
  static constexpr TermFunction F = {"fmul", body<product>,
                                     TermFunction::Commutes};
  const unsigned Width = A.width();
  const Term Mode = M.argumentFor(Width);
  if ((A.isConstant() && B.isConstant()) || !isSymmetric(M, Width))
    return Term::call(F, Width, {A, B, Mode});
  const Term X = absolute(A), Y = absolute(B), One = constant(Width, 1);
  return concat(A.signBit() ^ B.signBit(),
                X.isSame(One) || Y.isSame(One)
                    ? magnitude(canonicalize(M, X.isSame(One) ? Y : X))
                    : Term::call(F, Width - 1, {X, Y, Mode}));
}

/// The fourth argument negates the product. The factors commute even if one is
/// a NaN, as the greater takes the sign.
static APFloat fused(const Arguments &S) {
  const bool Greater = S.All[0].value().ult(S.All[1].value());
  APFloat Value = S.All[3].isTrue() ? -S[Greater] : S[Greater];
  Value.fusedMultiplyAdd(S[!Greater], S[2], S.rounding());
  return Value;
}

Term floats::fusedMultiplyAdd(FloatMode M, const Term &A, const Term &B,
                              const Term &C) {
  // A mixed instruction multiplies so.
  if (C.isConstant() && C.value().isSignMask() &&
      M.rounding(C.width()) != RoundingMode::TowardNegative)
    return multiply(M, A, B);
  // And adds so.
  const Term X = absolute(A), Y = absolute(B), One = constant(A.width(), 1),
             Sign = A.signBit() ^ B.signBit();
  if (X.isSame(One) || Y.isSame(One))
    return add(M, concat(Sign, magnitude(X.isSame(One) ? B : A)), C);
  static constexpr TermFunction F = {"fma", body<fused>,
                                     TermFunction::Commutes};
  return Term::call(F, A.width(), {X, Y, C, Sign, M.argumentFor(A.width())});
}

Term floats::fusesExactly(FloatMode M, const Term &Factor, const Term &Addend) {
  if (Factor.width() != 32 || M.rounding(32) != RoundingMode::NearestTiesToEven)
    return Term::boolean(false);
  return isZero(Factor.trunc(23)) &
         uge(absolute(Addend), constant(32, 0x1p-32)) &
         ule(absolute(Addend), constant(32, 0x1p32));
}

static APFloat quotient(const Arguments &S) {
  APFloat Value = S[0];
  Value.divide(S[1], S.rounding());
  return Value;
}

Term floats::divide(FloatMode M, const Term &A, const Term &B) {
  static constexpr TermFunction F = {"fdiv", body<quotient>};
  return Term::call(F, A.width(), {A, B, M.argumentFor(A.width())});
}

static APFloat integral(const Arguments &S) {
  APFloat Value = S[0];
  Value.roundToIntegral(static_cast<RoundingMode>(S.All[1].zextValue()));
  return Value;
}

Term floats::roundToIntegral(FloatMode M, RoundingMode Toward, const Term &A) {
  static constexpr TermFunction F = {"round", body<integral>};
  if (Toward == RoundingMode::TowardPositive && !A.isConstant())
    return negate(roundToIntegral(M, RoundingMode::TowardNegative, negate(A)));
  return callOdd(F, A.width(), Toward != RoundingMode::TowardNegative,
                 {A, Term::constant(3, static_cast<int>(Toward)),
                  M.argumentFor(A.width())});
}

static APFloat scaled(const Arguments &S) {
  return scalbn(S[0], S.All[1].value().getSExtValue(), S.rounding());
}

Term floats::scale(FloatMode M, const Term &A, const Term &Exponent) {
  static constexpr TermFunction F = {"ldexp", body<scaled>};
  return callOdd(F, A.width(), isSymmetric(M, A.width()),
                 {A, Exponent.sext(32), M.argumentFor(A.width())});
}

static APFloat fraction(const Arguments &S) {
  int Exponent;
  return frexp(S[0], Exponent, S.rounding());
}

Term floats::mantissa(FloatMode M, const Term &A) {
  static constexpr TermFunction F = {"mantissa", body<fraction>};
  return callOdd(F, A.width(), /*IsOdd=*/true, {A, M.argumentFor(A.width())});
}

Term floats::exponent(FloatMode M, const Term &A) {
  static constexpr TermFunction F = {
      "exponent", [](ArrayRef<Term> All, unsigned Width) {
        const APFloat Value = Arguments(All, Width)[0];
        return Term::constant(Width,
                              Value.isFiniteNonZero() ? ilogb(Value) + 1 : 0);
      }};
  return Term::call(F, 16, {absolute(A), M.argumentFor(A.width())});
}

static APFloat resized(const Arguments &S) {
  return converted(S[0], format(S.Width), S.rounding());
}

Term floats::convert(FloatMode M, unsigned Width, const Term &A) {
  static constexpr TermFunction F = {"convert", body<resized>};
  return callOdd(F, Width, Width > A.width() || isSymmetric(M, Width),
                 {A, M.argumentFor(Width) | M.argumentFor(A.width())});
}

Term floats::toBFloat(FloatMode M, const Term &A) {
  static constexpr TermFunction F = {
      "bfloat", [](ArrayRef<Term> All, unsigned Width) {
        const APFloat Value =
            converted(Arguments(All, Width)[0], APFloat::BFloat());
        return Term(Value.bitcastToAPInt().trunc(Width));
      }};
  return concat(A.signBit(),
                Term::call(F, 15, {absolute(A), M.argumentFor(32)}));
}

Term floats::toInteger(FloatMode M, unsigned Width, bool IsSigned,
                       const Term &A) {
  static constexpr TermFunction F = {
      "integer", [](ArrayRef<Term> All, unsigned Width) {
        APSInt Result(Width, All[1].isFalse());
        bool IsExact;
        APFloat(format(All[0].width()), All[0].value())
            .convertToInteger(Result, RoundingMode::TowardZero, &IsExact);
        return Term(Result);
      }};
  return Term::call(F, Width, {A, Term::boolean(IsSigned)});
}

static APFloat number(const Arguments &S) {
  APFloat Result(format(S.Width));
  Result.convertFromAPInt(S.All[0].value(), /*IsSigned=*/true, S.rounding());
  return Result;
}

Term floats::fromInteger(FloatMode M, unsigned Width, bool IsSigned,
                         const Term &A) {
  static constexpr TermFunction F = {"float", body<number>};
  // One symbol serves every integer of up to 64 bits.
  const unsigned Wide = std::max(A.width(), 64u) + 1;
  return Term::call(
      F, Width,
      {IsSigned ? A.sext(Wide) : A.zext(Wide),
       M.withDenormals(Width, /*Keeps=*/true).argumentFor(Width)});
}

static APFloat estimate(const Arguments &S) {
  const double X = S[0].convertToDouble();
  const double Angle = 2 * numbers::pi * std::remainder(X, 1);
  auto Value = [&] {
    switch (static_cast<Approximation>(S.All[1].zextValue())) {
    case Approximation::Reciprocal:
      return 1 / X;
    case Approximation::SquareRoot:
      return std::sqrt(X);
    case Approximation::ReciprocalRoot:
      return 1 / std::sqrt(X);
    case Approximation::Exp2:
      return std::exp2(X);
    case Approximation::Log2:
      return std::log2(X);
    case Approximation::Sine:
      return std::sin(Angle);
    case Approximation::Cosine:
      return std::cos(Angle);
    }
    llvm_unreachable("covered switch");
  };
  return converted(APFloat(Value()), format(S.Width));
}

Term floats::approximate(FloatMode M, Approximation Of, const Term &A) {
  static constexpr TermFunction F = {"approximation", body<estimate>,
                                     TermFunction::Approximate};
  // Of 32 bits, they flush denormals in every mode.
  return callOdd(F, A.width(),
                 Of == Approximation::Reciprocal || Of == Approximation::Sine,
                 {A, Term::constant(3, static_cast<int>(Of)),
                  M.withDenormals(32, /*Keeps=*/false).argumentFor(A.width())});
}
