//===- Induction.h - The steps of loops -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_INDUCTION_H
#define WAVESEL_SUPPORT_MIR_INDUCTION_H

#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace wavesel {

/// Whether \p MI steps a phi that it also feeds: a counter or a moving pointer.
inline bool isInduction(const llvm::MachineInstr &MI) {
  using namespace llvm::TargetOpcode;
  if (!llvm::is_contained<unsigned>({G_ADD, G_SUB, G_PTR_ADD}, MI.getOpcode()))
    return false;
  return any_of(MI.all_uses(), [&](const llvm::MachineOperand &MO) {
    const llvm::MachineInstr &Phi =
        *MI.getMF()->getRegInfo().getVRegDef(MO.getReg());
    return Phi.isPHI() && Phi.getNumOperands() <= 9 &&
           Phi.readsVirtualRegister(MI.getOperand(0).getReg());
  });
}

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_INDUCTION_H
