//===- HalfLoads.h - Loads into half a register -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_REGBANK_HALFLOADS_H
#define WAVESEL_REGBANK_HALFLOADS_H

#include "support/host/Target.h"

namespace wavesel {

/// Turns each narrow load that only fills one half of a pair of 16-bit values
/// into a D16 load, where the load may wait until the other half is known.
void formHalfLoads(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_REGBANK_HALFLOADS_H
