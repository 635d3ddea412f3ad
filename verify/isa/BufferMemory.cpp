//===- BufferMemory.cpp - MUBUF and MTBUF ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Families.h"

using namespace llvm;
using namespace wavesel;

Descriptor::Descriptor(const Hardware &HW, const Term &Rsrc) {
  auto Field = [&](unsigned Low, unsigned Width) {
    return Rsrc.extract(Low, Width).zext(64);
  };
  auto Constant = [](int64_t Value) { return Term::constant(64, Value); };
  if (HW.Gen == Generation::Gfx1250) {
    Base = Field(0, 57);
    Records = Field(57, 45);
    Stride = Field(108, 14);
    Swizzled = Rsrc.bit(124);
    AddsLane = Term::boolean(false);
    ElementShift = Constant(4);
    IndexShift = Constant(5);
    BoundsMode = Term::constant(2, 3);
    return;
  }
  Base = Field(0, 48);
  Stride = Field(48, 14);
  Records = Field(64, 32);
  AddsLane = Rsrc.bit(119);
  IndexShift = Field(117, 2) + Constant(3);
  if (HW.Gen >= Generation::Gfx11) {
    Swizzled = !isZero(Rsrc.extract(62, 2));
    ElementShift = Field(62, 2) + Constant(1);
  } else {
    Swizzled = Rsrc.bit(63);
    ElementShift =
        HW.Gen <= Generation::Gfx8 ? Field(115, 2) + Constant(1) : Constant(2);
  }
  BoundsMode =
      HW.Gen >= Generation::Gfx10 ? Rsrc.extract(124, 2) : Term::constant(2, 3);
}

Term Descriptor::isPlain() const {
  return isZero(Stride) & !Swizzled & !AddsLane &
         eq(BoundsMode, BoundsMode.like(3)) & isAligned(Base, 4) &
         isAligned(Records, 4);
}

namespace {
/// A place in a buffer, as the source and the machine both name it.
class BufferPlace {
public:
  BufferPlace(const OpenPoints &R, const Term &Rsrc, const Term &VIndex,
              const Term &Lane, const Term &SOffset)
      : R(R), D(R.HW, Rsrc), HasIndex(VIndex.isValid()),
        SOffset(valueOrZero(SOffset, 32).zext(64)) {
    Term Added = ite(D.AddsLane, valueOrZero(Lane, 32), Term::constant(32, 0));
    Index = (valueOrZero(VIndex, 32) + Added).zext(64);
  }

  SmallVector<Extent, 4> pieces(const Term &VOffset, const Term &Immediate,
                                unsigned Bytes, AccessKind Kind) const {
    // U4: before gfx9, a swizzled buffer's offset is known not to wrap.
    Term Wraps = R.VoffsetWraps;
    if (R.HW.Gen < Generation::Gfx9 && !R.Assumed.VoffsetWraps)
      Wraps &= !D.Swizzled;
    SmallVector<Extent, 4> Pieces = cutIntoPieces(Bytes, Kind);
    for (Extent &P : Pieces) {
      Term Offset = wrapIf(Wraps, VOffset.zext(64) +
                                      (Immediate + Immediate.like(P.Start)));
      P.Address =
          vectorAddress(R, D.Base + SOffset + distance(Offset), P.Bytes);
      P.InBounds = inBounds(Offset, std::max(P.Bytes, 1u));
    }
    return Pieces;
  }

  /// What the assumption in-bounds-buffers promises of a raw access.
  Term staysInside(const Term &Offset, unsigned Bytes) const {
    Term End = Offset + SOffset + SOffset.like(std::max(Bytes, 1u));
    return isZero(D.Stride) & !D.Swizzled & !D.AddsLane &
           eq(D.BoundsMode, D.BoundsMode.like(3)) & ule(End, D.Records);
  }

private:
  Term distance(const Term &Offset) const {
    Term Linear = wrapIf(R.IndexProductWraps, Index * D.Stride) + Offset;
    if (D.Swizzled.isFalse())
      return Linear;
    // Neighbouring indices interleave, one element at a time.
    Term Group = lshr(Index, D.IndexShift),
         Element = alignTo(Offset, D.ElementShift);
    Term InGroup = Index - shl(Group, D.IndexShift);
    return ite(D.Swizzled,
               shl(Group * D.Stride + Element, D.IndexShift) +
                   shl(InGroup, D.ElementShift) + (Offset - Element),
               Linear);
  }

  static Term alignTo(const Term &Value, const Term &Shift) {
    return Value & shl(Value.like(-1), Shift);
  }

