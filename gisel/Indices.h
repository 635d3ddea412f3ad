//===- Indices.h - Elements by the bits of their index ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_INDICES_H
#define WAVESEL_GISEL_INDICES_H

#include "support/mir/Facts.h"
#include "support/mir/Uniformity.h"

namespace wavesel {

/// Takes or sets an element at a variable index with selects, among only those
/// that the index can name.
bool chooseElements(const GCNTarget &T, Facts &Known, Uniformity &Uniform);

} // namespace wavesel

#endif // WAVESEL_GISEL_INDICES_H
