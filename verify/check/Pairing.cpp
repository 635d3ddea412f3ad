//===- Pairing.cpp - Which machine value is which source value ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Pairing.h"
#include "verify/semantics/Float.h"

using namespace llvm;
using namespace wavesel;

/// Floats are alike if they share this many bits of the mantissa.
static constexpr unsigned SignificantBits = 7;

Pairing::Pairing(Symbols &Table, Prover &Proofs)
    : Table(Table), Proofs(Proofs), Floats(Table, Proofs, Log) {
  for (Symbol &S : Table.all()) {
    S.Partner = Term();
    S.Guess.clear();
  }
}

static bool isUnpaired(const Symbol &S) {
  return (S.isOpaque() || S.Kind == SymbolKind::Shared) && !S.Partner.isValid();
}

static bool isUndefined(Symbols &Table, const Term &T) {
  const Term &Whole = T.op() == TermOp::Extract ? T.operand(0) : T;
  return Whole.op() == TermOp::Variable &&
         Table.of(Whole).Kind == SymbolKind::Undefined;
}

static bool isOpen(const Symbol &S) {
  return S.Op && !S.Op->Chosen.Value.isValid();
}

/// Whether \p T has a value that is only in one of the programs.
bool Pairing::hasUnpaired(const Term &T) { return Table.find(T, isUnpaired); }

Term Pairing::resolve(const Term &Machine) {
  return Floats.resolve(Table.substitute(Machine, [](Symbol &S) {
    return S.Kind == SymbolKind::MachineOpaque ? S.Partner : Term();
  }));
}

static std::string reasonFor(const Symbol &S) {
  return S.isOpaque() ? S.Description + ", which is not modelled"
                      : "a form of " + S.Description + " that is not proved";
}

void Pairing::markGuessed(const Term &Source, const std::string &Reason) {
  for (unsigned Index : Table.in(Source))
    if (Symbol &S = Table[Index]; S.Guess.empty() && !Reason.empty()) {
      S.Guess = Reason;
      Log.add([&S] { S.Guess.clear(); });
    }
}

void Pairing::record(const Term &Source, const Term &Machine) {
  if (Machine.isConstant() ||
      !StandsFor.try_emplace(Machine.node(), Source).second)
    return;
  Log.add([this, Machine] { StandsFor.erase(Machine.node()); });
  if (Source.op() != TermOp::Variable || !hasUnpaired(Source))
    return;
  auto Join = [&](const Term &Own, const Term &Other) {
    Symbol &S = Table.of(Own);
    S.Partner = Other;
    Log.add([&S] { S.Partner = Term(); });
  };
  markGuessed(Source, reasonFor(Table.of(Source)));
  Join(Source, Machine);
  if (Machine.op() == TermOp::Variable &&
      Table.of(Machine).Kind == SymbolKind::MachineOpaque)
    Join(Machine, Source);
}

/// Whether they have the same origins and, where both can be computed, differ
/// by no more than rounding would explain.
bool Pairing::seemAlike(const Term &Source, const Term &Machine) {
  if (Table.originsOf(Source) != Table.originsOf(Machine))
    return false;
  const size_t Mark = Log.mark();
  const Term Own = Floats.unfold(Source), Other = Floats.resolve(Machine);
  Log.undo(Mark);
  const SymbolSet &Left = Table.in(Own), &Right = Table.in(Other);
  for (unsigned Index : (Left | Right) - (Left & Right))
    if (isUnpaired(Table[Index]) || isOpen(Table[Index]))
      return true;
  const unsigned Width = Own.width();
  const unsigned Spare =
      floats::isFormat(Width) && Own.hasWideCall()
          ? APFloat::semanticsPrecision(floats::format(Width)) - SignificantBits
          : 0;
  // One sample may fall where rounding decides a test, or cancels a sum.
  return count_if(seq(Samples::Count, Samples::End), [&](unsigned Index) {
           const APInt A = Proofs.samples().of(Own, Index),
                       B = Proofs.samples().of(Other, Index);
           // Small numbers are integers.
           return (A - B).abs().getActiveBits() >
                  (A.getSignificantBits() > Spare + 4 ? Spare : 0);
         }) <= 1;
}

