//===- Flags.h - The plugin's flags -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_PLUGIN_FLAGS_H
#define WAVESEL_TOOLS_PLUGIN_FLAGS_H

#include "support/host/Settings.h"
#include "llvm/Pass.h"

namespace wavesel {

/// What the flags ask for, once they are parsed.
const Settings &flagSettings();

/// Whether -wavesel-required forbids compiling without our passes.
bool isRequired();

/// Whether -wavesel-enable is given.
bool isEnabled();

/// \p P, which does not see -global-isel in a function left to SelectionDAG.
llvm::Pass *withoutSelectorFlag(llvm::Pass *P);

} // namespace wavesel

#endif // WAVESEL_TOOLS_PLUGIN_FLAGS_H
