//===- Calls.h - Callers and callees ----------------------------*- C++ -*-===//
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

/// Sends a called function's loads of hidden arguments through the pointer that
/// its caller passes. LLVM's legalizer counts from the kernel's arguments,
/// which only a kernel is given. Returns whether there was such a load.
bool redirectHiddenArguments(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_CALLS_H
