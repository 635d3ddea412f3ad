//===- PreStructurize.cpp - wavesel-prestructurize ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reshapes the two kinds of phi that LLVM 22's structurizer would miscompile.
//
//===----------------------------------------------------------------------===//

#include "ir/Passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace wavesel;

namespace {
class PreStructurizePass final : public FunctionPass {
public:
  static char ID;

  explicit PreStructurizePass(const Settings &Asked)
      : FunctionPass(ID), Asked(Asked) {}

  StringRef getPassName() const override {
    return "wavesel structurizer guard";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetTransformInfoWrapperPass>();
    AU.addRequired<DominatorTreeWrapperPass>();
    AU.addRequired<LoopInfoWrapperPass>();
    AU.addPreserved<DominatorTreeWrapperPass>();
  }
  bool runOnFunction(Function &F) override;

private:
  const Settings &Asked;
};
} // namespace

/// Whether a branch joins at \p Join after at most one block on either side.
static bool endsDiamond(BasicBlock &Join) {
  BasicBlock *Then, *Else;
  return GetIfCondition(&Join, Then, Else);
}

/// The structurizer hoists a free instruction that feeds a phi out of what it
/// takes for an else block, and moves the value to an earlier phi. Outside a
/// diamond that phi has other paths, whose lanes then get the wrong value. An
/// empty block before the phi keeps the instruction where it is.
static bool mayBeMisplaced(BasicBlock &BB, const TargetTransformInfo &TTI) {
  BasicBlock *Join = BB.getSingleSuccessor();
  if (!Join || endsDiamond(*Join) ||
      all_of(predecessors(&BB),
             [](const BasicBlock *Pred) { return Pred->getSingleSuccessor(); }))
    return false;
  return any_of(Join->phis(), [&](const PHINode &Phi) {
    const auto *I = dyn_cast<Instruction>(Phi.getIncomingValueForBlock(&BB));
    return I && I->getParent() == &BB && !isa<PHINode>(I) &&
           TTI.getInstructionCost(I, TargetTransformInfo::TCK_Latency) == 0;
  });
}

/// Where lanes leave a loop at different times, LLVM's uniformity analysis
/// finds a phi divergent only if it takes a value from the loop. One that tells
/// the exits apart by constants would pass as uniform, and a branch on it would
/// stay scalar. This gives \p Phi such a value.
static bool tieToLoop(PHINode &Phi, const Loop &L) {
  Use *Chosen = nullptr;
  bool Differ = false;
  for (Use &Incoming : Phi.incoming_values()) {
    if (!L.contains(Phi.getIncomingBlock(Incoming)) ||
        isa<UndefValue>(Incoming))
      continue;
    if (!L.isLoopInvariant(Incoming))
      return false;
    Differ |= Chosen && *Chosen != Incoming;
    if (!Chosen || isa<Constant>(Incoming))
      Chosen = &Incoming;
  }
  if (!Differ)
    return false;
  BasicBlock *From = Phi.getIncomingBlock(*Chosen);
  Phi.setIncomingValueForBlock(
      From, new FreezeInst(*Chosen, "", From->getTerminator()->getIterator()));
  return true;
}

bool PreStructurizePass::runOnFunction(Function &F) {
  const TargetTransformInfo &TTI =
      getAnalysis<TargetTransformInfoWrapperPass>().getTTI(F);
  DominatorTree &DT = getAnalysis<DominatorTreeWrapperPass>().getDomTree();
  const LoopInfo &Loops = getAnalysis<LoopInfoWrapperPass>().getLoopInfo();
  bool Changed = false;
  for (const Loop *L : Loops.getLoopsInPreorder())
    if (BasicBlock *Exit = L->getUniqueExitBlock())
      for (PHINode &Phi : Exit->phis())
        Changed |=
            Asked.has(Workaround::LoopExitUniformity) && tieToLoop(Phi, *L);

  SmallVector<BasicBlock *> Blocks;
  for (BasicBlock &BB : F)
    if (Asked.has(Workaround::HoistedPhiInput) && mayBeMisplaced(BB, TTI))
      Blocks.push_back(&BB);
  for (BasicBlock *BB : Blocks)
    SplitBlock(BB, BB->getTerminator(), &DT);
  return Changed || !Blocks.empty();
}

char PreStructurizePass::ID = 0;

Pass *wavesel::createPreStructurizePass(const Settings &Asked) {
  return new PreStructurizePass(Asked);
}
