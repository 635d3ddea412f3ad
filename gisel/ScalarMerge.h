//===- ScalarMerge.h - One scalar load for several --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_SCALARMERGE_H
#define WAVESEL_GISEL_SCALARMERGE_H

#include "support/engine/Matcher.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"

namespace wavesel {

/// Replaces uniform loads of constants that lie close together with the windows
/// of td/Merges.td. Returns whether it changed anything.
bool mergeScalarLoads(const GCNTarget &T, Matcher &Rules, Uniformity &Uniform,
                      const llvm::MachineDominatorTree &DT,
                      const llvm::MachineCycleInfo &Cycles);

} // namespace wavesel

#endif // WAVESEL_GISEL_SCALARMERGE_H
