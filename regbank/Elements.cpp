//===- Elements.cpp - Elements at a variable index ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/Lowerings.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace wavesel;

using Slices = SmallVector<Register, 16>;

static Slices split(MachineIRBuilder &B, Register Value, LLT Part) {
  if (B.getMRI()->getType(Value) == Part)
    return {Value};
  return Slices(
      map_range(B.buildUnmerge(Part, Value)->defs(),
                [](const MachineOperand &MO) { return MO.getReg(); }));
}

static LLT asDwords(LLT Vector) {
  return LLT::fixed_vector(Vector.getSizeInBits() / 32, S32);
}

void lowering::compareIndex(MachineInstr &MI, const GCNTarget &T,
                            MachineIRBuilder &B) {
  const auto [Result, Vector] = MI.getFirst2Regs();
  const Register Index = MI.getOperand(MI.getNumOperands() - 1).getReg();
  const LLT Ty = T.MRI.getType(Vector);
  // s_cselect takes 64 bits, and v_cndmask 32.
  const bool Splits = Ty.getScalarSizeInBits() == 64 && !T.isSgpr(Index);
  const LLT Part = Splits ? S32 : Ty.getElementType();
  const unsigned PerElement = Splits ? 2 : 1;
  Slices Parts = split(B, Vector, Part);
  if (!T.isSgpr(Index))
    for (Register Own : Parts)
      T.MRI.setRegBank(Own, T.Vgpr);
  auto IsChosen = [&](unsigned Element) {
    return B.buildICmp(CmpInst::ICMP_EQ, S1, Index,
                       B.buildConstant(S32, Element));
  };

  if (MI.getOpcode() == TargetOpcode::G_INSERT_VECTOR_ELT) {
    const Slices New = split(B, MI.getOperand(2).getReg(), Part);
    for (unsigned Element : seq<unsigned>(Ty.getNumElements())) {
      const auto Chosen = IsChosen(Element);
      for (auto [Old, Own] : zip(drop_begin(Parts, Element * PerElement), New))
        Old = B.buildSelect(Part, Chosen, Own, Old).getReg(0);
    }
    if (Splits)
      B.buildBitcast(Result, B.buildBuildVector(asDwords(Ty), Parts));
    else
      B.buildBuildVector(Result, Parts);
    return;
  }
  Slices Found(ArrayRef<Register>(Parts).take_front(PerElement));
  for (unsigned Element : seq<unsigned>(1, Ty.getNumElements())) {
    const auto Chosen = IsChosen(Element);
    for (auto [Own, Other] :
         zip(Found, drop_begin(Parts, Element * PerElement)))
      Own = B.buildSelect(Part, Chosen, Other, Own).getReg(0);
  }
  if (Splits)
    B.buildMergeLikeInstr(Result, Found);
  else
    B.buildCopy(Result, Found[0]);
}

void lowering::indexDwords(MachineInstr &MI, const GCNTarget &T,
                           MachineIRBuilder &B) {
  const auto [Result, Vector] = MI.getFirst2Regs();
  const LLT Ty = asDwords(T.MRI.getType(Vector));
  const auto Dwords = B.buildBitcast(Ty, Vector);
  const auto One = B.buildConstant(S32, 1);
  const auto Low = B.buildShl(S32, MI.getOperand(MI.getNumOperands() - 1), One);
  const auto High = B.buildAdd(S32, Low, One, MachineInstr::NoUWrap);
  if (MI.getOpcode() == TargetOpcode::G_EXTRACT_VECTOR_ELT) {
    B.buildMergeLikeInstr(Result,
                          {B.buildExtractVectorElement(S32, Dwords, Low),
                           B.buildExtractVectorElement(S32, Dwords, High)});
    return;
  }
  const Slices New = split(B, MI.getOperand(2).getReg(), S32);
  const auto First = B.buildInsertVectorElement(Ty, Dwords, New[0], Low);
  B.buildBitcast(Result, B.buildInsertVectorElement(Ty, First, New[1], High));
}
