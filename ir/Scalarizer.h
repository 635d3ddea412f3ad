//===- Scalarizer.h - Computing element by element --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_SCALARIZER_H
#define WAVESEL_IR_SCALARIZER_H

#include "support/host/Settings.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace wavesel {

using InstructionTest = llvm::function_ref<bool(const llvm::Instruction &)>;

bool isReduction(const llvm::Instruction &I);

/// Repeats for each element the instructions to which \p Applies, as the step
/// \p Name. Returns whether \p F changed.
bool scalarize(llvm::Function &F, InstructionTest Applies,
               const Settings &Asked, llvm::StringRef Name);

/// Does so for the operations that no chip has for vectors.
bool separateElements(llvm::Function &F, const Settings &Asked);

} // namespace wavesel

#endif // WAVESEL_IR_SCALARIZER_H
