//===- Dwords.cpp - Values as the dwords that memory holds ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Vectors are taken apart by element rather than cast as a whole, because the
// legalizer can cancel merges and unmerges but cannot cast every odd vector.
//
//===----------------------------------------------------------------------===//

#include "support/mir/Dwords.h"
#include "support/mir/Types.h"

using namespace llvm;
using namespace wavesel;

LLT wavesel::dwordType(unsigned NumDwords) {
  return LLT::scalarOrVector(ElementCount::getFixed(NumDwords), 32);
}

static Dwords unmerge(MachineIRBuilder &B, LLT PartTy, Register Value) {
  if (B.getMRI()->getType(Value) == PartTy)
    return {Value};
  Dwords Parts;
  for (const MachineOperand &Part : B.buildUnmerge(PartTy, Value)->defs())
    Parts.push_back(Part.getReg());
  return Parts;
}

static Register merge(MachineIRBuilder &B, const DstOp &Result,
                      ArrayRef<Register> Parts) {
  if (Parts.size() > 1)
    return B.buildMergeLikeInstr(Result, Parts).getReg(0);
  if (Result.getDstOpKind() != DstOp::DstType::Ty_Reg &&
      Result.getLLTTy(*B.getMRI()) == B.getMRI()->getType(Parts.front()))
    return Parts.front();
  return B.buildCast(Result, Parts.front()).getReg(0);
}

bool wavesel::lacksRegisterRow(LLT Ty) {
  // The classes have 1 to 12, 16 and 32 dwords.
  return Ty.isFixedVector() && Ty.getSizeInBits() > 12 * 32 &&
         !isPowerOf2_32(Ty.getSizeInBits()) &&
         (Ty.isPointerVector() || Ty.getScalarSizeInBits() == 64);
}

Dwords wavesel::toDwords(MachineIRBuilder &B, Register Value) {
  const LLT Ty = B.getMRI()->getType(Value);
  const unsigned Bits = Ty.getSizeInBits(), Width = Ty.getScalarSizeInBits();
  if (!Ty.isVector()) {
    if (Ty.isPointer() && Bits == 32)
      Value = B.buildPtrToInt(S32, Value).getReg(0);
    if (Bits % 8)
      Value = B.buildZExt(LLT::scalar(alignTo(Bits, 32)), Value).getReg(0);
    else if (Bits % 32)
      Value = B.buildAnyExt(LLT::scalar(alignTo(Bits, 32)), Value).getReg(0);
    return unmerge(B, S32, Value);
  }

  Dwords Result;
  if (Width % 32 == 0) {
    for (Register Element : unmerge(B, Ty.getElementType(), Value))
      append_range(Result, toDwords(B, Element));
    return Result;
  }
  if (Width == 16 && Bits % 32 == 0) {
    for (Register Pair : unmerge(B, V2S16, Value))
      Result.push_back(B.buildBitcast(S32, Pair).getReg(0));
    return Result;
  }

  // Packs narrow elements, which may straddle dwords.
  Result.resize(divideCeil(Bits, 32));
  auto Insert = [&](unsigned Index, const MachineInstrBuilder &Part) {
    Register &Dword = Result[Index];
    Dword = (Dword ? B.buildOr(S32, Dword, Part) : Part).getReg(0);
  };
  const LLT WideTy = LLT::scalar(alignTo(Width, 32));
  for (auto [Index, Element] :
       enumerate(unmerge(B, Ty.getElementType(), Value))) {
    unsigned At = Index * Width;
    const unsigned End = At + Width;
    for (Register Part :
         unmerge(B, S32, B.buildZExt(WideTy, Element).getReg(0))) {
      const unsigned Shift = At % 32;
      Insert(At / 32, Shift ? B.buildShl(S32, Part, B.buildConstant(S32, Shift))
                            : B.buildCopy(S32, Part));
      At += 32;
      if (Shift && alignDown(At, 32) < End)
        Insert(At / 32,
               B.buildLShr(S32, Part, B.buildConstant(S32, 32 - Shift)));
    }
  }
  return Result;
}

Register wavesel::fromDwords(MachineIRBuilder &B, const DstOp &Result,
                             ArrayRef<Register> Parts) {
  const LLT Ty = Result.getLLTTy(*B.getMRI());
  const unsigned Bits = Ty.getSizeInBits(), Width = Ty.getScalarSizeInBits();
  Parts = Parts.take_front(divideCeil(Bits, 32));
  if (!Ty.isVector()) {
    if (Bits % 32 == 0)
      return merge(B, Result, Parts);
    return B.buildTrunc(Result, merge(B, LLT::scalar(32 * Parts.size()), Parts))
        .getReg(0);
  }

  SmallVector<Register, 8> Elements;
  if (Width == 16 && Bits % 32 == 0) {
    if (Ty == V2S16)
      return B.buildBitcast(Result, Parts.front()).getReg(0);
    for (Register Dword : Parts)
      Elements.push_back(B.buildBitcast(V2S16, Dword).getReg(0));
    return merge(B, Result, Elements);
  }

  for (unsigned Start = 0; Start != Bits; Start += Width) {
    const unsigned Shift = Start % 32, End = Start + Width;
    Dwords Aligned;
    for (unsigned At = Start; At < End; At += 32) {
      Register Part = Parts[At / 32];
      if (Shift)
        Part = B.buildLShr(S32, Part, B.buildConstant(S32, Shift)).getReg(0);
      if (Shift && At - Shift + 32 < End)
        Part = B.buildOr(S32, Part,
                         B.buildShl(S32, Parts[At / 32 + 1],
                                    B.buildConstant(S32, 32 - Shift)))
                   .getReg(0);
      Aligned.push_back(Part);
    }
    Elements.push_back(fromDwords(B, Ty.getElementType(), Aligned));
  }
  return merge(B, Result, Elements);
}

void wavesel::buildHalvesByShifts(MachineInstr &MI, MachineIRBuilder &B) {
  const Dwords Parts = toDwords(B, MI.getOperand(MI.getNumDefs()).getReg());
  for (auto [Index, Half] : enumerate(MI.defs())) {
    Register Part = Parts[Index / 2];
    if (Index % 2)
      Part = B.buildLShr(S32, Part, B.buildConstant(S32, 16)).getReg(0);
    B.buildTrunc(Half.getReg(), Part);
  }
}

Register wavesel::buildCastThroughScalar(MachineIRBuilder &B,
                                         const DstOp &Result, Register Source) {
  const LLT From = B.getMRI()->getType(Source),
            To = Result.getLLTTy(*B.getMRI());
  if ((To.isPointer() && !From.isScalar()) ||
      (From.isPointer() && !To.isScalar()))
    Source = B.buildCast(LLT::scalar(To.getSizeInBits()), Source).getReg(0);
  return B.buildCast(Result, Source).getReg(0);
}

void wavesel::castMistypedCopies(MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!MI.isCopy())
        continue;
      const auto [Result, Source] = MI.getFirst2Regs();
      const LLT To = MRI.getType(Result), From = MRI.getType(Source);
      if (!To.isValid() || !From.isValid() || To == From)
        continue;
      MachineIRBuilder B(MI);
      buildCastThroughScalar(B, Result, Source);
      MI.eraseFromParent();
    }
}
