//===- ObjectCheck.h - Validating a code object against its IR --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_OBJECTCHECK_H
#define WAVESEL_VERIFY_OBJECT_OBJECTCHECK_H

#include "verify/check/Check.h"

namespace wavesel::code {

/// The last pass of llc after which machine IR is in SSA form.
inline constexpr llvm::StringLiteral LastSsaPass = "processimpdefs";

/// The reason of an access that is proved in machine IR only.
inline constexpr llvm::StringLiteral CodeIsNotProved =
    "the code of its function is not proved";

/// Checks the code object \p Bytes against the module of \p Request, through
/// \p Hint: machine IR as LastSsaPass leaves it, and \p Layout, which gives
/// that after frame lowering. Neither is trusted. Each function gets a finding
/// of its own, and its accesses are no better than that.
CheckResult checkObject(CheckRequest Request, llvm::StringRef Bytes,
                        llvm::StringRef Hint,
                        llvm::function_ref<std::string()> Layout,
                        bool IsMadeOfHint);

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_OBJECTCHECK_H
