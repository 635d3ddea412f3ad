//===- WriteBacks.cpp - The wait that ends a release ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/WaitFields.h"
#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

/// The write-back counts in vmcnt. LLVM does not know that, and drops the wait
/// for it, so a flag can be seen before the data that it releases.
void wavesel::awaitWriteBacks(const GCNTarget &T) {
  const WaitFields Fields(T.CPU);
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() != GCN::BUFFER_WBL2)
        continue;
      const auto Next = next_nodbg(MachineBasicBlock::iterator(MI), MBB.end());
      if (Next != MBB.end() && Next->getOpcode() == GCN::S_WAITCNT)
        Next->getOperand(0).setImm(Next->getOperand(0).getImm() & ~Fields.Vm);
      else
        BuildMI(MBB, Next, MI.getDebugLoc(), T.TII.get(GCN::S_WAITCNT))
            .addImm(Fields.Exp | Fields.Lgkm);
    }
}
