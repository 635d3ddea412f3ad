//===- ModuleChip.h - The chip in a file's header ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_PLUGIN_MODULECHIP_H
#define WAVESEL_TOOLS_PLUGIN_MODULECHIP_H

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace wavesel {

/// Without -mcpu, LLVM declares a file to be for gfx600 or gfx700, whatever its
/// code is for. If all functions of \p M name one chip, this declares that one.
void adoptChipOfFunctions(const llvm::Module &M, const llvm::TargetMachine &TM);

} // namespace wavesel

#endif // WAVESEL_TOOLS_PLUGIN_MODULECHIP_H
