//===- Moves.h - Instructions that compute nothing --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_MOVES_H
#define WAVESEL_GISEL_MOVES_H

#include "support/host/Target.h"

namespace wavesel {

/// Selects \p MI in place if it only names bits, as casts, merges and phis do,
/// or steers the wave. Lane masks and packed halves are not among these.
bool selectMove(llvm::MachineInstr &MI, const GCNTarget &T);

/// Lets each copy from a whole VGPR to a 16-bit one name the low half, without
/// which it cannot be coalesced.
void nameLowHalves(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_GISEL_MOVES_H
