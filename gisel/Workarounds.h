//===- Workarounds.h - What LLVM's selector cannot select -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_WORKAROUNDS_H
#define WAVESEL_GISEL_WORKAROUNDS_H

#include "gisel/Target.h"

namespace llvm {
class MachineIRBuilder;
} // namespace llvm

namespace wavesel {

/// Builds machine code for \p MI and returns true, if it is legal generic code
/// that LLVM 22's selector rejects.
bool selectWhereLLVMFails(llvm::MachineInstr &MI, const GCNTarget &T,
                          llvm::MachineIRBuilder &B);

} // namespace wavesel

#endif // WAVESEL_GISEL_WORKAROUNDS_H
