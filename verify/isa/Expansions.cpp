//===- Expansions.cpp - Sequences that stand for one operation ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Expansions.h"
#include "verify/isa/Alu.h"
#include "llvm/CodeGen/TargetOpcodes.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

using Site = const Expansion::Site &;
using floats::Approximation;

namespace {
/// A float, and the mode in which operations on it run.
struct Real {
  Real like(double Value) const {
    return {floats::constant(Bits.width(), Value), Mode};
  }
  Real withBits(const Term &Other) const { return {Other, Mode}; }

  Real operator-() const { return withBits(floats::negate(Bits)); }
  Real operator+(const Real &B) const {
    return withBits(floats::add(Mode, Bits, B.Bits));
  }
  Real operator-(const Real &B) const { return *this + -B; }
  Real operator*(const Real &B) const {
    return withBits(floats::multiply(Mode, Bits, B.Bits));
  }
  Real operator*(double B) const { return *this * like(B); }
  Term operator<(const Real &B) const {
    return floats::compare(Mode, CmpInst::FCMP_OLT, Bits, B.Bits);
  }
  Term operator<=(const Real &B) const {
    return floats::compare(Mode, CmpInst::FCMP_OLE, Bits, B.Bits);
  }

  Real abs() const { return withBits(floats::absolute(Bits)); }
  Real to(unsigned Width) const {
    return withBits(floats::convert(Mode, Width, Bits));
  }
  Real rounded(RoundingMode Toward) const {
    return withBits(floats::roundToIntegral(Mode, Toward, Bits));
  }
  Real scaled(const Term &Exponent) const {
    return withBits(floats::scale(Mode, Bits, Exponent));
  }
  /// Times 2 to \p Exponent, where \p Condition holds.
  Real scaledIf(const Term &Condition, int Exponent) const {
    return scaled(
        ite(Condition, Term::constant(32, Exponent), Term::constant(32, 0)));
  }
  Real estimate(Approximation Of) const {
    return withBits(floats::approximate(Mode, Of, Bits));
  }
  Term integer(bool IsSigned) const {
    return floats::toInteger(Mode, 32, IsSigned, Bits);
  }

  Term Bits;
  FloatMode Mode;
};
} // namespace

static Real operand(Site S, unsigned Index = 0) {
  return {S.Operands[Index], S.Mode};
}

static Real fma(const Real &A, const Real &B, const Real &C) {
  return A.withBits(floats::fusedMultiplyAdd(A.Mode, A.Bits, B.Bits, C.Bits));
}

/// A dword at a time, as the machine does it.
static Real choose(const Term &Condition, const Real &A, const Real &B) {
  if (A.Bits.width() != 64)
    return A.withBits(ite(Condition, A.Bits, B.Bits));
  return A.withBits(
      concat(ite(Condition, A.Bits.extract(32, 32), B.Bits.extract(32, 32)),
             ite(Condition, A.Bits.trunc(32), B.Bits.trunc(32))));
}

/// The instruction \p Stem for the format of the first source.
static AluResult run(Site S, StringRef Stem, ArrayRef<Term> Sources) {
  return findAluOp((Stem + "_F" + Twine(Sources[0].width())).str())
      ->Evaluate({Sources, S.Mode});
}

//===----------------------------------------------------------------------===//
// Division
//===----------------------------------------------------------------------===//

/// Two Newton steps on the quotient of floats; for doubles, a second on the
/// reciprocal and one on the quotient. The steps need denormals.
static Term scaledDivision(Site S) {
  const Term &X = S.Operands[0], &Y = S.Operands[1];
  const unsigned Width = X.width();
  const FloatMode Steps = Width == 32 ? S.Mode.withDenormals(32, true) : S.Mode;
  const AluResult Scaled = run(S, "V_DIV_SCALE", {X, Y, X});
  const Real N{Scaled.Value, Steps},
      D{run(S, "V_DIV_SCALE", {Y, Y, X}).Value, Steps};
  Real R = D.estimate(Approximation::Reciprocal);
  for (unsigned Step = 0; Step != Width / 32; ++Step)
    R = fma(fma(-D, R, D.like(1)), R, R);
  Real Q = N * R;
  if (Width == 32)
    Q = fma(fma(-D, Q, N), R, Q);
  const Term Last =
      run(S, "V_DIV_FMAS", {fma(-D, Q, N).Bits, R.Bits, Q.Bits, Scaled.Flag})
          .Value;
  return run(S, "V_DIV_FIXUP", {Last, Y, X}).Value;
}

