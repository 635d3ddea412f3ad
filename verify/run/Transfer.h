//===- Transfer.h - Moving one lane's bytes ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_TRANSFER_H
#define WAVESEL_VERIFY_RUN_TRANSFER_H

#include "verify/isa/MemoryOpcode.h"
#include "verify/run/Wave.h"

namespace wavesel::run {

/// Adjacent bytes of an access, and where they are in its data.
struct Span {
  Segment Where;
  uint64_t Address;
  unsigned Start, Bytes;
  bool InBounds = true;
  /// Whose scratch. Wrong code can reach that of another lane.
  unsigned Owner = 0;
};

/// The span at \p Address of global memory, which may be the wave's scratch.
Span globalSpan(const Wave &W, uint64_t Address, unsigned Start,
                unsigned Bytes);

/// The span at \p Offset of \p Lane's scratch, as FLAT_SCRATCH locates it.
Span flatScratchSpan(const Wave &W, unsigned Lane, uint32_t Offset,
                     unsigned Start, unsigned Bytes);

/// Performs \p Op on \p Spans for one lane, or for the scalar unit, and gives
/// the bytes that were there. \p Data is what a store or atomic takes from its
/// registers. Stops the wave if a span lies outside all memory.
llvm::APInt transfer(Wave &W, const DecodedInst &I,
                     std::optional<unsigned> Lane, const MemoryOpcode &Op,
                     llvm::ArrayRef<Span> Spans, const Term &Data);

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_TRANSFER_H
