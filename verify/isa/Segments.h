//===- Segments.h - Limits of LDS and scratch addresses ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_SEGMENTS_H
#define WAVESEL_VERIFY_ISA_SEGMENTS_H

#include "verify/isa/Memory.h"

namespace wavesel {

/// No chip has this many bytes of LDS, or of scratch for one lane.
constexpr uint32_t SegmentLimit = 1 << 30;

/// The access of a scratch instruction, or of a buffer instruction through the
/// descriptor that the calling convention provides, with the chip's errata.
Footprint privateAccess(const OpenPoints &R, const MemoryOpcode &Op,
                        const MemoryOperands &Operands);

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_SEGMENTS_H
