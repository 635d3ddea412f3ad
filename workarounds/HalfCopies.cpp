//===- HalfCopies.cpp - Halves of the second SGPR of a row ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

/// The second SGPR of a row, if \p Half is its low half by way of copies.
static const MachineOperand *secondSgprBehind(const MachineOperand &Half,
                                              const GCNTarget &T) {
  for (const MachineOperand *MO = &Half;
       MO->isReg() && MO->getReg().isVirtual();) {
    if (MO->getSubReg() && MO->getSubReg() != GCN::lo16)
      return MO->getSubReg() == GCN::sub1 && T.isSgpr(MO->getReg()) ? MO
                                                                    : nullptr;
    const MachineInstr *Def = T.MRI.getUniqueVRegDef(MO->getReg());
    if (!Def || !Def->isCopy() || Def->getNumOperands() != 2)
      break;
    MO = &Def->getOperand(1);
  }
  return nullptr;
}

void wavesel::isolateScalarHalves(const GCNTarget &T) {
  if (!T.CPU.has(Feature::True16))
    return;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (!MI.isCopy() || !MI.getOperand(1).getReg().isVirtual())
        continue;
      MachineOperand &Half = MI.getOperand(1);
      if (Half.getSubReg() != GCN::lo16 &&
          T.TRI.getRegSizeInBits(Half.getReg(), T.MRI) != 16)
        continue;
      const MachineOperand *Second = secondSgprBehind(Half, T);
      if (!Second)
        continue;
      // The folder would see through a move.
      const Register Own = T.MRI.createVirtualRegister(
          T.TRI.getRegClass(GCN::SReg_32RegClassID));
      T.MRI.clearKillFlags(Second->getReg());
      BuildMI(MBB, MI, MI.getDebugLoc(),
              T.TII.get(T.findOpcode("S_PACK_LL_B32_B16")), Own)
          .add(*Second)
          .addImm(0);
      Half.ChangeToRegister(Own, /*isDef=*/false);
    }
}
