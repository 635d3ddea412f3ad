//===- Masks.h - What the steps on exec ask of an instruction ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_FINISH_MASKS_H
#define WAVESEL_FINISH_MASKS_H

#include "support/host/Target.h"

namespace wavesel {

/// Whether \p MI ends a region, by adding the lanes of a mask to exec.
inline bool isRestore(const llvm::MachineInstr &MI, const GCNTarget &T) {
  return writesExec(MI, GCN::S_OR_B32, GCN::S_OR_B64, T) &&
         MI.getOperand(1).isReg() && MI.getOperand(1).getReg() == T.exec() &&
         MI.getOperand(2).isReg() && !MI.getOperand(2).getSubReg();
}

inline bool isAssemblyOnExec(const llvm::MachineInstr &MI, const GCNTarget &T) {
  return MI.isInlineAsm() && MI.modifiesRegister(GCN::EXEC, &T.TRI);
}

/// Whether \p MI may turn lanes off that no end of a region turns on. The last
/// of the opcodes is what a kill leaves once it is lowered.
inline bool mayDropLanes(const llvm::MachineInstr &MI, const GCNTarget &T) {
  return llvm::is_contained({GCN::SI_KILL_I1_TERMINATOR,
                             GCN::SI_KILL_F32_COND_IMM_TERMINATOR,
                             GCN::SI_DEMOTE_I1, GCN::SI_EARLY_TERMINATE_SCC0},
                            MI.getOpcode()) ||
         isAssemblyOnExec(MI, T);
}

/// LLVM does not mark SCC as dead where it lowers control flow.
inline bool setsLiveScc(const llvm::MachineInstr &MI, const GCNTarget &T) {
  using llvm::MachineBasicBlock;
  return !MI.registerDefIsDead(GCN::SCC, &T.TRI) &&
         MI.getParent()->computeRegisterLiveness(
             &T.TRI, GCN::SCC, std::next(MachineBasicBlock::const_iterator(MI)),
             /*Neighborhood=*/32) != MachineBasicBlock::LQR_Dead;
}

} // namespace wavesel

#endif // WAVESEL_FINISH_MASKS_H
