//===- Decider.h - Deciding obligations -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The two sides of a rule are mostly one large function, such as a swizzled
// buffer address, of two small sums that are equal. A solver does not see that.
// So sample values suggest which sums are equal, those are merged, and one
// query proves the merges and what is left of the claims: over the integers
// first, and then bit by bit. Samples only steer: a proof is always the
// solver's "unsat".
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_PROVE_DECIDER_H
#define WAVESEL_VERIFY_PROVE_DECIDER_H

#include "verify/prove/Obligation.h"
#include "verify/smt/Solver.h"
#include "verify/smt/Verdict.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>
#include <random>

namespace wavesel::prove {

using Assignment = llvm::DenseMap<const TermNode *, llvm::APInt>;

/// A value for every variable. One that \p Values lacks is drawn from \p Random
/// when first needed, or else is zero.
class Sample : TermRewriter {
public:
  explicit Sample(Assignment Values, std::mt19937_64 *Random = nullptr)
      : Values(std::move(Values)), Random(Random) {}

  llvm::APInt operator[](const Term &T) { return rewrite(T).value(); }
  bool satisfies(const Term &T) { return rewrite(T).isTrue(); }
  const Assignment &values() const { return Values; }

private:
  Term visit(const TermNode &Node, llvm::ArrayRef<Term> Operands) override;

  Assignment Values;
  std::mt19937_64 *Random;
};

llvm::SmallVector<Term> variablesOf(const Term &T);

/// True where \p O fails.
Term violation(const Obligation &O);

/// Decides the obligations of one pattern, and asks the solver nothing that an
/// earlier answer implies. It lives within one TermScope.
class Decider {
public:
  explicit Decider(std::chrono::milliseconds Timeout) : Timeout(Timeout) {}

  Verdict decide(const Obligation &O);

  /// After the verdict Wrong: small values on which \p O fails.
  Assignment counterexample(const Obligation &O);

  /// Some premise was satisfiable.
  bool Applied = false;
  unsigned Queries = 0;

private:
  using Conjuncts = std::vector<const TermNode *>;

  Verdict decide(const Term &Premise, const Term &Goal);
  Satisfiable ask(const Term &Formula, Assignment &Values,
                  bool SearchesBits = true);
  void addSamples(Assignment Values, const Term &Premise, unsigned Count);
  Satisfiable refute(const Term &Premise, const Term &Hints, const Term &Goal,
                     Assignment &Values);

  /// The most that a query may take, and what it gets in this attempt.
  std::chrono::milliseconds Timeout, Limit{};
  Assignment Counterexample;
  std::mt19937_64 Random;
  std::deque<Sample> Samples;
  /// Violations and premises that cannot hold.
  llvm::DenseSet<const TermNode *> Decided, Impossible;
  /// For each proved condition, the premises from which it followed.
  llvm::DenseMap<const TermNode *, std::vector<Conjuncts>> Lemmas;
};

} // namespace wavesel::prove

#endif // WAVESEL_VERIFY_PROVE_DECIDER_H
