//===- Decider.cpp - Deciding obligations ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/prove/Decider.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

static constexpr unsigned MinSamples = 6;
/// After so many refuted merges, the obligation is asked as it stands.
static constexpr unsigned MaxRefinements = 32;
/// What a query may spend over the integers before its bits are searched.
static constexpr unsigned IntegerEffort = 1000000;
static constexpr std::chrono::seconds FirstLimit{3};
static constexpr int LimitGrowth = 5;

static APInt randomBits(unsigned Width, std::mt19937_64 &Random) {
  SmallVector<uint64_t, 2> Words(APInt::getNumWords(Width));
  for (uint64_t &Bits : Words)
    Bits = Random();
  return APInt(Width, Words);
}

Term Sample::visit(const TermNode &Node, ArrayRef<Term> Operands) {
  if (Node.Op != TermOp::Variable)
    return rebuild(Node, Operands);
  auto [Value, IsNew] = Values.try_emplace(&Node, Node.Width, 0);
  if (IsNew && Random)
    Value->second = randomBits(Node.Width, *Random);
  return Value->second;
}

SmallVector<Term> prove::variablesOf(const Term &T) {
  SmallVector<Term> Variables;
  forEachNode(T, [&](const TermNode &Node) {
    if (Node.Op == TermOp::Variable)
      Variables.emplace_back(&Node);
  });
  return Variables;
}

/// Gives \p Variable the value \p New, if that leaves \p Formula true.
static bool tryValue(Assignment &Values, const Term &Variable, APInt New,
                     const Term &Formula) {
  APInt &Slot = Values[Variable.node()];
  if (Slot == New)
    return false;
  std::swap(Slot, New);
  if (Sample(Values).satisfies(Formula))
    return true;
  Slot = New;
  return false;
}

/// Makes \p Values smaller for as long as \p Formula stays true.
static Assignment shrink(Assignment Values, const Term &Formula) {
  const SmallVector<Term> Variables = variablesOf(Formula);
  Assignment Kept;
  for (const Term &V : Variables)
    Kept[V.node()] = Values.lookup_or(V.node(), APInt(V.width(), 0));
  // Variables that must be equal can only shrink together.
  for (const Term &V : Variables) {
    const APInt Old = Kept[V.node()];
    if (Old.ule(4))
      continue;
    Assignment Together = Kept;
    for (APInt &Value : make_second_range(Together))
      if (APInt::isSameValue(Value, Old))
        Value = 4;
    if (Sample(Together).satisfies(Formula))
      Kept = std::move(Together);
  }
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (unsigned Step : {128, 8, 1})
      for (const Term &V : Variables)
        for (unsigned Low = 0; Low < V.width(); Low += Step) {
          APInt Mask = APInt::getBitsSet(V.width(), Low,
                                         std::min(Low + Step, V.width()));
          Changed |= tryValue(Kept, V, Kept[V.node()] & ~Mask, Formula);
        }
    for (const Term &V : Variables)
      for (unsigned Shift : {32, 16, 8, 4, 2, 1})
        if (Shift < V.width())
          Changed |= tryValue(Kept, V, Kept[V.node()].lshr(Shift), Formula);
  }
  return Kept;
}

static Term goalOf(const Obligation &O) {
  Term Goal = Term::boolean(true);
  for (const Claim &C : O.Claims)
    Goal &= C.Holds;
  return Goal;
}

Term prove::violation(const Obligation &O) { return O.Premise & !goalOf(O); }

/// The symbolic conditions whose conjunction is \p T, oldest first.
static std::vector<const TermNode *> conjunctsOf(const Term &T) {
  std::vector<const TermNode *> Parts;
  SmallVector<Term> Pending = {T};
  while (!Pending.empty()) {
    const Term Next = Pending.pop_back_val();
    if (Next.op() == TermOp::And)
      append_range(Pending, Next.node()->Operands);
    else if (Next.op() == TermOp::Not && Next.operand(0).op() == TermOp::Or)
      for (const Term &Excluded : Next.operand(0).node()->Operands)
        Pending.push_back(!Excluded);
    else if (Next.node())
      Parts.push_back(Next.node());
  }
  sort(Parts, [](auto *A, auto *B) { return A->Id < B->Id; });
  Parts.erase(llvm::unique(Parts), Parts.end());
  return Parts;
}

