//===- Branches.cpp - Divergent branches with two sides -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Before the first side LLVM saves the lanes of the second, which takes an xor.
// Between the sides it turns those on, and turns off the lanes that are on. All
// the lanes of the branch serve as well, if the first side cannot lose any.
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"

using namespace llvm;
using namespace wavesel;

static bool mayDropLanes(const MachineInstr &MI, const GCNTarget &T) {
  return is_contained({GCN::SI_KILL_I1_TERMINATOR,
                       GCN::SI_KILL_F32_COND_IMM_TERMINATOR, GCN::SI_DEMOTE_I1},
                      MI.getOpcode()) ||
         (MI.isInlineAsm() && MI.modifiesRegister(GCN::EXEC, &T.TRI));
}

/// What computes the lanes that \p Else turns on, as all lanes xor those of the
/// first side.
static MachineInstr *findComplement(const MachineInstr &Else,
                                    const GCNTarget &T) {
  const MachineOperand &Lanes = Else.getOperand(1);
  if (!Lanes.isReg() || !Lanes.getReg().isVirtual() ||
      !T.MRI.hasOneNonDBGUse(Lanes.getReg()))
    return nullptr;
  MachineInstr *Xor = T.MRI.getUniqueVRegDef(Lanes.getReg());
  if (!Xor ||
      Xor->getOpcode() != T.byWaveSize(GCN::S_XOR_B32, GCN::S_XOR_B64) ||
      !Xor->getOperand(2).isReg() || !Xor->getOperand(2).getReg().isVirtual())
    return nullptr;
  const MachineInstr *All = T.MRI.getUniqueVRegDef(Xor->getOperand(2).getReg());
  return All && All->isCopy() && All->getOperand(1).getReg() == T.exec()
             ? Xor
             : nullptr;
}

void wavesel::saveWholeMasks(const GCNTarget &T) {
  SmallVector<MachineInstr *> Complements;
  for (const MachineBasicBlock &MBB : T.MF)
    for (const MachineInstr &MI : MBB) {
      if (mayDropLanes(MI, T))
        return;
      if (MI.getOpcode() ==
          T.byWaveSize(GCN::S_OR_SAVEEXEC_B32, GCN::S_OR_SAVEEXEC_B64))
        if (MachineInstr *Xor = findComplement(MI, T))
          Complements.push_back(Xor);
    }
  for (MachineInstr *Xor : Complements) {
    Xor->setDesc(T.TII.get(TargetOpcode::COPY));
    Xor->removeOperand(3);
    Xor->removeOperand(1);
  }
}
