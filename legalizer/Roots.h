//===- Roots.h - Correctly rounded square roots -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_ROOTS_H
#define WAVESEL_LEGALIZER_ROOTS_H

#include "support/host/Target.h"

namespace wavesel {

/// Expands each square root of a float that may not be approximate.
void expandRoots(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_ROOTS_H
