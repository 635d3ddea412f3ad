//===- Combiner.h - Combines before legalization ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_COMBINER_H
#define WAVESEL_GISEL_COMBINER_H

#include "gisel/Target.h"

namespace wavesel {

/// Runs the Combine rules on the 64-bit arithmetic that the legalizer would
/// otherwise cut in two.
void narrowArithmetic(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_GISEL_COMBINER_H
