//===- Flatten.cpp - Short divergent regions without branches -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A wave runs both sides of a divergent branch anyway, and pays two to four
// scalar instructions to change exec around them. Where the sides only compute,
// and little, all lanes run them and selects take the place of the phis.
//
//===----------------------------------------------------------------------===//

#include "ir/Chooser.h"
#include "ir/Expand.h"
#include "ir/Passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace wavesel;

/// What a wave may run in vain, in one block and in all, if no lane would have
/// entered them. A plain instruction counts 1.
static constexpr int MaxBlockWork = 24, MaxRegionWork = 48;
/// From this much work on, a block has a branch that skips it.
static constexpr int SkippedWork = 5;
static constexpr unsigned MaxWays = 32;

namespace {
/// A head, and blocks that only it leads to.
class Region {
public:
  explicit Region(BasicBlock &Head) : Head(Head) { addExitsOf(Head); }

  /// Takes in one more block, unless that would be wrong or too much.
  bool grow(const TargetTransformInfo &TTI,
            function_ref<bool(const BasicBlock &)> MayTake);
  size_t exits() const { return Exits.size(); }
  bool paysToFlatten() const;
  /// Moves all into the head. There may be two exits at most.
  void flatten();

private:
  using Leaf = function_ref<Value *(BasicBlock &From, BasicBlock &To)>;

  bool contains(BasicBlock *BB) const {
    return BB == &Head || Inner.contains(BB);
  }
  void addExitsOf(BasicBlock &BB);
  Value *chooseAmong(Chooser &C, Leaf OnEdge) const;
  Value *valueOf(const PHINode &Phi, Chooser &C) const;
  Value *takesFirstExit(Chooser &C) const;
  int movesOf(const PHINode &Phi) const;

  BasicBlock &Head;
  /// Each comes after its predecessors.
  SmallSetVector<BasicBlock *, 8> Inner, Exits;
  int Work = 0;
  /// The instructions that change exec, or branch on it.
  int Control = 0;
  unsigned Ways = 0;
};

class FlattenPass final : public FunctionPass {
public:
  static char ID;