Term Pairing::guessByRegister(const Term &Source, const Term &Machine) {
  // LLVM negates a compare in place, so the register may hold either sense.
  if (Source.width() == 1 && Source.op() == TermOp::Not)
    return guessByRegister(!Source, Machine);
  if (Source.width() == 1 && Machine.op() == TermOp::Not)
    return !guessByRegister(Source, !Machine);
  if (Source.op() != TermOp::Variable || !hasUnpaired(Source) ||
      Table.originsOf(Source) != Table.originsOf(Machine))
    return Machine;
  // A value that was simplified to another one is met as that one.
  if (Machine.op() == TermOp::Variable &&
      Table.of(Machine).Kind != SymbolKind::MachineOpaque)
    return Machine;
  record(Source, Machine);
  return Source;
}

Term Pairing::byRegister(const Term &Source, const Term &Given) {
  const Symbol *First = Source.op() == TermOp::Variable ? &Table.of(Source)
                        : Source.width() == 64 &&
                                Source.op() == TermOp::Concat &&
                                Source.operand(1).op() == TermOp::Variable
                            ? &Table.of(Source.operand(1))
                            : nullptr;
  if (First && isOpen(*First) && First->Op->Value.isSame(Source)) {
    const Term Machine = resolve(Given);
    if (Floats.tryToMeet(*First->Op, Machine))
      return Floats.resolve(Machine);
    if (Machine.op() <= TermOp::Variable || !seemAlike(Source, Machine))
      return Given;
    Floats.define(*First->Op, {Machine});
    markGuessed(Source, reasonFor(*First));
    return Source;
  }
  Term Result = Given;
  if (Source.width() == 1 || First || Source.op() == TermOp::Concat)
    for (unsigned Low = 0; Low < Source.width(); Low += 32) {
      const unsigned Width = std::min(32u, Source.width() - Low);
      if (const Term Own = Source.extract(Low, Width); hasUnpaired(Own))
        Result = Result.insert(
            Low, guessByRegister(Own, resolve(Given.extract(Low, Width))));
    }
  return Result;
}

Term Pairing::inFormOf(const Term &Given, const Term &Machine) {
  const unsigned Width = Machine.width();
  if (Given.width() > 64 || Machine.op() <= TermOp::Variable ||
      Given.isSame(Machine.trunc(Given.width())))
    return Machine;
  const Term Source = Floats.resolve(Given);
  SmallVector<Term, 3> Forms{Source.zext(Width)};
  if (Source.width() != Width)
    Forms.append({Source.sext(Width), Machine.insert(0, Source)});
  const Term *Whole = find_if(
      Forms, [&](const Term &T) { return Proofs.readilyEqual(T, Machine); });
  if (Whole == Forms.end())
    return Machine;
  // The machine goes on with the registers of which it has made a pair.
  if (Width == 64)
    for (unsigned Low : {0, 32})
      if (const Term Half = Machine.extract(Low, 32);
          Half.op() > TermOp::Variable)
        Halves[Half.node()] = Whole->extract(Low, 32);
  return *Whole;
}

Term Pairing::inKnownForm(const Term &Machine) const {
  return Machine.node() ? Halves.lookup_or(Machine.node(), Machine) : Machine;
}

Term Pairing::shared(StringRef Name, ArrayRef<Term> Given) {
  const auto Operands =
      map_to_vector(Given, [&](const Term &T) { return resolve(T); });
  // Selectors keep the order, so the first use that is still free is likeliest.
  SmallVector<const SharedUse *> Uses, Paired;
  for (const SharedUse &Use : Table.usesOf(Name))
    (Table.find(Use.Result, [](const Symbol &S) { return S.Partner.isValid(); })
         ? Paired
         : Uses)
        .push_back(&Use);
  Uses.append(Paired);
  auto Meet =
      [&](function_ref<bool(const Term &, const Term &, const Term &)> AreEqual)
      -> const SharedUse * {
    for (const SharedUse &Use : make_pointee_range(Uses)) {
      const size_t Mark = Log.mark();
      if (Use.Operands.size() <= Operands.size() &&
          all_of(zip(Use.Operands, Operands), [&](const auto &Pair) {
            const auto &[Own, Other] = Pair;
            return Own.width() == Other.width() &&
                   AreEqual(Own, Other, Use.Premise);
          }))
        return &Use;
      Log.undo(Mark);
    }
    return nullptr;
  };
  const SharedUse *Found = Meet(
      [](const Term &A, const Term &B, const Term &) { return A.isSame(B); });
  if (!Found)
    Found = Meet([&](const Term &A, const Term &B, const Term &) {
      return A.isSame(B) || Proofs.readilyEqual(Floats.resolve(A), B);
    });
  if (!Found)
    Found = Meet([&](const Term &A, const Term &B, const Term &Premise) {
      return isUndefined(Table, A) ||
             (mayBeSameData(A, B, Premise) &&
              sameAddress(A, B, Premise) == Outcome::Holds);
    });
  if (!Found)
    return Term();
  for (unsigned Index : Table.in(Found->Result))
    Table[Index].Partner = Table[Index].Variable;
  return Found->Result;
}

