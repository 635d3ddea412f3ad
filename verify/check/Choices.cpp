//===- Choices.cpp - What the machine makes of float operations -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Choices.h"
#include "verify/semantics/Float.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace wavesel;

/// One instruction stands for only a few operations.
static constexpr unsigned MaxDepth = 6, MaxCandidates = 24;

namespace {
/// A rewriter of the parts of a term that \p Matters, by \p Change.
class Rewriter final : public TermRewriter {
public:
  Rewriter(function_ref<bool(const TermNode &)> Matters,
           function_ref<Term(const Term &)> Change)
      : Matters(Matters), Change(Change) {}

private:
  bool keeps(const TermNode &Node) override { return !Matters(Node); }
  Term visit(const TermNode &Node, ArrayRef<Term> Operands) override {
    const Term T = rebuild(Node, Operands);
    return T.isConstant() ? T : Change(T);
  }

  function_ref<bool(const TermNode &)> Matters;
  function_ref<Term(const Term &)> Change;
};
} // namespace

static Term rewriteCalls(const Term &T,
                         function_ref<Term(const Term &)> Change) {
  if (!T.hasWideCall())
    return T;
  return Rewriter([](const TermNode &Node) { return Node.HasWideCall; }, Change)
      .rewrite(T);
}

static bool isOpaqueCall(const Term &T) {
  const TermFunction *F = T.node() ? T.node()->Function : nullptr;
  return F && !(F->Properties & TermFunction::Transparent);
}

/// The calls in \p T that a solver cannot look into.
static SmallSetVector<const TermNode *, 8> opaqueCallsOf(const Term &T) {
  SmallSetVector<const TermNode *, 8> Calls;
  rewriteCalls(T, [&](const Term &Part) {
    if (isOpaqueCall(Part))
      Calls.insert(Part.node());
    return Part;
  });
  return Calls;
}

Choices::Choices(Symbols &Table, Prover &Proofs, UndoLog &Log)
    : Table(Table), Proofs(Proofs), Log(Log) {
  for (Operation &Op : Table.operations()) {
    Op.Chosen = {};
    for (const Operation::Form &F : Op.Forms)
      if (F.Value.hasWideCall())
        ByForm[F.Value.node()].push_back({&Op, F.Expansion});
    if (const Term &Plain = Op.Forms[0].Value;
        Op.ReadsInteger && isOpaqueCall(Plain)) {
      Conversion = Plain.node()->Function;
      if (const unsigned Print = fingerprintOf(Plain))
        Conversions[Print].push_back(&Op);
    }
    for (const Term &Same : Op.Restatements) {
      Definitions.try_emplace(Same.node(), Op.Value);
      Definitions.try_emplace(floats::negate(Same).node(),
                              floats::negate(Op.Value));
    }
    for (unsigned Index : Table.in(Op.Forms[0].Value))
      Users[Index].push_back(&Op);
  }
}

void Choices::define(Operation &Op, const Operation::Form &As,
                     bool IsMachineValue) {
  auto Equate = [&](const Term &From, const Term &To) {
    if (Definitions.try_emplace(From.node(), To).second)
      Log.add([this, From] { Definitions.erase(From.node()); });
  };
  Op.Chosen = As;
  Log.add([&Op] { Op.Chosen = {}; });
  if (IsMachineValue && As.Value.hasWideCall() && !Op.WidensHalf &&
      !Definitions.contains(As.Value.node())) {
    Equate(As.Value, Op.Value);
    Equate(floats::negate(As.Value), floats::negate(Op.Value));
    return;
  }
  for (unsigned Low = 0; Low < Op.Value.width(); Low += 32) {
    const unsigned Width = std::min(32u, Op.Value.width() - Low),
                   Index = Table.indexOf(Op.Value.extract(Low, Width));
    Equate(Table.variable(Index), As.Value.extract(Low, Width));
    Unfolded.set(Index);
    Log.add([this, Index] { Unfolded.reset(Index); });
  }
  // The machine may have one value for this operation and for an equal one.
  const Term Twin = Definitions.lookup(As.Value.node());
  if (const SymbolSet &Read = Table.in(Twin.isValid() ? Twin : As.Value);
      !Read.empty())
    Users[Read.find_last()].push_back(&Op);
}

