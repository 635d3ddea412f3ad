//===- Pairing.cpp - Values that are paired, not proved -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Pairing.h"

using namespace llvm;
using namespace wavesel;

Pairing::Pairing(Symbols &Table, Prover &Proofs)
    : Table(Table), Proofs(Proofs), Estimated(Table) {
  for (Symbol &S : Table.all()) {
    S.Partner = Term();
    S.IsSuspect = false;
  }
}

static bool isUnpaired(const Symbol &S) {
  return S.isOpaque() && !S.Partner.isValid();
}

bool Pairing::hasUnpaired(const Term &T) { return Table.find(T, isUnpaired); }

Term Pairing::resolve(const Term &Machine) {
  return Table.substitute(Machine, [](Symbol &S) {
    return S.Kind == SymbolKind::MachineOpaque ? S.Partner : Term();
  });
}

void Pairing::record(const Term &Source, const Term &Machine) {
  if (Machine.isConstant() ||
      !StandsFor.try_emplace(Machine.node(), Source).second)
    return;
  Log.push_back({Source, Machine});
  if (Source.op() != TermOp::Variable || !hasUnpaired(Source))
    return;
  Table.of(Source).Partner = Machine;
  if (Machine.op() == TermOp::Variable &&
      Table.of(Machine).Kind == SymbolKind::MachineOpaque)
    Table.of(Machine).Partner = Source;
}

void Pairing::undo(size_t Mark) {
  for (; Log.size() != Mark; Log.pop_back()) {
    auto &[Source, Machine] = Log.back();
    StandsFor.erase(Machine.node());
    for (const auto &[Own, Other] :
         {std::pair(Source, Machine), std::pair(Machine, Source)})
      if (Own.op() == TermOp::Variable && Table.of(Own).Partner.isSame(Other))
        Table.of(Own).Partner = Term();
  }
}

Term Pairing::byRegister(const Term &Source, const Term &Given) {
  Term Machine = resolve(Given);
  // LLVM negates a compare in place, so the register may hold either sense.
  if (Source.width() == 1 && Source.op() == TermOp::Not)
    return byRegister(!Source, Machine);
  if (Source.width() == 1 && Machine.op() == TermOp::Not)
    return !byRegister(Source, !Machine);
  if (Source.op() != TermOp::Variable ||
      Table.of(Source).Kind != SymbolKind::Opaque ||
      Table.originsOf(Source) != Table.originsOf(Machine))
    return Machine;
  // A value that was simplified to another one is met as that one.
  bool IsModelled = !Table.find(Machine, [](const Symbol &S) {
    return S.Kind == SymbolKind::MachineOpaque;
  });
  if (IsModelled && Table.of(Source).Meaning.isValid())
    return Proofs.isQuotient(Table.of(Source), Machine) ? Source : Machine;
  if (Machine.op() == TermOp::Variable && IsModelled)
    return Machine;
  if (Estimated.differ(Source, Machine)) {
    if (Machine.op() == TermOp::Variable && Machine.width() > 1)
      Table.of(Machine).IsSuspect = true;
    return Machine;
  }
  record(Source, Machine);
  return Source;
}

/// Pairs each unpaired variable of \p Machine with the first unpaired one of
/// \p Source that has its origins. Returns whether any was.
bool Pairing::pairVariables(const Term &Source, const Term &Machine) {
  size_t Before = mark();
  for (unsigned Index : Table.in(Machine)) {
    const Symbol &Own = Table[Index];
    if (Own.Kind != SymbolKind::MachineOpaque || !isUnpaired(Own))
      continue;
    const Symbol *Other = Table.find(Source, [&](const Symbol &S) {
      return isUnpaired(S) && S.Origins == Own.Origins &&
             S.Variable.width() == Own.Variable.width() &&
             !Estimated.differ(S.Variable, Own.Variable);
    });
    if (Other)
      record(Other->Variable, Own.Variable);
  }
  return mark() != Before;
}

Outcome Pairing::sameAddress(const Term &Source, const Term &Machine,
                             const Term &Premise) {
  size_t Mark = mark();
  pairVariables(Source, resolve(Machine));
  Outcome Result = Proofs.equal(Source, resolve(Machine), Premise);
  if (Result != Outcome::Holds)
    undo(Mark);
  return Result;
}

