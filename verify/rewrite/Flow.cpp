//===- Flow.cpp - Validating a change of control flow ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each lane must run the old instructions in the old order, on the old values.
// Between them the new function may only branch, on constants, and choose
// values with phis. That a phi holds an old value is shown by induction, from
// each use back along the old edges.
//
//===----------------------------------------------------------------------===//

#include "verify/rewrite/Rewrites.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// What the phis on a way through the new function come to.
using Choices = SmallDenseMap<const Value *, const Value *>;

class FlowComparison {
public:
  explicit FlowComparison(const Snapshot &Old);

  Doubts run(const Function &New);

private:
  /// Whether the new function goes from \p At, which it entered from \p From,
  /// to the copy of \p Goal.
  bool leadsTo(const Instruction *At, const BasicBlock *From,
               const Instruction &Goal, Choices &Made) const;
  bool followsEdges(const Instruction &Branch, const Instruction &Own);
  const Value *strip(const Value *New) const;
  /// Whether they are equal wherever \p At uses \p Before.
  bool holds(const Value *New, const Value *Before, const BasicBlock *At);

  const Snapshot &Old;
  df_iterator_default_set<const BasicBlock *> Reached;
  DenseSet<const Value *> Kept;
  DenseMap<std::pair<const BasicBlock *, const BasicBlock *>,
           SmallVector<Choices, 1>>
      Ways;
  DenseSet<std::tuple<const Value *, const Value *, const BasicBlock *>>
      Assumed;
};
} // namespace

static auto body(const BasicBlock &BB) {
  return make_range(BB.getFirstNonPHIIt(), BB.end());
}

static bool holdsInAllLanes(const Value *V) {
  using namespace PatternMatch;
  return match(V, m_Intrinsic<Intrinsic::amdgcn_inverse_ballot>(m_AllOnes()));
}

FlowComparison::FlowComparison(const Snapshot &Old) : Old(Old) {
  for (const BasicBlock *BB :
       depth_first_ext(&std::as_const(Old.before()), Reached))
    for (const Instruction &I : body(*BB))
      Kept.insert(Old.kept(&I));
}

const Value *FlowComparison::strip(const Value *New) const {
  while (isa<FreezeInst>(New) && !Kept.contains(New))
    New = cast<FreezeInst>(New)->getOperand(0);
  return New;
}

bool FlowComparison::leadsTo(const Instruction *At, const BasicBlock *From,
                             const Instruction &Goal, Choices &Made) const {
  auto Resolve = [&](const Value *V) {
    return Made.lookup_or(strip(V), strip(V));
  };
  for (SmallPtrSet<const Value *, 8> Passed;
       !Kept.contains(At) && Passed.insert(At).second;) {
    if (isa<PHINode>(At)) {
      const BasicBlock *BB = At->getParent();
      Choices Next;
      for (const PHINode &Phi : BB->phis())
        Next[&Phi] = Resolve(Phi.getIncomingValueForBlock(From));
      for (auto [Phi, Chosen] : Next)
        Made[Phi] = Chosen;
      At = &*BB->getFirstNonPHIIt();
    } else if (isa<FreezeInst>(At) || holdsInAllLanes(At)) {
      At = At->getNextNode();
    } else if (const auto *Branch = dyn_cast<BranchInst>(At)) {
      const auto *Condition =
          Branch->isConditional() && !holdsInAllLanes(Branch->getCondition())
              ? dyn_cast<ConstantInt>(Resolve(Branch->getCondition()))
              : ConstantInt::getTrue(At->getContext());
      if (!Condition)
        return false;
      From = At->getParent();
      At = &Branch->getSuccessor(Condition->isZero())->front();
    }
  }
  return At == Old.kept(&Goal);
}

bool FlowComparison::followsEdges(const Instruction &Branch,
                                  const Instruction &Own) {
  return all_of(seq(Branch.getNumSuccessors()), [&](unsigned Index) {
    const BasicBlock *To = Branch.getSuccessor(Index);
    return leadsTo(&Own.getSuccessor(Index)->front(), Own.getParent(),
                   *body(*To).begin(),
                   Ways[{Branch.getParent(), To}].emplace_back());
  });
}

bool FlowComparison::holds(const Value *New, const Value *Before,
                           const BasicBlock *At) {
  for (SmallVector Pending = {std::tuple(strip(New), Before, At)};
       !Pending.empty();) {
    const auto [Own, Wanted, BB] = Pending.pop_back_val();
    if (isa<UndefValue>(Wanted) ||
        (!isa<PHINode>(Wanted) && Own == Old.kept(Wanted)) ||
        !Assumed.insert({Own, Wanted, BB}).second)
      continue;
    // Both must have had their values when the block began.
    const auto *Def = dyn_cast<Instruction>(Wanted);
    const bool IsLocal = Def && Def->getParent() == BB;
    if (BB->isEntryBlock() || (IsLocal && !isa<PHINode>(Def)) ||
        (Kept.contains(Own) && any_of(body(*BB), [&, Own = Own](auto &I) {
           return Old.kept(&I) == Own;
         })))
      return false;
    for (const BasicBlock *From : predecessors(BB))
      if (Reached.contains(From))
        for (const Choices &Made : Ways[{From, BB}])
          Pending.push_back(
              {Made.lookup_or(Own, Own),
               IsLocal ? cast<PHINode>(Def)->getIncomingValueForBlock(From)
                       : Wanted,
               From});
  }
  return true;
}

Doubts FlowComparison::run(const Function &New) {
  auto Doubt = [&](const Twine &What, const Instruction &I) {
    if (isa<CallBrInst>(I))
      return Doubts{{Verdict::Assumed,
                     "it rests on inline assembly, which is not modelled", &I}};
    return Doubts{{Verdict::Unsupported, "cannot rule out that " + What, &I,
                   Old.kept(&I)}};
  };
  SmallVector<const Instruction *> All;
  for (const BasicBlock &BB : Old.before())
    if (Reached.contains(&BB))
      append_range(All, make_pointer_range(body(BB)));
  for (const Instruction *I : All) {
    const auto *Own = cast_if_present<Instruction>(Old.kept(I));
    if (!Own || !isSameOperation(*I, *Own))
      return Doubt("an instruction has changed with the control flow", *I);
  }
  for (const Instruction *I : All) {
    const auto &Own = *cast<Instruction>(Old.kept(I));
    Choices Made;
    if ((I == All.front() &&
         !leadsTo(&New.front().front(), nullptr, *I, Made)) ||
        !(I->isTerminator() ? followsEdges(*I, Own)
                            : leadsTo(Own.getNextNode(), Own.getParent(),
                                      *I->getNextNode(), Made)) ||
        !Made.empty())
      return Doubt("a lane goes another way", *I);
  }
  for (const Instruction *I : All)
    for (auto [Before, After] :
         zip(I->operand_values(),
             cast<Instruction>(Old.kept(I))->operand_values()))
      if (!isa<BasicBlock>(Before) && !holds(After, Before, I->getParent()))
        return Doubt("an operand differs", *I);
  return {};
}

Doubts wavesel::compareFlow(const Snapshot &Old, const Function &New) {
  return FlowComparison(Old).run(New);
}
