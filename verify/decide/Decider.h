//===- Decider.h - The decision procedure -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A claim goes to ever costlier methods:
//
//  1. algebra, and samples, which can only refute it;
//  2. algebra under the premises;
//  3. the same after merging inner values that are equal (Sweep.cpp);
//  4. Z3, with what both sides share cut off at variables;
//  5. Z3 on all of it, steered by samples of the premises (Refinement.cpp).
//
// Cutting only forgets, and each merge is proved, so a proof at any stage is a
// proof.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_DECIDE_DECIDER_H
#define WAVESEL_VERIFY_DECIDE_DECIDER_H

#include "verify/decide/Samples.h"
#include "verify/decide/Variables.h"
#include "verify/smt/Algebra.h"
#include "verify/smt/Solver.h"

namespace wavesel {

/// Fails says only that no proof exists from the premises that were used.
enum class Outcome { Holds, Fails, Timeout, OutOfMemory };

/// It lives within one TermScope, and asks nothing that an earlier answer
/// implies.
class Decider {
public:
  /// Queries and failed claims are printed to \p TraceDepth, if that is not 0.
  Decider(Variables &Table, std::chrono::milliseconds Timeout,
          unsigned TraceDepth = 0)
      : Table(Table), Timeout(Timeout), TraceDepth(TraceDepth) {}

  /// Whether \p Source and \p Machine are equal wherever \p Premise and the
  /// facts of their variables hold.
  Outcome equal(const Term &Source, const Term &Machine, const Term &Premise);
  Outcome holds(const Term &Claim, const Term &Premise) {
    return equal(Term::boolean(true), Claim, Premise);
  }
  /// Whether they are equal everywhere, as far as algebra alone shows.
  bool plainlyEqual(const Term &A, const Term &B) {
    return Plain.provesEqual(A, B);
  }

  /// Likewise, with a short query if they differ in only a few operations.
  bool readilyEqual(const Term &Source, const Term &Machine);

  /// How hard findValues tries.
  enum class Search { OverIntegers, Briefly, Fully };
  /// Looks for \p Values on which \p Formula evaluates to true.
  Satisfiable findValues(const Term &Formula, Assignment &Values, Search How);

  /// \p Formula, and what \p Known says of the variables that it leads to.
  Term closeUnder(const Term &Formula, llvm::function_ref<Term(unsigned)> Known,
                  unsigned Rounds = ~0u);

  Samples &samples() { return Sampled; }
  unsigned queries() const { return Queries; }

  /// Whether a query has gone unanswered.
  bool hasRunOut() const { return Timeouts; }

private:
  struct Claim {
    Term Source, Machine;
    llvm::SmallVector<Term> Premises;
  };
  using Conjuncts = llvm::SmallVector<Term>;

  /// Early stages are limited by Z3's count of its work, not by the clock, so
  /// that a verdict does not depend on the load of the machine.
  static constexpr unsigned LemmaEffort = 600'000, IntegerEffort = 1'000'000,
                            AbstractEffort = 6'000'000;

  // Decider.cpp.
  bool failsOnSample(const Claim &C);
  Outcome decide(Claim &C);
  Term withFacts(const Term &Formula, unsigned Rounds = ~0u);
  void keepRelevantPremises(Claim &C, unsigned Rounds);
  void propagateBits(Claim &C);
  bool followsByAlgebra(const Claim &C);
  /// Replaces shared values \p Depth operations down by variables. Returns
  /// false if there was none.
  bool abstract(Claim &C, unsigned Depth);
  bool holdsAbstractly(const Claim &C, unsigned Effort);
  /// Asks once for all formulas that differ only in their variables' names.
  Satisfiable askByShape(const Term &Formula, unsigned Effort);
  void trace(Satisfiable Answer, std::chrono::steady_clock::time_point Start,
             const Term &Formula) const;
  Term goalOf(const Claim &C);
  Solution askBits(const Term &Formula, unsigned Effort,
                   std::chrono::milliseconds Limit);

  // Sweep.cpp.
  /// What shows two values to be the same. Each includes those before it.
  enum class Method { Algebra, Identity, Premises };
  class Sweeper;
  /// Rewrites the machine's side into values of the source's. Returns whether
  /// that changed it.
  bool sweep(Claim &C, Method Strongest);
  /// Whether they are equal under no premise, by a short query.
  bool isIdentity(const Term &Source, const Term &Machine);

  // Refinement.cpp.
  Outcome refine(const Term &Premise, const Term &Goal);
  Outcome refineOnce(const Term &Premise, const Term &Goal);
  Satisfiable ask(const Term &Formula, Assignment &Values, Search How);
  Satisfiable search(const Term &Premise, const Term &Hints, const Term &Goal,
                     Assignment &Values);
  void learn(Assignment Values, const Term &Premise, unsigned Count);
  /// The time for one query, which shrinks as timeouts add up.
  std::chrono::milliseconds patience() const;

  Variables &Table;
  Samples Sampled;
  Algebra Plain;
  /// The most that a query may take, and what it gets in this attempt.
  std::chrono::milliseconds Timeout, Limit{};
  const unsigned TraceDepth;
  unsigned Timeouts = 0, Queries = 0, Draws = Samples::End;
  llvm::DenseMap<const TermNode *, Outcome> Decided;
  llvm::DenseMap<const TermNode *, bool> Identities;
  llvm::DenseMap<std::pair<const TermNode *, unsigned>, Satisfiable> Shapes;
  /// Samples that satisfy the premise of some earlier claim.
  std::deque<Sample> Learned;
  llvm::DenseSet<const TermNode *> Impossible;
  /// For each proved condition, the premises from which it followed.
  llvm::DenseMap<const TermNode *, std::vector<Conjuncts>> Lemmas;
};

/// Whether \p Node computes something, as against moving bits.
inline bool computes(const TermNode &Node) {
  return !llvm::is_contained({TermOp::Variable, TermOp::Extract, TermOp::Concat,
                              TermOp::SExt, TermOp::Not},
                             Node.Op);
}

inline bool isNonlinear(const TermNode &Node) {
  return llvm::is_contained({TermOp::Mul, TermOp::UDiv, TermOp::URem},
                            Node.Op) &&
         Node.Operands[1].node();
}

} // namespace wavesel

#endif // WAVESEL_VERIFY_DECIDE_DECIDER_H
