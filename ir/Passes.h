//===- Passes.h - The passes of this stage ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_PASSES_H
#define WAVESEL_IR_PASSES_H

#include "support/host/Settings.h"

namespace llvm {
class Pass;
enum class CodeGenOptLevel;
} // namespace llvm

namespace wavesel {

/// wavesel-upgrade: rewrites removed intrinsics, signatures and asm goto.
llvm::Pass *createUpgradePass(const Settings &Asked);
/// Loads the implicit arguments that LLVM has appended to a kernel's own.
llvm::Pass *createHiddenArgumentsPass(const Settings &Asked);

/// Erases the variable by which that pass asks for the size of dynamic LDS. The
/// machine function of \p Kernel must exist.
void dropLdsSizeRequest(llvm::Function &Kernel);
/// Readies the atomics that atomic-expand would leave without an instruction.
llvm::Pass *createMissingAtomicsPass();
/// Runs flattenRegions on the divergent branches.
llvm::Pass *createFlattenPass();
/// Takes branches out of loop headers where they would hide divergence.
llvm::Pass *createLoopHeadersPass();
/// Skips the rest of a branch in which a kill has left no lane.
llvm::Pass *createEmptyBranchesPass();
/// wavesel-loops: gives each cycle one entry and one back edge.
llvm::Pass *createLoopsPass(const Settings &Asked);
/// wavesel-prestructurize: keeps the structurizer from miscompiling phis.
llvm::Pass *createPreStructurizePass(const Settings &Asked);
/// wavesel-prepare: the last pass over IR.
llvm::Pass *createPreparePass(const Settings &Asked);
/// irtranslator, for the calls that it refuses or gets wrong too.
llvm::Pass *createTranslatorPass(const Settings &Asked,
                                 llvm::CodeGenOptLevel Level);

} // namespace wavesel

#endif // WAVESEL_IR_PASSES_H
