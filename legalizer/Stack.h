//===- Stack.h - The stack pointer ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_STACK_H
#define WAVESEL_LEGALIZER_STACK_H

#include "gisel/Target.h"

namespace wavesel {

/// Legalizes G_DYN_STACKALLOC, G_STACKSAVE and G_STACKRESTORE.
void legalizeStackOperation(llvm::MachineInstr &MI, const GCNTarget &T,
                            llvm::MachineIRBuilder &B);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_STACK_H
