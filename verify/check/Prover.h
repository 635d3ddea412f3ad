//===- Prover.h - Verdicts on claims ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_PROVER_H
#define WAVESEL_VERIFY_CHECK_PROVER_H

#include "verify/check/Report.h"
#include "verify/check/Symbols.h"
#include "verify/decide/Decider.h"

namespace wavesel {

/// A value to show in a counterexample, as each side has it.
struct Observation {
  llvm::StringRef Name;
  Term Source, Machine;
};

/// Adds counterexamples that are executions of the source.
class Prover : public Decider {
public:
  Prover(Symbols &Table, std::chrono::milliseconds Timeout, unsigned TraceDepth)
      : Decider(Table, Timeout, TraceDepth), Table(Table) {}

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

private:
  Term agreementOfLoads(const Term &T);
  std::vector<NamedValue> inputsOf(const Term &Formula, const Term &Violation,
                                   Sample &Values);

  Symbols &Table;
  std::vector<std::pair<std::string, Term>> NamedInputs;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_PROVER_H
