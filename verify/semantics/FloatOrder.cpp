//===- FloatOrder.cpp - Classes and order of floats -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These need no arithmetic, so they are defined on the bits.
//
//===----------------------------------------------------------------------===//

#include "verify/semantics/Float.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::floats;

using In = ArrayRef<Term>;
static constexpr unsigned Transparent = TermFunction::Transparent,
                          Symmetric = Transparent | TermFunction::Commutes;

namespace {
struct Fields {
  explicit Fields(const Term &A) {
    const unsigned Bits = APFloat::semanticsPrecision(format(A.width())) - 1;
    Fraction = A.trunc(Bits);
    Exponent = A.extract(Bits, A.width() - 1 - Bits);
  }

  Term isTiny() const { return isZero(Exponent); }
  Term isSpecial() const { return isZero(~Exponent); }
  Term isNaN() const { return isSpecial() & !isZero(Fraction); }
  Term signals() const { return isNaN() & !Fraction.signBit(); }

  Term Exponent, Fraction;
};
} // namespace

static Term flushedUnless(bool Keeps, const Term &A) {
  const Fields F(A);
  return Keeps ? A
               : A.insert(0, ite(F.isTiny(), F.Fraction.like(0), F.Fraction));
}

static Term quieted(const Term &A) {
  return A.insert(Fields(A).Fraction.width() - 1, Term::boolean(true));
}

static Term canonical(FloatMode M, const Term &A) {
  return ite(
      Fields(A).isNaN(), quieted(A),
      flushedUnless(M.keepsInputs(A.width()) && M.keepsResults(A.width()), A));
}

/// A signed integer that is ordered as \p A is, with -0 below +0.
static Term ordinal(const Term &A) {
  return concat(A.signBit(), ite(A.signBit(), ~magnitude(A), magnitude(A)));
}

static constexpr TermFunction Class = {
    "class",
    [](In S, unsigned) {
      const Fields F(S[0]);
      const Term Sign = S[0].signBit(), IsWhole = isZero(F.Fraction);
      auto BySign = [&](unsigned Negative) {
        return ite(Sign, S[1].bit(Negative), S[1].bit(11 - Negative));
      };
      return ite(
          F.isSpecial(),
          ite(IsWhole, BySign(2),
              ite(F.Fraction.signBit(), S[1].bit(1), S[1].bit(0))),
          ite(F.isTiny(), ite(IsWhole, BySign(5), BySign(4)), BySign(3)));
    },
    Transparent};

Term floats::isInClass(const Term &A, const Term &Classes) {
  const Term Mask = Classes.zextOrTrunc(10);
  if (Mask.isZero() || Mask.isAllOnes())
    return Mask.bit(0);
  if (!Mask.isConstant())
    return Term::call(Class, 1, {A, Mask});
  const auto Test = static_cast<FPClassTest>(Mask.zextValue());
  // A test and its negation share a symbol.
  if (!(Test & fcSNan))
    return !isInClass(A, ~Mask);
  return Term::call(Class, 1, {fneg(Test) == Test ? absolute(A) : A, Mask});
}

/// The arguments are two floats, an ordered predicate and a mode.
static Term compareOrdered(In S, unsigned) {
  const bool Keeps = FloatMode::fromArgument(S[3]).keepsInputs(S[0].width());
  const Term A = flushedUnless(Keeps, S[0]), B = flushedUnless(Keeps, S[1]);
  const Term Equal = eq(A, B) | (isZero(magnitude(A)) & isZero(magnitude(B)));
  return !Fields(A).isNaN() & !Fields(B).isNaN() &
         ite(Equal, S[2].bit(0),
             ite(slt(ordinal(A), ordinal(B)), S[2].bit(2), S[2].bit(1)));
}

static constexpr TermFunction Order = {"order", compareOrdered, Transparent},
                              Equality = {"equality", compareOrdered,
                                          Symmetric};