  FlattenPass() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "wavesel flat regions"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetTransformInfoWrapperPass>();
    AU.addRequired<CycleInfoWrapperPass>();
    AU.addRequired<UniformityInfoWrapperPass>();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

static auto bodyOf(BasicBlock &BB) {
  return make_range(BB.getFirstNonPHIIt(), BB.getTerminator()->getIterator());
}

/// An author who gives weights expects whole waves to go one way.
static bool endsPlainly(const BasicBlock &BB) {
  const Instruction &End = *BB.getTerminator();
  return isa<BranchInst, SwitchInst>(End) && !hasBranchWeightMD(End) &&
         End.getNumSuccessors() <= MaxWays;
}

/// Nothing if it is too much, or cannot run for other lanes than its own.
static std::optional<int> workOf(BasicBlock &BB,
                                 const TargetTransformInfo &TTI) {
  InstructionCost Work = 0;
  for (Instruction &I : bodyOf(BB)) {
    if (I.mayReadFromMemory() || !isSafeToSpeculativelyExecute(&I) ||
        (isa<CallInst>(I) &&
         (!isa<IntrinsicInst>(I) || cast<CallInst>(I).isConvergent())))
      return std::nullopt;
    Work += TTI.getInstructionCost(&I, TTI::TCK_RecipThroughput);
    if (Work > MaxBlockWork)
      return std::nullopt;
  }
  return Work.getValue();
}

void Region::addExitsOf(BasicBlock &BB) {
  Exits.insert_range(successors(&BB));
  const unsigned More = succ_size(&BB) - 1;
  Ways += More;
  // A switch becomes a tree of branches, with a compare more for most cases.
  Control += isa<SwitchInst>(BB.getTerminator()) ? 3 * More : More;
}

bool Region::grow(const TargetTransformInfo &TTI,
                  function_ref<bool(const BasicBlock &)> MayTake) {
  if (Exits.size() == 1)
    return false;
  for (BasicBlock *BB : Exits) {
    if (BB == &Head || BB->hasAddressTaken() || !endsPlainly(*BB) ||
        Ways + succ_size(BB) > MaxWays ||
        !all_of(predecessors(BB), [&](BasicBlock *P) { return contains(P); }))
      continue;
    const std::optional<int> Own =
        MayTake(*BB) ? workOf(*BB, TTI) : std::nullopt;
    if (!Own || Work + *Own > MaxRegionWork)
      continue;
    Work += *Own;
    // A join within a region needs a mask of the lanes that come to it.
    if (const BasicBlock *From = BB->getUniquePredecessor(); !From)
      Control += 2;
    else if (!From->getUniqueSuccessor())
      Control += 1 + (*Own >= SkippedWork);
    Exits.remove(BB);
    Inner.insert(BB);
    addExitsOf(*BB);
    return true;
  }
  return false;
}

/// The value of the first edge on a lane's way for which \p OnEdge has one.
Value *Region::chooseAmong(Chooser &C, Leaf OnEdge) const {
  SmallDenseMap<const BasicBlock *, Value *> Ahead;
  auto From = [&](BasicBlock &BB) {
    auto Along = [&](BasicBlock *To) {
      Value *Own = OnEdge(BB, *To);
      return Own ? Own : Ahead.lookup(To);
    };
    Value *Result = Along(*succ_begin(&BB));
    if (auto *Switch = dyn_cast<SwitchInst>(BB.getTerminator())) {
      Value *Default = Result;
      for (const auto &Case : Switch->cases()) {
        Value *Own = Along(Case.getCaseSuccessor());
        if (!Result)
          Result = Own;
        else if (Own && Own != Default)
          Result = C.choose(C.compare(CmpInst::ICMP_EQ, Switch->getCondition(),
                                      Case.getCaseValue()->getValue()),
                            Own, Result);
      }
    } else if (auto &Branch = *cast<BranchInst>(BB.getTerminator());
               Branch.isConditional()) {
      Result = C.choose(Branch.getCondition(), Result,
                        Along(Branch.getSuccessor(1)));
    }
    return Result;
  };
  for (BasicBlock *BB : reverse(Inner))
    Ahead[BB] = From(*BB);
  return From(Head);
}

/// The instructions that bring the region's values to \p Phi's register.
int Region::movesOf(const PHINode &Phi) const {
  SmallPtrSet<const Value *, 4> Seen;
  int Moves = 0, Older = 0;
  for (auto [From, V] : zip(Phi.blocks(), Phi.incoming_values())) {
    if (!contains(From) || isa<UndefValue>(V) || !Seen.insert(V).second)
      continue;
    const auto *I = dyn_cast<Instruction>(V);
    if (Phi.getType()->isIntOrIntVectorTy(1))
      Moves += 2;
    else if (isa<Constant>(V))
      ++Moves;
    // One value from before the region can stay where it is.
    else if (!I || !Inner.contains(const_cast<BasicBlock *>(I->getParent())))
      Moves += Older++ != 0;
  }
  return Seen.size() < 2 ? 0 : Moves * dwordsOf(Phi, Head.getDataLayout());
}

Value *Region::valueOf(const PHINode &Phi, Chooser &C) const {
  bool HasUndef = false;
  Value *Chosen = chooseAmong(C, [&](BasicBlock &From, BasicBlock &To) {
    Value *Own =
        &To == Phi.getParent() ? Phi.getIncomingValueForBlock(&From) : nullptr;
    HasUndef |= isa_and_present<UndefValue>(Own) && !isa<PoisonValue>(Own);
    return Own;
  });
  // Any number may stand for undef, but no poison.
  return HasUndef && !isa<ConstantData>(Chosen) ? C.freeze(Chosen) : Chosen;
}

Value *Region::takesFirstExit(Chooser &C) const {
  return chooseAmong(C, [&](BasicBlock &, BasicBlock &To) {
    return Inner.contains(&To)
               ? nullptr
               : ConstantInt::getBool(To.getContext(), &To == Exits[0]);
  });
}

bool Region::paysToFlatten() const {
  Chooser Trial(*Head.getTerminator());
  int Saved = Control - (Exits.size() - 1);
  for (BasicBlock *BB : concat<BasicBlock *const>(Inner, Exits))
    for (const PHINode &Phi : BB->phis()) {
      if (!Phi.getType()->isSingleValueType())
        return false;
      Saved += movesOf(Phi);
      valueOf(Phi, Trial);
    }
  takesFirstExit(Trial);
  return Trial.cost() <= Saved;
}

void Region::flatten() {
  Instruction &End = *Head.getTerminator();
  Chooser C(End);
  for (BasicBlock *BB : Inner) {
    for (PHINode &Phi : BB->phis())
      Phi.replaceAllUsesWith(valueOf(Phi, C));
    for (Instruction &I : make_early_inc_range(bodyOf(*BB))) {
      I.dropUBImplyingAttrsAndMetadata();
      // A callee may itself be declared to give no poison.
      if (I.hasUBImplyingAttrs())
        I.dropPoisonGeneratingAnnotations();
      I.dropLocation();
      I.moveBefore(End.getIterator());
    }
  }
  for (BasicBlock *BB : Exits)
    for (PHINode &Phi : BB->phis()) {
      Value *Chosen = valueOf(Phi, C);
      Phi.removeIncomingValueIf(
          [&](unsigned Index) { return contains(Phi.getIncomingBlock(Index)); },
          /*DeletePHIIfEmpty=*/false);
      Phi.addIncoming(Chosen, &Head);
    }
  Value *TakesFirst = takesFirstExit(C);
  IRBuilder<> B(&End);
  if (Exits.size() == 1)
    B.CreateBr(Exits[0]);
  else if (Value *TakesSecond = negationIn(TakesFirst))
    B.CreateCondBr(TakesSecond, Exits[1], Exits[0]);
  else
    B.CreateCondBr(TakesFirst, Exits[0], Exits[1]);
  End.eraseFromParent();
  for (BasicBlock *BB : Inner)
    BB->dropAllReferences();
  for (BasicBlock *BB : Inner)
    BB->eraseFromParent();
  for (Instruction &I : make_early_inc_range(reverse(Head)))
    if (isa<SelectInst, ICmpInst>(I) && I.use_empty())
      I.eraseFromParent();
}

/// Flattens the largest region at \p Head that pays.
static bool flattenAt(BasicBlock &Head, const TargetTransformInfo &TTI,
                      function_ref<bool(const BasicBlock &)> MayTake) {
  SmallVector<Region, 2> Candidates;
  for (Region R(Head); R.grow(TTI, MayTake);)
    if (R.exits() <= 2)
      Candidates.push_back(R);
  for (Region &R : reverse(Candidates))
    if (R.paysToFlatten()) {
      R.flatten();
      return true;
    }
  return false;
}

bool wavesel::flattenRegions(
    Function &F, const TargetTransformInfo &TTI,
    function_ref<bool(const BasicBlock &, const BasicBlock &)> MayTake) {
  SmallVector<WeakVH> Flat;
  for (BasicBlock *Head : SmallVector<BasicBlock *>(post_order(&F)))
    while (endsPlainly(*Head) &&
           flattenAt(*Head, TTI,
                     [&](const BasicBlock &BB) { return MayTake(*Head, BB); }))
      Flat.push_back(Head);
  // From the top, so that no instruction moves twice.
  SmallVector<WeakVH> Joins;
  for (Value *Head : reverse(Flat))
    if (Head)
      Joins.push_back(cast<BasicBlock>(Head)->getSingleSuccessor());
  for (size_t Index : seq(Joins.size()))
    if (Joins[Index])
      MergeBlockIntoPredecessor(cast<BasicBlock>(Joins[Index]));
  return !Flat.empty();
}

bool FlattenPass::runOnFunction(Function &F) {
  if (skipFunction(F))
    return false;
  const auto &TTI = getAnalysis<TargetTransformInfoWrapperPass>().getTTI(F);
  auto &Uniformity =
      getAnalysis<UniformityInfoWrapperPass>().getUniformityInfo();
  const CycleInfo &Cycles = getAnalysis<CycleInfoWrapperPass>().getResult();
  return flattenRegions(F, TTI,
                        [&](const BasicBlock &Head, const BasicBlock &BB) {
                          return Uniformity.hasDivergentTerminator(Head) &&
                                 Cycles.getCycle(&Head) == Cycles.getCycle(&BB);
                        });
}

char FlattenPass::ID = 0;

Pass *wavesel::createFlattenPass() { return new FlattenPass(); }
