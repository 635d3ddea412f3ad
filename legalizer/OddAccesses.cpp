//===- OddAccesses.cpp - Vectors that end within a dword ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Cut before vectors are regrouped, each piece goes straight to its readers.
// Later, the pieces would be joined first, and in LDS and scratch LLVM would
// move each element by itself.
//
//===----------------------------------------------------------------------===//

#include "legalizer/Vectors.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace wavesel;

static void cutOddAccess(GLoadStore &MI, const GCNTarget &T) {
  const Register Value = MI.getReg(0), Base = MI.getPointerReg();
  const LLT Ty = T.MRI.getType(Value), Element = Ty.getScalarType();
  const unsigned Bytes = Ty.getSizeInBytes(), Step = Element.getSizeInBytes();
  const MachineMemOperand &MMO = MI.getMMO();
  if (!Ty.isVector() || (Element != LLT::scalar(8) && Element != S16) ||
      Bytes % 4 == 0 || Bytes == 2 || !MI.isSimple() ||
      MI.getMemSize() != Bytes)
    return;
  MachineIRBuilder B(MI);
  B.setMMRAMetadata(MI.getMMRAMetadata());
  const bool Loads = isa<GLoad>(MI);
  SmallVector<Register, 16> Elements;
  auto Append = [&](Register Part) {
    if (!T.MRI.getType(Part).isVector())
      return Elements.push_back(Part);
    for (const MachineOperand &Own : B.buildUnmerge(Element, Part)->defs())
      Elements.push_back(Own.getReg());
  };
  if (!Loads)
    Append(Value);
  // A load may read on to the end of an aligned dword.
  const unsigned End = Loads && MMO.getAlign() >= 4 ? alignTo(Bytes, 4) : Bytes;
  for (unsigned Offset = 0, Size; Offset != End; Offset += Size) {
    Size = End - Offset >= 4 ? alignDown(End, 4) : bit_floor(End - Offset);
    const LLT PartTy =
        LLT::scalarOrVector(ElementCount::getFixed(Size / Step), Element);
    Register Place;
    B.materializeObjectPtrOffset(
        Place, Base, LLT::scalar(T.MRI.getType(Base).getSizeInBits()), Offset);
    MachineMemOperand &Own = *T.MF.getMachineMemOperand(&MMO, Offset, PartTy);
    if (Loads) {
      Append(B.buildLoad(PartTy, Place, Own).getReg(0));
      continue;
    }
    const auto Stored = ArrayRef(Elements).slice(Offset / Step, Size / Step);
    B.buildStore(PartTy.isVector()
                     ? B.buildBuildVector(PartTy, Stored).getReg(0)
                     : Stored.front(),
                 Place, Own);
  }
  if (Loads)
    B.buildBuildVector(Value, ArrayRef(Elements).take_front(Bytes / Step));
  MI.eraseFromParent();
}

void wavesel::cutOddAccesses(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (isa<GLoad, GStore>(MI))
        cutOddAccess(cast<GLoadStore>(MI), T);
}
