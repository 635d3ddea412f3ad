//===- Decider.cpp - The decision procedure -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/decide/Decider.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/raw_ostream.h"
#include <numeric>

using namespace llvm;
using namespace wavesel;

/// After this many timeouts, queries get a tenth of the time.
static constexpr unsigned PatientTimeouts = 4;
/// And after this many, none.
static constexpr unsigned MaxTimeouts = 40;
static constexpr unsigned MaxAlgebraPremises = 64;

static DenseSet<const TermNode *> nodesOf(const Term &T) {
  DenseSet<const TermNode *> Nodes;
  forEachNode(T, [&](const TermNode &Node) { Nodes.insert(&Node); });
  return Nodes;
}

static Term conjunction(ArrayRef<Term> Parts) {
  return std::accumulate(Parts.begin(), Parts.end(), Term::boolean(true),
                         std::bit_and<>());
}

static void traceDifference(Outcome Result, Term Source, Term Machine,
                            unsigned TraceDepth) {
  std::tie(Source, Machine) = firstDifference(Source, Machine);
  errs() << (Result == Outcome::Fails ? "fails" : "unknown") << "\n  source  "
         << Source.str(TraceDepth) << "\n  machine " << Machine.str(TraceDepth)
         << '\n';
}

Outcome Decider::equal(const Term &Source, const Term &Machine,
                       const Term &Premise) {
  if (Premise.isFalse() || Plain.provesEqual(Source, Machine))
    return Outcome::Holds;
  // The pieces of one access then make one claim.
  Term Offset = Machine.like(splitConstant(Machine).second);
  Claim C{Source - Offset, Machine - Offset, {}};
  const TermNode *Key =
      Term::apply("claim", 1, {C.Source, C.Machine, Premise}).node();
  if (auto It = Decided.find(Key); It != Decided.end())
    return It->second;
  C.Premises = conjunctsOf(Premise);
  Outcome Result = failsOnSample(C) ? Outcome::Fails : decide(C);
  if (TraceDepth && Result != Outcome::Holds)
    traceDifference(Result, C.Source, C.Machine, TraceDepth);
  Decided[Key] = Result;
  return Result;
}

bool Decider::failsOnSample(const Claim &C) {
  const Term Violation = ne(C.Source, C.Machine);
  Term Formula;
  for (unsigned Index :
       seq(Violation.hasCall() ? Samples::End : Samples::Count)) {
    auto Holds = [&](const Term &T) { return Sampled[Index].satisfies(T); };
    if (!Holds(Violation) || !all_of(C.Premises, Holds))
      continue;
    if (!Formula.isValid())
      Formula = withFacts(conjunction(C.Premises) & Violation);
    if (Holds(Formula))
      return true;
  }
  return false;
}

Outcome Decider::decide(Claim &C) {
  propagateBits(C);
  if (any_of(C.Premises, std::mem_fn(&Term::isFalse)))
    return Outcome::Holds;
  auto IsAlgebra = [&] {
    return Plain.provesEqual(C.Source, C.Machine) || followsByAlgebra(C);
  };
  const bool HasTwoSides = !C.Source.isConstant();
  if (HasTwoSides)
    sweep(C, Method::Algebra);
  if (IsAlgebra())
    return Outcome::Holds;
  if (HasTwoSides) {
    // With products on both sides, Z3 needs their operands merged first.
    if (Sampled.agreement(C.Source, C.Machine, Samples::Tame))
      for (Method By : {Method::Identity, Method::Premises})
        if (sweep(C, By) && IsAlgebra())
          return Outcome::Holds;
    if ((Sampled.agreement(C.Source, C.Machine) == Samples::Count &&
         isIdentity(C.Source, C.Machine)) ||
        holdsAbstractly(C, AbstractEffort))
      return Outcome::Holds;
  }

  const Conjuncts All = C.Premises;
  keepRelevantPremises(C, 3);
  const Term Goal = goalOf(C), Asked = conjunction(C.Premises);
  Term Premise = Asked;
  for (unsigned Index : Table.in(Goal))
    Premise &= Table.factOf(Index, /*Brief=*/false);
  const Outcome Result = refine(withFacts(Premise), Goal);
  // The other premises matter only if they cannot hold at all.
  if (Result != Outcome::Holds && All.size() != C.Premises.size() &&
      !Sampled.satisfying(conjunction(All)) &&
      askBits(conjunction(All), LemmaEffort, Timeout).Answer == Satisfiable::No)
    return Outcome::Holds;
  return Result;
}

