//===- Placement.h - Where instructions and blocks go -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_PLACEMENT_H
#define WAVESEL_GISEL_PLACEMENT_H

#include "support/host/Target.h"

namespace llvm {
class MachineDominatorTree;
} // namespace llvm

namespace wavesel {

/// Moves \p MI to the start of a block that it dominates.
void sinkTo(llvm::MachineInstr &MI, llvm::MachineBasicBlock &Target,
            const llvm::MachineDominatorTree &DT);

/// Moves arithmetic down to the block that needs it, unless its operands would
/// then hold more registers than its result did.
void sinkArithmetic(const GCNTarget &T);

/// Moves the step of each counter down to its first reader in the block. The
/// old value is then mostly dead, and needs no register or copy of its own.
void delaySteps(const GCNTarget &T);

/// A wave enters a divergent region if any lane does, so this marks the entry
/// as likely. Block placement then leaves the region in line. So it does with
/// a block that a uniform branch may skip.
void expectRegionsEntered(const GCNTarget &T);

/// Keeps a product that is needed anyway from fusing with a sum in another
/// block, for which its factors would stay alive as well.
void keepProductsNear(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_GISEL_PLACEMENT_H
