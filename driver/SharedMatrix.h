//===- SharedMatrix.h - One matrix for three allocators ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_DRIVER_SHAREDMATRIX_H
#define WAVESEL_DRIVER_SHAREDMATRIX_H

#include <memory>

namespace llvm {
class LiveRegMatrixWrapperLegacy;
class Pass;
} // namespace llvm

namespace wavesel {

/// LLVM allocates SGPRs, whole-wave registers and VGPRs in turn, and makes a
/// matrix of all registers for each. That takes as long as a small allocation.
class SharedMatrix {
public:
  /// LLVM's analysis, working in the memory that this keeps.
  llvm::Pass *createPass();

private:
  std::shared_ptr<llvm::LiveRegMatrixWrapperLegacy> Keeper;
};

} // namespace wavesel

#endif // WAVESEL_DRIVER_SHAREDMATRIX_H
