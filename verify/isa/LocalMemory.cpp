//===- LocalMemory.cpp - LDS and scratch ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Their addresses have 32 bits, and count from the start of the work-group's
// LDS or of the lane's scratch.
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Families.h"

using namespace llvm;
using namespace wavesel;

Footprint wavesel::segmentAccess(const Term &Address, unsigned Bytes,
                                 uint64_t Alignment, AccessKind Kind) {
  Footprint A;
  A.Pieces = cutIntoPieces(Bytes, Kind, Address);
  for (Extent &P : A.Pieces)
    P.Address = P.Address.zext(64);
  A.Undefined = !isAligned(Address, Alignment);
  return A;
}

Footprint wavesel::localMachineAccess(const OpenPoints &R,
                                      const MemoryOpcode &Op,
                                      const MemoryOperands &Operands) {
  const Hardware &HW = R.HW;
  const Term Base = Operands.VAddr, Offset = valueOrZero(Operands.Offset, 32),
             Address = Base + Offset;
  const bool MayBeUnaligned = HW.Gen >= Generation::Gfx9 &&
                              HW.AllowsUnalignedAccess &&
                              Op.Kind != AccessKind::Atomic;
  Footprint A = segmentAccess(Address, Op.Bytes,
                              MayBeUnaligned ? 1 : bit_ceil(Op.Bytes), Op.Kind);
  // gfx6 checks the bounds of the base, before it adds the offset.
  if (HW.Gen == Generation::Gfx6)
    A.Undefined |= Base.signBit() & !isZero(Offset);
  // Until gfx9, M0 holds a limit.
  if (HW.Gen < Generation::Gfx9)
    A.Undefined |= ugt(Address, Operands.M0) |
                   (eq(Address, Operands.M0) & !isZero(~Operands.M0));
  return A;
}

Footprint wavesel::scratchMachineAccess(const OpenPoints &R,
                                        const MemoryOpcode &Op,
                                        const MemoryOperands &Operands) {
  Term Own = valueOrZero(Operands.VAddr, 32);
  if (R.HW.Gen == Generation::Gfx1250)
    Own = ite(valueOrZero(Operands.CPol, 32).bit(ScaleOffsetBit),
              Own * Own.like(Op.Bytes), Own);
  return segmentAccess(
      Own + valueOrZero(Operands.SAddr, 32) +
          decodeImmediate(Operands.Offset, R.HW.globalOffset()).trunc(32),
      Op.Bytes, /*Alignment=*/1, Op.Kind);
}
