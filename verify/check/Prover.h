//===- Prover.h - Proofs and counterexamples for claims ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_PROVER_H
#define WAVESEL_VERIFY_CHECK_PROVER_H

#include "verify/check/Report.h"
#include "verify/check/Samples.h"
#include "verify/smt/Algebra.h"
#include "verify/smt/Solver.h"

namespace wavesel {

enum class Outcome { Holds, Fails, Unknown };

/// A value to show in a counterexample, as each side has it.
struct Observation {
  llvm::StringRef Name;
  Term Source, Machine;
};

class Prover {
public:
  Prover(Symbols &Table, std::chrono::milliseconds Timeout, unsigned TraceDepth)
      : Table(Table), Sampled(Table), Timeout(Timeout), TraceDepth(TraceDepth) {
  }

  /// Whether \p Source and \p Machine are equal wherever \p Premise and the
  /// facts of their symbols hold.
  Outcome equal(const Term &Source, const Term &Machine, const Term &Premise);
  Outcome holds(const Term &Claim, const Term &Premise) {
    return equal(Term::boolean(true), Claim, Premise);
  }
  /// Whether they are equal everywhere, as far as algebra alone shows.
  bool plainlyEqual(const Term &A, const Term &B) {
    return Plain.provesEqual(A, B);
  }

  /// Whether \p Machine agrees with the division by a constant that \p Source
  /// stands for, on samples and at the ends of its range. This is no proof.
  bool isQuotient(const Symbol &Source, const Term &Machine);

  /// The verdict on a claim that was not proved, and whose negation is
  /// \p Violation. It is Wrong only if there are inputs on which the source
  /// reaches the claim and the violation evaluates to true.
  Judgement refute(Outcome Failure, const llvm::Twine &Reason,
                   const Term &Violation, const Term &Premise,
                   llvm::ArrayRef<Observation> Observed);

  /// Shows \p Value under \p Name in the counterexamples that depend on it.
  void nameInput(std::string Name, const Term &Value) {
    NamedInputs.push_back({std::move(Name), Value});
  }

  Samples &samples() { return Sampled; }

private:
  struct Claim {
    Term Source, Machine;
    llvm::SmallVector<Term> Premises;
  };
  class Sweeper;

  bool failsOnSample(const Claim &C);
  Outcome decide(Claim &C);
  /// Whether they are equal under no premise, by a short query.
  bool isIdentity(const Term &Source, const Term &Machine);
  void keepRelevantPremises(Claim &C, unsigned Rounds);
  void spellOutQuotients(Claim &C);
  void propagateConstants(Claim &C);
  bool followsByAlgebra(const Claim &C);
  /// Replaces shared values \p Depth operations down by variables. Returns
  /// false if there was none.
  bool abstract(Claim &C, unsigned Depth);
  Outcome askSolver(Claim C, unsigned Effort);
  Outcome askAbstractly(const Claim &C, unsigned Effort);
  Solution solveWithinBudget(const Term &Formula, unsigned Effort);
  Solution findValues(const Term &Formula, unsigned Effort);
  /// \p Formula, and the facts (or witnesses) of the symbols that it leads to.
  Term withFacts(const Term &Formula, bool Witnesses, unsigned Rounds = ~0u);
  std::vector<NamedValue> inputsOf(const Term &Formula, const Term &Violation,
                                   Model &Values);

  Symbols &Table;
  Samples Sampled;
  Algebra Plain;
  std::chrono::milliseconds Timeout;
  const unsigned TraceDepth;
  unsigned Timeouts = 0;
  llvm::DenseMap<const TermNode *, Outcome> Decided;
  llvm::DenseMap<const TermNode *, bool> Identities;
  std::vector<std::pair<std::string, Term>> NamedInputs;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_PROVER_H
