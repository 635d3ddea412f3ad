//===- Copies.h - Making values where they are used -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_REGBANK_COPIES_H
#define WAVESEL_REGBANK_COPIES_H

#include "support/host/Target.h"

namespace wavesel {

/// Once banks are chosen, builds again those values that cost less to make at
/// their use than to copy there: scalar compares, and tuples bound for VGPRs.
void avoidCopies(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_REGBANK_COPIES_H
