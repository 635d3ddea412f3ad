//===- LaneMasks.h - Values that cross divergent control flow ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_REGBANK_LANEMASKS_H
#define WAVESEL_REGBANK_LANEMASKS_H

#include "regbank/BankPlan.h"

namespace wavesel {

/// Gives each lane, after a divergent loop, the values of its own last trip.
void preserveLoopResults(const GCNTarget &T, Uniformity &Uniform,
                         const llvm::MachineCycleInfo &Cycles);

/// Rewrites each boolean phi as a phi of dwords or of lane masks.
void lowerBooleanPhis(const GCNTarget &T, Uniformity &Uniform,
                      const BankPlan &Plan,
                      const llvm::MachineDominatorTree &DT,
                      const llvm::MachineCycleInfo &Cycles);

} // namespace wavesel

#endif // WAVESEL_REGBANK_LANEMASKS_H
