//===- InlineAssembly.h - Assembly that has no instruction ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_INLINEASSEMBLY_H
#define WAVESEL_VERIFY_CHECK_INLINEASSEMBLY_H

#include "llvm/CodeGen/MachineInstr.h"

namespace wavesel {

struct TiedOperands {
  const llvm::MachineOperand *Result, *Source;
};

/// Mesa hides values from the optimizer in assembly that is empty or a comment.
/// Fails unless \p MI is such, and each of its results is tied to a source.
std::optional<llvm::SmallVector<TiedOperands, 1>>
copiesOfAssembly(const llvm::MachineInstr &MI);

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_INLINEASSEMBLY_H
