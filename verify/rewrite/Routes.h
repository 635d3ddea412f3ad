//===- Routes.h - Moves between fixed lanes ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_REWRITE_ROUTES_H
#define WAVESEL_VERIFY_REWRITE_ROUTES_H

#include "llvm/IR/Instruction.h"
#include <optional>

namespace wavesel {

/// Each lane gets the value that its source has, or zero if that is inactive.
struct LaneRoute {
  const llvm::Value *Moved;
  llvm::SmallVector<unsigned, 64> Sources;
};

/// What \p I does, if it is such a move.
std::optional<LaneRoute> routeOf(const llvm::Instruction &I, unsigned WaveSize);

} // namespace wavesel

#endif // WAVESEL_VERIFY_REWRITE_ROUTES_H
