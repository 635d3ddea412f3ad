//===- Validator.h - Translation validation of selected code ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_VALIDATOR_H
#define WAVESEL_VERIFY_CHECK_VALIDATOR_H

#include "verify/check/MirFile.h"
#include "verify/check/Report.h"
#include "verify/semantics/OpenPoints.h"
#include <chrono>

namespace wavesel {

struct ValidatorOptions {
  /// The assumptions in place of each function's chip's defaults, if any.
  std::optional<Assumptions> Assumed;
  /// For one query of the solver.
  std::chrono::milliseconds Timeout;
  /// The generic code is straight from the IR translator.
  bool IsTranslated = true;
  /// If not zero, queries and failed claims are printed to this depth.
  unsigned TraceDepth = 0;
};

/// In a function of IR or of machine IR.
constexpr unsigned MaxInstructions = 100000;

/// What is said of the function \p Name if it has more.
Finding tooLarge(llvm::StringRef Name);

/// Checks that \p Selected refines \p Generic.
std::vector<Finding> validateFunction(const MirFunction &Generic,
                                      const MirFunction &Selected,
                                      const ValidatorOptions &Options);

/// Checks that each function of \p Selected refines its namesake in \p Generic.
/// Fails if the two are not what they should be.
llvm::Expected<std::vector<Finding>> validate(const MirFile &Generic,
                                              const MirFile &Selected,
                                              const ValidatorOptions &Options);

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_VALIDATOR_H
