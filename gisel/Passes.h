//===- Passes.h - The passes of this stage ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_PASSES_H
#define WAVESEL_GISEL_PASSES_H

#include "support/host/Settings.h"

namespace llvm {
class Pass;
enum class CodeGenOptLevel;
} // namespace llvm

namespace wavesel {

/// wavesel-combine
llvm::Pass *createCombinePass(const Settings &Asked);
/// wavesel-select
llvm::Pass *createSelectPass(const Settings &Asked,
                             llvm::CodeGenOptLevel Level);

} // namespace wavesel

#endif // WAVESEL_GISEL_PASSES_H
