//===- Recompute.h - Computing a value again --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_FINISH_RECOMPUTE_H
#define WAVESEL_FINISH_RECOMPUTE_H

#include "support/mir/Pressure.h"

namespace wavesel {

/// Computes values at their uses, if they are only carried through the blocks
/// whose pressure of \p Of exceeds \p Limit. Given \p Enough, it does so only
/// if a few instructions bring the pressure down to that. Returns whether
/// anything has changed.
bool recomputeCarried(const GCNTarget &T, llvm::LiveIntervals &LIS,
                      llvm::ArrayRef<BlockPressure> Blocks, File Of,
                      Pressure Limit, std::optional<int> Enough);

} // namespace wavesel

#endif // WAVESEL_FINISH_RECOMPUTE_H
