//===- Verdict.h - The outcome of a proof -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SMT_VERDICT_H
#define WAVESEL_VERIFY_SMT_VERDICT_H

#include "llvm/ADT/StringRef.h"

namespace wavesel {

/// Only Proved is a pass. Assumed would be proved, but for a guess.
enum class Verdict { Proved, Wrong, Timeout, Unsupported, Assumed };

inline constexpr Verdict AllVerdicts[] = {
    Verdict::Proved, Verdict::Wrong, Verdict::Timeout, Verdict::Unsupported,
    Verdict::Assumed};

inline llvm::StringRef verdictName(Verdict V) {
  static constexpr llvm::StringLiteral Names[] = {"proved", "wrong", "timeout",
                                                  "unsupported", "assumed"};
  return Names[static_cast<unsigned>(V)];
}

} // namespace wavesel

#endif // WAVESEL_VERIFY_SMT_VERDICT_H