/// In floats, with a last correction whose sign alone counts.
template <bool IsFused> static Term halfDivision(Site S) {
  const Real N = operand(S).to(32), D = operand(S, 1).to(32),
             R = D.estimate(Approximation::Reciprocal);
  auto Step = [&](const Real &A, const Real &B, const Real &C) {
    return IsFused
               ? fma(A, B, C)
               : A.withBits(run(S, "V_MAD", {A.Bits, B.Bits, C.Bits}).Value);
  };
  Real Q = N * R;
  Q = Step(Step(-D, Q, N), R, Q);
  const Term Error = (Step(-D, Q, N) * R).Bits;
  Q = Q.withBits(Error & Error.like(0xff800000)) + Q;
  return run(S, "V_DIV_FIXUP", {Q.to(16).Bits, S.Operands[1], S.Operands[0]})
      .Value;
}

/// The reciprocal of a half is exact enough by itself.
static Term reciprocalProduct(Site S) {
  const Real X = operand(S),
             R = operand(S, 1).estimate(Approximation::Reciprocal);
  if (floats::absolute(X.Bits).isSame(X.like(1).Bits) &&
      (S.MayApproximate || X.Bits.width() == 16))
    return (X.Bits.signBit().isTrue() ? -R : R).Bits;
  return S.MayApproximate ? (X * R).Bits : Term();
}

static Term unscaledDivision(Site S) {
  const Real N = operand(S), D = operand(S, 1);
  Real R = D.estimate(Approximation::Reciprocal);
  for (unsigned Step = 0; Step != 2; ++Step)
    R = fma(fma(-D, R, D.like(1)), R, R);
  const Real Q = N * R;
  return S.MayApproximate ? fma(fma(-D, Q, N), R, Q).Bits : Term();
}

/// A large divisor is scaled, so that its reciprocal is no denormal.
static Term fastDivision(Site S) {
  const Real N = operand(S), D = operand(S, 1);
  const Real Scale =
      choose(D.like(0x1p96) < D.abs(), D.like(0x1p-32), D.like(1));
  return (Scale * (N * (D * Scale).estimate(Approximation::Reciprocal))).Bits;
}

//===----------------------------------------------------------------------===//
// Roots
//===----------------------------------------------------------------------===//

/// The hardware's estimate, or whichever neighbour leaves a smaller residue.
static Real nearestRoot(const Real &X) {
  const Real Root = X.estimate(Approximation::SquareRoot),
             Below = X.withBits(Root.Bits - X.Bits.like(1)),
             Above = X.withBits(Root.Bits + X.Bits.like(1));
  return choose(X.like(0) < fma(-Above, Root, X), Above,
                choose(fma(-Below, Root, X) <= X.like(0), Below, Root));
}

/// Goldschmidt's iteration, from the reciprocal of the root.
static Real refinedRoot(const Real &X) {
  const Real Inverse = X.estimate(Approximation::ReciprocalRoot);
  Real Root = X * Inverse, Half = Inverse * 0.5;
  const Real Error = fma(-Half, Root, X.like(0.5));
  Half = fma(Half, Error, Half);
  Root = fma(Root, Error, Root);
  for (unsigned Step = 0; Step != X.Bits.width() / 32; ++Step)
    Root = fma(fma(-Root, Root, X), Half, Root);
  return Root;
}

static Term keepSpecialRoot(const Real &X, const Real &Root) {
  return choose(floats::isInClass(X.Bits, fcZero | fcPosInf), X, Root).Bits;
}

