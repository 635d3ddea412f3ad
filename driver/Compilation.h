//===- Compilation.h - From IR to code in this process ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_DRIVER_COMPILATION_H
#define WAVESEL_DRIVER_COMPILATION_H

#include "wavesel/Compiler.h"
#include "llvm/TargetParser/Triple.h"

namespace wavesel {

struct Compilation : Result {
  /// The triple that was used.
  llvm::Triple TT;
};

/// Compiles \p Module. Given \p LastPass, the output is the machine IR after
/// that pass of LLVM's pipeline, or after the one in its place.
Compilation compileModule(llvm::StringRef Module, const Options &Asked,
                          llvm::StringRef LastPass = "");

} // namespace wavesel

#endif // WAVESEL_DRIVER_COMPILATION_H
