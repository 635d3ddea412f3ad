//===- Fallback.h - Leaving a function to SelectionDAG ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// By the time that GlobalISel gives up, our passes have rewritten the function
// to suit it, and some of LLVM's have been left out. So -wavesel-fallback first
// selects a copy of the module. The functions that fail there are marked, and
// then take LLVM's own pipeline from its first pass to its last.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_DRIVER_FALLBACK_H
#define WAVESEL_DRIVER_FALLBACK_H

#include "support/host/Settings.h"
#include "llvm/Pass.h"

namespace wavesel {

/// Marks the functions that we cannot compile. It comes before every other
/// pass.
llvm::Pass *createTrialPass(const Settings &Asked);

/// Runs \p P only on the marked functions, or only on the others. A pass over a
/// module is given back as it is, and must ask isLeftToDAG itself.
llvm::Pass *onlyIfLeftToDAG(llvm::Pass *P, const Settings &Asked, bool IsLeft);

/// In place of the translator: has GlobalISel give up on each marked function.
llvm::Pass *createGiveUpPass(const Settings &Asked);

/// After selection: warns of each function that was given up, and counts it.
llvm::Pass *createFallbackNoticePass(const Settings &Asked);

} // namespace wavesel

#endif // WAVESEL_DRIVER_FALLBACK_H