/// A term, and the value that it has if \p Condition holds.
static std::pair<Term, Term> fixedBy(const Term &Condition) {
  if (Condition.op() == TermOp::Eq)
    return {Condition.operand(0), Condition.operand(1)};
  if (Condition.op() != TermOp::Not)
    return {Condition, Term::boolean(true)};
  const Term &Denied = Condition.operand(0);
  if (Denied.op() != TermOp::Ult || !Denied.operand(0).isConstant())
    return {Denied, Term::boolean(false)};
  const unsigned Used = Denied.operand(0).value().getActiveBits();
  const unsigned Unused = Denied.operand(0).width() - Used;
  return {Denied.operand(1).extract(Used, Unused), Term::constant(Unused, 0)};
}

/// Writes the bits of variables that \p Premise fixes into it and \p Goal.
/// A stride of zero, say, removes the products from a buffer's address.
static void propagateBits(Term &Premise, Term &Goal) {
  Term Fixed = Term::boolean(true);
  while (true) {
    SmallMapVector<const TermNode *, Term, 8> Known;
    for (const TermNode *Part : conjunctsOf(Premise)) {
      const auto [Field, Bits] = fixedBy(Term(Part));
      if (!Field.node())
        continue;
      const Term Whole =
          Field.op() == TermOp::Extract ? Field.operand(0) : Field;
      if (Whole.op() != TermOp::Variable || !Bits.isConstant())
        continue;
      Term &Value = Known.try_emplace(Whole.node(), Whole).first->second;
      Value = Value.insert(Field.node()->Low, Bits);
      Fixed &= Term(Part);
    }
    if (Known.empty())
      break;
    TermRewriter Rewriter;
    for (const auto &[Variable, Value] : Known)
      Rewriter.replace(Term(Variable), Value);
    Premise = Rewriter.rewrite(Premise);
    Goal = Rewriter.rewrite(Goal);
  }
  Premise &= Fixed;
}

/// A product with a variable power of two is hard, and a shift by a constant is
/// free. So this spells out each amount of a shift.
static Term withShiftsSpelledOut(const Term &Formula) {
  Term Amount;
  forEachNode(Formula, [&](const TermNode &Node) {
    if (!is_contained({TermOp::Shl, TermOp::LShr, TermOp::AShr}, Node.Op))
      return;
    const SmallVector<Term> Variables = variablesOf(Node.Operands[1]);
    if (Variables.size() == 1 && Variables[0].width() <= 64)
      Amount = Variables[0];
  });
  if (Amount.width() < 8)
    return Formula;
  Term Cases = uge(Amount, Amount.like(64)) & Formula;
  for (unsigned Value : seq(64u)) {
    TermRewriter Fixed;
    Fixed.replace(Amount, Amount.like(Value));
    Cases |= eq(Amount, Amount.like(Value)) & Fixed.rewrite(Formula);
  }
  return Cases;
}

Satisfiable Decider::ask(const Term &Formula, Assignment &Values,
                         bool SearchesBits) {
  ++Queries;
  const Term Cases = withShiftsSpelledOut(Formula);
  Solution Found = solveOverIntegers(Cases, IntegerEffort);
  if (Found.Answer == Satisfiable::Unknown && SearchesBits)
    Found = solve(Cases, Limit);
  Values.clear();
  if (Found.Answer == Satisfiable::Yes)
    for (const Term &V : variablesOf(Formula))
      Values[V.node()] = Found.Values.evaluate(V).value();
  return Found.Answer;
}

/// The solver's values are mostly zero, which tells few terms apart. A random
/// walk from them, within the premise, tells most.
void Decider::addSamples(Assignment Values, const Term &Premise,
                         unsigned Count) {
  const SmallVector<Term> Variables = variablesOf(Premise);
  while (Count--) {
    Assignment Next;
    for (const Term &V : Variables) {
      const unsigned Width = V.width();
      APInt Change = randomBits(Width, Random);
      // Guards bound values from above, and align them from below.
      for (unsigned Try = 0; Try != 5; ++Try) {
        if (tryValue(Values, V, Values[V.node()] ^ Change, Premise) ||
            Width == 1)
          break;
        Change = randomBits(Width, Random).lshr(Random() % Width);
        Change.clearLowBits(2);
      }
      Next[V.node()] = Values[V.node()];
    }
    Samples.emplace_back(std::move(Next), &Random);
  }
}

