//===- Joins.h - Booleans that say which way a lane came --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_JOINS_H
#define WAVESEL_GISEL_JOINS_H

#include "support/host/Target.h"
#include "llvm/CodeGen/MachineDominators.h"

namespace wavesel {

/// Replaces each phi of true and false after a divergent branch by the branch's
/// condition. Returns whether there was one.
bool reuseBranchConditions(const GCNTarget &T,
                           const llvm::MachineDominatorTree &DT);

} // namespace wavesel

#endif // WAVESEL_GISEL_JOINS_H
