//===- Stack.h - The stack pointer ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_STACK_H
#define WAVESEL_LEGALIZER_STACK_H

#include "support/host/Target.h"

namespace wavesel {

constexpr unsigned StackOperations[] = {llvm::TargetOpcode::G_DYN_STACKALLOC,
                                        llvm::TargetOpcode::G_STACKSAVE,
                                        llvm::TargetOpcode::G_STACKRESTORE};

/// Legalizes one of those.
void legalizeStackOperation(llvm::MachineInstr &MI, const GCNTarget &T,
                            llvm::MachineIRBuilder &B);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_STACK_H
