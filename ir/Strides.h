//===- Strides.h - Loops that step through memory ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_STRIDES_H
#define WAVESEL_IR_STRIDES_H

namespace llvm {
class Loop;
} // namespace llvm

namespace wavesel {

/// Whether strength reduction would spare \p L a multiply or a scalar address,
/// and has few enough addresses to step.
bool paysToReduce(const llvm::Loop &L);

} // namespace wavesel

#endif // WAVESEL_IR_STRIDES_H
