//===- Samples.h - Trying terms on values -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Samples suggest which values may be equal, and refute claims. They prove
// nothing.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_DECIDE_SAMPLES_H
#define WAVESEL_VERIFY_DECIDE_SAMPLES_H

#include "verify/smt/Term.h"
#include <optional>
#include <vector>

namespace wavesel {

using Assignment = llvm::DenseMap<const TermNode *, llvm::APInt>;

/// A value for every variable. One that \p Values lacks follows from \p Seed
/// and its name, or is zero if there is no seed.
class Sample : TermRewriter {
public:
  explicit Sample(Assignment Values, std::optional<unsigned> Seed = {})
      : Values(std::move(Values)), Seed(Seed) {}

  llvm::APInt operator[](const Term &T) { return rewrite(T).value(); }
  bool satisfies(const Term &T) { return rewrite(T).isTrue(); }
  /// Of the variables that have been needed so far.
  const Assignment &values() const { return Values; }

private:
  Term visit(const TermNode &Node, llvm::ArrayRef<Term> Operands) override;

  Assignment Values;
  std::optional<unsigned> Seed;
};

/// The samples that every claim is tried on.
class Samples {
public:
  /// The first few are small and aligned, so that most premises hold of them.
  /// Those from Count up to End are floats of moderate size.
  static constexpr unsigned Tame = 4, Count = 16, End = 24;

  Samples();

  Sample &operator[](unsigned Index) { return Points[Index]; }
  llvm::APInt of(const Term &T, unsigned Index) { return Points[Index][T]; }
  /// On how many of the first \p Limit samples \p A and \p B are equal.
  unsigned agreement(const Term &A, const Term &B, unsigned Limit = Count);
  /// A sample on which the boolean \p T holds, or null.
  Sample *satisfying(const Term &T);

private:
  std::vector<Sample> Points;
};

llvm::SmallVector<Term> variablesOf(const Term &T);

/// Sets the dwords of \p Formula to each choice of special floats, if they are
/// few, until it is true. The other variables keep their \p Values.
bool trySpecialFloats(Assignment &Values, const Term &Formula);

/// Gives \p Variable the value \p New, if that leaves \p Formula true.
bool tryValue(Assignment &Values, const Term &Variable, llvm::APInt New,
              const Term &Formula);

/// Makes \p Values smaller for as long as \p Formula stays true.
Assignment shrink(Assignment Values, const Term &Formula);

} // namespace wavesel

#endif // WAVESEL_VERIFY_DECIDE_SAMPLES_H
