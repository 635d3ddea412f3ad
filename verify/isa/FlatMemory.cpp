//===- FlatMemory.cpp - FLAT and GLOBAL -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Families.h"

using namespace llvm;
using namespace wavesel;

Footprint wavesel::flatMachineAccess(const OpenPoints &R,
                                     const MemoryOpcode &Op,
                                     const MemoryOperands &Operands) {
  const Hardware &HW = R.HW;
  bool IsFlat = Op.Family == MemoryFamily::Flat;
  Footprint A;
  setVectorPolicy(A, HW, Op.Kind, Operands.CPol);
  Generation First = !IsFlat       ? Generation::Gfx9
                     : Op.HasSAddr ? Generation::Gfx1250
                                   : Generation::Gfx7;
  A.Undefined = Term::boolean(HW.Gen < First);

  Term Base = Operands.VAddr;
  if (Op.HasSAddr && HW.Gen == Generation::Gfx1250) {
    Term Offset = Base.sext(64);
    Base = Operands.SAddr + ite(A.Policy.bit(ScaleOffsetBit),
                                Offset * Offset.like(Op.Bytes), Offset);
  } else if (Op.HasSAddr) {
    Base = Operands.SAddr + Base.zext(64);
  }
  Term Address =
      Base + decodeImmediate(Operands.Offset,
                             IsFlat ? HW.flatOffset() : HW.globalOffset());
  if (IsFlat) {
    // The memory is chosen before the immediate is added.
    Term Aperture = R.apertureOf(Base);
    A.Undefined |= ne(Aperture, R.apertureOf(Address));
    if (HW.FlatIgnoresOffset)
      Address = ite(isZero(Aperture), Base, Address);
  }
  A.Pieces =
      cutIntoPieces(Op.Bytes, Op.Kind, vectorAddress(R, Address, Op.Bytes));
  return A;
}
