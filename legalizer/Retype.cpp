//===- Retype.cpp - Integers for other types ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Retype.h"
#include "support/mir/Access.h"
#include "support/mir/Dwords.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

/// Whether the instruction of \p MO does the same if \p MO has type \p Whole.
static bool takesAnyType(MachineOperand &MO, LLT Whole, const GCNTarget &T) {
  MachineInstr &MI = *MO.getParent();
  if (MI.getOpcode() == TargetOpcode::G_BITCAST) {
    const LLT Other = T.MRI.getType(MI.getOperand(MO.isDef()).getReg());
    return Other == Whole || Other.getScalarSizeInBits() % 32 == 0;
  }
  const std::optional<Access> A = Access::of(MI);
  return A && A->isPlain() && A->value() == MO.getReg() &&
         !A->find(OperandName::status) &&
         (!A->isByPointer() || A->bits() == Whole.getSizeInBits());
}

void wavesel::retypeNarrowLogic(const GCNTarget &T) {
  using namespace TargetOpcode;
  auto IsPacked = [&](const MachineOperand &MO) {
    MachineInstr &Def = *getDefIgnoringCopies(MO.getReg(), T.MRI);
    return Def.getOpcode() == G_BITCAST || Def.mayLoad() ||
           isConstantOrConstantVector(Def, T.MRI);
  };
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!is_contained<unsigned>({G_AND, G_OR, G_XOR}, MI.getOpcode()))
        continue;
      const auto [Result, Left, Right] = MI.getFirst3Regs();
      const LLT Ty = T.MRI.getType(Result);
      if (!Ty.isVector() ||
          !is_contained({8U, 16U}, Ty.getScalarSizeInBits()) ||
          Ty.getSizeInBits() % 32 || !all_of(MI.uses(), IsPacked))
        continue;
      MachineIRBuilder B(MI);
      const LLT Whole = dwordType(Ty.getSizeInBits() / 32);
      B.buildBitcast(Result, B.buildInstr(MI.getOpcode(), {Whole},
                                          {B.buildBitcast(Whole, Left),
                                           B.buildBitcast(Whole, Right)}));
      MI.eraseFromParent();
    }
}

void wavesel::retypeMovedVectors(const GCNTarget &T) {
  for (unsigned Index : seq(T.MRI.getNumVirtRegs())) {
    const Register Reg = Register::index2VirtReg(Index);
    const LLT Ty = T.MRI.getType(Reg);
    if (!Ty.isVector() || !is_contained({8U, 16U}, Ty.getScalarSizeInBits()))
      continue;
    const unsigned Bits = Ty.getSizeInBits();
    const LLT Whole = Bits % 32 ? LLT::scalar(Bits) : dwordType(Bits / 32);
    if (!all_of(T.MRI.reg_nodbg_operands(Reg),
                [&](MachineOperand &MO) { return takesAnyType(MO, Whole, T); }))
      continue;
    T.MRI.setType(Reg, Whole);
    for (MachineInstr &MI : T.MRI.reg_nodbg_instructions(Reg))
      if (MI.getOpcode() == TargetOpcode::G_BITCAST &&
          T.MRI.getType(MI.getOperand(0).getReg()) ==
              T.MRI.getType(MI.getOperand(1).getReg()))
        MI.setDesc(T.TII.get(TargetOpcode::COPY));
  }
}

void wavesel::retypeResourceOperations(const GCNTarget &T) {
  using namespace TargetOpcode;
  const LLT Resource = LLT::pointer(AMDGPUAS::BUFFER_RESOURCE, 128),
            Bits = LLT::scalar(128);
  MachineIRBuilder B(T.MF);
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (!is_contained<unsigned>({G_CONSTANT, G_ICMP, G_SELECT},
                                  MI.getOpcode()))
        continue;
      for (MachineOperand &MO : MI.operands()) {
        const LLT Ty = MO.isReg() ? T.MRI.getType(MO.getReg()) : LLT();
        if (Ty.getScalarType() != Resource)
          continue;
        const Register Integer =
            T.MRI.createGenericVirtualRegister(Ty.changeElementType(Bits));
        B.setInstrAndDebugLoc(MI);
        if (MO.isDef()) {
          B.setInsertPt(MBB, std::next(MI.getIterator()));
          B.buildIntToPtr(MO.getReg(), Integer);
        } else {
          B.buildPtrToInt(Integer, MO.getReg());
        }
        MO.setReg(Integer);
      }
    }
}

void wavesel::retypeWideFloats(const GCNTarget &T) {
  using namespace TargetOpcode;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!is_contained<unsigned>({G_FCONSTANT, G_FNEG, G_FABS, G_FCOPYSIGN},
                                  MI.getOpcode()))
        continue;
      const Register Result = MI.getOperand(0).getReg();
      const LLT Ty = T.MRI.getType(Result);
      if (Ty.getScalarSizeInBits() <= 64)
        continue;
      MachineIRBuilder B(MI);
      const APInt Sign = APInt::getSignMask(Ty.getScalarSizeInBits());
      auto Masked = [&](unsigned Index, const APInt &Mask) {
        return B.buildAnd(Ty, MI.getOperand(Index), B.buildConstant(Ty, Mask));
      };
      if (MI.getOpcode() == G_FCONSTANT) {
        B.buildConstant(
            Result,
            MI.getOperand(1).getFPImm()->getValueAPF().bitcastToAPInt());
      } else if (MI.getOpcode() == G_FNEG) {
        B.buildXor(Result, MI.getOperand(1), B.buildConstant(Ty, Sign));
      } else {
        const auto Size = Masked(1, ~Sign);
        if (MI.getOpcode() == G_FABS)
          B.buildCopy(Result, Size);
        else
          B.buildOr(Result, Size, Masked(2, Sign));
      }
      MI.eraseFromParent();
    }
}

void wavesel::splitLongFreezes(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.getOpcode() != TargetOpcode::G_FREEZE)
        continue;
      const auto [Result, Ty, Source, SourceTy] = MI.getFirst2RegLLTs();
      if (!lacksRegisterRow(Ty))
        continue;
      MachineIRBuilder B(MI);
      SmallVector<Register> Frozen;
      for (const MachineOperand &Element :
           B.buildUnmerge(Ty.getElementType(), Source)->defs())
        Frozen.push_back(
            B.buildFreeze(Ty.getElementType(), Element.getReg()).getReg(0));
      B.buildBuildVector(Result, Frozen);
      MI.eraseFromParent();
    }
}
