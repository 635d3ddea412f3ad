//===- Retype.h - Values that are only moved --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_RETYPE_H
#define WAVESEL_LEGALIZER_RETYPE_H

#include "gisel/Target.h"

namespace wavesel {

/// Gives an integer type to each vector of narrow elements that only passes
/// between loads, stores and casts. The legalizer would take it apart element
/// by element, and put it together again.
void retypeMovedVectors(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_RETYPE_H
