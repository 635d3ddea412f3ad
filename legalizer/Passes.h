//===- Passes.h - The passes of this stage ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_PASSES_H
#define WAVESEL_LEGALIZER_PASSES_H

#include "support/host/Settings.h"

namespace llvm {
class Pass;
} // namespace llvm

namespace wavesel {

/// wavesel-legalize
llvm::Pass *createLegalizePass(const Settings &Asked);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_PASSES_H
