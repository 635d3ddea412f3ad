//===- Trim.h - Loading only the dwords that are read -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_TRIM_H
#define WAVESEL_GISEL_TRIM_H

#include "support/engine/Matcher.h"

namespace wavesel {

/// Cuts from each load by a divergent pointer the dwords at its ends that
/// nothing reads, if one piece of td/Splits.td serves the rest.
bool trimLoads(const GCNTarget &T, Matcher &Rules);

} // namespace wavesel

#endif // WAVESEL_GISEL_TRIM_H
