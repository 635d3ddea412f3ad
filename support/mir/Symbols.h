//===- Symbols.h - The symbols that code names ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_SYMBOLS_H
#define WAVESEL_SUPPORT_MIR_SYMBOLS_H

#include "support/host/Target.h"

namespace wavesel {

/// Whether \p Symbol is a fixed distance from the code that uses it.
bool isLocalSymbol(const llvm::GlobalValue &Symbol,
                   const llvm::TargetMachine &TM);

/// The symbol of a G_GLOBAL_VALUE, or the one that stands for a relocation
/// constant, which is declared on first use. Null if the name is unusable.
const llvm::GlobalValue *symbolOf(const llvm::MachineInstr &MI);

/// The name in a relocation constant's metadata, or an empty string.
llvm::StringRef relocationName(const llvm::MachineInstr &MI);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_SYMBOLS_H