template <Real (*Root)(const Real &)> static Term floatRoot(Site S) {
  const Term IsSmall = operand(S) < operand(S).like(0x1p-96);
  const Real X = choose(IsSmall, operand(S) * 0x1p32, operand(S)), Y = Root(X);
  return keepSpecialRoot(X, choose(IsSmall, Y * 0x1p-16, Y));
}

/// The hardware's estimate, or the neighbour that a residue's sign points to.
static Term signedRoot(Site S) {
  const bool Scales = S.Mode.keepsInputs(32);
  const Term IsTiny = operand(S) < operand(S).like(0x1p-126);
  const Real X = Scales ? operand(S).scaledIf(IsTiny, 32) : operand(S),
             Root = X.estimate(Approximation::SquareRoot);
  Real Nearest = Root;
  for (const int Step : {-1, 1}) {
    const Real Neighbour = X.withBits(Root.Bits + X.Bits.like(Step));
    Nearest = choose(floats::isInClass(fma(Neighbour, Root, -X).Bits,
                                       Step < 0 ? fcPositive : fcNegative),
                     Neighbour, Nearest);
  }
  return (Scales ? Nearest.scaledIf(IsTiny, -16) : Nearest).Bits;
}

static Term doubleRoot(Site S) {
  const Term IsSmall = operand(S) < operand(S).like(0x1p-767);
  const Real X = operand(S).scaledIf(IsSmall, 256);
  return keepSpecialRoot(X, refinedRoot(X).scaledIf(IsSmall, -128));
}

/// The instruction is exact enough for halves.
template <Approximation Of> static Term instruction(Site S) {
  const Real X = operand(S);
  return X.Bits.width() == 16 || S.MayApproximate ? X.estimate(Of).Bits
                                                  : Term();
}

//===----------------------------------------------------------------------===//
// Logarithms and exponentials
//===----------------------------------------------------------------------===//

/// \p Finish of the base-2 logarithm, which is \p PerBit for each bit by which
/// a denormal was scaled.
static Real logarithm(const Real &X, double PerBit,
                      function_ref<Real(const Real &)> Finish) {
  if (!X.Mode.keepsInputs(32))
    return Finish(X.estimate(Approximation::Log2));
  const Term IsTiny = X < X.like(0x1p-126);
  return Finish(X.scaledIf(IsTiny, 32).estimate(Approximation::Log2)) -
         choose(IsTiny, X.like(32 * PerBit), X.like(0));
}

static Real log2(const Real &X) {
  return logarithm(X, 1, [](const Real &Y) { return Y; });
}

static Real exp2(const Real &X) {
  if (!X.Mode.keepsInputs(32))
    return X.estimate(Approximation::Exp2);
  const Term IsTiny = X < X.like(-126);
  return (X + choose(IsTiny, X.like(64), X.like(0)))
      .estimate(Approximation::Exp2)
      .scaledIf(IsTiny, -64);
}

/// A step of 0 or 1 raises the exponents whose powers are denormals.
template <bool IsNatural> static Term steppedExp(Site S) {
  if (S.HW.Gen < Generation::Gfx9 || !S.Mode.keepsInputs(32) ||
      (IsNatural && !S.MayApproximate))
    return Term();
  const Real X = IsNatural ? operand(S) * numbers::log2e : operand(S);
  const Real Step = X.withBits(floats::clamp(
      S.Mode, fma(X, X.like(-0x1p17), X.like(-126 * 0x1p17)).Bits));
  return (fma(Step, X.like(24), X).estimate(Approximation::Exp2) *
          fma(Step, X.like(0x1p-24 - 1), X.like(1)))
      .Bits;
}

/// What rounding has lost of \p Product, which is \p X times the constant with
/// the parts \p High and \p Low.
static Real lostBits(const Real &X, const Real &Product, double High,
                     double Low) {
  return fma(X, X.like(Low), fma(X, X.like(High), -Product));
}

