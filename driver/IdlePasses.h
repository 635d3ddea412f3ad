//===- IdlePasses.h - Passes that have nothing to do ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_DRIVER_IDLEPASSES_H
#define WAVESEL_DRIVER_IDLEPASSES_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Pass;
} // namespace llvm

namespace wavesel {

/// LLVM's pass \p Stock, called \p Name. If that is slow to find out that it
/// has nothing to do, it is put behind a quick test.
llvm::Pass *skipWhenIdle(llvm::Pass *Stock, llvm::StringRef Name);

} // namespace wavesel

#endif // WAVESEL_DRIVER_IDLEPASSES_H
