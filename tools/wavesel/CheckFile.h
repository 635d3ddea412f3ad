//===- CheckFile.h - Checking one input -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_CHECKFILE_H
#define WAVESEL_TOOLS_WAVESEL_CHECKFILE_H

#include "tools/wavesel/Compiler.h"
#include "verify/check/Validator.h"

namespace wavesel {

struct FileResult {
  std::string Name, Chip;
  std::vector<std::string> Assumed;
  /// Why there are no findings: the selector crashed, say.
  std::string Failure;
  /// The failure is the user's input, not a selector's doing.
  bool IsBadInput = false;
  std::vector<Finding> Findings;
};

llvm::json::Value toJSON(const FileResult &Result);
bool fromJSON(const llvm::json::Value &V, FileResult &Result,
              llvm::json::Path P);

/// Selects \p In with \p S, or takes the machine IR in the file \p Against if
/// one is named, and validates it. Invalid machine IR ends the process.
FileResult checkFile(const Input &In, Selector S, llvm::StringRef OptLevel,
                     llvm::StringRef Against, ValidatorOptions Options);

} // namespace wavesel

#endif // WAVESEL_TOOLS_WAVESEL_CHECKFILE_H
