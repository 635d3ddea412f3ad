//===- Rounding.h - Rounding that gfx6 and gfx7 lack ------------*- C++ -*-===//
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

/// Lowers G_FCANONICALIZE or G_FMA, on a chip that computes halves as floats.
void lowerOnHalves(llvm::MachineInstr &MI, llvm::MachineIRBuilder &B);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_ROUNDING_H
