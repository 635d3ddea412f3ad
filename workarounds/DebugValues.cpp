//===- DebugValues.cpp - wavesel-debug-values -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Moves debug values from three places where they make LLVM 22 emit other code
// than it does without -g.
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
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

/// The copy for a block's last phi goes before its first reader, even if that
/// is a debug value. This makes the first reader a real one.
static void sinkPastFirstUse(MachineBasicBlock &MBB) {
  const auto Begin = MBB.getFirstNonPHI(), End = MBB.getFirstTerminator();
  const Register Last = std::prev(Begin)->getOperand(0).getReg();
  const auto Use = std::find_if(Begin, End, [&](const MachineInstr &MI) {
    return !MI.isDebugInstr() && MI.readsVirtualRegister(Last);
  });
  if (Use == End)
    return;
  // Later values of the same variable go along, and so keep their order.
  SmallPtrSet<const DILocalVariable *, 4> Moved;
  const auto After = std::next(Use);
  for (MachineInstr &MI : make_early_inc_range(make_range(Begin, Use)))
    if (MI.isDebugValue() && (MI.hasDebugOperandForReg(Last) ||
                              Moved.contains(MI.getDebugVariable()))) {
      Moved.insert(MI.getDebugVariable());
      MBB.splice(After, &MBB, MI);
    }
}

bool DebugValuesPass::runOnMachineFunction(MachineFunction &MF) {
  if (!MF.getFunction().getSubprogram())
    return false;
  for (MachineBasicBlock &MBB : MF) {
    // The copies for phis would stop short of the code that restores exec.
    if (!MBB.phis().empty()) {
      sinkDebugValues(MBB, MBB.begin(),
                      MBB.SkipPHIsLabelsAndDebug(MBB.begin()));
      sinkPastFirstUse(MBB);
    }
    // The scheduler would count them in the latency of a bundle.
    for (auto I = MBB.begin(); I != MBB.end(); ++I)
      if (I->isBundle())
        sinkDebugValues(MBB, I, std::next(I));
  }
  return true;
}

char DebugValuesPass::ID = 0;

Pass *wavesel::createDebugValuesPass() { return new DebugValuesPass(); }