bool Pairing::mayPairWhole(const Term &Source, const Term &Machine) {
  auto HasNoModel = [](const Symbol &S) {
    return S.isOpaque() && !S.Meaning.isValid();
  };
  if (!Table.find(Source, HasNoModel) ||
      Table.originsOf(Source) != Table.originsOf(Machine))
    return false;
  if (auto It = StandsFor.find(Machine.node()); It != StandsFor.end())
    return It->second.isSame(Source);
  // A source value that has its machine value does not get a second.
  if (Source.op() == TermOp::Variable)
    return hasUnpaired(Source);
  if (!hasUnpaired(Source) && !hasUnpaired(Machine))
    return false;
  // Selects and sign bits fold into floating-point instructions, but integer
  // arithmetic on their results must be proved.
  SmallVector<Term> Stack{Source};
  DenseSet<const TermNode *> Seen;
  while (!Stack.empty()) {
    Term T = Stack.pop_back_val();
    if (!hasUnpaired(T) || !Seen.insert(T.node()).second)
      continue;
    if (is_contained({TermOp::Add, TermOp::Sub, TermOp::Mul}, T.op()))
      return false;
    append_range(Stack, T.node()->Operands);
  }
  return true;
}

static bool isUndefined(Symbols &Table, const Term &T) {
  const Term &Whole = T.op() == TermOp::Extract ? T.operand(0) : T;
  return Whole.op() == TermOp::Variable &&
         Table.of(Whole).Kind == SymbolKind::Undefined;
}

/// The runs of \p Source's bits that are defined, as (low bit, width).
static SmallVector<std::pair<unsigned, unsigned>, 2>
definedRuns(Symbols &Table, const Term &Source) {
  SmallVector<std::pair<unsigned, unsigned>, 2> Runs;
  for (Term Rest = Source; Rest.isValid();) {
    bool IsChain = Rest.op() == TermOp::Concat;
    Term Part = IsChain ? Rest.operand(0) : Rest;
    unsigned Top = Rest.width(), Low = Top - Part.width();
    Rest = IsChain ? Rest.operand(1) : Term();
    if (isUndefined(Table, Part))
      continue;
    if (!Runs.empty() && Runs.back().first == Top)
      Runs.back() = {Low, Runs.back().second + Part.width()};
    else
      Runs.push_back({Low, Part.width()});
  }
  return Runs;
}

Outcome Pairing::sameData(const Term &WholeSource, const Term &WholeMachine,
                          const Term &Premise) {
  for (auto [Low, Width] : definedRuns(Table, WholeSource)) {
    Term Source = WholeSource.extract(Low, Width),
         Machine = resolve(WholeMachine.extract(Low, Width));
    if (Proofs.plainlyEqual(Source, Machine))
      continue;
    if (mayPairWhole(Source, Machine) && !Estimated.differ(Source, Machine)) {
      record(Source, Machine);
      continue;
    }
    if (Outcome Result = sameAddress(Source, Machine, Premise);
        Result != Outcome::Holds)
      return Result;
  }
  return Outcome::Holds;
}

bool Pairing::mayBeSameData(const Term &Source, const Term &Given,
                            const Term &Premise) {
  Term Machine = resolve(Given);
  if (Premise.isFalse() || hasUnpaired(Source) || hasUnpaired(Machine))
    return Premise.isFalse() ||
           Table.originsOf(Source) == Table.originsOf(Machine);
  Samples &Sampled = Proofs.samples();
  return all_of(definedRuns(Table, Source), [&](auto Run) {
    Term Same = eq(Source.extract(Run.first, Run.second),
                   Machine.extract(Run.first, Run.second));
    return any_of(seq(Samples::Tame),
                  [&](unsigned Index) {
                    return Sampled.of(Same, Index).isOne();
                  }) &&
           none_of(seq(Samples::Count), [&](unsigned Index) {
             return Sampled.of(Premise & !Same, Index).isOne() &&
                    Index < Samples::Tame;
           });
  });
}
