//===- SelectionFaults.cpp - Faults of LLVM's selector --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/SelectionFaults.h"
#include "support/mir/Classes.h"
#include "support/mir/Dwords.h"
#include "support/mir/Hiding.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

/// LLVM's pattern for the first lane of a constant copies its VGPR to an SGPR.
static bool selectConstantLane(MachineInstr &MI, const GCNTarget &T,
                               MachineIRBuilder &B) {
  const Register Result = MI.getOperand(0).getReg();
  const auto Constant =
      getIConstantVRegValWithLookThrough(MI.getOperand(2).getReg(), T.MRI);
  if (!Constant || Constant->Value.getBitWidth() != 32 || !T.isSgpr(Result))
    return false;
  constrainSelectedInstRegOperands(
      *B.buildInstr(GCN::S_MOV_B32, {Result}, {Constant->Value.getSExtValue()}),
      T.TII, T.TRI, T.RBI);
  return true;
}

/// With 16-bit registers, LLVM's truncation of a half can only read and define
/// one of those. Some users of either register have asked for a whole VGPR.
static bool selectTruncationInPlace(MachineInstr &MI, const GCNTarget &T,
                                    MachineIRBuilder &B) {
  const auto [Result, ResultTy, Source, SourceTy] = MI.getFirst2RegLLTs();
  const TargetRegisterClass *Whole = T.TRI.getRegClass(GCN::VGPR_32RegClassID);
  const TargetRegisterClass *Half = T.TRI.getRegClass(GCN::VGPR_16RegClassID);
  const bool ReadsHalf =
      T.CPU.has(Feature::True16) && SourceTy == S16 && T.isVector(Source);
  const bool DefinesWhole = T.MRI.getRegClassOrNull(Result) == Whole;
  if (ReadsHalf && T.MRI.getRegClassOrNull(Source) == Whole) {
    B.buildCopy(Result, Source)
        ->getOperand(1)
        .setSubReg(DefinesWhole ? 0 : GCN::lo16);
    return DefinesWhole ||
           RegisterBankInfo::constrainGenericRegister(Result, *Half, T.MRI);
  }
  if (ReadsHalf && DefinesWhole) {
    const Register High = T.MRI.createVirtualRegister(Half);
    B.buildInstr(TargetOpcode::IMPLICIT_DEF).addDef(High);
    B.buildInstr(TargetOpcode::REG_SEQUENCE)
        .addDef(Result)
        .addUse(Source)
        .addImm(GCN::lo16)
        .addUse(High)
        .addImm(GCN::hi16);
    return RegisterBankInfo::constrainGenericRegister(Source, *Half, T.MRI);
  }
  if (ResultTy.isVector() || SourceTy.getSizeInBits() % 32 || !DefinesWhole ||
      !constrainByBank(MI.getOperand(1), T))
    return false;
  B.buildCopy(Result, Source)
      ->getOperand(1)
      .setSubReg(SourceTy == S32 ? 0 : GCN::sub0);
  return true;
}

/// Whether the unsigned add or subtraction \p MI cannot saturate by the clamp
/// bit. On gfx8 the operand folder drops the bit when it folds a literal.
static bool lacksClamp(const MachineInstr &MI, const GCNTarget &T) {
  return !T.CPU.has(Feature::Gfx9Insts) &&
         T.MRI.getType(MI.getOperand(0).getReg()) == LLT::scalar(32) &&
         T.has(Workaround::DroppedClamp);
}

static void saturateByCarry(MachineInstr &MI, const GCNTarget &T,
                            MachineIRBuilder &B) {
  const bool Adds = MI.getOpcode() == TargetOpcode::G_UADDSAT;
  const auto [Result, Left, Right] = MI.getFirst3Regs();
  const Register Sum = T.MRI.cloneVirtualRegister(Result);
  const Register Carry = T.MRI.createVirtualRegister(T.laneMaskClass());
  MachineInstr *Add =
      B.buildInstr(Adds ? GCN::V_ADD_CO_U32_e64 : GCN::V_SUB_CO_U32_e64,
                   {Sum, Carry}, {Left, Right})
          .addImm(0);
  MachineInstr *Clamp = B.buildInstr(GCN::V_CNDMASK_B32_e64, {Result}, {})
                            .addImm(0)
                            .addUse(Sum)
                            .addImm(0)
                            .addImm(Adds ? -1 : 0)
                            .addUse(Carry);
  for (MachineInstr *New : {Add, Clamp})
    constrainSelectedInstRegOperands(*New, T.TII, T.TRI, T.RBI);
}

