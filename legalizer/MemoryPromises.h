//===- MemoryPromises.h - What loads may rely on ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_MEMORYPROMISES_H
#define WAVESEL_LEGALIZER_MEMORYPROMISES_H

#include "support/host/Target.h"

namespace wavesel {

/// Asserts the `align` attribute of each pointer argument that a scalar load
/// may use as its base. The IR translator drops it.
void recoverArgumentAlignment(const GCNTarget &T);

/// Removes the "noclobber" flag from loads that follow an acquire. LLVM sets it
/// if this wave has stored nothing before the load, but an acquire makes the
/// stores of other waves visible, and the scalar cache would miss them.
void distrustAcquiredMemory(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_MEMORYPROMISES_H
