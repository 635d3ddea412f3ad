//===- Loops.cpp - wavesel-loops ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Gives every cycle one entry and one back edge, before LLVM structurizes it.
//
//===----------------------------------------------------------------------===//

#include "ir/Passes.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ControlFlowUtils.h"

using namespace llvm;
using namespace wavesel;

namespace {
class LoopsPass final : public FunctionPass {
public:
  static char ID;

  explicit LoopsPass(const Settings &Asked) : FunctionPass(ID), Asked(Asked) {}

  StringRef getPassName() const override { return "wavesel loop shapes"; }
  bool runOnFunction(Function &F) override;

private:
  const Settings &Asked;
};
} // namespace

static SmallVector<BasicBlock *> predecessorsOf(BasicBlock *BB, const Cycle &C,
                                                bool Inside) {
  SmallSetVector<BasicBlock *, 4> Found;
  for (BasicBlock *Pred : predecessors(BB))
    if (C.contains(Pred) == Inside)
      Found.insert(Pred);
  return to_vector(Found);
}

/// Sends every entry to \p C, and every edge back to its header, through one
/// new header. Each edge first gets a block of its own: LLVM 22's hub mixes up
/// the phi inputs of a block that it redirects only in part, or that branches
/// to itself.
static void joinEntries(const Cycle &C) {
  ControlFlowHub Hub;
  auto Redirect = [&](BasicBlock *To, bool Inside) {
    Hub.addBranch(
        SplitBlockPredecessors(To, predecessorsOf(To, C, Inside), ".entry"),
        To);
  };
  for (BasicBlock *Entry : C.entries())
    Redirect(Entry, /*Inside=*/false);
  Redirect(C.getHeader(), /*Inside=*/true);
  SmallVector<BasicBlock *> Guards;
  Hub.finalize(/*DTU=*/nullptr, Guards, "irr");
}

/// Uniformity takes all lanes to meet at a loop's header on every trip. Given
/// several back edges the structurizer may nest one loop in another instead,
/// where some lanes run ahead, and what was uniform is no longer so.
static bool joinBackEdges(const Cycle &C) {
  const auto Latches = predecessorsOf(C.getHeader(), C, /*Inside=*/true);
  return Latches.size() > 1 &&
         SplitBlockPredecessors(C.getHeader(), Latches, ".latch");
}

bool LoopsPass::runOnFunction(Function &F) {
  bool Changed = false;
  for (CycleInfo Cycles;; Cycles.clear()) {
    Cycles.compute(F);
    // What lies within an irreducible cycle is known once that has a header.
    SmallVector<const Cycle *> Worklist(Cycles.toplevel_cycles());
    SmallVector<const Cycle *> Irreducible, Loops;
    while (!Worklist.empty()) {
      const Cycle *C = Worklist.pop_back_val();
      (C->isReducible() ? Loops : Irreducible).push_back(C);
      if (C->isReducible())
        append_range(Worklist, C->children());
    }
    if (Irreducible.empty() || !Asked.has(Workaround::IrreduciblePhis)) {
      for (const Cycle *Loop : Loops)
        Changed |= Asked.has(Workaround::SharedHeader) && joinBackEdges(*Loop);
      return Changed;
    }
    for (const Cycle *C : Irreducible)
      joinEntries(*C);
    Changed = true;
  }
}

char LoopsPass::ID = 0;

Pass *wavesel::createLoopsPass(const Settings &Asked) {
  return new LoopsPass(Asked);
}
