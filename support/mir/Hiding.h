//===- Hiding.h - Equal code that LLVM does not match -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_HIDING_H
#define WAVESEL_SUPPORT_MIR_HIDING_H

#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace wavesel {

/// Keeps LLVM's patterns from seeing what \p MO is. They do not look through a
/// freeze, which selects to a copy.
void hideDefinition(llvm::MachineOperand &MO, llvm::MachineRegisterInfo &MRI);

/// Makes an integer of the float constant \p MI, with the same bits.
void turnIntoBits(llvm::MachineInstr &MI);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_HIDING_H
