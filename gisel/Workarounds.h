//===- Workarounds.h - What LLVM's selector cannot select -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_WORKAROUNDS_H
#define WAVESEL_GISEL_WORKAROUNDS_H

#include "gisel/Target.h"

namespace llvm {
class GISelValueTracking;
class MachineIRBuilder;
} // namespace llvm

namespace wavesel {

/// Builds machine code for \p MI and returns true, if it is legal generic code
/// that LLVM 22's selector rejects.
bool selectWhereLLVMFails(llvm::MachineInstr &MI, const GCNTarget &T,
                          llvm::MachineIRBuilder &B);

/// Turns \p MI into a copy if it is an or with all ones, as half of a 64-bit
/// one often is. LLVM 22's operand folder would keep the wrong operand.
void foldOrWithOnes(llvm::MachineInstr &MI, const GCNTarget &T,
                    llvm::GISelValueTracking &Known);

/// Restores exec first in each block where lanes meet. What legalizing a phi
/// has put before that would run without the waiting lanes.
void hoistReconvergence(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_GISEL_WORKAROUNDS_H