template <bool IsDecimal> static Term naturalLog(Site S) {
  const double High = IsDecimal ? 0x1.344134p-2 : 0x1.62e42ep-1,
               Low = IsDecimal ? 0x1.09f79ep-26 : 0x1.efa39ep-25;
  return logarithm(operand(S), High + Low,
                   [&](const Real &Y) {
                     const Real Product = Y * High;
                     return choose(Y.abs() < Y.like(INFINITY),
                                   Product + lostBits(Y, Product, High, Low),
                                   Y);
                   })
      .Bits;
}

template <bool IsDecimal> static Term roughLog(Site S) {
  const Real X = operand(S);
  if (X.Bits.width() != 16 && !S.MayApproximate)
    return Term();
  return ((X.Bits.width() == 16 ? X.estimate(Approximation::Log2) : log2(X)) *
          (IsDecimal ? numbers::ln2 / numbers::ln10 : numbers::ln2))
      .Bits;
}

/// With \p IsBounded, a limit on the product stands for the tests of the range.
template <bool IsDecimal, bool IsBounded> static Term naturalExp(Site S) {
  const double High = IsDecimal ? 0x1.a934f0p+1 : 0x1.715476p+0,
               Low = IsDecimal ? 0x1.2f346ep-24 : 0x1.4ae0bep-26,
               Least = IsDecimal ? -0x1.66d3e8p+5 : -0x1.9d1da0p+6,
               Most = IsDecimal ? 0x1.344136p+5 : 0x1.62e430p+6;
  if (IsBounded && S.HW.Gen < Generation::Gfx9)
    return Term();
  const Real X = operand(S);
  Real Product = X * High;
  if (IsBounded)
    Product.Bits = floats::median(S.Mode, Product.Bits, X.like(-192).Bits,
                                  X.like(192).Bits);
  const Real Whole = Product.rounded(RoundingMode::NearestTiesToEven);
  const Real Power = (Product - Whole + lostBits(X, Product, High, Low))
                         .estimate(Approximation::Exp2)
                         .scaled(Whole.integer(/*IsSigned=*/true));
  if (IsBounded)
    return Power.Bits;
  return choose(X.like(Most) < X, X.like(INFINITY),
                choose(X < X.like(Least), X.like(0), Power))
      .Bits;
}

static Term roughExp(Site S) {
  auto Power = [](const Real &X) {
    return (X * numbers::log2e).estimate(Approximation::Exp2);
  };
  const Real X = operand(S);
  if (X.Bits.width() == 16)
    return (S.MayApproximate ? Power(X) : Power(X.to(32)).to(16)).Bits;
  if (!S.MayApproximate || !S.Mode.keepsInputs(32))
    return S.MayApproximate ? Power(X).Bits : Term();
  const Term IsTiny = X < X.like(-0x1.5d58a0p+6);
  const Real Scaled = Power(choose(IsTiny, X + X.like(64), X));
  return choose(IsTiny, Scaled * 0x1.969d48p-93, Scaled).Bits;
}

static Term power(Site S) {
  const Real Log = log2(operand(S));
  return exp2(Log.withBits(
                  run(S, "V_MUL_LEGACY", {Log.Bits, S.Operands[1]}).Value))
      .Bits;
}

/// The power of the base's magnitude, with the sign or the NaN that the
/// exponent asks for.
static Term signedPower(Site S) {
  const Real X = operand(S), Y = operand(S, 1);
  const Term Magnitudes[] = {X.abs().Bits, Y.Bits};
  const Term Size = power({S.HW, S.Mode, Magnitudes, S.MayApproximate});
  auto IsWhole = [&](const Real &V) {
    return floats::compare(S.Mode, CmpInst::FCMP_OEQ,
                           V.rounded(RoundingMode::TowardZero).Bits, V.Bits);
  };
  return ite(IsWhole(Y),
             ite(IsWhole(Y * 0.5), Size,
                 concat(X.Bits.signBit(), floats::magnitude(Size))),
             ite(floats::isInClass(X.Bits, fcNegNormal | fcNegSubnormal),
                 APFloat::getQNaN(APFloat::IEEEsingle()).bitcastToAPInt(),
                 Size));
}

