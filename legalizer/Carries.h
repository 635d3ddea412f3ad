//===- Carries.h - Chains of carries ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_CARRIES_H
#define WAVESEL_LEGALIZER_CARRIES_H

#include "support/host/Target.h"

namespace wavesel {

/// Makes one add or subtraction with a carry of each limb of a long integer.
void chainCarries(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_CARRIES_H
