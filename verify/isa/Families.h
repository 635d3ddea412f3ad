//===- Families.h - Parts shared by the memory families ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_FAMILIES_H
#define WAVESEL_VERIFY_ISA_FAMILIES_H

#include "verify/isa/Memory.h"

namespace wavesel {

Footprint scalarMachineAccess(const OpenPoints &R, const MemoryOpcode &Op,
                              const MemoryOperands &Operands);
Footprint bufferMachineAccess(const OpenPoints &R, const MemoryOpcode &Op,
                              const MemoryOperands &Operands);
Footprint flatMachineAccess(const OpenPoints &R, const MemoryOpcode &Op,
                            const MemoryOperands &Operands);

Footprint localMachineAccess(const OpenPoints &R, const MemoryOpcode &Op,
                             const MemoryOperands &Operands);
Footprint scratchMachineAccess(const OpenPoints &R, const MemoryOpcode &Op,
                               const MemoryOperands &Operands);

/// The cache policy bit that scales an offset by the access size on gfx1250.
inline constexpr unsigned ScaleOffsetBit = 11;

/// The fields of a buffer descriptor.
struct Descriptor {
  Descriptor(const Hardware &HW, const Term &Rsrc);

  /// What the assumption plain-descriptor promises: raw, unswizzled, and a
  /// whole number of aligned dwords.
  Term isPlain() const;

  /// 64 bits each.
  Term Base, Stride, Records;
  Term Swizzled, AddsLane;
  /// Logarithms of the swizzle's element size and index stride.
  Term ElementShift, IndexShift;
  /// OOB_SELECT, 2 bits; 3 where the descriptor has no such field.
  Term BoundsMode;
};

/// The 64-bit value that the hardware sees once \p Immediate is encoded.
Term decodeImmediate(const Term &Immediate, ImmediateField Field);

/// \p Value in \p Width bits, or 0 if it is absent.
Term valueOrZero(const Term &Value, unsigned Width);

/// \p Sum, of 64 bits, cut to 32 if it \p Wraps.
Term wrapIf(const Term &Wraps, const Term &Sum);

/// Dwords, then a short, then a byte; or one piece for an atomic or format
/// access. They are in bounds and follow one another from \p Address, if given.
llvm::SmallVector<Extent, 4> cutIntoPieces(unsigned Bytes, AccessKind Kind,
                                           const Term &Address = Term());

/// Where the vector unit takes \p Address to be (U7).
Term vectorAddress(const OpenPoints &R, const Term &Address, unsigned Bytes);

/// Sets the policy of a vector access.
void setVectorPolicy(Footprint &A, const Hardware &HW, AccessKind Kind,
                     const Term &Bits);

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_FAMILIES_H
