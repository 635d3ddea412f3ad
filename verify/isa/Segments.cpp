//===- Segments.cpp - Limits of LDS and scratch addresses -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Segments.h"
#include "verify/isa/Families.h"

using namespace llvm;
using namespace wavesel;

/// The descriptor gives each lane its own scratch, and soffset counts the bytes
/// of the whole wave.
static Footprint throughBuffer(const Hardware &HW, const MemoryOpcode &Op,
                               const MemoryOperands &Operands) {
  const Term Base = Op.OffEn ? Operands.VAddr : Term::constant(32, 0);
  Footprint A = segmentAccess(
      Base + Operands.SOffset.lshr(Log2_32(HW.WaveSize)) +
          decodeImmediate(Operands.Offset, HW.bufferOffset()).trunc(32),
      Op.Bytes, /*Alignment=*/1, Op.Kind);
  A.Undefined |= Term::boolean(Op.IdxEn || Op.Addr64);
  // Until gfx9 the range check of this descriptor does not let the sum wrap.
  if (HW.Gen < Generation::Gfx9)
    A.Undefined |= Base.signBit();
  return A;
}

Footprint wavesel::privateAccess(const OpenPoints &R, const MemoryOpcode &Op,
                                 const MemoryOperands &Operands) {
  const Hardware &HW = R.HW;
  if (Op.isVectorBuffer())
    return throughBuffer(HW, Op, Operands);

  Footprint A = machineAccess(R, Op, Operands);
  const Term Vector = valueOrZero(Operands.VAddr, 32),
             Scalar = valueOrZero(Operands.SAddr, 32),
             Offset =
                 decodeImmediate(Operands.Offset, HW.globalOffset()).trunc(32);
  if (HW.Gen < Generation::Gfx12)
    A.Undefined |= Vector.signBit() | Scalar.signBit();
  if (HW.Gen <= Generation::Gfx9)
    A.Undefined |= Offset.signBit();
  // gfx10.1, which is known by its other erratum.
  if (HW.FlatIgnoresOffset)
    A.Undefined |= Offset.signBit() & !isAligned(Offset, 4);
  if (HW.Gen == Generation::Gfx11 && Operands.VAddr.isValid() &&
      Operands.SAddr.isValid())
    A.Undefined |=
        (Vector.trunc(2).zext(3) + (Scalar + Offset).trunc(2).zext(3))
            .signBit();
  return A;
}