Term Choices::resolve(const Term &T) {
  auto Matters = [&](const TermNode &Node) {
    return Node.HasWideCall ||
           (!Unfolded.empty() && Table.in(Term(&Node)).intersects(Unfolded));
  };
  if (!T.node() || !Matters(*T.node()))
    return T;
  return Rewriter(Matters,
                  [&](const Term &Part) {
                    const Term Other = Definitions.lookup(Part.node());
                    if (!Other.isValid())
                      return Part;
                    return Part.op() == TermOp::Variable ? resolve(Other)
                                                         : Other;
                  })
      .rewrite(T);
}

bool Choices::hasMachineCalls(const Term &T) {
  return all_of(opaqueCallsOf(T),
                [&](const TermNode *Call) { return Made.contains(Call); });
}

Term Choices::unfold(const Term &Source, unsigned Depth, bool KeepsNaNs) {
  for (unsigned Index : Table.in(Source)) {
    Operation *Op = Table[Index].Op;
    if (!Op || Op->Chosen.Value.isValid() || Depth == MaxDepth)
      continue;
    // A form that takes no instruction, or the first whose calls the machine
    // has made, or else the plain one.
    const Operation::Form *Best =
        find_if(Op->Forms, [&](const Operation::Form &F) {
          return Op->Forms.size() == 1 || !F.Value.hasWideCall();
        });
    if (KeepsNaNs && Op->IsExtremum)
      Best = &Op->Forms.back();
    if (Best == Op->Forms.end())
      Best = find_if(Op->Forms, [&](const Operation::Form &F) {
        const size_t Mark = Log.mark();
        const bool IsMade = hasMachineCalls(unfold(F.Value, Depth + 1));
        Log.undo(Mark);
        return IsMade;
      });
    Operation::Form Chosen = Best == Op->Forms.end() ? Op->Forms[0] : *Best;
    Chosen.Value = unfold(Chosen.Value, Depth + 1);
    define(*Op, Chosen, /*IsMachineValue=*/false);
  }
  return resolve(Source);
}

bool Choices::mayBeEqual(const Term &A, const Term &B, const Term &Premise) {
  if (A.width() != B.width())
    return false;
  bool Agrees = false;
  // The floats, and then the tame ones.
  for (unsigned Index : seq(Samples::Count, Samples::End + Samples::Tame)) {
    Sample &S = Proofs.samples()[Index % Samples::End];
    const APInt X = S[A], Y = S[B];
    auto IsLoose = [](const APInt &V) {
      return floats::isFormat(V.getBitWidth()) &&
             floats::isInClass(V, fcNan | fcZero).isTrue();
    };
    // The caller may allow another NaN, or the other zero.
    if (X != Y && !(IsLoose(X) && IsLoose(Y)) && S.satisfies(Premise))
      return false;
    Agrees |= X == Y || (IsLoose(X) && IsLoose(Y));
  }
  return Agrees;
}

Term Choices::align(const Term &Source, const Term &Machine,
                    const Term &Premise) {
  if (!Machine.hasWideCall())
    return Machine;
  const auto Own = opaqueCallsOf(Source);
  auto AreEqual = [&](ArrayRef<Term> Left, ArrayRef<Term> Right) {
    return all_of(zip(Left, Right),
                  [&](const auto &Pair) {
                    const auto &[A, B] = Pair;
                    return A.isSame(B) || mayBeEqual(A, B, Premise);
                  }) &&
           all_of(zip(Left, Right), [&](const auto &Pair) {
             const auto &[A, B] = Pair;
             return Proofs.equal(A, B, Premise) == Outcome::Holds;
           });
  };
  return rewriteCalls(Machine, [&](const Term &Call) {
    if (!isOpaqueCall(Call) || Own.contains(Call.node()))
      return Call;
    const TermNode &Node = *Call.node();
    SmallVector<Term, 4> Swapped(Node.Operands.begin(), Node.Operands.end());
    std::swap(Swapped[0], Swapped[1]);
    for (const TermNode *Other : Own)
      if (Other->Function == Node.Function && Other->Width == Node.Width &&
          (AreEqual(Other->Operands, Node.Operands) ||
           (Node.Function->Properties & TermFunction::Commutes &&
            AreEqual(Other->Operands, Swapped))))
        return Term(Other);
    return Call;
  });
}