Term Pairing::takeOnce(StringRef Name, ArrayRef<Term> Operands) {
  for (const SharedUse &Use : Table.usesOf(Name))
    if (Symbol &S = Table.of(Use.Result);
        !S.Partner.isValid() &&
        equal(Use.Operands, Operands, std::mem_fn(&Term::isSame)))
      return S.Partner = S.Variable;
  return Term();
}

/// Pairs each unpaired variable of \p Machine with the first unpaired one of
/// \p Source that has its origins.
void Pairing::pairVariables(const Term &Source, const Term &Machine) {
  for (unsigned Index : Table.in(Machine)) {
    const Symbol &Own = Table[Index];
    if (Own.Kind != SymbolKind::MachineOpaque || !isUnpaired(Own))
      continue;
    const Symbol *Other = Table.find(Source, [&](const Symbol &S) {
      return isUnpaired(S) && S.Origins == Own.Origins &&
             S.Variable.width() == Own.Variable.width();
    });
    if (Other)
      record(Other->Variable, Own.Variable);
  }
}

Outcome Pairing::sameAddress(const Term &Given, const Term &Machine,
                             const Term &Premise) {
  if (Given.isSame(Machine))
    return Outcome::Holds;
  const size_t Mark = Log.mark();
  if (const Symbol *S =
          Given.op() == TermOp::Variable ? &Table.of(Given) : nullptr;
      S && isOpen(*S) && S->Op->Value.isSame(Given))
    Floats.tryToMeet(*S->Op, resolve(Machine));
  const Term Source = Floats.unfold(Given);
  pairVariables(Source, resolve(Machine));
  const Outcome Result = Proofs.equal(
      Source, Floats.align(Source, resolve(Machine), Premise), Premise);
  if (Result != Outcome::Holds)
    Log.undo(Mark);
  return Result;
}

/// Why \p Machine is taken to be \p Source without a proof; empty if it is not.
std::string Pairing::guessWhole(const Term &Source, const Term &Machine) {
  auto IsUnmatched = [](const Symbol &S) { return isUnpaired(S) || isOpen(S); };
  const Symbol *Cause = Table.find(Source, IsUnmatched);
  if (auto It = StandsFor.find(Machine.node()); It != StandsFor.end())
    return It->second.isSame(Source)
               ? Cause ? reasonFor(*Cause) : "a value that is not modelled"
               : "";
  if (!Cause || !seemAlike(Source, Machine))
    return "";
  // Selects and sign bits fold into floating-point instructions, but integer
  // arithmetic on their results must be proved.
  SmallVector<Term> Stack{Source};
  DenseSet<const TermNode *> Seen;
  while (!Stack.empty()) {
    Term T = Stack.pop_back_val();
    if (!Table.find(T, IsUnmatched) || !Seen.insert(T.node()).second)
      continue;
    if (is_contained({TermOp::Add, TermOp::Sub, TermOp::Mul}, T.op()))
      return "";
    append_range(Stack, T.node()->Operands);
  }
  record(Source, Machine);
  return reasonFor(*Cause);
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
                          const Term &Premise, std::string &Guess) {
  for (auto [Low, Width] : definedRuns(Table, WholeSource)) {
    const Term Source = WholeSource.extract(Low, Width),
               Machine = resolve(WholeMachine.extract(Low, Width));
    if (Proofs.plainlyEqual(Source, Machine))
      continue;
    // Nothing can be proved of a value that has no model.
    const bool IsOpaque =
        Source.op() == TermOp::Variable && hasUnpaired(Source);
    const Outcome Result =
        IsOpaque ? Outcome::Fails : sameAddress(Source, Machine, Premise);
    if (Result == Outcome::Holds)
      continue;
    const std::string Reason = guessWhole(Source, Machine);
    if (Reason.empty())
      return Result;
    Guess = Reason;
  }
  return Outcome::Holds;
}

bool Pairing::mayBeSameData(const Term &Given, const Term &GivenMachine,
                            const Term &Premise) {
  if (Premise.isFalse())
    return true;
  Term Source = Floats.resolve(Given), Machine = resolve(GivenMachine);
  if (hasUnpaired(Source) || hasUnpaired(Machine) || Table.find(Source, isOpen))
    return Table.originsOf(Source) == Table.originsOf(Machine) ||
           (!hasUnpaired(Source) && !hasUnpaired(Machine) &&
            Machine.isConstant());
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
