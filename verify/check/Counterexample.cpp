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
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace wavesel;

static bool canBeChosen(const Symbol &S) {
  // A selector may have found a load's value elsewhere, such as in a store.
  if (S.Kind == SymbolKind::Loaded)
    return S.DeliveredBytes != 0;
  return S.Kind < SymbolKind::Computed;
}

static std::string obstacle(const Symbol &S) {
  switch (S.Kind) {
  case SymbolKind::Opaque:
  case SymbolKind::MachineOpaque:
    return S.Description + ", which is not modelled";
  case SymbolKind::Computed:
  case SymbolKind::Shared:
    return "the result of " + S.Description;
  case SymbolKind::Loaded:
    return S.Description + ", which the machine code does not load";
  default:
    return S.Description;
  }
}

namespace {
/// Puts in the plain meaning of each operation that has only one right result
/// on ordinary numbers.
class Meanings : public TermRewriter {
public:
  explicit Meanings(Symbols &Table) : Table(Table) {}

  /// That the numbers are ordinary.
  Term Ordinary = Term::boolean(true);

private:
  Term visit(const TermNode &Node, ArrayRef<Term> Operands) override {
    constexpr unsigned MaxDepth = 200;
    const Operation *Op =
        Node.Op == TermOp::Variable ? Table.of(Term(&Node)).Op : nullptr;
    if (!Op || !Op->Ordinary.isValid() || Depth == MaxDepth)
      return rebuild(Node, Operands);
    const SaveAndRestore Deeper(Depth, Depth + 1);
    const Term Value = rewrite(Op->Forms[0].Value),
               Condition = rewrite(Op->Ordinary);
    Ordinary &= Condition;
    return Value.extract(Op->Value.trunc(Node.Width).node() == &Node ? 0 : 32,
                         Node.Width);
  }

  Symbols &Table;
  unsigned Depth = 0;
};
} // namespace

static bool isApproximate(const Term &T) {
  bool Found = false;
  forEachNode(T, [&](const TermNode &Node) {
    Found |=
        Node.Function && Node.Function->Properties & TermFunction::Approximate;
  });
  return Found;
}

/// The inputs of \p Formula that are not zero, and the arguments and loads that
/// \p Violation depends on.
std::vector<NamedValue>
Prover::inputsOf(const Term &Formula, const Term &Violation, Sample &Values) {
  std::vector<NamedValue> Inputs;
  SymbolSet Left = Table.in(Formula);
  auto Add = [&](const std::string &Name, const Term &Input) {
    if (Term Value = Values[Input];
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
        (S.Kind != SymbolKind::Input || !Values[S.Variable].isZero()))
      Add(S.Description, S.Variable);
  return Inputs;
}

/// That the loads of \p T agree where they overlap. Their variables are
/// independent, but memory may have only one value for both.
Term Prover::agreementOfLoads(const Term &T) {
  SmallVector<std::pair<uint64_t, unsigned>> Loads;
  for (unsigned Index : Table.in(T))
    if (const Term &Address = Table[Index].Address; Address.isValid())
      Loads.emplace_back(samples().of(Address, 0).getZExtValue(), Index);
  sort(Loads);
  Term Agreement = Term::boolean(true);
  for (size_t Next = 1; Next < Loads.size(); ++Next) {
    const Symbol &Low = Table[Loads[Next - 1].second],
                 &High = Table[Loads[Next].second];
    const uint64_t Distance = Loads[Next].first - Loads[Next - 1].first;
    if (Distance < 4 && Low.Address.width() == High.Address.width() &&
        plainlyEqual(Low.Address + Low.Address.like(Distance), High.Address))
      Agreement &= eq(Low.Variable.extract(8 * Distance, 32 - 8 * Distance),
                      High.Variable.trunc(32 - 8 * Distance));
  }
  return Agreement;
}

Judgement Prover::refute(Outcome Failure, const Twine &Reason,
                         const Term &GivenViolation, const Term &Premise,
                         ArrayRef<Observation> Observed) {
  auto Undecided = [&](Satisfiable Answer, const Twine &Why) -> Judgement {
    if (Answer == Satisfiable::OutOfMemory || Failure == Outcome::OutOfMemory)
      return Judgement::unsupported("the solver ran out of memory on whether " +
                                    Reason);
    if (Answer == Satisfiable::Unknown || Failure == Outcome::Timeout)
      return {Verdict::Timeout,
              ("the solver could not tell whether " + Reason).str()};
    return Judgement::unsupported("cannot rule out that " + Reason + ": " +
                                  Why);
  };
  auto DependsOn = [&](const Twine &What) {
    return Undecided(Satisfiable::No, "it depends on " + What);
  };
  auto IsFixed = [](const Symbol &S) { return !canBeChosen(S); };

  Meanings Plain(Table);
  const Term Violation = Plain.rewrite(GivenViolation);
  const Symbol *Fixed = Table.find(Violation, IsFixed);
  // A difference between paired values may only show a wrong pairing.
  for (const Observation &O : Observed)
    if (!Fixed && O.Source.isValid() && O.Machine.isValid())
      Fixed =
          Table.find(O.Machine, [](const Symbol &S) { return S.isOpaque(); });
  if (Fixed && Fixed->Kind != SymbolKind::Undefined)
    return DependsOn(obstacle(*Fixed));
  // Each use of an undefined value may see another, as each of garbage does.
  if (Fixed && Table.find(Violation, [](const Symbol &S) {
        return S.Kind == SymbolKind::Garbage;
      }))
    return DependsOn(obstacle(*Fixed));
  if (isApproximate(Violation))
    return DependsOn("an instruction that only approximates");

  Term Formula =
      closeUnder(Violation & Plain.rewrite(Premise), [&](unsigned Index) {
        return Plain.rewrite(Table[Index].Fact & Table[Index].Witness);
      });
  const Term Agreement = agreementOfLoads(Violation);
  Formula &= Plain.Ordinary & Agreement;
  Assignment Found;
  const Satisfiable Answer =
      findValues(Formula, Found,
                 Failure == Outcome::Fails ? Search::Fully : Search::Briefly);
  if (Answer == Satisfiable::Abstractly)
    return DependsOn("a law of floating point");
  if (Answer == Satisfiable::No && !Agreement.isTrue())
    return DependsOn("two loads of the same bytes");
  if (Answer != Satisfiable::Yes)
    return Undecided(Answer,
                     "no counterexample lies on the first trip of each loop");
  Sample Values(shrink(std::move(Found), Formula));

  // The inputs must do whatever the other symbols come to. Another lane's
  // garbage may stand for poison, which would make that lane undefined.
  bool HasOtherLane = Table.find(Violation, [](const Symbol &S) {
    return S.Kind == SymbolKind::OtherLane;
  });
  Term Remaining = Table.substitute(Formula, [&](Symbol &S) {
    return IsFixed(S) || (HasOtherLane && S.Kind == SymbolKind::Garbage)
               ? Term()
               : Values[S.Variable];
  });
  if (!Remaining.isTrue() &&
      findValues(!Remaining, Found, Search::Briefly) != Satisfiable::No)
    return DependsOn(obstacle(Table[Table.in(Remaining).find_first()]));

  Judgement Result{Verdict::Wrong, Reason.str()};
  Result.Inputs = inputsOf(Formula, Violation, Values);
  for (const Observation &O : Observed)
    for (auto [Side, List] : {std::pair(&O.Source, &Result.SourceValues),
                              {&O.Machine, &Result.MachineValues}})
      if (Side->isValid())
        List->push_back(
            {O.Name.str(), Term(Values[Plain.rewrite(*Side)]).str()});
  return Result;
}
