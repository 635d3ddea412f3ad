//===- Passes.h - The passes of this stage ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_REGBANK_PASSES_H
#define WAVESEL_REGBANK_PASSES_H

#include "support/host/Settings.h"

namespace llvm {
class Pass;
} // namespace llvm

namespace wavesel {

/// wavesel-regbank
llvm::Pass *createRegBankPass(const Settings &Asked);

} // namespace wavesel

#endif // WAVESEL_REGBANK_PASSES_H