Term floats::compare(FloatMode M, unsigned Predicate, const Term &A,
                     const Term &B) {
  const auto P = static_cast<CmpInst::Predicate>(Predicate);
  if (P & CmpInst::FCMP_UNO)
    return !compare(M, CmpInst::getInversePredicate(P), A, B);
  if (P == CmpInst::FCMP_FALSE)
    return Term::boolean(false);
  if (P == CmpInst::FCMP_ORD)
    return !isNaN(A) & !isNaN(B);
  if (P == CmpInst::FCMP_OGT || P == CmpInst::FCMP_OGE)
    return compare(M, CmpInst::getSwappedPredicate(P), B, A);
  return Term::call(CmpInst::getSwappedPredicate(P) == P ? Equality : Order, 1,
                    {A, B, Term::constant(3, P), M.argumentFor(A.width())});
}

static constexpr TermFunction Canonical = {
    "canonical",
    [](In S, unsigned) {
      return magnitude(canonical(FloatMode::fromArgument(S[1]), S[0]));
    },
    Transparent};

Term floats::canonicalize(FloatMode M, const Term &A) {
  if (A.isConstant())
    return canonical(M, A);
  return concat(A.signBit(),
                Term::call(Canonical, A.width() - 1,
                           {absolute(A), M.argumentFor(A.width())}));
}

/// Of two NaNs, the same one in either order.
static Term greatest(FloatMode M, const Term &X, const Term &Y,
                     bool Propagates) {
  auto Wins = [&](const Term &V) {
    return Propagates ? Fields(V).isNaN()
                      : Fields(V).signals() &
                            Term::boolean(M.has(FloatMode::QuietsNaNs));
  };
  const Term A = canonical(M, X), B = canonical(M, Y);
  const Term LacksA = Fields(X).isNaN(), LacksB = Fields(Y).isNaN();
  return ite(ite(LacksA ^ LacksB, ite(LacksA, Wins(X), !Wins(Y)),
                 sgt(ordinal(A), ordinal(B))),
             A, B);
}

static constexpr TermFunction MaximumNumber = {
    "maxnum",
    [](In S, unsigned) {
      return greatest(FloatMode::fromArgument(S[2]), S[0], S[1], false);
    },
    Symmetric};

static constexpr TermFunction Maximum = {
    "maximum",
    [](In S, unsigned) {
      return greatest(FloatMode::fromArgument(S[2]), S[0], S[1], true);
    },
    Symmetric};

Term floats::maximumNumber(FloatMode M, const Term &A, const Term &B) {
  if (A.isSame(B))
    return canonicalize(M, A);
  return Term::call(MaximumNumber, A.width(),
                    {A, B, M.argumentFor(A.width(), FloatMode::QuietsNaNs)});
}

Term floats::maximum(FloatMode M, const Term &A, const Term &B) {
  if (A.isSame(B))
    return canonicalize(M, A);
  return Term::call(Maximum, A.width(), {A, B, M.argumentFor(A.width())});
}

Term floats::minimumNumber(FloatMode M, const Term &A, const Term &B) {
  return negate(maximumNumber(M, negate(A), negate(B)));
}

Term floats::minimum(FloatMode M, const Term &A, const Term &B) {
  return negate(maximum(M, negate(A), negate(B)));
}

Term floats::median(FloatMode M, const Term &A, const Term &B, const Term &C) {
  return ite(isNaN(A) | isNaN(B) | isNaN(C),
             minimumNumber(M, minimumNumber(M, A, B), C),
             maximum(M, minimum(M, A, B), minimum(M, maximum(M, A, B), C)));
}

static constexpr TermFunction Clamp = {
    "clamp",
    [](In S, unsigned Width) {
      const FloatMode M = FloatMode::fromArgument(S[1]);
      const Term A = flushedUnless(M.keepsResults(Width), S[0]);
      return ite(Fields(A).isNaN(),
                 M.has(FloatMode::ClampsNaNToZero) ? A.like(0) : A,
                 ite(A.signBit(), A.like(0), umin(A, constant(Width, 1))));
    },
    Transparent};

Term floats::clamp(FloatMode M, const Term &A) {
  return Term::call(Clamp, A.width(),
                    {A, M.argumentFor(A.width(), FloatMode::ClampsNaNToZero)});
}
