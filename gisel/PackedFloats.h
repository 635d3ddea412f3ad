//===- PackedFloats.h - Selecting pairs of floats ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_PACKEDFLOATS_H
#define WAVESEL_GISEL_PACKEDFLOATS_H

#include "support/host/Target.h"

namespace wavesel {

/// Selects \p MI, if it is arithmetic on two floats at once, so that it negates
/// and repeats elements itself. Adds to \p Generic what is left to select.
bool selectPackedFloats(llvm::MachineInstr &MI, const GCNTarget &T,
                        llvm::SmallVectorImpl<llvm::MachineInstr *> &Generic);

} // namespace wavesel

#endif // WAVESEL_GISEL_PACKEDFLOATS_H
