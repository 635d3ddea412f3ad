//===- DebugValues.cpp - wavesel-debug-values -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Moves debug values from two places where they make LLVM 22 emit other code
// than it does without -g.
//
//===----------------------------------------------------------------------===//

#include "gisel/Passes.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBundle.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace wavesel;

namespace {
class DebugValuesPass final : public MachineFunctionPass {
public:
  static char ID;

  DebugValuesPass() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return "wavesel debug values"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

/// Moves the debug values from \p Begin to \p End to just before \p End.
static void sinkDebugValues(MachineBasicBlock &MBB,
                            MachineBasicBlock::iterator Begin,
                            MachineBasicBlock::iterator End) {
  for (MachineInstr *MI : to_vector(make_pointer_range(
           make_range(Begin.getInstrIterator(), End.getInstrIterator()))))
    if (MI->isDebugInstr())
      MBB.insert(End, MI->removeFromBundle());
}

bool DebugValuesPass::runOnMachineFunction(MachineFunction &MF) {
  if (!MF.getFunction().getSubprogram())
    return false;
  for (MachineBasicBlock &MBB : MF) {
    // The copies for phis would stop short of the code that restores exec.
    if (!MBB.phis().empty())
      sinkDebugValues(MBB, MBB.begin(),
                      MBB.SkipPHIsLabelsAndDebug(MBB.begin()));
    // The scheduler would count them in the latency of a bundle.
    for (auto I = MBB.begin(); I != MBB.end(); ++I)
      if (I->isBundle())
        sinkDebugValues(MBB, I, std::next(I));
  }
  return true;
}

char DebugValuesPass::ID = 0;
static RegisterPass<DebugValuesPass> Registration("wavesel-debug-values",
                                                  "wavesel debug values");

Pass *wavesel::createDebugValuesPass() { return new DebugValuesPass(); }
