//===- Retype.h - Integers for other types ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_RETYPE_H
#define WAVESEL_LEGALIZER_RETYPE_H

#include "support/host/Target.h"

namespace wavesel {

/// Does logic, sums of bytes, and their shifts by a constant, on whole dwords
/// where the elements already lie in them.
void retypeNarrowLogic(const GCNTarget &T);

/// Gives an integer type to each vector of narrow elements that only passes
/// between loads, stores and casts. The legalizer would take it apart element
/// by element, and put it together again.
void retypeMovedVectors(const GCNTarget &T);

/// Takes the halves of a pair from its dword by a shift and truncations, which
/// rules can combine with their uses. What is left of those costs nothing.
void retypeUnmergedHalves(const GCNTarget &T);

/// Makes the constants, comparisons and selects of resources work on integers.
/// LLVM calls them legal as they are, and cannot select them.
void retypeResourceOperations(const GCNTarget &T);

/// Loads and stores each vector of pointers as one of integers. LLVM would cast
/// it to dwords at once, and its combiners then each pointer to two of them.
void retypePointerVectors(const GCNTarget &T);

/// Makes the constants and sign operations of floats wider than 64 bits work on
/// integers. No other operation on those exists.
void retypeWideFloats(const GCNTarget &T);

/// Freezes element by element the vectors that no row of registers fits, and
/// those of booleans. That cannot be done in IR, since the combiner moves a
/// freeze back to the vector.
void splitLongFreezes(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_RETYPE_H
