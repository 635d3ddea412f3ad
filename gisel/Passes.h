//===- Passes.h - The plugin's passes ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_PASSES_H
#define WAVESEL_GISEL_PASSES_H

namespace llvm {
class Pass;
enum class CodeGenOptLevel;
} // namespace llvm

namespace wavesel {

/// wavesel-upgrade: rewrites buffer intrinsics that LLVM has removed.
llvm::Pass *createUpgradePass();
/// wavesel-loops: gives each cycle one entry and one back edge.
llvm::Pass *createLoopsPass();
/// wavesel-prestructurize: keeps the structurizer from miscompiling phis.
llvm::Pass *createPreStructurizePass();
/// wavesel-prepare: the last pass over IR.
llvm::Pass *createPreparePass();

/// Loads the implicit arguments that LLVM has appended to a kernel's own.
llvm::Pass *createHiddenArgumentsPass();
/// irtranslator, for bfloat intrinsics and indirect tail calls too.
llvm::Pass *createTranslatorPass(llvm::CodeGenOptLevel Level);
llvm::Pass *createLegalizePass();
llvm::Pass *createCombinePass();
llvm::Pass *createRegBankPass();
llvm::Pass *createSelectPass(llvm::CodeGenOptLevel Level);

/// wavesel-debug-values: keeps -g from changing the code.
llvm::Pass *createDebugValuesPass();

} // namespace wavesel

#endif // WAVESEL_GISEL_PASSES_H
