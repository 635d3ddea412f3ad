//===- Copies.cpp - Short copies of memory --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Copies.h"
#include "support/mir/Dwords.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

constexpr uint64_t MaxCopyBytes = 1024, PieceBytes = 16;
/// So many bytes are loaded before they are stored. A memmove, whose ends may
/// overlap, is expanded only if that is all of it.
constexpr uint64_t BatchBytes = 64;

static bool takesUnaligned(const MachineMemOperand *MMO, const GCNTarget &T) {
  return T.CPU.has(Feature::UnalignedMode) &&
         T.MF.getSubtarget()
             .getTargetLowering()
             ->allowsMisalignedMemoryAccesses(dwordType(4),
                                              MMO->getAddrSpace());
}

/// The longest piece that each end of \p Copy takes as it is aligned.
static uint64_t pieceSize(const MachineInstr &Copy, const GCNTarget &T) {
  uint64_t Size = PieceBytes;
  for (const MachineMemOperand *MMO : Copy.memoperands())
    if (MMO->getAlign() < 4 && !takesUnaligned(MMO, T))
      Size = std::min(Size, MMO->getAlign().value());
  return Size;
}

/// A value of type \p Ty whose bytes are all \p Byte.
static Register repeat(Register Byte, LLT Ty, MachineIRBuilder &B) {
  const LLT Element = Ty.getScalarType();
  if (Element.getSizeInBits() == 8)
    return Byte;
  const auto Wide = B.buildZExt(Element, Byte);
  const auto Part = B.buildMul(
      Element, Wide,
      B.buildConstant(Element,
                      APInt::getSplat(Element.getSizeInBits(), APInt(8, 1))));
  return (Ty.isVector() ? B.buildSplatBuildVector(Ty, Part) : Part).getReg(0);
}

static void expand(MachineInstr &Copy, const GCNTarget &T) {
  const auto [To, From, Length] = Copy.getFirst3Regs();
  const bool Fills = Copy.getOpcode() == TargetOpcode::G_MEMSET;
  const auto Known = getIConstantVRegValWithLookThrough(Length, T.MRI);
  const uint64_t Bytes = Known ? Known->Value.getLimitedValue() : 0,
                 Limit = Copy.getOpcode() == TargetOpcode::G_MEMMOVE
                             ? BatchBytes
                             : MaxCopyBytes;
  if (Bytes < 3 || Bytes > Limit || Copy.getNumMemOperands() != 2U - Fills ||
      any_of(Copy.memoperands(), std::mem_fn(&MachineMemOperand::isVolatile)))
    return;
  MachineIRBuilder B(Copy);
  auto At = [&](Register Base, uint64_t Offset) {
    Register Place;
    B.materializeObjectPtrOffset(
        Place, Base, LLT::scalar(T.MRI.getType(Base).getSizeInBits()), Offset);
    return Place;
  };
  auto Part = [&](unsigned Index, uint64_t Offset, LLT Ty) {
    return T.MF.getMachineMemOperand(Copy.memoperands()[Index], Offset, Ty);
  };
  const uint64_t Longest = pieceSize(Copy, T);
  const bool MayOverlap =
      all_of(Copy.memoperands(), [&](const MachineMemOperand *MMO) {
        return takesUnaligned(MMO, T);
      });
  SmallVector<std::pair<uint64_t, Register>> Batch;
  for (uint64_t Offset = 0; Offset != Bytes;) {
    // A rest that would take several pieces starts earlier, and takes one.
    if (const uint64_t Rest = Bytes - Offset;
        MayOverlap && Offset && Rest > 2 && Rest < PieceBytes)
      Offset = Bytes - alignTo(Rest, 4);
    const uint64_t Room = std::min(Bytes - Offset, Longest);
    const LLT Ty =
        Room < 4 ? LLT::scalar(8 * bit_floor(Room)) : dwordType(Room / 4);
    Batch.push_back(
        {Offset, Fills ? repeat(From, Ty, B)
                       : B.buildLoad(Ty, At(From, Offset), *Part(1, Offset, Ty))
                             .getReg(0)});
    Offset += Ty.getSizeInBytes();
    if (Offset % BatchBytes && Offset != Bytes)
      continue;
    for (const auto &[Start, Value] : std::exchange(Batch, {}))
      B.buildStore(Value, At(To, Start), *Part(0, Start, T.MRI.getType(Value)));
  }
  Copy.eraseFromParent();
}

void wavesel::expandMemoryCopies(const GCNTarget &T) {
  if (T.MF.getTarget().getOptLevel() == CodeGenOptLevel::None)
    return;
  auto IsPlain = [&](const MachineOperand &MO) {
    const LLT Ty = T.MRI.getType(MO.getReg());
    return !Ty.isPointer() || Ty.getSizeInBits() <= 64;
  };
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (is_contained<unsigned>(
              {TargetOpcode::G_MEMCPY, TargetOpcode::G_MEMCPY_INLINE,
               TargetOpcode::G_MEMMOVE, TargetOpcode::G_MEMSET},
              MI.getOpcode()) &&
          all_of(MI.all_uses(), IsPlain))
        expand(MI, T);
}
