//===- Combiner.h - Running the Combine rules -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_ENGINE_COMBINER_H
#define WAVESEL_SUPPORT_ENGINE_COMBINER_H

#include "support/engine/Matcher.h"

namespace wavesel {

/// Returns whether the function changed. An early run takes only the 64-bit
/// arithmetic that the legalizer would otherwise cut in two.
bool combine(const GCNTarget &T, Matcher &Rules, bool IsEarly);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_ENGINE_COMBINER_H
