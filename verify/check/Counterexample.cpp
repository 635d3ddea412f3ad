//===- Counterexample.cpp - Inputs on which a claim fails -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A failed proof is not yet a fault: its variables may take values that no
// execution gives them. A counterexample follows the source from its entry, on
// the first trip of each loop, and chooses only inputs and memory.
//
//===----------------------------------------------------------------------===//

#include "verify/check/Prover.h"

using namespace llvm;
using namespace wavesel;

/// In Z3's steps, for a query much like one that has had its full time.
static constexpr unsigned SecondTryEffort = 6'000'000;

static bool canBeChosen(const Symbol &S) {
  // A selector may have found a load's value elsewhere, such as in a store.
  if (S.Kind == SymbolKind::Loaded)
    return S.DeliveredBytes != 0;
  return S.Kind < SymbolKind::Opaque;
}

static std::string obstacle(const Symbol &S) {
  switch (S.Kind) {
  case SymbolKind::Opaque:
  case SymbolKind::MachineOpaque:
    return S.Description + ", which is not modelled";
  case SymbolKind::Loaded:
    return S.Description + ", which the machine code does not load";
  default:
    return S.Description;
  }
}

std::vector<NamedValue> Prover::inputsOf(const Term &Formula, Model &Values) {
  std::vector<NamedValue> Inputs;
  SymbolSet Left = Table.in(Formula);
  for (auto &[Name, Value] : NamedInputs) {
    if (Left.intersects(Table.in(Value)))
      Inputs.push_back({Name, Values.evaluate(Value).str()});
    Left.intersectWithComplement(Table.in(Value));
  }
  for (unsigned Index : Left)
    if (const Symbol &S = Table[Index];
        canBeChosen(S) && S.Kind != SymbolKind::Phi)
      Inputs.push_back({S.Description, Values.evaluate(S.Variable).str()});
  return Inputs;
}

Judgement Prover::refute(Outcome Failure, const Twine &Reason,
                         const Term &Violation, const Term &Premise,
                         ArrayRef<Observation> Observed) {
  auto Undecided = [&](bool TimedOut, const Twine &Why) -> Judgement {
    if (TimedOut || Failure == Outcome::Unknown)
      return {Verdict::Timeout,
              ("the solver could not tell whether " + Reason).str()};
    return Judgement::unsupported("cannot rule out that " + Reason + ": " +
                                  Why);
  };
  auto IsFixed = [](const Symbol &S) { return !canBeChosen(S); };
  Term Formula = withFacts(Violation & Premise, /*Witnesses=*/true);
  const Symbol *Fixed = Table.find(Violation, IsFixed);
  // A difference between paired values may only show a wrong pairing.
  for (const Observation &O : Observed)
    if (!Fixed && O.Source.isValid() && O.Machine.isValid())
      Fixed =
          Table.find(O.Machine, [](const Symbol &S) { return S.isOpaque(); });
  if (Fixed && Fixed->Kind != SymbolKind::Undefined)
    return Undecided(false, "it depends on " + obstacle(*Fixed));

  Solution Found = solveWithinBudget(
      Formula, Failure == Outcome::Unknown ? SecondTryEffort : 0);
  if (Found.Answer != Satisfiable::Yes)
    return Undecided(Found.Answer == Satisfiable::Unknown,
                     "no counterexample lies on the first trip of each loop");
  // The inputs must do whatever the other symbols come to.
  Term Remaining = Table.substitute(Formula, [&](Symbol &S) {
    return IsFixed(S) ? Term() : Found.Values.evaluate(S.Variable);
  });
  if (solveWithinBudget(!Remaining, SecondTryEffort).Answer != Satisfiable::No)
    return Undecided(false, "it depends on " +
                                obstacle(*Table.find(Remaining, IsFixed)));

  Judgement Result{Verdict::Wrong, Reason.str()};
  Result.Inputs = inputsOf(Formula, Found.Values);
  for (const Observation &O : Observed) {
    if (O.Source.isValid())
      Result.SourceValues.push_back(
          {O.Name.str(), Found.Values.evaluate(O.Source).str()});
    if (O.Machine.isValid())
      Result.MachineValues.push_back(
          {O.Name.str(), Found.Values.evaluate(O.Machine).str()});
  }
  return Result;
}
