//===- BFloat.h - Selecting instructions for bfloats ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_BFLOAT_H
#define WAVESEL_GISEL_BFLOAT_H

#include "support/host/Target.h"

namespace llvm {
class InstructionSelector;
} // namespace llvm

namespace wavesel {

/// Selects \p MI and returns true, if it is an intrinsic or an LDS atomic for
/// bfloats. LLVM's selector \p Stock has no pattern with that type.
bool selectForBFloats(llvm::MachineInstr &MI, const GCNTarget &T,
                      llvm::InstructionSelector &Stock);

} // namespace wavesel

#endif // WAVESEL_GISEL_BFLOAT_H
