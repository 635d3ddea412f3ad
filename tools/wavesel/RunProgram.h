//===- RunProgram.h - From an input file to a code object -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_RUNPROGRAM_H
#define WAVESEL_TOOLS_WAVESEL_RUNPROGRAM_H

#include "tools/wavesel/Compiler.h"
#include "verify/run/CodeObject.h"

namespace wavesel::run {

/// How IR becomes a code object.
struct BuildOptions {
  Selector Select = Selector::Wavesel;
  char OptLevel = '2';
  SymbolValues Symbols;
  /// The one function that is needed, if it is known.
  std::string Kernel;
};

/// Loads \p Path into \p Memory. An object file is linked first, and IR is
/// compiled and linked.
llvm::Expected<CodeObject> loadProgram(llvm::StringRef Path,
                                       const BuildOptions &Options,
                                       AddressSpace &Memory);

} // namespace wavesel::run

#endif // WAVESEL_TOOLS_WAVESEL_RUNPROGRAM_H
