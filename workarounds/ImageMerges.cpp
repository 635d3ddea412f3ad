//===- ImageMerges.cpp - Image loads that must stay apart -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

/// The immediates but the first, which is the mask of channels.
static SmallVector<int64_t> modeOf(const MachineInstr &MI) {
  SmallVector<int64_t> Mode;
  for (const MachineOperand &MO : MI.explicit_uses())
    if (MO.isImm())
      Mode.push_back(Mode.empty() ? 0 : MO.getImm());
  return Mode;
}

/// LLVM merges only loads whose addresses are in the same registers.
void wavesel::separateDimensions(const GCNTarget &T) {
  if (!T.CPU.has(Feature::Gfx10Insts))
    return;
  for (MachineBasicBlock &MBB : T.MF) {
    SmallDenseMap<Register, const MachineInstr *> FirstAt;
    for (MachineInstr &MI : MBB) {
      if (!MI.mayLoad() || MI.getNumExplicitDefs() != 1 ||
          !T.TII.getName(MI.getOpcode()).starts_with("IMAGE_"))
        continue;
      MachineOperand &Address = MI.getOperand(1);
      const Register Shared = Address.getReg();
      const auto [First, IsNew] = FirstAt.try_emplace(Shared, &MI);
      if (IsNew || modeOf(*First->second) == modeOf(MI))
        continue;
      Address.setReg(T.MRI.cloneVirtualRegister(Shared));
      BuildMI(MBB, MI, MI.getDebugLoc(), T.TII.get(TargetOpcode::COPY),
              Address.getReg())
          .addReg(Shared);
      T.MRI.clearKillFlags(Shared);
    }
  }
}
