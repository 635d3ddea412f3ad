//===- Divisions.h - Divisions with a constant operand ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_DIVISIONS_H
#define WAVESEL_LEGALIZER_DIVISIONS_H

#include "support/host/Target.h"

namespace wavesel {

/// Rewrites the divisions with a constant operand that LLVM would expand at
/// length. It runs before LLVM's first combiner.
void shortenDivisions(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_DIVISIONS_H
