//===- Promises.h - Addresses promised to be uniform ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_PROMISES_H
#define WAVESEL_GISEL_PROMISES_H

#include "support/mir/Uniformity.h"

namespace wavesel {

/// Reads from the first lane each divergent address of constant memory that
/// !amdgpu.uniform promises to be the same in all. Returns whether there was
/// one.
bool believeUniformAddresses(const GCNTarget &T, Uniformity &Uniform);

} // namespace wavesel

#endif // WAVESEL_GISEL_PROMISES_H