bool Choices::isProvedForm(const Operation &Op, const Term &Form,
                           const Term &Machine) {
  const Term Premise = !Op.Free;
  if (Form.isSame(Machine))
    return true;
  // Few samples are free of the poison that wrapping addresses spread.
  if (!mayBeEqual(Form, Machine, Term::boolean(true)))
    return false;
  const Term Aligned = align(Form, Machine, Premise);
  const auto Own = opaqueCallsOf(Form), Others = opaqueCallsOf(Aligned);
  if (Own.size() != Others.size() ||
      !all_of(Others, [&](const TermNode *Call) { return Own.contains(Call); }))
    return false;
  if (Proofs.equal(Form, Aligned, Premise) == Outcome::Holds)
    return true;
  if (!Op.GivesFloat)
    return false;
  auto AreBoth = [&](FPClassTest InSource, FPClassTest OnMachine) {
    return floats::isInClass(Form, InSource) &
           floats::isInClass(Aligned, OnMachine);
  };
  return Proofs.equal(Form, Aligned,
                      Premise & !AreBoth(fcNan, fcQNan) &
                          !(Term::boolean(Op.IgnoresSignOfZero) &
                            AreBoth(fcZero, fcZero))) == Outcome::Holds;
}

namespace {
/// Tells which values of the source can be unfolded into results that a machine
/// value has. Unfolding takes far longer.
class Ingredients {
public:
  Ingredients(Symbols &Table, const Term &Machine, const SymbolSet &Unfolded)
      : Table(Table), Has(Table.in(Machine)), Unfolded(Unfolded) {}

  bool suffice(const Term &Source, unsigned Depth = 0) {
    for (unsigned Index : Table.in(Source))
      if (Table[Index].Op && !Has.test(Index) && !make(Index, Depth))
        return false;
    return true;
  }

private:
  bool make(unsigned Index, unsigned Depth) {
    const Operation *Op = Table[Index].Op;
    if (Op->Chosen.Value.isValid())
      return !Depth || Unfolded.test(Index);
    if (const auto Known = Answers.find(Op); Known != Answers.end())
      return Known->second;
    const bool Answer =
        Depth < MaxDepth && any_of(
                                Op->Forms,
                                [&](const Operation::Form &F) {
                                  return suffice(F.Value, Depth + 1);
                                });
    return Answers[Op] = Answer;
  }

  Symbols &Table;
  const SymbolSet &Has, &Unfolded;
  DenseMap<const Operation *, bool> Answers;
};
} // namespace

bool Choices::tryToMeet(Operation &Op, const Term &Machine) {
  if (Op.Chosen.Value.isValid() || Op.Value.width() != Machine.width() ||
      Table.in(Machine).intersects(Table.in(Op.Value)))
    return false;
  auto Meets = [&](const Operation::Form &F, bool KeepsNaNs) {
    const size_t Mark = Log.mark();
    const Term Form = unfold(F.Value, 1, KeepsNaNs), Own = resolve(Machine);
    for (const Term &Value : {Own, floats::negate(Own)})
      if ((Op.GivesFloat || Value.isSame(Own)) &&
          isProvedForm(Op, Form, Value)) {
        define(Op, {Value, F.Expansion});
        return true;
      }
    Log.undo(Mark);
    return false;
  };
  Ingredients Given(Table, Machine, Unfolded);
  for (const Operation::Form &F : Op.Forms) {
    if (!Given.suffice(F.Value))
      continue;
    // A median may or may not quiet what the inner extremum reads.
    if (Meets(F, /*KeepsNaNs=*/false) ||
        (Op.IsExtremum && Meets(F, /*KeepsNaNs=*/true)))
      return true;
  }
  return false;
}

