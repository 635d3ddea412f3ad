//===- Copies.h - Short copies of memory ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_COPIES_H
#define WAVESEL_LEGALIZER_COPIES_H

#include "support/host/Target.h"

namespace wavesel {

/// Expands each short memcpy, memmove and memset into accesses of up to four
/// dwords. LLVM's would have two, and store each before it loads the next.
void expandMemoryCopies(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_COPIES_H
