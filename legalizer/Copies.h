//===- Copies.h - Short copies of memory ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_COPIES_H
#define WAVESEL_LEGALIZER_COPIES_H

#include "support/host/Target.h"

namespace wavesel {

/// Expands each short, aligned memcpy into accesses of four dwords. LLVM's
/// would have two, and nothing merges those in scratch.
void expandMemoryCopies(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_COPIES_H