Term Decider::closeUnder(const Term &Formula,
                         function_ref<Term(unsigned)> Known, unsigned Rounds) {
  Term Result = Formula;
  VariableSet Done;
  for (; Rounds; --Rounds) {
    const VariableSet New = Table.in(Result)-Done;
    if (New.empty())
      break;
    Done |= New;
    for (unsigned Index : New)
      Result &= Known(Index);
  }
  return Result;
}

Term Decider::withFacts(const Term &Formula, unsigned Rounds) {
  return closeUnder(
      Formula,
      [&](unsigned Index) { return Table.factOf(Index, /*Brief=*/false); },
      Rounds);
}

void Decider::keepRelevantPremises(Claim &C, unsigned Rounds) {
  VariableSet Relevant = Table.in(C.Source) | Table.in(C.Machine);
  if (Relevant.empty())
    return;
  auto Touches = [&](const Term &T) {
    return Table.in(T).intersects(Relevant);
  };
  while (--Rounds) {
    VariableSet Wider = Relevant;
    for (const Term &Premise : C.Premises)
      if (Term Whole = withFacts(Premise, 2); Touches(Whole))
        Wider |= Table.in(Whole);
    Relevant = std::move(Wider);
  }
  erase_if(C.Premises, [&](const Term &T) { return !Touches(T); });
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

/// Puts in the bits of variables that premises fix, such as the low bits of an
/// aligned pointer. A stride of zero removes the products from an address.
void Decider::propagateBits(Claim &C) {
  const VariableSet Relevant = Table.in(C.Source) | Table.in(C.Machine);
  for (unsigned Index : Relevant)
    append_range(C.Premises, conjunctsOf(Table.factOf(Index, /*Brief=*/true)));
  // Facts that come in later still speak of the whole variable.
  Term Fixed = Term::boolean(true);
  while (true) {
    SmallMapVector<const TermNode *, Term, 8> Known;
    for (const Term &Premise : C.Premises) {
      const auto [Field, Bits] = fixedBy(Premise);
      const Term Whole =
          Field.op() == TermOp::Extract ? Field.operand(0) : Field;
      if (Whole.op() != TermOp::Variable || !Bits.isConstant() ||
          !Table.in(Whole).intersects(Relevant))
        continue;
      Term &Value = Known.try_emplace(Whole.node(), Whole).first->second;
      Value = Value.insert(Field.node()->Low, Bits);
      Fixed &= Premise;
    }
    if (Known.empty())
      break;
    TermRewriter Rewriter;
    for (const auto &[Variable, Value] : Known)
      Rewriter.replace(Term(Variable), Value);
    C.Source = Rewriter.rewrite(C.Source);
    C.Machine = Rewriter.rewrite(C.Machine);
    C.Premises = conjunctsOf(Rewriter.rewrite(conjunction(C.Premises)));
  }
  append_range(C.Premises, conjunctsOf(Fixed));
}

bool Decider::followsByAlgebra(const Claim &C) {
  VariableSet Own = Table.in(C.Source) | Table.in(C.Machine);
  Algebra Assuming;
  unsigned Count = 0;
  for (const Term &Premise : C.Premises)
    if (Own.contains(Table.in(Premise)) && ++Count <= MaxAlgebraPremises)
      Assuming.assume(Premise);
  return Count && Assuming.provesEqual(C.Source, C.Machine);
}

bool Decider::abstract(Claim &C, unsigned Depth) {
  DenseSet<const TermNode *> InSource = nodesOf(C.Source),
                             InMachine = nodesOf(C.Machine), Seen;
  TermRewriter Rewriter;
  bool Changed = false;
  auto Cut = [&](const TermNode &Node) {
    Term T(&Node);
    unsigned Bits = std::max(Plain.activeBits(T), 1u);
    const Term Free =
        Term::variable("cut" + Twine(Node.Id), Bits).zext(Node.Width);
    Rewriter.replace(T, Free);
    Changed = true;
  };

  // Level by level, so that each node is met at its least depth.
  SmallVector<Term> Level{C.Source, C.Machine};
  for (unsigned Current = 0; !Level.empty(); ++Current) {
    SmallVector<Term> Deeper;
    while (!Level.empty()) {
      const TermNode *Node = Level.pop_back_val().node();
      if (!Node || !Seen.insert(Node).second)
        continue;
      bool IsShared = computes(*Node) && InSource.contains(Node) &&
                      InMachine.contains(Node);
      if (IsShared && (Current == Depth || isNonlinear(*Node)))
        Cut(*Node);
      else
        append_range(IsShared ? Deeper : Level, Node->Operands);
    }
    Level = std::move(Deeper);
  }
  forEachNode(C.Premises, [&](const TermNode &Node) {
    if (isNonlinear(Node) && !Seen.contains(&Node))
      Cut(Node);
  });
  C.Source = Rewriter.rewrite(C.Source);
  C.Machine = Rewriter.rewrite(C.Machine);
  for (Term &Premise : C.Premises)
    Premise = Rewriter.rewrite(Premise);
  return Changed;
}

bool Decider::holdsAbstractly(const Claim &Given, unsigned Effort) {
  Claim Relevant = Given;
  keepRelevantPremises(Relevant, 1);
  Term Previous;
  for (unsigned Depth : {0, 1, 3, 8}) {
    Claim C = Relevant;
    const bool Changed = abstract(C, Depth);
    if (Term Goal = eq(C.Source, C.Machine);
        Goal.isSame(std::exchange(Previous, Goal)))
      break;
    keepRelevantPremises(C, 1);
    const Term Formula = conjunction(C.Premises) & !goalOf(C);
    const Satisfiable Answer = Sampled.satisfying(Formula)
                                   ? Satisfiable::Yes
                                   : askByShape(Formula, Effort);
    if (Answer == Satisfiable::No || Answer > Satisfiable::Abstractly ||
        !Changed)
      return Answer == Satisfiable::No;
  }
  return false;
}

Satisfiable Decider::askByShape(const Term &Formula, unsigned Effort) {
  TermRewriter Renamer;
  for (auto [Index, V] : enumerate(variablesOf(Formula)))
    Renamer.replace(V, Term::variable("shape " + Twine(Index), V.width()));
  const Term Shape = Renamer.rewrite(Formula);
  if (Shape.isConstant())
    return Shape.isTrue() ? Satisfiable::Yes : Satisfiable::No;
  const auto [Known, IsNew] = Shapes.try_emplace({Shape.node(), Effort});
  if (IsNew) {
    Known->second = askBits(Formula, Effort, Timeout).Answer;
    Timeouts += Known->second == Satisfiable::Unknown;
  }
  return Known->second;
}

/// That the sides of \p C are equal. A variable that cancels, like a base
/// pointer, may as well be zero.
Term Decider::goalOf(const Claim &C) {
  if (C.Source.isConstant())
    return eq(C.Source, C.Machine);
  const DenseSet<const TermNode *> Needed =
      Plain.variablesOfDifference(C.Source, C.Machine);
  auto Simplify = [&](const Term &T) {
    return Table.replace(T, [&](unsigned Index) {
      const Term &V = Table.variable(Index);
      return Needed.contains(V.node()) ? Term() : V.like(0);
    });
  };
  return eq(Simplify(C.Source), Simplify(C.Machine));
}

std::chrono::milliseconds Decider::patience() const {
  return Timeouts < PatientTimeouts ? Timeout : Timeout / 10;
}

Solution Decider::askBits(const Term &Formula, unsigned Effort,
                          std::chrono::milliseconds Limit) {
  if (Timeouts >= MaxTimeouts && !Formula.isConstant())
    return {Satisfiable::Unknown, {}};
  ++Queries;
  const auto Start = std::chrono::steady_clock::now();
  // Z3 cannot follow the carries of such a product in bits.
  Solution Result{Satisfiable::Unknown, {}};
  if (hasLongProduct(Formula))
    Result = solveOverIntegers(Formula, IntegerEffort);
  if (Result.Answer != Satisfiable::No)
    Result = solve(inlineFunctions(Formula), Limit, Effort);
  trace(Result.Answer, Start, Formula);
  return Result;
}

void Decider::trace(Satisfiable Answer,
                    std::chrono::steady_clock::time_point Start,
                    const Term &Formula) const {
  if (TraceDepth && !Formula.isConstant())
    errs() << ArrayRef{"unsat", "sat", "sat abstractly", "out of memory",
                       "unknown"}[unsigned(Answer)]
           << " in "
           << (std::chrono::steady_clock::now() - Start) /
                  std::chrono::milliseconds(1)
           << " ms: " << conjunctsOf(Formula).back().str(TraceDepth) << '\n';
}
