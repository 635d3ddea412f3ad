//===- CompileCommands.h - The GPU code of a build --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_COMPILECOMMANDS_H
#define WAVESEL_TOOLS_WAVESEL_COMPILECOMMANDS_H

#include "tools/wavesel/Compiler.h"

namespace wavesel {

/// One source file of a compilation database, as compiled for one chip.
struct DeviceUnit {
  /// Runs clang up to the point where it would select instructions.
  llvm::Expected<TemporaryFile> emitIR() const;

  std::string File;
  unsigned OptLevel = 0;
  /// For clang, from -cc1 on, with no action and no output.
  std::vector<std::string> Arguments;
};

bool isCompileCommands(llvm::StringRef Path);

/// The units of the database at \p Path; if \p Chip is given, those for it.
/// Fails if there are none.
llvm::Expected<std::vector<DeviceUnit>> deviceUnits(llvm::StringRef Path,
                                                    llvm::StringRef Chip);

} // namespace wavesel

#endif // WAVESEL_TOOLS_WAVESEL_COMPILECOMMANDS_H
