//===- Expand.h - Intrinsics that only SelectionDAG expands -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_EXPAND_H
#define WAVESEL_IR_EXPAND_H

namespace llvm {
class Function;
} // namespace llvm

namespace wavesel {

/// Rewrites to plainer IR the operations that LLVM 22's GlobalISel cannot
/// translate or legalize for AMDGPU. Returns whether \p F changed.
bool expandOperations(llvm::Function &F);

} // namespace wavesel

#endif // WAVESEL_IR_EXPAND_H
