//===- Lanes.h - Intrinsics that read other lanes ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_INTERPRET_LANES_H
#define WAVESEL_VERIFY_INTERPRET_LANES_H

#include "verify/interpret/Operations.h"

namespace wavesel::interpret {

/// A call, as a wave makes it.
struct WaveCall {
  const llvm::CallBase &Call;
  uint64_t Active;
  /// Only of an active lane.
  llvm::function_ref<const Datum &(unsigned Lane, unsigned Number)> Operand;
  const Environment &Env;
};

/// A result for each lane, if the call is one that reads other lanes.
std::optional<std::vector<Datum>> computeAcrossLanes(const WaveCall &C);

} // namespace wavesel::interpret

#endif // WAVESEL_VERIFY_INTERPRET_LANES_H
