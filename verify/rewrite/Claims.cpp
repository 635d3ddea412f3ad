//===- Claims.cpp - Deciding that a value refines another -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/rewrite/Claims.h"
#include "verify/semantics/FloatBits.h"

using namespace llvm;
using namespace wavesel;
using namespace meaning;

void Claims::generalize(MutableArrayRef<Term> Parts) const {
  TermRewriter Rewriter;
  DenseSet<const TermNode *> Seen;
  unsigned Count = 0;
  for (SmallVector<Term> Pending(Parts); !Pending.empty();) {
    const TermNode *Node = Pending.pop_back_val().node();
    if (!Node || !Seen.insert(Node).second)
      continue;
    if (Node->Op == TermOp::Variable || (Node->Id < Earlier && computes(*Node)))
      Rewriter.replace(Term(Node),
                       Term::variable("x" + Twine(Count++), Node->Width));
    else
      append_range(Pending, Node->Operands);
  }
  for (Term &Part : Parts)
    Part = Rewriter.rewrite(Part);
}

void Claims::doubt(Verdict Result, const Twine &Reason, const Instruction *At,
                   const Value *Became) {
  Found.emplace_back(Result, Reason, At, Became);
}

bool Claims::refines(const Scalar &Before, const Scalar &After,
                     const Twine &What, const Instruction &At,
                     const Value *Became, const Type *Ty) {
  if (Before.Poison.isTrue() ||
      (Before.Bits.isSame(undefined(Before.Bits.width())) &&
       After.Poison.isFalse()) ||
      (Before.Bits.isSame(After.Bits) &&
       (After.Poison.isFalse() || After.Poison.isSame(Before.Poison))))
    return true;
  Term Matters = Term::boolean(true);
  if (Ty && Ty->isIEEELikeFPTy())
    Matters = !(floats::Unpacked(Before.Bits, Ty->getFltSemantics()).isNaN() &
                floats::Unpacked(After.Bits, Ty->getFltSemantics()).isNaN());
  Term Given[] = {Before.Bits, After.Bits, Before.Poison, After.Poison,
                  Matters};
  auto Decide = [&](ArrayRef<Term> S) {
    const Outcome Defined =
        S[3].isSame(S[2]) ? Outcome::Holds : Proofs.holds(!S[3], !S[2]);
    return Defined == Outcome::Holds ? Proofs.equal(S[0], S[1], !S[2] & S[4])
                                     : Defined;
  };
  SmallVector<Term> General{ArrayRef(Given)};
  generalize(General);
  Outcome Result = Decide(General);
  if (Result == Outcome::Fails)
    Result = Decide(Given);
  // The old function's undef may be any value, and a folder takes zero.
  TermRewriter Zeros;
  bool IsOpen = false;
  for (const Term &V : Result == Outcome::Holds
                           ? SmallVector<Term>()
                           : variablesOf(concat(Before.Bits, After.Bits))) {
    const bool IsUndefined = V.isSame(undefined(V.width()));
    IsOpen |= IsUndefined || isUnknown(V);
    if (IsUndefined)
      Zeros.replace(V, V.like(0));
  }
  if (Result == Outcome::Fails && IsOpen) {
    Given[0] = Zeros.rewrite(Given[0]);
    Result = Decide(Given);
  }
  if (Result == Outcome::Holds)
    return true;

  const Term Violation =
      !Before.Poison & (After.Poison | (Matters & ne(Before.Bits, After.Bits)));
  Assignment Values;
  if (Result == Outcome::Fails && !IsOpen &&
      none_of(variablesOf(After.Poison), isUnknown) &&
      Proofs.findValues(Violation, Values, Decider::Search::Fully) ==
          Satisfiable::Yes) {
    Sample Case(shrink(std::move(Values), Violation));
    doubt(Verdict::Wrong, What + " differs", &At, Became);
    for (const Term &V : variablesOf(Violation))
      Found.back().Inputs.push_back(
          {V.node()->Name.rsplit('#').first.str(), Term(Case[V]).str()});
    Found.back().ValueBefore = Term(Case[Before.Bits]).str();
    Found.back().ValueAfter =
        Case.satisfies(After.Poison) ? "poison" : Term(Case[After.Bits]).str();
  } else if (Result == Outcome::Timeout) {
    doubt(Verdict::Timeout,
          "the solver could not tell whether " + What + " differs", &At,
          Became);
  } else {
    doubt(Verdict::Unsupported, "cannot rule out that " + What + " differs",
          &At, Became);
  }
  return false;
}
