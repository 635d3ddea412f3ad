//===- Assembly.cpp - SGPRs that pass through inline assembly -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace wavesel;

/// On gfx12.0, an ALU may not read an SGPR that has just been written. LLVM
/// takes inline assembly for no ALU, as a writer or as a reader.
void wavesel::awaitAssemblyOperands(const GCNTarget &T) {
  // Its fields for the scalar writes of both units are zero.
  constexpr int64_t SgprWrites = 0xf1fc;
  if (!T.CPU.has(Feature::Gfx12Insts) || T.CPU.has(Feature::Gfx1250Insts))
    return;
  auto IsSgpr = [&](const MachineOperand &MO) {
    return MO.getReg() != GCN::EXEC && !T.isVector(MO.getReg());
  };
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (!MI.isInlineAsm() ||
          !*MI.getOperand(InlineAsm::MIOp_AsmString).getSymbolName())
        continue;
      auto Wait = [&](MachineBasicBlock::iterator Before) {
        BuildMI(MBB, Before, MI.getDebugLoc(), T.TII.get(GCN::S_WAITCNT_DEPCTR))
            .addImm(SgprWrites);
      };
      if (any_of(MI.all_uses(), IsSgpr))
        Wait(MI);
      if (any_of(MI.all_defs(), IsSgpr) && !MI.isTerminator())
        Wait(std::next(MachineBasicBlock::iterator(MI)));
    }
}
