//===- Prover.cpp - Proofs that two values are equal ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A claim goes to ever costlier methods: algebra; algebra under the premises;
// Z3 with what both sides share cut off at variables; the same after merging
// inner values that are equal; and Z3 on all of it. Cutting only forgets, so a
// proof at any stage is a proof.
//
//===----------------------------------------------------------------------===//

#include "verify/check/Prover.h"
#include <numeric>

using namespace llvm;
using namespace wavesel;

/// After this many timeouts in a function, its queries get a tenth of the time.
static constexpr unsigned PatientTimeouts = 4;
/// And after this many, none.
static constexpr unsigned MaxTimeouts = 40;
static constexpr unsigned MaxAlgebraPremises = 64;
/// Steps towards a proof are limited by Z3's count of its work, not by the
/// clock, so that a verdict does not depend on the load of the machine.
static constexpr unsigned LemmaEffort = 600'000, AbstractEffort = 6'000'000,
                          AnyEffort = 0;

/// Whether \p Node computes something, as against moving bits.
static bool computes(const TermNode &Node) {
  return !is_contained({TermOp::Variable, TermOp::Extract, TermOp::Concat,
                        TermOp::SExt, TermOp::Not},
                       Node.Op);
}

static bool isNonlinear(const TermNode &Node) {
  return is_contained({TermOp::Mul, TermOp::UDiv, TermOp::URem}, Node.Op) &&
         Node.Operands[1].node();
}

static DenseSet<const TermNode *> nodesOf(const Term &T) {
  DenseSet<const TermNode *> Nodes;
  forEachNode(T, [&](const TermNode &Node) { Nodes.insert(&Node); });
  return Nodes;
}

/// Rewrites a claim's machine side, from the leaves up, into those values of
/// its source side that it can show to be the same.
class Prover::Sweeper : public TermRewriter {
public:
  /// What shows two values to be the same. Each includes those before it.
  enum Method { ByAlgebra, ByIdentity, ByPremises };

  Sweeper(Prover &P, const Claim &C, Method Strongest)
      : P(P), C(C), Strongest(Strongest) {
    SmallVector<Term> Halves;
    forEachNode(C.Source, [&](const TermNode &Node) {
      Own.insert(&Node);
      Term T(&Node);
      ByClass.try_emplace({P.Plain.classOf(T), Node.Width}, T);
      // The machine computes a wide value a register at a time.
      if (Node.Width == 64 && computes(Node))
        for (const Term &Half : {T.trunc(32), T.extract(32, 32)})
          Halves.push_back(Half);
      if (Strongest != ByAlgebra ||
          P.Table.find(T, [](const Symbol &S) { return S.Meaning.isValid(); }))
        BySamples[signature(T)].push_back(T);
    });
    for (const Term &Half : Halves)
      ByClass.try_emplace({P.Plain.classOf(Half), 32}, Half);
  }

private:
  uint64_t signature(const Term &T) {
    hash_code Hash = hash_value(T.width());
    for (unsigned Index = 0; Index != Samples::Tame; ++Index)
      Hash = hash_combine(Hash, P.Sampled.of(T, Index));
    return size_t(Hash) >> 1;
  }

  Term visit(const TermNode &Node, ArrayRef<Term> Operands) override {
    Term T = rebuild(Node, Operands);
    if (T.isConstant() || Own.contains(T.node()))
      return T;
    if (Term Same = ByClass.lookup({P.Plain.classOf(T), T.width()});
        Same.isValid())
      return Same;
    if (BySamples.empty())
      return T;
    for (const Term &Candidate : BySamples.lookup(signature(T))) {
      unsigned Agreement = P.Sampled.agreement(Candidate, T);
      if (Candidate.op() == TermOp::Variable &&
          P.Table.of(Candidate).Meaning.isValid() &&
          P.Table.originsOf(Candidate) == P.Table.originsOf(T) &&
          P.isQuotient(P.Table.of(Candidate), T))
        return Candidate;
      // Narrow values agree by chance.
      bool MayBeIdentity = Agreement == Samples::Count;
      if (Strongest < (MayBeIdentity ? ByIdentity : ByPremises) ||
          (T.width() < 8 &&
           (!MayBeIdentity || P.Table.in(T) != P.Table.in(Candidate))) ||
          !P.Table.in(T).intersects(P.Table.in(Candidate)) ||
          Candidate.isSame(C.Source) || Failures == MaxFailures)
        continue;
      if (Strongest == ByIdentity
              ? P.isIdentity(Candidate, T)
              : P.askAbstractly({Candidate, T, C.Premises}, LemmaEffort) ==
                    Outcome::Holds)
        return Candidate;
      ++Failures;
    }
    return T;
  }

