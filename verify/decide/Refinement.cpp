//===- Refinement.cpp - The last stage of a decision ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The two sides of a claim are mostly one large function, such as a swizzled
// buffer address, of two small sums that are equal. A solver does not see that.
// So samples of the premise suggest which sums are equal, those are merged, and
// one query proves the merges and what is left of the claim: over the integers
// first, and then bit by bit. A merge that fails gives a better sample.
//
//===----------------------------------------------------------------------===//

#include "verify/decide/Decider.h"

using namespace llvm;
using namespace wavesel;

static constexpr unsigned MinSamples = 6, MaxSamples = 256;
/// After so many refuted merges, the claim is asked as it stands.
static constexpr unsigned MaxRefinements = 32;
/// A walk evaluates the premise for each variable that it moves.
static constexpr unsigned MaxWalkedVariables = 64;
static constexpr std::chrono::seconds FirstLimit{3};
static constexpr int LimitGrowth = 5;

static bool isAmong(const Term &T, ArrayRef<Term> List) {
  return any_of(List, [&](const Term &Other) { return T.isSame(Other); });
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

Satisfiable Decider::ask(const Term &Formula, Assignment &Values, Search How) {
  Solution Found{Satisfiable::Unknown, {}};
  // Floats are all bits.
  const bool IsArithmetic = !Formula.hasCall();
  const Term Cases = IsArithmetic ? withShiftsSpelledOut(Formula) : Formula;
  if (IsArithmetic) {
    ++Queries;
    const auto Start = std::chrono::steady_clock::now();
    Found = solveOverIntegers(Cases, IntegerEffort);
    trace(Found.Answer, Start, Cases);
  }
  if (Found.Answer == Satisfiable::Unknown && How != Search::OverIntegers)
    Found = askBits(Cases, How == Search::Briefly ? AbstractEffort : 0, Limit);
  Values.clear();
  if (Found.Answer == Satisfiable::Yes)
    for (const Term &V : variablesOf(Formula))
      Values[V.node()] = Found.Values.evaluate(V).value();
  return Found.Answer;
}

Satisfiable Decider::findValues(const Term &Formula, Assignment &Values,
                                Search How) {
  Sample *Known = Sampled.satisfying(Formula);
  for (Sample &S : reverse(Learned))
    if (!Known && S.satisfies(Formula))
      Known = &S;
  if (Known) {
    Values.clear();
    for (const Term &V : variablesOf(Formula))
      Values[V.node()] = (*Known)[V];
    return Satisfiable::Yes;
  }
  Limit = patience();
  // The solver knows no arithmetic on floats. It meets the other conditions,
  // and samples may then meet these.
  if (Formula.hasWideCall()) {
    Term Others = Term::boolean(true);
    for (const Term &Part : conjunctsOf(Formula))
      Others &= Part.hasCall() ? Term::boolean(true) : Part;
    if (findValues(Others, Values, How) == Satisfiable::Yes)
      for (unsigned Seed : seq(Samples::Count, Samples::End))
        if (Sample Both(Values, Seed); Both.satisfies(Formula)) {
          Values = Both.values();
          return Satisfiable::Yes;
        }
  }
  const Satisfiable Answer = ask(Formula, Values, How);
  Timeouts += Answer == Satisfiable::Unknown && How != Search::OverIntegers;
  if (Answer == Satisfiable::Yes)
    Learned.emplace_back(Values, Draws++);
  return Answer;
}

/// The solver's values are mostly zero, which tells few terms apart. A random
/// walk from them, within the premise, tells most.
void Decider::learn(Assignment Values, const Term &Premise, unsigned Count) {
  const SmallVector<Term> All = variablesOf(Premise);
  while (Count--) {
    Assignment Next;
    for (const Term &V : ArrayRef(All).take_back(MaxWalkedVariables))
      for (unsigned Try = 0; Try != 5; ++Try) {
        APInt Change = Sample(Assignment(), Draws++)[V];
        // Guards bound values from above, and align them from below.
        if (Try) {
          Change.lshrInPlace(Draws * 37 % V.width());
          Change.clearLowBits(2);
        }
        if (tryValue(Values, V, Values[V.node()] ^ Change, Premise) ||
            V.width() == 1)
          break;
      }
    for (const Term &V : All)
      Next[V.node()] = Values[V.node()];
    Learned.emplace_back(std::move(Next), Draws++);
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
  const SmallVector<Term> Known = conjunctsOf(rewrite(Premise));
  Term Rest = Equations;
  for (const Term &Part : conjunctsOf(Merged))
    if (!isAmong(Part, Known))
      Rest &= Part;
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
Satisfiable Decider::search(const Term &Premise, const Term &Hints,
                            const Term &Goal, Assignment &Values) {
  const Conjuncts Known = conjunctsOf(Premise);
  auto IsKnown = [&](const Term &Part) { return isAmong(Part, Known); };
  Conjuncts Open = conjunctsOf(Goal);
  erase_if(Open, [&](const Term &Part) {
    return IsKnown(Part) ||
           any_of(Lemmas[Part.node()], [&](const Conjuncts &Needed) {
             return all_of(Needed, IsKnown);
           });
  });
  Term Rest = Term::boolean(true);
  for (const Term &Part : Open)
    Rest &= Part;
  if (Rest.isTrue())
    return Satisfiable::No;

  Term Given = Premise & Hints;
  Satisfiable Answer =
      ask(Given & !Rest, Values,
          Open.size() < 2 ? Search::Fully : Search::OverIntegers);
  // One by one, each condition helps with those that are built on it.
  if (Answer == Satisfiable::Unknown && Open.size() > 1)
    for (const Term &Part : Open) {
      Answer = ask(Given & !Part, Values, Search::Fully);
      if (Answer != Satisfiable::No)
        break;
      Given &= Part;
    }
  if (Answer == Satisfiable::No)
    for (const Term &Part : Open)
      Lemmas[Part.node()].push_back(Known);
  return Answer;
}

Outcome Decider::refine(const Term &Premise, const Term &Goal) {
  while (Learned.size() > MaxSamples)
    Learned.pop_front();
  // Either the merged or the plain query may be the easy one, so both get a
  // short try before either gets all the time.
  Limit = std::min<std::chrono::milliseconds>(FirstLimit, patience());
  Outcome Result = refineOnce(Premise, Goal);
  while (Result == Outcome::Timeout && Limit < patience()) {
    Limit = std::min(LimitGrowth * Limit, patience());
    Result = refineOnce(Premise, Goal);
  }
  Timeouts += Result == Outcome::Timeout;
  return Result;
}

Outcome Decider::refineOnce(const Term &Premise, const Term &Goal) {
  if (Premise.isFalse() || Goal.isTrue() || Impossible.contains(Premise.node()))
    return Outcome::Holds;
  SmallVector<Sample *> Valid;
  size_t Examined = 0;
  auto FindsFailure = [&] {
    for (; Examined != Learned.size(); ++Examined) {
      Sample &S = Learned[Examined];
      if (!S.satisfies(Premise))
        continue;
      Valid.push_back(&S);
      if (!S.satisfies(Goal))
        return true;
    }
    return false;
  };
  if (FindsFailure())
    return Outcome::Fails;

  Assignment Values;
  Satisfiable Answer = Satisfiable::Yes;
  if (Sample *Start =
          Valid.empty() ? Sampled.satisfying(Premise) : Valid.back())
    for (const Term &V : variablesOf(Premise))
      Values[V.node()] = (*Start)[V];
  else
    Answer = ask(Premise, Values, Search::Briefly);
  if (Answer == Satisfiable::No) {
    Impossible.insert(Premise.node());
    return Outcome::Holds;
  }
  if (Answer == Satisfiable::Yes && Valid.size() < MinSamples)
    learn(Values, Premise, MinSamples - Valid.size());

  const Term Always = Term::boolean(true);
  for (unsigned Round = 0; !FindsFailure(); ++Round) {
    const bool IsPlain = Round >= MaxRefinements || Valid.empty();
    const Term Merged = IsPlain ? Goal : Merger(Valid).reduce(Premise, Goal);
    const Term Hints = Valid.empty() ? Always : disjointOperands(Goal, Valid);
    Answer = search(Premise, Always, Hints, Values);
    const bool HasHints = Answer == Satisfiable::No;
    if (HasHints || (IsPlain && Answer != Satisfiable::Yes))
      Answer = search(Premise, HasHints ? Hints : Always, Merged, Values);
    if (Answer == Satisfiable::No)
      return Outcome::Holds;
    if (Answer == Satisfiable::OutOfMemory)
      return Outcome::OutOfMemory;
    if (Answer == Satisfiable::Yes) {
      Learned.emplace_back(Values, Draws++);
      learn(Values, Premise, 1);
    } else if (IsPlain || (HasHints && Merged.isSame(Goal))) {
      return Answer == Satisfiable::Abstractly ? Outcome::Fails
                                               : Outcome::Timeout;
    } else {
      Round = MaxRefinements;
    }
  }
  return Outcome::Fails;
}
