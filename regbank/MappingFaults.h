//===- MappingFaults.h - Faults of LLVM's bank mapping ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_REGBANK_MAPPINGFAULTS_H
#define WAVESEL_REGBANK_MAPPINGFAULTS_H

#include "support/host/Target.h"

namespace llvm {
class MachineIRBuilder;
} // namespace llvm

namespace wavesel {

/// If LLVM 22 would make wrong code of \p MI, whose operands have their banks,
/// builds generic instructions without banks to replace it and returns true.
bool avoidMappingFault(llvm::MachineInstr &MI, const GCNTarget &T,
                       llvm::MachineIRBuilder &B);

} // namespace wavesel

#endif // WAVESEL_REGBANK_MAPPINGFAULTS_H
