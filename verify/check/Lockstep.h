//===- Lockstep.h - Checking one function at a time -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_LOCKSTEP_H
#define WAVESEL_VERIFY_CHECK_LOCKSTEP_H

#include "verify/check/Validator.h"

namespace wavesel {

/// What two compilations of one module leave.
struct LockstepResult {
  /// These hold no machine IR.
  std::unique_ptr<MirFile> Generic, Selected;
  /// Why a function could not be looked at, if one could not.
  std::string Invalid;
  std::vector<Finding> Findings;
};

/// Compiles \p Module as far as \p Generic and as far as \p Selected, and
/// validates each function as both reach it. So memory holds the machine IR of
/// one function, however many there are.
LockstepResult validateInLockstep(llvm::StringRef Module, const Options &Target,
                                  Stretch Generic, Stretch Selected,
                                  const ValidatorOptions &Asked);

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_LOCKSTEP_H