/// The open operations that read the newest symbol of \p Machine, perhaps
/// through others that have no machine value.
SmallVector<Operation *> Choices::candidatesFor(const Term &Machine) {
  SmallSetVector<Operation *, 16> Near;
  auto AddUsers = [&](unsigned Index) {
    for (Operation *Op : Users.lookup(Index))
      if (Near.size() < MaxCandidates &&
          (!Op->Chosen.Value.isValid() ||
           Table.in(Op->Value).intersects(Unfolded)))
        Near.insert(Op);
  };
  std::optional<unsigned> Newest;
  for (unsigned Index : Table.in(Machine))
    if (Users.contains(Index))
      Newest = Index;
  if (Newest)
    AddUsers(*Newest);
  for (size_t Next = 0; Next != Near.size(); ++Next)
    AddUsers(Table.in(Near[Next]->Value).find_first());
  return Near.takeVector();
}

/// The variable that \p Machine is, by a form that is the same term.
Term Choices::lookUp(const Term &Machine) {
  if (const Term Known = Definitions.lookup(Machine.node()); Known.isValid())
    return Known;
  for (const Term &Value : {Machine, floats::negate(Machine)})
    for (auto [Op, Expansion] : ByForm.lookup(Value.node()))
      if (!Op->Chosen.Value.isValid())
        define(*Op, {Value, Expansion});
  return Definitions.lookup(Machine.node());
}

/// Zero for an integer that is the same on two samples, as a high dword mostly
/// is. Many that are not equal would share its fingerprint.
unsigned Choices::fingerprintOf(const Term &Call) {
  SmallSetVector<APInt, 4> Values;
  for (const unsigned Index : seq(Samples::Count - 4, Samples::Count))
    if (!Values.insert(Proofs.samples().of(Call.node()->Operands[0], Index)))
      return 0;
  // A map keeps its two highest keys for itself.
  return unsigned(hash_combine_range(Values)) >> 1;
}

/// Either program may convert one integer twice, and write it in two ways.
Term Choices::lookUpConversion(const Term &Machine) {
  if (!isOpaqueCall(Machine) || Machine.node()->Function != Conversion)
    return Term();
  Term Known;
  const auto Alike = Conversions.lookup(fingerprintOf(Machine));
  for (Operation *Op : ArrayRef(Alike).take_front(MaxCandidates)) {
    const Term Earlier = Op->Chosen.Value;
    if (!Earlier.isValid() &&
        isProvedForm(*Op, resolve(Op->Forms[0].Value), Machine))
      define(*Op, {Known.isValid() ? Known : Machine});
    // Two values of the machine must agree even where the source has poison.
    else if (!Earlier.isValid() || Known.isValid() ||
             !align(Earlier, Machine, Term::boolean(true)).isSame(Earlier))
      continue;
    if (!Known.isValid())
      Known = resolve(Op->Value);
  }
  return Known;
}

Term Choices::meet(const Term &Machine) {
  if (isOpaqueCall(Machine))
    Made.insert(Machine.node());
  if (!Machine.hasWideCall() || !floats::isFormat(Machine.width()))
    return Machine;
  if (const Term Known = lookUpConversion(Machine); Known.isValid())
    return Known;
  if (const Term Known = lookUp(Machine); Known.isValid())
    return Known;
  if (Tried.insert(Machine.node()).second)
    for (Operation *Op : candidatesFor(Machine))
      if (tryToMeet(*Op, Machine))
        return resolve(Machine);
  // A register may hold two results.
  const unsigned Half = Machine.width() / 2;
  if (Machine.op() != TermOp::Concat || Half < 16)
    return Machine;
  auto Part = [&](unsigned Low) {
    const Term Own = Machine.extract(Low, Half);
    return Own.op() == TermOp::Concat ? meet(Own) : Own;
  };
  return concat(Part(Half), Part(0));
}

Term Choices::adopt(const Term &Machine) {
  return rewriteCalls(Machine, [&](const Term &Part) { return meet(Part); });
}
