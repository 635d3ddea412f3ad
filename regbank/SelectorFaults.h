//===- SelectorFaults.h - Faults of LLVM's in SGPRs -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_REGBANK_SELECTORFAULTS_H
#define WAVESEL_REGBANK_SELECTORFAULTS_H

#include "support/host/Target.h"

namespace llvm {
class MachineIRBuilder;
} // namespace llvm

namespace wavesel {

/// Builds generic instructions without banks that define the results of \p MI.
using Rebuilder = void (*)(llvm::MachineInstr &MI, llvm::MachineIRBuilder &B);

/// What replaces \p MI, whose sources have their banks, if LLVM 22 would make
/// wrong code of it.
Rebuilder findSelectorFault(const llvm::MachineInstr &MI, const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_REGBANK_SELECTORFAULTS_H
