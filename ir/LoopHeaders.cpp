//===- LoopHeaders.cpp - Branches in loop headers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM 22's uniformity analysis does not follow a divergent branch back to its
// own block. If that is a loop's header, it misses that lanes which take one
// side can leave the loop while the others go on. The values of the loop, and
// the choice of its exit, then pass as uniform. Such a branch gets a block of
// its own.
//
//===----------------------------------------------------------------------===//

#include "ir/Passes.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace wavesel;

namespace {
class LoopHeadersPass final : public FunctionPass {
public:
  static char ID;

  LoopHeadersPass() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "wavesel loop headers"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<DominatorTreeWrapperPass>();
    AU.addRequired<CycleInfoWrapperPass>();
    AU.addPreserved<DominatorTreeWrapperPass>();
    AU.addPreserved<CycleInfoWrapperPass>();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

/// Whether lanes that part at the header can leave before they meet again.
static bool hidesDivergentExit(const Cycle &C, const DominatorTree &DT) {
  auto IsInside = [&](const BasicBlock *BB) { return C.contains(BB); };
  if (!C.isReducible() || count_if(successors(C.getHeader()), IsInside) < 2)
    return false;
  SmallVector<BasicBlock *> Exiting;
  C.getExitingBlocks(Exiting);
  return any_of(predecessors(C.getHeader()), [&](const BasicBlock *Latch) {
    return IsInside(Latch) && !all_of(Exiting, [&](const BasicBlock *BB) {
             return DT.dominates(BB, Latch);
           });
  });
}

bool LoopHeadersPass::runOnFunction(Function &F) {
  DominatorTree &DT = getAnalysis<DominatorTreeWrapperPass>().getDomTree();
  CycleInfo &Cycles = getAnalysis<CycleInfoWrapperPass>().getResult();
  bool Changed = false;
  for (SmallVector<Cycle *> Worklist(Cycles.toplevel_cycles());
       !Worklist.empty();) {
    Cycle *C = Worklist.pop_back_val();
    append_range(Worklist, C->children());
    if (!hidesDivergentExit(*C, DT))
      continue;
    BasicBlock *Header = C->getHeader();
    Cycles.addBlockToCycle(SplitBlock(Header, Header->getFirstNonPHIIt(), &DT),
                           C);
    Changed = true;
  }
  return Changed;
}

char LoopHeadersPass::ID = 0;

Pass *wavesel::createLoopHeadersPass() { return new LoopHeadersPass; }
