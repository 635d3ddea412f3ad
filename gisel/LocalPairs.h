//===- LocalPairs.h - Two LDS accesses in one -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_LOCALPAIRS_H
#define WAVESEL_GISEL_LOCALPAIRS_H

#include "support/host/Target.h"

namespace wavesel {

/// Joins selected accesses of one base into ds_read2 and ds_write2, where a
/// Merge rule allows it.
void pairLocalAccesses(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_GISEL_LOCALPAIRS_H