namespace {
/// Replaces a sum by an earlier one, if they are equal in all samples.
class Merger : public TermRewriter {
public:
  explicit Merger(ArrayRef<Sample *> Samples) : Samples(Samples) {}

  /// Conditions that together with \p Premise imply \p Goal.
  Term reduce(const Term &Premise, const Term &Goal);

private:
  /// Each equation is over operands that are merged already, so if all hold,
  /// then by induction no rewrite has changed a value.
  Term Equations = Term::boolean(true);
  bool IsClosed = false;

  bool seemEqual(const Term &A, const Term &B) {
    return all_of(Samples, [&](Sample *S) { return (*S)[A] == (*S)[B]; });
  }
  Term standIn(const Term &New);
  Term visit(const TermNode &Node, ArrayRef<Term> Operands) override;

  ArrayRef<Sample *> Samples;
  std::vector<Term> Sums;
  DenseMap<const TermNode *, Term> StandIns;
};
} // namespace

Term Merger::standIn(const Term &New) {
  for (const Term &Old : Sums)
    if (Old.width() == New.width() && seemEqual(Old, New))
      return Old;
  Sums.push_back(New);
  // Two sums that wrap may still agree in their low halves.
  if (New.width() == 64)
    for (const Term &Old : Sums)
      if (Old.width() == 64 && seemEqual(Old.trunc(32), New.trunc(32)))
        return New.insert(0, Old.trunc(32));
  return New;
}

Term Merger::visit(const TermNode &Node, ArrayRef<Term> Operands) {
  const Term New = rebuild(Node, Operands);
  if (New.width() < 32 || New.op() != TermOp::Add)
    return New;
  Term &Chosen = StandIns[New.node()];
  if (!Chosen.isValid() && IsClosed)
    return New;
  if (!Chosen.isValid()) {
    Chosen = standIn(New);
    // Where only the low half is replaced, the high half is the same term.
    Equations &= Chosen.op() == TermOp::Concat
                     ? eq(New.trunc(32), Chosen.trunc(32))
                     : eq(New, Chosen);
  }
  return Chosen;
}

Term Merger::reduce(const Term &Premise, const Term &Goal) {
  const Term Merged = rewrite(Goal);
  if (Merged.isConstant())
    return Merged & Equations;
  IsClosed = true;
  const std::vector<const TermNode *> Known = conjunctsOf(rewrite(Premise));
  Term Rest = Equations;
  for (const TermNode *Part : conjunctsOf(Merged))
    if (!is_contained(Known, Part))
      Rest &= Term(Part);
  return Rest;
}

/// That each or in \p T is a sum, where all \p Samples agree. Integers know too
/// little of bits to find this.
static Term disjointOperands(const Term &T, ArrayRef<Sample *> Samples) {
  Term Conditions = Term::boolean(true);
  forEachNode(T, [&](const TermNode &Node) {
    if (Node.Op != TermOp::Or || Node.Width == 1)
      return;
    const Term Disjoint = isZero(Node.Operands[0] & Node.Operands[1]);
    if (all_of(Samples, [&](Sample *S) { return S->satisfies(Disjoint); }))
      Conditions &= Disjoint;
  });
  return Conditions;
}

/// Looks for values within \p Premise on which \p Goal is false. \p Hints
/// follow from the premise.
Satisfiable Decider::refute(const Term &Premise, const Term &Hints,
                            const Term &Goal, Assignment &Values) {
  const Conjuncts Known = conjunctsOf(Premise);
  auto IsKnown = [&](const TermNode *Part) {
    return is_contained(Known, Part);
  };
  Conjuncts Open = conjunctsOf(Goal);
  erase_if(Open, [&](const TermNode *Part) {
    return IsKnown(Part) || any_of(Lemmas[Part], [&](const Conjuncts &Needed) {
             return all_of(Needed, IsKnown);
           });
  });
  Term Rest = Term::boolean(!Goal.isFalse());
  for (const TermNode *Part : Open)
    Rest &= Term(Part);
  if (Rest.isTrue())
    return Satisfiable::No;

  Term Given = Premise & Hints;
  Satisfiable Answer = ask(Given & !Rest, Values, Open.size() < 2);
  // One by one, each condition helps with those that are built on it.
  if (Answer == Satisfiable::Unknown && Open.size() > 1)
    for (const TermNode *Part : Open) {
      Answer = ask(Given & !Term(Part), Values);
      if (Answer != Satisfiable::No)
        break;
      Given &= Term(Part);
    }
  if (Answer == Satisfiable::No)
    for (const TermNode *Part : Open)
      Lemmas[Part].push_back(Known);
  return Answer;
}