/// Before gfx9 the angle must be within 256 turns.
template <Approximation Of> static Term circular(Site S) {
  Real Turns = operand(S) * (0.5 * numbers::inv_pi);
  if (S.HW.Gen < Generation::Gfx9)
    Turns.Bits = run(S, "V_FRACT", Turns.Bits).Value;
  return Turns.estimate(Of).Bits;
}

//===----------------------------------------------------------------------===//
// Rounding, and integers of 64 bits
//===----------------------------------------------------------------------===//

static Term roundAway(Site S) {
  const Real X = operand(S), Whole = X.rounded(RoundingMode::TowardZero);
  const Real Step =
      choose(X.like(0.5) <= (X - Whole).abs(), X.like(1), X.like(0));
  return (Whole +
          X.withBits(concat(X.Bits.signBit(), floats::magnitude(Step.Bits))))
      .Bits;
}

static Term roundByBias(Site S) {
  const Real X = operand(S);
  const Term AlmostHalf = X.like(0.5).Bits - X.Bits.like(1);
  return (X +
          X.withBits(concat(X.Bits.signBit(), floats::magnitude(AlmostHalf))))
      .rounded(RoundingMode::TowardZero)
      .Bits;
}

/// The top 32 bits, with a last one for all that is below them.
template <bool IsSigned> static Term longToFloat(Site S) {
  const Term &X = S.Operands[0];
  const Term High = X.extract(32, 32), Size = High.like(32);
  const Term Shift =
      IsSigned ? umin(firstOneFromTop(High ^ High.ashr(31)) - High.like(1),
                      (X.trunc(32) ^ High).ashr(31) + Size)
               : umin(firstOneFromTop(High), Size);
  const Term Top = shl(X, Shift.trunc(6));
  const Term Sticky = Top.extract(32, 32) | umin(Top.trunc(32), High.like(1));
  return Real{floats::fromInteger(S.Mode, 32, IsSigned, Sticky), S.Mode}
      .scaled(Size - Shift)
      .Bits;
}

template <bool IsSigned> static Term longToDouble(Site S) {
  auto Half = [&](unsigned Low, bool Signed) {
    return Real{
        floats::fromInteger(S.Mode, 64, Signed, S.Operands[0].extract(Low, 32)),
        S.Mode};
  };
  return (Half(32, IsSigned).scaled(Term::constant(32, 32)) + Half(0, false))
      .Bits;
}

/// A float has too few bits for the low half of a negative number.
template <bool IsSigned> static Term toLong(Site S) {
  const bool TakesMagnitude = IsSigned && S.Operands[0].width() == 32;
  Real Whole = operand(S).rounded(RoundingMode::TowardZero);
  if (TakesMagnitude)
    Whole = Whole.abs();
  const Real High = (Whole * 0x1p-32).rounded(RoundingMode::TowardNegative);
  const Term Both =
      concat(High.integer(IsSigned && !TakesMagnitude),
             fma(High, High.like(-0x1p32), Whole).integer(/*IsSigned=*/false));
  const Term Sign = S.Operands[0].signBit().sext(64);
  return TakesMagnitude ? (Both ^ Sign) - Sign : Both;
}

