//===- Symbols.h - Addresses of symbols -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_SYMBOLS_H
#define WAVESEL_LEGALIZER_SYMBOLS_H

#include "support/host/Target.h"

namespace llvm {
class MachineIRBuilder;
} // namespace llvm

namespace wavesel {

/// Loads the address of a preemptible symbol from the GOT. Other addresses stay
/// as they are, for td/Symbols.td.
void legalizeGlobalValue(llvm::MachineInstr &MI, const GCNTarget &T,
                         llvm::MachineIRBuilder &B);

/// Reports a llvm.amdgcn.reloc.constant that names no usable symbol.
void legalizeRelocConstant(llvm::MachineInstr &MI, const GCNTarget &T,
                           llvm::MachineIRBuilder &B);

/// The linker can put an external array that is aligned to the size of LDS only
/// at zero. Returns whether \p MI was the address of such an array.
bool foldAlignedLds(llvm::MachineInstr &MI, const GCNTarget &T,
                    llvm::MachineIRBuilder &B);

/// Dynamic LDS starts where static LDS ends. Makes that a constant, which
/// addresses can fold. The legalizer must have placed every variable.
void foldStaticLdsSize(const GCNTarget &T);

/// In a function that is called, makes a constant of the address of a variable
/// that LLVM has given its place in LDS. Returns false for any other.
bool foldPlacedLds(llvm::MachineInstr &MI, const GCNTarget &T,
                   llvm::MachineIRBuilder &B);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_SYMBOLS_H
