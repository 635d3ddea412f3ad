//===- Check.h - Compiling a module and validating the result ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_CHECK_H
#define WAVESEL_VERIFY_CHECK_CHECK_H

#include "verify/check/Validator.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace wavesel {

struct CheckRequest {
  /// IR, or generic machine IR.
  llvm::StringRef Module;
  bool IsMachineIR = false;
  Options Target;
  Selector By = Selector::Wavesel;
  /// Machine IR to check, in place of what the selector makes.
  std::optional<llvm::MemoryBufferRef> Against;
  /// That machine IR was made with the settings of Target.
  bool IsMadeAlike = false;
  unsigned TraceDepth = 0;
  bool IgnoresPreferences = false;
};

struct CheckResult {
  /// Why there are no findings: the selector has failed, say.
  std::string Failure;
  /// The failure is the user's input, not a selector's doing.
  bool IsBadInput = false;
  std::vector<Finding> Findings;
  /// A rewrite of the source has removed some.
  bool HasLostBlocks = false;
  /// The source has a ds_bpermute.
  bool HasShuffles = false;
  /// The selector's.
  Result Selection;
};

/// LLVM ends the process if machine IR that is given fails its verifier.
CheckResult checkModule(const CheckRequest &Request);

/// \p Failure after the name of its file. It may start with a line and a
/// column.
std::string inFile(llvm::StringRef Name, llvm::StringRef Failure);

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_CHECK_H
