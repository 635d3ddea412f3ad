//===- ScalarMemory.cpp - s_load and s_buffer_load ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Families.h"

using namespace llvm;
using namespace wavesel;

static uint32_t scalarPolicyMask(const Hardware &HW) {
  switch (HW.Gen) {
  case Generation::Gfx6:
  case Generation::Gfx7:
    return 0;
  case Generation::Gfx8:
  case Generation::Gfx9:
    return 0x1;
  case Generation::Gfx10:
  case Generation::Gfx11:
    return 0x5;
  case Generation::Gfx12:
    return 0x1b; // two bits of temporal hint, and two of scope
  case Generation::Gfx1250:
    return 0x3b;
  }
  llvm_unreachable("covered switch");
}

static unsigned unitOf(unsigned Bytes) { return std::min(4u, bit_ceil(Bytes)); }

/// \p Value without the bits below \p Unit, if the hardware \p Masks them.
static Term maskIf(const Term &Masks, const Term &Value, unsigned Unit) {
  if (Unit == 1)
    return Value;
  Term Low = Value.trunc(Log2_32(Unit));
  return Value.insert(0, ite(Masks, Low.like(0), Low));
}

static Term offsetSum(const OpenPoints &R, const Term &Immediate,
                      const Term &SOffset, unsigned Unit) {
  Term MasksEach = R.SmemMasksBase & R.SmemMasksOffsets;
  return maskIf(MasksEach, Immediate, Unit) + maskIf(MasksEach, SOffset, Unit);
}

static Term addressOf(const OpenPoints &R, const Term &Base, const Term &Offset,
                      unsigned Unit) {
  return alignDown(maskIf(R.SmemMasksBase, Base, Unit) + Offset, Unit);
}

static SmallVector<Extent, 4> bufferPieces(const OpenPoints &R,
                                           const Descriptor &D,
                                           const Term &Offset, unsigned Bytes) {
  Term One = D.Records.like(1), IsRaw = isZero(D.Stride);
  Term Bound = ite(R.ScalarBoundIgnoresStride, ite(IsRaw, One, D.Records),
                   ite(IsRaw, D.Records, D.Stride * D.Records));
  unsigned Unit = unitOf(Bytes);
  Term Base = Unit < 4 ? maskIf(R.SubDwordAlignsBase, D.Base, 4) : D.Base;
  SmallVector<Extent, 4> Pieces = cutIntoPieces(Bytes, AccessKind::Load);
  for (Extent &P : Pieces) {
    Term Own = wrapIf(R.ScalarOffsetWraps,
                      Offset + Offset.like(alignDown(P.Start, 4)));
    P.Address = addressOf(R, Base, Own, Unit) + Offset.like(P.Start % 4);
    P.InBounds = ult(alignDown(Own, Unit), Bound);
  }
  return Pieces;
}

Footprint wavesel::scalarMachineAccess(const OpenPoints &R,
                                       const MemoryOpcode &Op,
                                       const MemoryOperands &Operands) {
  const Hardware &HW = R.HW;
  Footprint A;
  A.Policy = valueOrZero(Operands.CPol, 32);
  A.PolicyMask = scalarPolicyMask(HW);
  bool HasSize =
      HW.Gen >= Generation::Gfx12 || (Op.Bytes >= 4 && Op.Bytes != 12);
  bool HasForm = Op.HasLiteral ? HW.Gen == Generation::Gfx7
                               : !(Op.HasSOffset && Op.HasImmediate) ||
                                     HW.Gen >= Generation::Gfx9;
  A.Undefined = Term::boolean(!HasSize || !HasForm);

  Term Immediate =
      decodeImmediate(Operands.Offset, Op.HasLiteral ? ImmediateField{32, false}
                                                     : HW.scalarOffset());
  if (HW.Gen <= Generation::Gfx7)
    Immediate = wrapIf(R.ScalarOffsetWraps, Immediate.shl(2));
  Term SOffset = valueOrZero(Operands.SOffset, 32).zext(64);
  if (HW.Gen == Generation::Gfx1250 && Op.Family == MemoryFamily::Scalar)
    SOffset = ite(A.Policy.bit(ScaleOffsetBit),
                  SOffset * SOffset.like(Op.Bytes), SOffset);

  unsigned Unit = unitOf(Op.Bytes);
  Term Offset = offsetSum(R, Immediate, SOffset, Unit);
  if (Op.Family == MemoryFamily::ScalarBuffer) {
    A.Undefined |= Immediate.signBit();
    A.Pieces =
        bufferPieces(R, Descriptor(HW, Operands.SBase), Offset, Op.Bytes);
  } else {
    A.Undefined |= Immediate.signBit() & (Immediate + SOffset).signBit();
    A.Pieces = cutIntoPieces(Op.Bytes, AccessKind::Load,
                             addressOf(R, Operands.SBase, Offset, Unit));
  }
  return A;
}

Footprint wavesel::scalarBufferAccess(const OpenPoints &R, const Term &Rsrc,
                                      const Term &Offset, const Term &Aux,
                                      unsigned Bytes) {
  Descriptor D(R.HW, Rsrc);
  Footprint A;
  A.Pieces = bufferPieces(R, D, Offset.zext(64), Bytes);
  // U2: nothing says where the dwords beyond 2^32 of one load come from.
  A.Undefined = !isAligned(Offset, unitOf(Bytes)) |
                ugt(Offset, Offset.like(-static_cast<int64_t>(Bytes)));
  if (R.Assumed.PlainDescriptor)
    A.Undefined |= !D.isPlain();
  A.Policy = valueOrZero(Aux, 32);
  A.PolicyMask = scalarPolicyMask(R.HW);
  return A;
}
