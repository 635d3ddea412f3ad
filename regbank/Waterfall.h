//===- Waterfall.h - Serving divergent resources lane by lane ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_REGBANK_WATERFALL_H
#define WAVESEL_REGBANK_WATERFALL_H

#include "support/host/Target.h"

namespace wavesel {

/// Puts each of \p Accesses, which are in program order and have VGPRs where
/// SGPRs are needed, in the loop of td/BankRules.td. Neighbours with the same
/// such operands share a loop.
void buildWaterfalls(const GCNTarget &T,
                     llvm::ArrayRef<llvm::MachineInstr *> Accesses);

} // namespace wavesel

#endif // WAVESEL_REGBANK_WATERFALL_H
