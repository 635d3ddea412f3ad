//===- Calls.h - What many calls have in common -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_CALLS_H
#define WAVESEL_LEGALIZER_CALLS_H

#include "support/host/Target.h"

namespace wavesel {

/// Computes a callee's address and the implicit arguments once in each block
/// that makes many calls. LLVM's machine CSE would do so too, in quadratic
/// time.
void shareCallOperands(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_CALLS_H