ArrayRef<Expansion> wavesel::expansions() {
  using namespace TargetOpcode;
  using A = Approximation;
  // clang-format off
  static constexpr Expansion Records[] = {
    {"scaled-division",    G_FDIV, 0, 32, 32, scaledDivision},
    {"scaled-division",    G_FDIV, 0, 64, 64, scaledDivision},
    {"half-division",      G_FDIV, 0, 16, 16, halfDivision<true>},
    {"half-division",      G_FDIV, 0, 16, 16, halfDivision<false>},
    {"reciprocal-product", G_FDIV, 0, 16, 16, reciprocalProduct},
    {"reciprocal-product", G_FDIV, 0, 32, 32, reciprocalProduct},
    {"unscaled-division",  G_FDIV, 0, 64, 64, unscaledDivision},
    {"fast-division",      0, Intrinsic::amdgcn_fdiv_fast, 32, 32, fastDivision},
    {"nearest-root",       G_FSQRT, 0, 32, 32, floatRoot<nearestRoot>},
    {"signed-root",        G_FSQRT, 0, 32, 32, signedRoot},
    {"refined-root",       G_FSQRT, 0, 32, 32, floatRoot<refinedRoot>},
    {"refined-root",       G_FSQRT, 0, 64, 64, doubleRoot},
    {"hardware-root",      G_FSQRT, 0, 16, 16, instruction<A::SquareRoot>},
    {"hardware-root",      G_FSQRT, 0, 32, 32, instruction<A::SquareRoot>},
    {"hardware-log2",      G_FLOG2, 0, 16, 16, instruction<A::Log2>},
    {"hardware-exp2",      G_FEXP2, 0, 16, 16, instruction<A::Exp2>},
    {"scaled-log2",        G_FLOG2, 0, 32, 32, [](Site S) { return log2(operand(S)).Bits; }},
    {"scaled-exp2",        G_FEXP2, 0, 32, 32, [](Site S) { return exp2(operand(S)).Bits; }},
    {"stepped-exp",        G_FEXP2, 0, 32, 32, steppedExp<false>},
    {"stepped-exp",        G_FEXP, 0, 32, 32, steppedExp<true>},
    {"split-log",          G_FLOG, 0, 32, 32, naturalLog<false>},
    {"split-log",          G_FLOG10, 0, 32, 32, naturalLog<true>},
    {"rough-log",          G_FLOG, 0, 16, 16, roughLog<false>},
    {"rough-log",          G_FLOG, 0, 32, 32, roughLog<false>},
    {"rough-log",          G_FLOG10, 0, 16, 16, roughLog<true>},
    {"rough-log",          G_FLOG10, 0, 32, 32, roughLog<true>},
    {"split-exp",          G_FEXP, 0, 32, 32, naturalExp<false, false>},
    {"split-exp",          G_FEXP10, 0, 32, 32, naturalExp<true, false>},
    {"bounded-exp",        G_FEXP, 0, 32, 32, naturalExp<false, true>},
    {"bounded-exp",        G_FEXP10, 0, 32, 32, naturalExp<true, true>},
    {"rough-exp",          G_FEXP, 0, 16, 16, roughExp},
    {"rough-exp",          G_FEXP, 0, 32, 32, roughExp},
    {"exp-of-log",         G_FPOW, 0, 32, 32, power},
    {"signed-power",       G_FPOW, 0, 32, 32, signedPower},
    {"turns",              G_FSIN, 0, 16, 16, circular<A::Sine>},
    {"turns",              G_FSIN, 0, 32, 32, circular<A::Sine>},
    {"turns",              G_FCOS, 0, 16, 16, circular<A::Cosine>},
    {"turns",              G_FCOS, 0, 32, 32, circular<A::Cosine>},
    {"round-away",         G_INTRINSIC_ROUND, 0, 16, 16, roundAway},
    {"round-away",         G_INTRINSIC_ROUND, 0, 32, 32, roundAway},
    {"round-away",         G_INTRINSIC_ROUND, 0, 64, 64, roundAway},
    {"biased-round",       G_INTRINSIC_ROUND, 0, 16, 16, roundByBias},
    {"biased-round",       G_INTRINSIC_ROUND, 0, 32, 32, roundByBias},
    {"biased-round",       G_INTRINSIC_ROUND, 0, 64, 64, roundByBias},
    {"long-to-float",      G_SITOFP, 0, 64, 32, longToFloat<true>},
    {"long-to-float",      G_UITOFP, 0, 64, 32, longToFloat<false>},
    {"long-to-double",     G_SITOFP, 0, 64, 64, longToDouble<true>},
    {"long-to-double",     G_UITOFP, 0, 64, 64, longToDouble<false>},
    {"to-long",            G_FPTOSI, 0, 32, 64, toLong<true>},
    {"to-long",            G_FPTOSI, 0, 64, 64, toLong<true>},
    {"to-long",            G_FPTOUI, 0, 32, 64, toLong<false>},
    {"to-long",            G_FPTOUI, 0, 64, 64, toLong<false>}};
  // clang-format on
  return Records;
}
