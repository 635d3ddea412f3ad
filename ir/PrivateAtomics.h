//===- PrivateAtomics.h - Atomics on shared scratch -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_PRIVATEATOMICS_H
#define WAVESEL_IR_PRIVATEATOMICS_H

#include "llvm/Pass.h"

namespace wavesel {

/// Gives private atomics flat pointers, where other lanes can reach scratch.
llvm::Pass *createPrivateAtomicsPass();

} // namespace wavesel

#endif // WAVESEL_IR_PRIVATEATOMICS_H
