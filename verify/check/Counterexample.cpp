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
static constexpr unsigned MaxSimplifiedInputs = 100;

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

/// Values for the variables of \p Formula on which it holds, like \p Found, but
/// with as many of their bits zero as are easily found.
static Model simplest(Symbols &Table, const Term &Formula, Model &Found) {
  SmallVector<std::pair<Term, APInt>> Values;
  for (unsigned Index : Table.in(Formula))
    Values.push_back(
        {Table[Index].Variable, Found.evaluate(Table[Index].Variable).value()});
  auto Build = [&] {
    Model Result;
    for (auto &[Variable, Value] : Values)
      Result.set(Variable, Value);
    return Result;
  };
  for (auto &[Variable, Value] :
       MutableArrayRef(Values).take_front(MaxSimplifiedInputs)) {
    APInt Given = Value;
    for (unsigned Bits : {0u, 4u, 16u, 32u, ~0u}) {
      Value = Given.getLoBits(std::min(Bits, Given.getBitWidth()));
      if (Value == Given || Build().evaluate(Formula).isTrue())
        break;
    }
  }
  return Build();
}

/// The inputs of \p Formula that are not zero, and the arguments and loads that
/// \p Violation depends on.
std::vector<NamedValue> Prover::inputsOf(const Term &Formula,
                                         const Term &Violation, Model &Values) {
  std::vector<NamedValue> Inputs;
  SymbolSet Left = Table.in(Formula);
  auto Add = [&](const std::string &Name, const Term &Input) {
    if (Term Value = Values.evaluate(Input);
        !Value.isZero() || Table.in(Violation).intersects(Table.in(Input)))
      Inputs.push_back({Name, Value.str()});
  };
  for (auto &[Name, Value] : NamedInputs) {
    if (Left.intersects(Table.in(Value)))
      Add(Name, Value);
    Left.intersectWithComplement(Table.in(Value));
  }
  for (unsigned Index : Left)
    if (const Symbol &S = Table[Index];
        canBeChosen(S) && S.Kind != SymbolKind::Phi &&
        (S.Kind != SymbolKind::Input || !Values.evaluate(S.Variable).isZero()))
      Add(S.Description, S.Variable);
  return Inputs;
}

Solution Prover::findValues(const Term &Formula, unsigned Effort) {
  for (unsigned Sample = 0; Sample != Samples::Count; ++Sample) {
    if (Sampled.of(Formula, Sample).isZero())
      continue;
    Solution Found{Satisfiable::Yes, {}};
    for (unsigned Index : Table.in(Formula))
      Found.Values.set(Table[Index].Variable,
                       Sampled.of(Table[Index].Variable, Sample));
    return Found;
  }
  return solveWithinBudget(Formula, Effort);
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

  Solution Found =
      findValues(Formula, Failure == Outcome::Unknown ? SecondTryEffort : 0);
  if (Found.Answer != Satisfiable::Yes)
    return Undecided(Found.Answer == Satisfiable::Unknown,
                     "no counterexample lies on the first trip of each loop");
  Found.Values = simplest(Table, Formula, Found.Values);
  // The inputs must do whatever the other symbols come to. Another lane's
  // garbage may stand for poison, which would make that lane undefined.
  bool HasOtherLane = Table.find(Violation, [](const Symbol &S) {
    return S.Kind == SymbolKind::OtherLane;
  });
  Term Remaining = Table.substitute(Formula, [&](Symbol &S) {
    return IsFixed(S) || (HasOtherLane && S.Kind == SymbolKind::Garbage)
               ? Term()
               : Found.Values.evaluate(S.Variable);
  });
  if (solveWithinBudget(!Remaining, SecondTryEffort).Answer != Satisfiable::No)
    return Undecided(false,
                     "it depends on " +
                         obstacle(Table[Table.in(Remaining).find_first()]));

  Judgement Result{Verdict::Wrong, Reason.str()};
  Result.Inputs = inputsOf(Formula, Violation, Found.Values);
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
