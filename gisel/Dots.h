//===- Dots.h - Sums of products of packed integers -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_DOTS_H
#define WAVESEL_GISEL_DOTS_H

#include "support/mir/Uniformity.h"

namespace wavesel {

/// Makes one instruction of the products, within one divergent sum, of all the
/// bytes or both halves of two dwords; likewise of the distances of all bytes,
/// or of those bytes alone. Returns whether it found any.
bool formDotProducts(const GCNTarget &T, Uniformity &Uniform);

} // namespace wavesel

#endif // WAVESEL_GISEL_DOTS_H
