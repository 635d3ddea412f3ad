//===- WholeWaves.cpp - The lanes of a whole-wave function ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"

using namespace llvm;
using namespace wavesel;

/// The prologue turns to the inactive lanes to save their VGPRs, and then to
/// all lanes. With nothing to save, LLVM leaves out the second step.
void wavesel::enableWholeWave(const GCNTarget &T) {
  if (T.MF.getFunction().getCallingConv() != CallingConv::AMDGPU_Gfx_WholeWave)
    return;
  auto Writers = make_filter_range(T.MF.front(), [&](const MachineInstr &MI) {
    return MI.modifiesRegister(GCN::EXEC, &T.TRI);
  });
  if (Writers.empty())
    return;
  MachineInstr &First = *Writers.begin();
  if (const auto Second = std::next(Writers.begin());
      Second != Writers.end() && Second->isMoveImmediate() &&
      Second->getOperand(1).isImm() && Second->getOperand(1).getImm() == -1)
    return;
  if (First.getOpcode() == GCN::S_XOR_SAVEEXEC_B32)
    First.setDesc(T.TII.get(GCN::S_OR_SAVEEXEC_B32));
  else if (First.getOpcode() == GCN::S_XOR_SAVEEXEC_B64)
    First.setDesc(T.TII.get(GCN::S_OR_SAVEEXEC_B64));
}

/// LLVM puts a new register, which might be exec, in place of the result of
/// init.whole.wave, whatever its users need.
void wavesel::constrainEntryLanes(const GCNTarget &T) {
  for (const MachineInstr &MI : T.MF.front())
    if (is_contained({GCN::S_OR_SAVEEXEC_B32, GCN::S_OR_SAVEEXEC_B64},
                     MI.getOpcode()) &&
        MI.getOperand(0).getReg().isVirtual())
      T.MRI.constrainRegClass(MI.getOperand(0).getReg(), T.laneMaskClass());
}

/// The operand was undefined until LLVM gave it the saved lanes.
void wavesel::readActiveLanes(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF) {
    Register Saved;
    for (MachineInstr &MI : MBB)
      if (MI.getOpcode() == GCN::ENTER_STRICT_WWM)
        Saved = MI.getOperand(0).getReg();
      else if (MI.getOpcode() == GCN::V_SET_INACTIVE_B32)
        for (MachineOperand &MO : MI.explicit_uses())
          if (MO.isReg() && MO.getReg() == Saved)
            MO.setIsUndef(false);
  }
}
