//===- Polynomial.cpp - The arithmetic under Algebra ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/smt/Algebra.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace wavesel;

using Int = __int128;

static constexpr Int Unbounded = Int(1) << 125;
static constexpr unsigned MaxShift = 100;

static Int clampBound(Int Bound) {
  return std::clamp(Bound, -Unbounded, Unbounded);
}
static bool isUnbounded(Int Bound) {
  return Bound == Unbounded || Bound == -Unbounded;
}

static Int boundProduct(Int A, Int B) {
  Int Product;
  if (__builtin_mul_overflow(A, B, &Product))
    return (A < 0) == (B < 0) ? Unbounded : -Unbounded;
  return clampBound(Product);
}

/// The remainder modulo 2^Width that is nearest to zero.
static Int nearestRemainder(Int C, unsigned Width) {
  Int Modulus = Int(1) << Width, Remainder = C & (Modulus - 1);
  return Remainder > Modulus / 2 ? Remainder - Modulus : Remainder;
}

Algebra::Value Algebra::constant(Int C) {
  return {C ? Polynomial{{0, C}} : Polynomial(), {C, C}};
}

Int Algebra::times(Int A, Int B) {
  Int Product = boundProduct(A, B);
  Overflowed |= isUnbounded(Product);
  return Product;
}

Algebra::Polynomial Algebra::combine(const Polynomial &A, const Polynomial &B,
                                     Int Factor) {
  Polynomial Sum;
  Sum.reserve(A.size() + B.size());
  auto Next = A.begin();
  for (auto [Monomial, C] : B) {
    for (; Next != A.end() && Next->first < Monomial; ++Next)
      Sum.push_back(*Next);
    Int Total = times(C, Factor);
    if (Next != A.end() && Next->first == Monomial)
      Total = times(Total + Next++->second, 1);
    if (Total)
      Sum.push_back({Monomial, Total});
  }
  Sum.insert(Sum.end(), Next, A.end());
  return Sum;
}

template <typename Range> static Range rangeProduct(Range A, Range B) {
  auto [Low, High] =
      std::minmax({boundProduct(A.Low, B.Low), boundProduct(A.Low, B.High),
                   boundProduct(A.High, B.Low), boundProduct(A.High, B.High)});
  return {Low, High};
}

template <typename Range> static Range rangeSum(Range A, Range B) {
  return {isUnbounded(A.Low) || isUnbounded(B.Low) ? -Unbounded
                                                   : clampBound(A.Low + B.Low),
          isUnbounded(A.High) || isUnbounded(B.High)
              ? Unbounded
              : clampBound(A.High + B.High)};
}

template <typename Range> static Range intersection(Range A, Range B) {
  return {std::max(A.Low, B.Low), std::min(A.High, B.High)};
}

template <typename Range> static Range rangeQuotient(Range R, unsigned Shift) {
  return {isUnbounded(R.Low) ? -Unbounded : R.Low >> Shift,
          isUnbounded(R.High) ? Unbounded : R.High >> Shift};
}

Algebra::Value Algebra::bounded(Polynomial P) {
  Range Sum{0, 0};
  for (auto [Monomial, C] : P) {
    Range Product{C, C};
    for (unsigned Factor : Monomials[Monomial])
      Product = rangeProduct(Product, Atoms[Factor].Bounds);
    Sum = rangeSum(Sum, Product);
  }
  return {std::move(P), Sum};
}

Algebra::Value Algebra::add(const Value &A, const Value &B, Int Factor) {
  Value Sum = bounded(combine(A.P, B.P, Factor));
  Sum.Bounds = intersection(
      Sum.Bounds,
      rangeSum(A.Bounds, rangeProduct(B.Bounds, Range{Factor, Factor})));
  return Sum;
}

Algebra::Value Algebra::multiply(const Value &A, const Value &B) {
  Polynomial Product;
  for (auto [Left, C] : A.P) {
    for (auto [Right, D] : B.P) {
      std::vector<unsigned> Factors = Monomials[Left];
      append_range(Factors, Monomials[Right]);
      Product = combine(Product, {{monomial(std::move(Factors)), C}}, D);
    }
  }
  return {std::move(Product), rangeProduct(A.Bounds, B.Bounds)};
}

Algebra::Value Algebra::reduce(const Polynomial &P, unsigned Width) {
  Polynomial Reduced;
  for (auto [Monomial, C] : P)
    if (Int Remainder = nearestRemainder(C, Width))
      Reduced.push_back({Monomial, Remainder});
  return bounded(std::move(Reduced));
}

Algebra::Value Algebra::wrap(const Value &V, unsigned Width) {
  Int Modulus = Int(1) << Width;
  Value Wrapped = add(V, floor(V, Width), -Modulus);
  Wrapped.Bounds = intersection(Wrapped.Bounds, Range{0, Modulus - 1});
  return Wrapped;
}