  Term inBounds(const Term &Offset, unsigned Bytes) const {
    Generation Gen = R.HW.Gen;
    Term Tested = Offset + ite(R.LastByteIsChecked, Offset.like(Bytes - 1),
                               Offset.like(0));
    Term IndexFits = ult(Index, D.Records);
    Term Structured = IndexFits & ult(Tested, D.Stride);
    // Erratum: the subtraction wraps, so a large soffset defeats the check.
    if (Gen <= Generation::Gfx7)
      return ite(
          isZero(D.Stride),
          ult(Tested, (D.Records - SOffset).trunc(32).zext(64)),
          ite(Term::boolean(HasIndex) | D.AddsLane, Structured, IndexFits));

    Term Raw = ult(Tested + ite(R.SoffsetIsChecked, SOffset, SOffset.like(0)),
                   D.Records);
    if (Gen == Generation::Gfx8)
      return ite(isZero(D.Stride), Raw,
                 ult(Index * D.Stride + Tested, D.Records));
    if (Gen == Generation::Gfx9 || Gen == Generation::Gfx1250)
      return HasIndex ? IndexFits : Raw;
    if (Gen >= Generation::Gfx11)
      Raw = ite(D.Swizzled & !isZero(D.Stride), Structured, Raw);
    return ite(D.BoundsMode.bit(1),
               ite(D.BoundsMode.bit(0), Raw, !isZero(D.Records)),
               ite(D.BoundsMode.bit(0), IndexFits, Structured));
  }

  const OpenPoints &R;
  Descriptor D;
  bool HasIndex;
  Term SOffset, Index;
};
} // namespace

Footprint wavesel::bufferMachineAccess(const OpenPoints &R,
                                       const MemoryOpcode &Op,
                                       const MemoryOperands &Operands) {
  const Hardware &HW = R.HW;
  Footprint A;
  setVectorPolicy(A, HW, Op.Kind, Operands.CPol);
  Term Immediate = decodeImmediate(Operands.Offset, HW.bufferOffset());
  Term SOffset = valueOrZero(Operands.SOffset, 32);
  bool Exists = !(Op.Bytes == 12 && HW.Gen == Generation::Gfx6) &&
                !(Op.Addr64 && HW.Gen > Generation::Gfx7) &&
                !(Op.Family == MemoryFamily::TypedBuffer &&
                  HW.Gen == Generation::Gfx1250);
  A.Undefined = Term::boolean(!Exists) | Immediate.signBit();

  // Erratum: an atomic needs each part aligned, not only their sum.
  auto CheckParts = [&](const Term &VOffset) {
    if (Op.Kind == AccessKind::Atomic)
      A.Undefined |= !(isAligned(VOffset, 4) & isAligned(SOffset, 4) &
                       isAligned(Immediate, 4));
  };

  if (Op.Addr64) {
    CheckParts(Operands.VAddr);
    // U8: bits above a 48-bit base would be read as a stride and a swizzle.
    A.Undefined |= !isZero(Operands.SRsrc.extract(48, 16));
    Term Address = Descriptor(HW, Operands.SRsrc).Base + Operands.VAddr +
                   SOffset.zext(64) + Immediate;
    A.Pieces =
        cutIntoPieces(Op.Bytes, Op.Kind, vectorAddress(R, Address, Op.Bytes));
    return A;
  }

  Term VOffset = Op.OffEn ? Operands.VAddr.extract(Op.IdxEn ? 32 : 0, 32)
                          : Term::constant(32, 0);
  BufferPlace Place(R, Operands.SRsrc,
                    Op.IdxEn ? Operands.VAddr.trunc(32) : Term(), Operands.Lane,
                    SOffset);
  A.Pieces = Place.pieces(VOffset, Immediate, Op.Bytes, Op.Kind);
  CheckParts(VOffset);
  return A;
}

Footprint wavesel::bufferAccess(const OpenPoints &R,
                                const BufferOperands &Operands, unsigned Bytes,
                                AccessKind Kind) {
  Footprint A;
  setVectorPolicy(A, R.HW, Kind, Operands.Aux);
  BufferPlace Place(R, Operands.Rsrc, Operands.Index, Operands.Lane,
                    Operands.SOffset);
  Term Immediate = valueOrZero(Operands.Immediate, 64);
  A.Pieces = Place.pieces(Operands.VOffset, Immediate, Bytes, Kind);
  if (Kind == AccessKind::Atomic)
    A.Undefined = !(isAligned(Operands.VOffset, 4) & isAligned(Immediate, 4) &
                    isAligned(valueOrZero(Operands.SOffset, 32), 4));
  if (R.Assumed.InBoundsBuffers && !Operands.Index.isValid())
    A.Undefined |=
        !Place.staysInside(Operands.VOffset.zext(64) + Immediate, Bytes);
  return A;
}
