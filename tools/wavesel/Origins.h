//===- Origins.h - Where each IR instruction was written --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_ORIGINS_H
#define WAVESEL_TOOLS_WAVESEL_ORIGINS_H

#include "tools/wavesel/Compiler.h"

namespace wavesel::explain {

struct Origin {
  std::string File;
  /// Zero if the file has no lines.
  unsigned Line = 0;
  std::string Text;
};

/// A module whose debug locations have, as their line, an index into Origins.
struct NumberedInput {
  Input In;
  /// The first is empty, for code with no location.
  std::vector<Origin> Origins;
};

/// An instruction's origin is its source line if it has debug information, and
/// else its line of IR. Machine IR stays as it is, and gets no origins.
llvm::Expected<NumberedInput> numberInstructions(const Input &In);

} // namespace wavesel::explain

#endif // WAVESEL_TOOLS_WAVESEL_ORIGINS_H