  static constexpr unsigned MaxFailures = 12;
  Prover &P;
  const Claim &C;
  Method Strongest;
  unsigned Failures = 0;
  DenseSet<const TermNode *> Own;
  DenseMap<std::pair<unsigned, unsigned>, Term> ByClass;
  DenseMap<uint64_t, SmallVector<Term, 1>> BySamples;
};

static void traceDifference(Outcome Result, Term Source, Term Machine,
                            unsigned TraceDepth) {
  while (Source.op() == Machine.op() && Source.op() > TermOp::Apply) {
    unsigned Index = 0;
    while (Index + 1 != Source.node()->Operands.size() &&
           Source.operand(Index).isSame(Machine.operand(Index)))
      ++Index;
    Source = Term(Source.operand(Index));
    Machine = Term(Machine.operand(Index));
  }
  errs() << (Result == Outcome::Fails ? "fails" : "unknown") << "\n  source  "
         << Source.str(TraceDepth) << "\n  machine " << Machine.str(TraceDepth)
         << '\n';
}

Outcome Prover::equal(const Term &Source, const Term &Machine,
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

bool Prover::failsOnSample(const Claim &C) {
  Term Violation = ne(C.Source, C.Machine), Formula;
  for (unsigned Index = 0; Index != Samples::Count; ++Index) {
    auto Holds = [&](const Term &T) { return Sampled.of(T, Index).isOne(); };
    if (!Holds(Violation) || !all_of(C.Premises, Holds))
      continue;
    if (!Formula.isValid())
      Formula = withFacts(std::accumulate(C.Premises.begin(), C.Premises.end(),
                                          Violation, std::bit_and<>()),
                          /*Witnesses=*/false);
    if (Holds(Formula))
      return true;
  }
  return false;
}

bool Prover::isQuotient(const Symbol &Source, const Term &Given) {
  if (Sampled.agreement(Source.Meaning, Given) != Samples::Count)
    return false;
  const Term &Dividend = Source.Inputs[0];
  Claim C{Dividend, Given, {}};
  Term Machine = Sweeper(*this, C, Sweeper::ByAlgebra).rewrite(Given);
  // A multiplier that is slightly off shows at the last multiples of the
  // divisor, which random samples miss.
  unsigned Width = Dividend.width(), Bits = Plain.activeBits(Dividend);
  APInt Divisor = Source.Inputs[1].value().abs();
  Term Free = Dividend;
  while (Free.op() == TermOp::Concat && Free.operand(0).isZero())
    Free = Term(Free.operand(1));
  if (Divisor.isZero() ||
      is_contained({TermOp::Constant, TermOp::Concat, TermOp::SExt}, Free.op()))
    return true;
  for (const APInt &Top : {APInt::getLowBitsSet(Width, Bits),
                           APInt::getLowBitsSet(Width, Bits).lshr(1)}) {
    APInt Multiple = Top - Top.urem(Divisor);
    for (const APInt &Edge :
         {Multiple, Multiple - 1, -Multiple, 1 - Multiple}) {
      if (Edge.getActiveBits() > Bits)
        continue;
      TermRewriter At;
      At.replace(Free, Edge.trunc(Free.width()));
      Term Same = eq(At.rewrite(Source.Meaning), At.rewrite(Machine));
      if (Same.isFalse())
        return false;
    }
  }
  return true;
}

/// Puts in the source the machine's form of each division by a constant. That
/// may be part of a wider value, or have lost bits that are zero.
void Prover::spellOutQuotients(Claim &C) {
  SymbolSet InMachine = Table.in(C.Machine);
  auto Spelling = [&](Symbol &S) {
    Term Found;
    unsigned Width = S.Variable.width();
    if (!S.Meaning.isValid() || InMachine.intersects(Table.in(S.Variable)))
      return Found;
    forEachNode(C.Machine, [&](const TermNode &Node) {
      Term Whole = Node.Op == TermOp::Extract ? Node.Operands[0] : Term(&Node);
      for (const Term &Form : {Whole.lshr(Node.Low).zextOrTrunc(Width),
                               Whole.ashr(Node.Low).sextOrTrunc(Width)})
        if (!Found.isValid() && Table.originsOf(Form) == S.Origins &&
            isQuotient(S, Form))
          Found = Form;
    });
    return Found;
  };
  C.Source = Table.substitute(C.Source, Spelling);
}

bool Prover::isIdentity(const Term &Source, const Term &Machine) {
  auto [It, IsNew] = Identities.try_emplace(eq(Source, Machine).node());
  if (IsNew)
    It->second =
        askAbstractly({Source, Machine, {}}, LemmaEffort) == Outcome::Holds;
  return It->second;
}

Outcome Prover::decide(Claim &C) {
  propagateConstants(C);
  if (any_of(C.Premises, [](const Term &T) { return T.isFalse(); }))
    return Outcome::Holds;
  C.Machine = Sweeper(*this, C, Sweeper::ByAlgebra).rewrite(C.Machine);
  spellOutQuotients(C);
  if (Plain.provesEqual(C.Source, C.Machine) || followsByAlgebra(C))
    return Outcome::Holds;

  // With products on both sides, Z3 needs their operands merged first.
  auto Sweep = [&](Sweeper::Method By) {
    Term Before =
        std::exchange(C.Machine, Sweeper(*this, C, By).rewrite(C.Machine));
    return !Before.isSame(C.Machine) &&
           (Plain.provesEqual(C.Source, C.Machine) || followsByAlgebra(C));
  };
  if (Sampled.agreement(C.Source, C.Machine, Samples::Tame) &&
      (Sweep(Sweeper::ByIdentity) || Sweep(Sweeper::ByPremises)))
    return Outcome::Holds;
  if (Sampled.agreement(C.Source, C.Machine) == Samples::Count &&
      isIdentity(C.Source, C.Machine))
    return Outcome::Holds;
  if (askAbstractly(C, AbstractEffort) == Outcome::Holds)
    return Outcome::Holds;

  Term Formula = ne(C.Source, C.Machine);
  SmallVector<Term> All = C.Premises;
  keepRelevantPremises(C, 3);
  bool HasOthers = All.size() != C.Premises.size();
  for (const Term &Premise : C.Premises)
    Formula &= Premise;
  C.Premises = conjunctsOf(withFacts(Formula, /*Witnesses=*/false));
  Outcome Result = askSolver(C, AnyEffort);
  // The other premises matter only if they cannot hold at all.
  if (Result != Outcome::Holds && HasOthers &&
      askSolver({Term::boolean(true), Term::boolean(false), All},
                LemmaEffort) == Outcome::Holds)
    return Outcome::Holds;
  return Result;
}

Term Prover::withFacts(const Term &Formula, bool Witnesses, unsigned Rounds) {
  Term Result = Formula;
  SymbolSet Done;
  for (; Rounds; --Rounds) {
    SymbolSet New = Table.in(Result)-Done;
    if (New.empty())
      break;
    Done |= New;
    for (unsigned Index : New)
      Result &= Witnesses ? Table[Index].Fact & Table[Index].Witness
                          : Table[Index].Fact;
  }
  return Result;
}

void Prover::keepRelevantPremises(Claim &C, unsigned Rounds) {
  SymbolSet Relevant = Table.in(C.Source) | Table.in(C.Machine);
  if (Relevant.empty())
    return;
  auto Touches = [&](const Term &T) {
    return Table.in(T).intersects(Relevant);
  };
  while (--Rounds) {
    SymbolSet Wider = Relevant;
    for (const Term &Premise : C.Premises)
      if (Term Whole = withFacts(Premise, /*Witnesses=*/false, 2);
          Touches(Whole))
        Wider |= Table.in(Whole);
    Relevant = std::move(Wider);
  }
  erase_if(C.Premises, [&](const Term &T) { return !Touches(T); });
}

/// Puts in the bits of variables that premises fix, such as the flags of a
/// plain descriptor, or the low bits of an aligned pointer.
void Prover::propagateConstants(Claim &C) {
  SymbolSet Relevant = Table.in(C.Source) | Table.in(C.Machine);
  for (unsigned Index : Relevant)
    if (Table[Index].Kind != SymbolKind::Phi)
      append_range(C.Premises, conjunctsOf(Table[Index].Fact));

  DenseMap<const TermNode *, Term> Refined;
  for (const Term &Premise : C.Premises) {
    Term Field = Premise, Value = Term::boolean(true);
    if (Premise.op() == TermOp::Not)
      Field = Premise.operand(0), Value = Term::boolean(false);
    else if (Premise.op() == TermOp::Eq)
      Field = Premise.operand(0), Value = Premise.operand(1);
    Term Variable = Field.op() == TermOp::Extract ? Field.operand(0) : Field;
    if (!Value.isConstant() || Variable.op() != TermOp::Variable ||
        !Table.in(Variable).intersects(Relevant))
      continue;
    Term &Bits = Refined.try_emplace(Variable.node(), Variable).first->second;
    Bits = Bits.insert(Field.node()->Low, Value);
  }
  if (Refined.empty())
    return;
  TermRewriter Rewriter;
  for (auto &[Node, Bits] : Refined)
    Rewriter.replace(Term(Node), Bits);
  C.Source = Rewriter.rewrite(C.Source);
  C.Machine = Rewriter.rewrite(C.Machine);
  Term Premise = Term::boolean(true);
  for (const Term &Old : C.Premises)
    Premise &= Rewriter.rewrite(Old);
  // Facts that come in later still speak of the whole variable.
  for (const Term &Old : C.Premises)
    if (Rewriter.rewrite(Old).isTrue())
      Premise &= Old;
  C.Premises = conjunctsOf(Premise);
}

bool Prover::followsByAlgebra(const Claim &C) {
  SymbolSet Own = Table.in(C.Source) | Table.in(C.Machine);
  Algebra Assuming;
  unsigned Count = 0;
  for (const Term &Premise : C.Premises)
    if (Own.contains(Table.in(Premise)) && ++Count <= MaxAlgebraPremises)
      Assuming.assume(Premise);
  return Count && Assuming.provesEqual(C.Source, C.Machine);
}

bool Prover::abstract(Claim &C, unsigned Depth) {
  DenseSet<const TermNode *> InSource = nodesOf(C.Source),
                             InMachine = nodesOf(C.Machine), Seen;
  // With a constant on one side, what the premises speak of counts as shared.
  if (C.Source.isConstant())
    forEachNode(C.Premises,
                [&](const TermNode &Node) { InSource.insert(&Node); });
  TermRewriter Rewriter;
  bool Changed = false;
  auto Cut = [&](const TermNode &Node) {
    Term T(&Node);
    unsigned Bits = std::max(Plain.activeBits(T), 1u);
    Rewriter.replace(
        T, Term::variable("cut" + Twine(Node.Id), Bits).zext(Node.Width));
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

Outcome Prover::askAbstractly(const Claim &Given, unsigned Effort) {
  Claim Relevant = Given;
  keepRelevantPremises(Relevant, 1);
  Outcome Result = Outcome::Fails;
  Term Previous;
  for (unsigned Depth : {0, 1, 3, 8}) {
    Claim C = Relevant;
    bool Changed = abstract(C, Depth);
    if (Term Goal = eq(C.Source, C.Machine);
        Goal.isSame(std::exchange(Previous, Goal)))
      break;
    keepRelevantPremises(C, 1);
    Result = askSolver(std::move(C), Effort);
    if (Result != Outcome::Fails || !Changed)
      break;
  }
  return Result;
}

Outcome Prover::askSolver(Claim C, unsigned Effort) {
  // A variable that cancels, like a base pointer, may as well be zero.
  DenseSet<const TermNode *> Needed =
      Plain.variablesOfDifference(C.Source, C.Machine);
  auto Simplify = [&](const Term &T) {
    return Table.substitute(T, [&](Symbol &S) {
      return Needed.contains(S.Variable.node()) ? Term() : S.Variable.like(0);
    });
  };
  Term Formula = ne(Simplify(C.Source), Simplify(C.Machine));
  for (const Term &Premise : C.Premises)
    Formula &= Premise;
  for (unsigned Index = 0; Index != Samples::Count; ++Index)
    if (Sampled.of(Formula, Index).isOne())
      return Outcome::Fails;
  Satisfiable Answer = solveWithinBudget(Formula, Effort).Answer;
  return Answer == Satisfiable::No    ? Outcome::Holds
         : Answer == Satisfiable::Yes ? Outcome::Fails
                                      : Outcome::Unknown;
}

Solution Prover::solveWithinBudget(const Term &Formula, unsigned Effort) {
  if (Timeouts >= MaxTimeouts && !Formula.isConstant())
    return {Satisfiable::Unknown, {}};
  auto Start = std::chrono::steady_clock::now();
  Solution Result = solve(
      Formula, Timeouts < PatientTimeouts || Effort ? Timeout : Timeout / 10,
      Effort);
  if (TraceDepth && !Formula.isConstant())
    errs() << ArrayRef{"unsat", "sat", "unknown"}[unsigned(Result.Answer)]
           << " in "
           << (std::chrono::steady_clock::now() - Start) /
                  std::chrono::milliseconds(1)
           << " ms: " << conjunctsOf(Formula).back().str(TraceDepth) << '\n';
  Timeouts += Result.Answer == Satisfiable::Unknown;
  return Result;
}
