//===- AccessLabels.h - Tying remarks to the final code ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `wavesel explain` must find each access after LLVM has moved, copied and
// bundled it. Debug locations do not survive that, but memory operands do. So
// under -wavesel-label-accesses each remark names a memory operand, as
// `Access`, and the one that it came from, as `From`; and in the assembly each
// access follows a label .Lwavesel.SERIAL.LINE.ACCESS[.ACCESS...].
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_DRIVER_ACCESSLABELS_H
#define WAVESEL_DRIVER_ACCESSLABELS_H

#include "support/host/Target.h"
#include "llvm/IR/LegacyPassManager.h"

namespace wavesel {

/// Adds LLVM's pass \p P, with those of ours that must run beside it.
void addWithLabels(llvm::legacy::PassManagerBase &PM, const Settings &Asked,
                   llvm::StringRef Name, llvm::Pass *P);

} // namespace wavesel

#endif // WAVESEL_DRIVER_ACCESSLABELS_H
