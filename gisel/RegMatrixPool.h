//===- RegMatrixPool.h - One matrix for three allocators --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_REGMATRIXPOOL_H
#define WAVESEL_GISEL_REGMATRIXPOOL_H

#include "llvm/CodeGen/LiveRegMatrix.h"

namespace wavesel {

/// SGPRs, whole-wave registers and VGPRs are allocated in turn, and LLVM gives
/// each allocator a LiveRegMatrix of its own. With thousands of register units,
/// building one takes as long as selecting a small kernel. This lends the same
/// storage to each.
class RegMatrixPool {
public:
  /// A LiveRegMatrix analysis, to be added just before its first user. The pool
  /// must outlive its runs.
  llvm::Pass *createPass();

private:
  /// Never run. It holds the matrix between loans.
  llvm::LiveRegMatrixWrapperLegacy Holder;
};

} // namespace wavesel

#endif // WAVESEL_GISEL_REGMATRIXPOOL_H