bool wavesel::selectWhereLLVMFails(MachineInstr &MI, const GCNTarget &T,
                                   MachineIRBuilder &B) {
  // With 16-bit registers, LLVM selects only an integer constant into a VGPR.
  if (MI.getOpcode() == TargetOpcode::G_FCONSTANT &&
      T.has(Workaround::MedianConstants) && T.CPU.has(Feature::True16) &&
      T.MRI.getType(MI.getOperand(0).getReg()) == LLT::scalar(16)) {
    turnIntoBits(MI);
    return false;
  }
  // From gfx12 only the plain product of doubles has a pattern.
  if (MI.getOpcode() == TargetOpcode::G_STRICT_FMUL &&
      T.has(Workaround::IntrinsicForms) && T.CPU.has(Feature::Gfx12Insts) &&
      T.MRI.getType(MI.getOperand(0).getReg()) == LLT::scalar(64))
    MI.setDesc(T.TII.get(TargetOpcode::G_FMUL));
  if (MI.getOpcode() == TargetOpcode::G_TRUNC)
    return T.has(Workaround::WholeTruncation) &&
           selectTruncationInPlace(MI, T, B);
  if ((MI.getOpcode() == TargetOpcode::G_UADDSAT ||
       MI.getOpcode() == TargetOpcode::G_USUBSAT) &&
      lacksClamp(MI, T)) {
    saturateByCarry(MI, T, B);
    return true;
  }
  return intrinsicOf(MI) == Intrinsic::amdgcn_readfirstlane &&
         T.has(Workaround::ConstantLane) && selectConstantLane(MI, T, B);
}

void wavesel::hoistReconvergence(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF) {
    const auto First = MBB.getFirstNonPHI();
    const auto End = std::find_if(First, MBB.end(), [](const MachineInstr &MI) {
      return MI.hasUnmodeledSideEffects() || MI.mayLoadOrStore() || MI.isCall();
    });
    if (End != First && End != MBB.end() &&
        intrinsicOf(*End) == Intrinsic::amdgcn_end_cf &&
        std::none_of(First, End, [&](const MachineInstr &MI) {
          return MI.definesRegister(End->getOperand(1).getReg(), &T.TRI);
        }))
      MBB.splice(First, &MBB, End);
  }
}

void wavesel::copyClampedScalars(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() != GCN::G_AMDGPU_CLAMP)
        continue;
      if (MachineOperand &Source = MI.getOperand(1); T.isSgpr(Source.getReg()))
        Source.setReg(
            MachineIRBuilder(MI)
                .buildCopy(
                    T.createRegister(T.MRI.getType(Source.getReg()), T.Vgpr),
                    Source)
                .getReg(0));
    }
}

/// Whether a compare among the logic that gives \p Mask comes before \p Recent.
static bool
hasEarlierCompare(Register Mask,
                  const SmallPtrSetImpl<const MachineInstr *> &Recent,
                  const MachineRegisterInfo &MRI) {
  SmallSetVector<const MachineInstr *, 8> Logic;
  Logic.insert(MRI.getVRegDef(Mask));
  for (unsigned Index = 0; Index != Logic.size(); ++Index) {
    const MachineInstr &MI = *Logic[Index];
    if (!Recent.contains(&MI))
      return true;
    if (is_contained<unsigned>({TargetOpcode::COPY, TargetOpcode::G_AND,
                                TargetOpcode::G_OR, TargetOpcode::G_XOR},
                               MI.getOpcode()))
      for (const MachineOperand &Source : MI.explicit_uses())
        if (Source.getReg().isVirtual())
          Logic.insert(MRI.getVRegDef(Source.getReg()));
  }
  return false;
}

static void maskBallotsAfterKills(MachineBasicBlock &MBB,
                                  MachineRegisterInfo &MRI) {
  bool Killed = false;
  SmallPtrSet<const MachineInstr *, 32> Recent;
  for (MachineInstr &MI : MBB) {
    const Intrinsic::ID ID = intrinsicOf(MI);
    if (ID == Intrinsic::amdgcn_kill || ID == Intrinsic::amdgcn_wqm_demote) {
      Killed = true;
      Recent.clear();
    } else if (Killed) {
      Recent.insert(&MI);
      if (ID == Intrinsic::amdgcn_ballot &&
          hasEarlierCompare(MI.getOperand(2).getReg(), Recent, MRI))
        hideDefinition(MI.getOperand(2), MRI);
    }
  }
}

void wavesel::maskEarlierConditions(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF) {
    maskBallotsAfterKills(MBB, T.MRI);
    const auto Branch = MBB.getFirstTerminator();
    if (Branch == MBB.end() || Branch->getOpcode() != TargetOpcode::G_BRCOND)
      continue;
    MachineOperand &Condition = Branch->getOperand(0);
    if (T.bankOf(Condition.getReg()) != &T.Vcc)
      continue;
    // Those that run with the lanes of the branch.
    SmallPtrSet<const MachineInstr *, 32> Recent;
    for (const MachineInstr &MI : reverse(make_range(MBB.begin(), Branch))) {
      if (MI.hasUnmodeledSideEffects())
        break;
      Recent.insert(&MI);
    }
    if (hasEarlierCompare(Condition.getReg(), Recent, T.MRI))
      hideDefinition(Condition, T.MRI);
  }
}

void wavesel::keepIndicesWhole(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (!isa<GExtractVectorElement, GInsertVectorElement>(MI))
        continue;
      MachineOperand &Index = MI.getOperand(MI.getNumExplicitOperands() - 1);
      if (const auto *Sum = getOpcodeDef<GAdd>(Index.getReg(), T.MRI);
          Sum && !Sum->getFlag(MachineInstr::NoUWrap) &&
          !GISelValueTracking(T.MF).signBitIsZero(Sum->getLHSReg()))
        hideDefinition(Index, T.MRI);
    }
}
