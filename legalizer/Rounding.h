//===- Rounding.h - Doubles to whole numbers on gfx6 ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_ROUNDING_H
#define WAVESEL_LEGALIZER_ROUNDING_H

#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace wavesel {

/// Expands the floor, the ceiling or the nearest integer of a double, for which
/// gfx6 has no instruction.
void lowerWholeDouble(llvm::MachineInstr &MI, llvm::MachineIRBuilder &B);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_ROUNDING_H
