//===- Fences.h - The waits and invalidations of fences ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_FENCES_H
#define WAVESEL_VERIFY_OBJECT_FENCES_H

#include "verify/object/Simulation.h"

namespace wavesel::code {

/// The first fence or ordered access of \p Wanted for which \p Code may not do
/// what it needs, or null.
/// \p Found has shown that both make the same accesses in the same order.
const llvm::MachineInstr *brokenOrdering(const Reference &Wanted,
                                         const audit::Routine &Code,
                                         const Comparison &Found);

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_FENCES_H
