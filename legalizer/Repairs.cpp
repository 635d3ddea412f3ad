//===- Repairs.cpp - After LLVM's legalizer -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Repairs.h"
#include "support/host/Target.h"
#include "support/mir/Dwords.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace wavesel;

void wavesel::castRemergedValues(MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();

  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const auto *Merge = dyn_cast<GMerge>(&MI);
      const auto *Parts =
          Merge ? getOpcodeDef<GUnmerge>(Merge->getSourceReg(0), MRI) : nullptr;
      if (!Parts || Parts->getNumDefs() != Merge->getNumSources() ||
          any_of(seq(Parts->getNumDefs()), [&](unsigned I) {
            return Parts->getReg(I) !=
                   getSrcRegIgnoringCopies(Merge->getSourceReg(I), MRI);
          }))
        continue;
      const Register Source = Parts->getSourceReg();
      if (MRI.getType(Source) == MRI.getType(Merge->getReg(0)))
        continue;
      MachineIRBuilder B(MI);
      buildCastThroughScalar(B, Merge->getReg(0), Source);
      MI.eraseFromParent();
    }
}

void wavesel::castMixedParts(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!isa<GMergeLikeInstr>(MI))
        continue;
      const LLT First = MRI.getType(MI.getOperand(1).getReg());
      MachineIRBuilder B(MI);
      for (MachineOperand &Part : MI.explicit_uses())
        if (const Register Old = Part.getReg(); MRI.getType(Old) != First) {
          Part.setReg(MRI.createGenericVirtualRegister(First));
          buildCastThroughScalar(B, Part.getReg(), Old);
        }
    }
}

void wavesel::castUnmergedPointers(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!isa<GUnmerge>(MI))
        continue;
      MachineOperand &Source = MI.getOperand(MI.getNumDefs());
      if (const LLT Ty = MF.getRegInfo().getType(Source.getReg());
          Ty.isPointer())
        Source.setReg(
            MachineIRBuilder(MI)
                .buildPtrToInt(LLT::scalar(Ty.getSizeInBits()), Source)
                .getReg(0));
    }
}

void wavesel::castComparedPointers(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      const auto *Compare = dyn_cast<GICmp>(&MI);
      const LLT Ty = Compare ? T.MRI.getType(Compare->getLHSReg()) : LLT();
      if (!Ty.isPointer() || Ty.getSizeInBits() > 64 ||
          !ICmpInst::isEquality(Compare->getCond()))
        continue;
      for (MachineOperand &MO : drop_begin(MI.explicit_uses()))
        MO.setReg(MachineIRBuilder(MI)
                      .buildPtrToInt(LLT::scalar(Ty.getSizeInBits()), MO)
                      .getReg(0));
    }
}

void wavesel::supplyMissingAddends(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (isa<GAdd, GAddSubCarryOut>(MI))
        for (MachineOperand &MO : MI.uses())
          if (!MO.getReg())
            MO.setReg(MachineIRBuilder(MI)
                          .buildConstant(LLT::scalar(32), 0)
                          .getReg(0));
}

bool wavesel::eraseWithDeadCopies(MachineInstr &Refused,
                                  MachineRegisterInfo &MRI) {
  if (Refused.getNumDefs() != 1 || !Refused.wouldBeTriviallyDead() ||
      !all_of(MRI.use_nodbg_instructions(Refused.getOperand(0).getReg()),
              [&](const MachineInstr &User) {
                return User.isCopy() && isTriviallyDead(User, MRI);
              }))
    return false;
  for (MachineBasicBlock &MBB : reverse(*Refused.getMF()))
    for (MachineInstr &MI : make_early_inc_range(reverse(MBB)))
      if (MI.isCopy() && isTriviallyDead(MI, MRI))
        MI.eraseFromParent();
  Refused.eraseFromParent();
  return true;
}

void wavesel::pairMergedHalves(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const auto *Merge = dyn_cast<GMerge>(&MI);
      if (!Merge || Merge->getNumSources() % 2 ||
          MF.getRegInfo().getType(Merge->getSourceReg(0)) != LLT::scalar(16))
        continue;
      MachineIRBuilder B(MI);
      Dwords Pairs;
      for (unsigned Low = 0; Low != Merge->getNumSources(); Low += 2) {
        const auto Pair = B.buildBuildVector(
            LLT::fixed_vector(2, 16),
            {Merge->getSourceReg(Low), Merge->getSourceReg(Low + 1)});
        Pairs.push_back(B.buildBitcast(LLT::scalar(32), Pair).getReg(0));
      }
      fromDwords(B, Merge->getReg(0), Pairs);
      MI.eraseFromParent();
    }
}
