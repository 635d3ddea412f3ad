//===- Permutes.h - Moving bytes in one instruction -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_PERMUTES_H
#define WAVESEL_GISEL_PERMUTES_H

#include "support/host/Target.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"

namespace wavesel {

/// Selects \p MI, if it ends several instructions that only move bytes, as a
/// copy or as byte permutes. Adds to \p Generic what is left to select.
bool selectPermute(llvm::MachineInstr &MI, const GCNTarget &T,
                   llvm::GISelValueTracking &Known,
                   llvm::SmallVectorImpl<llvm::MachineInstr *> &Generic);

} // namespace wavesel

#endif // WAVESEL_GISEL_PERMUTES_H