Verdict Decider::decide(const Obligation &O) {
  if (!O.Unsupported.empty())
    return Verdict::Unsupported;
  Term Goal = goalOf(O);
  const Term Wrong = O.Premise & !Goal;
  if (Wrong.isFalse() ? Applied : Decided.contains(Wrong.node()))
    return Verdict::Proved;

  Term Premise = O.Premise;
  propagateBits(Premise, Goal);
  // Either the merged or the plain query may be the easy one, so both get a
  // short try before either gets all the time.
  Limit = std::min<std::chrono::milliseconds>(FirstLimit, Timeout);
  Verdict Outcome = decide(Premise, Goal);
  while (Outcome == Verdict::Timeout && Limit < Timeout) {
    Limit = std::min(LimitGrowth * Limit, Timeout);
    Outcome = decide(Premise, Goal);
  }
  if (Outcome == Verdict::Proved && Wrong.node())
    Decided.insert(Wrong.node());
  return Outcome;
}

Verdict Decider::decide(const Term &Premise, const Term &Goal) {
  if (Premise.isFalse() || Impossible.contains(Premise.node()) ||
      (Goal.isTrue() && Applied))
    return Verdict::Proved;

  SmallVector<Sample *> Valid;
  size_t Examined = 0;
  auto FindsFailure = [&] {
    for (; Examined != Samples.size(); ++Examined) {
      Sample &S = Samples[Examined];
      if (!S.satisfies(Premise))
        continue;
      Valid.push_back(&S);
      Applied = true;
      if (!S.satisfies(Goal)) {
        Counterexample = S.values();
        return true;
      }
    }
    return false;
  };
  if (FindsFailure())
    return Verdict::Wrong;

  Assignment Values;
  if (Valid.empty()) {
    const Satisfiable Answer = ask(Premise, Values);
    if (Answer == Satisfiable::Unknown)
      return Verdict::Timeout;
    if (Answer == Satisfiable::No) {
      Impossible.insert(Premise.node());
      return Verdict::Proved;
    }
  } else if (Valid.size() < MinSamples) {
    Values = Valid.back()->values();
  }
  if (Valid.size() < MinSamples)
    addSamples(Values, Premise, MinSamples - Valid.size());

  for (unsigned Round = 0; !FindsFailure(); ++Round) {
    const Term Merged =
        Round < MaxRefinements ? Merger(Valid).reduce(Premise, Goal) : Goal;
    const Term Hints = disjointOperands(Goal, Valid);
    Satisfiable Answer = refute(Premise, Term::boolean(true), Hints, Values);
    if (Answer == Satisfiable::No)
      Answer = refute(Premise, Hints, Merged, Values);
    switch (Answer) {
    case Satisfiable::No:
      return Verdict::Proved;
    case Satisfiable::Unknown:
      if (Round >= MaxRefinements || Merged.isSame(Goal))
        return Verdict::Timeout;
      Round = MaxRefinements;
      break;
    case Satisfiable::Yes:
      Samples.emplace_back(Values, &Random);
      addSamples(Values, Premise, 1);
    }
  }
  return Verdict::Wrong;
}

Assignment Decider::counterexample(const Obligation &O) {
  Term Formula = violation(O);
  for (const Term &Wish : O.Wishes) {
    Assignment Values = Counterexample;
    if (Sample(Values).satisfies(Wish) ||
        ask(Formula & Wish, Values, /*SearchesBits=*/false) ==
            Satisfiable::Yes) {
      Formula &= Wish;
      Counterexample = std::move(Values);
    }
  }
  return shrink(Counterexample, Formula);
}
