//===- Vectors.h - Moving narrow elements in dwords -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_VECTORS_H
#define WAVESEL_LEGALIZER_VECTORS_H

#include "support/host/Target.h"

namespace wavesel {

/// Rebuilds the vectors of bytes and halves that are only moved, so that
/// elements which stay together in a dword are never taken apart.
void regroupVectors(const GCNTarget &T);

/// Cuts each load or store of a vector that ends within a dword into its whole
/// dwords, a half and a byte.
void cutOddAccesses(const GCNTarget &T);

/// Sets a whole dword where all its bytes or halves are set by a variable
/// index.
void joinElementRuns(const GCNTarget &T);

/// Reads and sets by shifts the bytes and halves of one or two dwords that a
/// variable index names.
void shiftToElements(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_VECTORS_H
