//===- Symbols.h - Addresses of symbols -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_SYMBOLS_H
#define WAVESEL_LEGALIZER_SYMBOLS_H

#include "gisel/Target.h"

namespace llvm {
class MachineIRBuilder;
} // namespace llvm

namespace wavesel {

/// Whether \p Symbol is a fixed distance from the code that uses it.
bool isLocalSymbol(const llvm::GlobalValue &Symbol,
                   const llvm::TargetMachine &TM);

/// The symbol of a G_GLOBAL_VALUE, or the one that stands for a relocation
/// constant, which is declared on first use. Null if the name is unusable.
const llvm::GlobalValue *symbolOf(const llvm::MachineInstr &MI);

/// Loads the address of a preemptible symbol from the GOT. Other addresses stay
/// as they are, for td/Symbols.td.
void legalizeGlobalValue(llvm::MachineInstr &MI, const GCNTarget &T,
                         llvm::MachineIRBuilder &B);

/// Reports a llvm.amdgcn.reloc.constant that names no usable symbol.
void legalizeRelocConstant(llvm::MachineInstr &MI, const GCNTarget &T,
                           llvm::MachineIRBuilder &B);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_SYMBOLS_H
