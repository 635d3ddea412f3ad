//===- Classes.h - Register classes -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_CLASSES_H
#define WAVESEL_SUPPORT_MIR_CLASSES_H

#include "support/host/Target.h"

namespace wavesel {

/// Gives the register of \p MO the class of its bank and size, unless it has a
/// class. Returns that class, or null if there is none.
const llvm::TargetRegisterClass *constrainByBank(const llvm::MachineOperand &MO,
                                                 const GCNTarget &T);

/// The index of the \p Size bits that start at bit \p Offset of a register.
unsigned subRegisterAt(unsigned Offset, unsigned Size, const GCNTarget &T);

/// After selection, the register that \p Reg is a whole copy of.
llvm::Register originOf(llvm::Register Reg,
                        const llvm::MachineRegisterInfo &MRI);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_CLASSES_H
