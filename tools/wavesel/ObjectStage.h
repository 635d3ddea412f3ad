//===- ObjectStage.h - check, as far as the encoded bytes -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_OBJECTSTAGE_H
#define WAVESEL_TOOLS_WAVESEL_OBJECTSTAGE_H

#include "tools/wavesel/Compiler.h"
#include "verify/check/Check.h"

namespace wavesel {

/// Whether \p Path is assembly, a code object or a container of them.
bool holdsCode(llvm::StringRef Path);

/// The code object in \p Path that was made of \p In, which gets its target.
llvm::Expected<std::string> adoptCode(Input &In, llvm::StringRef Path);

/// Checks \p Given, or else the code object that llc makes of \p In. What is
/// not proved is executed. With \p Blames, the reason of what is wrong names a
/// pass.
CheckResult checkCode(const Input &In, const CheckRequest &Request,
                      const std::optional<std::string> &Given, bool Blames);

} // namespace wavesel

#endif // WAVESEL_TOOLS_WAVESEL_OBJECTSTAGE_H
