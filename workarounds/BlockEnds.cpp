//===- BlockEnds.cpp - A branch at the end of each block ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

/// For the other readers of a result that takes in a negation, LLVM negates it
/// again before the next instruction. Any instruction may come to be the last.
void wavesel::endBlocksWithBranches(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    if (MBB.succ_size() == 1 && MBB.getFirstTerminator() == MBB.end())
      MachineIRBuilder(MBB, MBB.end()).buildBr(**MBB.succ_begin());
}

void wavesel::restoreFallThroughs(const GCNTarget &T) {
  // Without optimization, the translator has made these branches itself.
  if (!T.isOptimized())
    return;
  for (MachineBasicBlock &MBB : T.MF)
    if (const auto Branch = MBB.getFirstTerminator();
        Branch != MBB.end() && Branch->getOpcode() == G_BR &&
        MBB.isLayoutSuccessor(Branch->getOperand(0).getMBB()))
      Branch->eraseFromParent();
}