Algebra::Value Algebra::floor(const Value &V, unsigned Shift) {
  if (!Shift || Overflowed)
    return V;
  // floor(P / m) = -1 - floor((-1 - P) / m) gives P and its complement one
  // atom.
  Int Modulus = Int(1) << Shift;
  for (auto [Monomial, C] : V.P) {
    Int Remainder = nearestRemainder(C, Shift);
    if (!Monomial || !Remainder || Remainder == Modulus / 2)
      continue;
    if (Remainder > 0)
      break;
    return add(constant(-1), floor(add(constant(-1), V, -1), Shift), -1);
  }

  Polynomial Whole, Rest;
  for (auto [Monomial, C] : V.P) {
    Int Remainder = Monomial ? nearestRemainder(C, Shift) : C & (Modulus - 1);
    if (Remainder)
      Rest.push_back({Monomial, Remainder});
    if (C != Remainder)
      Whole.push_back({Monomial, (C - Remainder) >> Shift});
  }
  Range Bounds = rangeQuotient(V.Bounds, Shift);
  auto Known = Quotients.find({Rest, Shift});
  if (Known == Quotients.end()) {
    Value Quotient = Bounds.Low == Bounds.High
                         ? add(constant(Bounds.Low), bounded(Whole), -1)
                         : floorOfRemainder(Rest, Shift);
    if (Overflowed)
      return V;
    Known = Quotients.try_emplace({std::move(Rest), Shift}, std::move(Quotient))
                .first;
  }
  if (Bounds.Low == Bounds.High)
    return constant(Bounds.Low);
  Value Result = add(bounded(std::move(Whole)),
                     {substitute(Known->second.P), Known->second.Bounds});
  Result.Bounds = intersection(Result.Bounds, Bounds);
  return Result;
}

Algebra::Value Algebra::floorOfRemainder(const Polynomial &P, unsigned Shift) {
  Range Bounds = rangeQuotient(bounded(P).Bounds, Shift);
  if (Bounds.Low == Bounds.High)
    return constant(Bounds.Low);

  if (all_of(P, [](const auto &Part) {
        return !Part.first || Part.second % 2 == 0;
      })) {
    Polynomial Half;
    for (auto [Monomial, C] : P)
      if (C >> 1)
        Half.push_back({Monomial, C >> 1});
    return floor(bounded(std::move(Half)), Shift - 1);
  }

  // floor((floor(Q / m) + R) / n) = floor((Q + m R) / (m n))
  for (auto [Monomial, C] : reverse(P)) {
    if (Monomials[Monomial].size() != 1 || (C != 1 && C != -1))
      continue;
    Atom Inner = Atoms[Monomials[Monomial][0]];
    if (!Inner.Shift || Inner.Shift + Shift > MaxShift)
      continue;
    Int Modulus = Int(1) << Inner.Shift;
    Polynomial Numerator =
        combine(constant(C < 0 ? Modulus - 1 : 0).P, Inner.Operands[0], C);
    Numerator = combine(Numerator, combine(P, {{Monomial, C}}, -1), Modulus);
    return floor(bounded(std::move(Numerator)), Inner.Shift + Shift);
  }
  return atom({~0u, Shift, number(P)}, {Bounds, {P}, Shift});
}

unsigned Algebra::monomial(std::vector<unsigned> Factors) {
  sort(Factors);
  auto [It, IsNew] = MonomialNumbers.try_emplace(Factors, Monomials.size());
  if (IsNew)
    Monomials.push_back(std::move(Factors));
  return It->second;
}

unsigned Algebra::number(const Polynomial &P) {
  return PolynomialNumbers.try_emplace(P, PolynomialNumbers.size())
      .first->second;
}

Algebra::Value Algebra::atom(std::vector<unsigned> Key, Atom New) {
  if (Overflowed)
    return constant(0);
  auto [It, IsNew] = AtomNumbers.try_emplace(std::move(Key), Atoms.size());
  if (IsNew)
    Atoms.push_back(std::move(New));
  Value Result = bounded(substitute({{monomial({It->second}), 1}}));
  Result.Bounds = intersection(Result.Bounds, Atoms[It->second].Bounds);
  return Result;
}

Algebra::Polynomial Algebra::substitute(const Polynomial &P) {
  if (Solved.empty())
    return P;
  Polynomial Result;
  for (auto [Monomial, C] : P) {
    auto It = Solved.find(Monomial);
    Result = combine(Result,
                     It == Solved.end() ? Polynomial{{Monomial, 1}}
                                        : substitute(It->second),
                     C);
  }
  return Result;
}

void Algebra::assumeZero(const Polynomial &Given) {
  Polynomial P = substitute(Given);
  if (Overflowed)
    return;
  for (auto [Monomial, C] : reverse(P)) {
    if (Monomials[Monomial].size() != 1 ||
        any_of(P, [C = C](const auto &Part) { return Part.second % C; }))
      continue;
    Polynomial Rest;
    for (auto [Other, D] : P)
      if (Other != Monomial)
        Rest.push_back({Other, -D / C});
    Solved[Monomial] = std::move(Rest);
    Values.clear();
    return;
  }
}
