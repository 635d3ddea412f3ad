//===- BufferMerge.h - Windows over uniform blocks --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_BUFFERMERGE_H
#define WAVESEL_GISEL_BUFFERMERGE_H

#include "support/host/Target.h"

namespace wavesel {

class Matcher;
class Uniformity;

/// Serves neighbouring s.buffer.loads of one block from one wide load, gaps and
/// all. Returns whether anything changed.
bool mergeBufferLoads(const GCNTarget &T, Matcher &Rules, Uniformity &Uniform);

} // namespace wavesel

#endif // WAVESEL_GISEL_BUFFERMERGE_H
