//===- ScalarOperands.cpp - Constants in SGPRs ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/ScalarOperands.h"
#include "support/mir/Floats.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"

using namespace llvm;
using namespace wavesel;

/// What defines the SGPR that \p Reg is a copy of. LLVM later reads such a
/// value directly, if the bus is still free.
static const MachineInstr *scalarBehind(Register Reg, const GCNTarget &T) {
  const MachineInstr *Copy = Reg.isVirtual() ? T.MRI.getVRegDef(Reg) : nullptr;
  if (!Copy || !Copy->isCopy())
    return nullptr;
  const Register Source = Copy->getOperand(1).getReg();
  return Source.isVirtual() && T.isSgpr(Source) ? T.MRI.getVRegDef(Source)
                                                : nullptr;
}

static bool isScalarVariable(Register Reg, const GCNTarget &T) {
  const MachineInstr *Def = scalarBehind(Reg, T);
  return Def && !Def->isMoveImmediate();
}

static bool isLiteral(const MachineInstr &MI) {
  return MI.getOpcode() == GCN::S_MOV_B32 && MI.getOperand(1).isImm() &&
         !isInlineConstant(MI.getOperand(1).getImm());
}

static bool takesBus(Register Reg, const GCNTarget &T) {
  const MachineInstr *Def = scalarBehind(Reg, T);
  return Def && (!Def->isMoveImmediate() || isLiteral(*Def));
}

/// Puts \p Scalar in the place of \p MO, if the instruction stays valid.
static bool tryReplace(MachineOperand &MO, Register Scalar,
                       const GCNTarget &T) {
  MachineInstr &MI = *MO.getParent();
  if (MO.isImplicit() || MO.isTied() || MO.getSubReg() ||
      !MI.getDesc().hasImplicitUseOfPhysReg(GCN::EXEC) || MI.mayLoadOrStore())
    return false;
  const TargetRegisterClass *Allowed =
      T.TII.getRegClass(MI.getDesc(), MO.getOperandNo());
  if (!Allowed || !Allowed->hasSubClassEq(T.MRI.getRegClass(Scalar)))
    return false;
  const Register Vector = MO.getReg();
  MO.setReg(Scalar);
  StringRef Problem;
  if (T.TII.verifyInstruction(MI, Problem))
    return true;
  MO.setReg(Vector);
  return false;
}

static bool hasRoomOnBus(const MachineInstr &MI, const GCNTarget &T) {
  return count_if(MI.explicit_uses(), [&](const MachineOperand &Use) {
           return Use.isReg() && isScalarVariable(Use.getReg(), T);
         }) < T.CPU.info().ConstantBus;
}

/// If one use must have a VGPR, the others may as well share it.
static void replaceAllOrNone(Register Scalar, const GCNTarget &T) {
  SmallVector<std::pair<MachineOperand *, Register>, 8> Uses;
  for (const MachineInstr &Copy : T.MRI.use_nodbg_instructions(Scalar))
    if (const Register Vector =
            Copy.isCopy() ? Copy.getOperand(0).getReg() : Register();
        Vector.isVirtual() && T.isVector(Vector))
      for (MachineOperand &MO : T.MRI.use_nodbg_operands(Vector))
        Uses.push_back({&MO, Vector});
  if (all_of(Uses, [&](auto Use) {
        return hasRoomOnBus(*Use.first->getParent(), T) &&
               tryReplace(*Use.first, Scalar, T);
      }))
    return;
  for (auto [MO, Vector] : Uses)
    MO->setReg(Vector);
}

void wavesel::readConstantsFromSgprs(const GCNTarget &T) {
  for (const MachineBasicBlock &MBB : T.MF)
    for (const MachineInstr &MI : MBB)
      if (isLiteral(MI) && MI.getOperand(0).getReg().isVirtual())
        replaceAllOrNone(MI.getOperand(0).getReg(), T);
}

void wavesel::shareScalarCopies(const GCNTarget &T) {
  auto SourceOf = [&](const MachineOperand *MO) -> const MachineOperand & {
    return T.MRI.getVRegDef(MO->getReg())->getOperand(1);
  };
  for (MachineBasicBlock &MBB : T.MF) {
    SmallVector<SmallVector<MachineOperand *, 3>> Crowded;
    // How many instructions a copy of each SGPR would relieve.
    SmallDenseMap<Register, unsigned> Worth;
    for (MachineInstr &MI : MBB) {
      SmallVector<MachineOperand *, 3> Copies;
      for (MachineOperand &MO : MI.explicit_uses())
        if (MO.isReg() && takesBus(MO.getReg(), T) && T.isVector(MO.getReg()) &&
            !SourceOf(&MO).getSubReg())
          Copies.push_back(&MO);
      if (Copies.size() <= T.CPU.info().ConstantBus ||
          !MI.getDesc().hasImplicitUseOfPhysReg(GCN::EXEC))
        continue;
      for (const MachineOperand *MO : Copies)
        ++Worth[SourceOf(MO).getReg()];
      Crowded.push_back(Copies);
    }
    // A copy that one instruction needs is free for the rest, so it comes last.
    SmallDenseSet<Register, 8> Copied;
    for (SmallVectorImpl<MachineOperand *> &Copies : Crowded) {
      auto Key = [&](const MachineOperand *MO) {
        const Register Scalar = SourceOf(MO).getReg();
        return std::tuple(Copied.contains(Scalar), Worth[Scalar],
                          T.MRI.getVRegDef(Scalar)->isMoveImmediate(),
                          MO->getOperandNo());
      };
      sort(Copies, [&](auto *A, auto *B) { return Key(A) < Key(B); });
      for (MachineOperand *MO : Copies)
        if (const Register Scalar = SourceOf(MO).getReg();
            !Copied.contains(Scalar) && !tryReplace(*MO, Scalar, T))
          Copied.insert(Scalar);
    }
  }
}

/// The constant that \p MI puts in a 32-bit VGPR.
static std::optional<int64_t> vectorConstant(const MachineInstr &MI,
                                             const GCNTarget &T) {
  if ((!MI.isCopy() && !MI.isMoveImmediate()) ||
      !MI.getOperand(0).getReg().isVirtual() ||
      T.MRI.getRegClass(MI.getOperand(0).getReg())->getID() !=
          GCN::VGPR_32RegClassID)
    return std::nullopt;
  const MachineInstr *Move = &MI;
  if (MI.isCopy()) {
    const MachineOperand &Source = MI.getOperand(1);
    if (!Source.getReg().isVirtual() || Source.getSubReg())
      return std::nullopt;
    Move = T.MRI.getVRegDef(Source.getReg());
  }
  if (!is_contained({GCN::S_MOV_B32, GCN::V_MOV_B32_e32}, Move->getOpcode()) ||
      !Move->getOperand(1).isImm())
    return std::nullopt;
  return Move->getOperand(1).getImm();
}

void wavesel::shareVectorConstants(const GCNTarget &T) {
  SmallDenseSet<Register, 8> Shared;
  for (MachineBasicBlock &MBB : T.MF) {
    SmallDenseMap<int64_t, Register, 8> Held;
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const std::optional<int64_t> Value = vectorConstant(MI, T);
      if (!Value) {
        // Other lanes may become active, and a call would have to save them.
        if (MI.isCall() || MI.definesRegister(GCN::EXEC, nullptr) ||
            MI.definesRegister(GCN::EXEC_LO, nullptr))
          Held.clear();
        continue;
      }
      const Register Result = MI.getOperand(0).getReg();
      if (T.MRI.use_nodbg_empty(Result))
        continue;
      if (const auto [First, IsNew] = Held.try_emplace(*Value, Result);
          !IsNew) {
        MI.eraseFromParent();
        T.MRI.replaceRegWith(Result, First->second);
        Shared.insert(First->second);
      }
    }
  }
  for (const Register Reg : Shared)
    T.MRI.clearKillFlags(Reg);
}

static bool onlyMoves(const MachineInstr &MI) {
  return MI.isCopy() || MI.isRegSequence() || MI.isInsertSubreg() ||
         (MI.isPHI() && MI.isConstantValuePHI());
}

static void pinScalarCopiesOf(const MachineCycle &Loop, const GCNTarget &T) {
  auto IsInside = [&](const MachineInstr &MI) {
    return Loop.contains(MI.getParent());
  };
  SetVector<MachineInstr *> Leaving;
  for (MachineBasicBlock *MBB : Loop.blocks())
    for (MachineInstr &MI : make_filter_range(*MBB, onlyMoves))
      if (const Register Result = MI.getOperand(0).getReg();
          Result.isVirtual() && T.isVector(Result) &&
          !all_of(T.MRI.use_nodbg_instructions(Result), IsInside))
        Leaving.insert(&MI);
  for (unsigned Index = 0; Index != Leaving.size(); ++Index) {
    MachineInstr &MI = *Leaving[Index];
    bool ReadsScalar = false;
    for (const MachineOperand &Source : MI.all_uses()) {
      MachineInstr *Def = Source.getReg().isVirtual()
                              ? T.MRI.getVRegDef(Source.getReg())
                              : nullptr;
      if (!Def || !IsInside(*Def) || Def->isMoveImmediate())
        continue;
      if (!T.isVector(Source.getReg()))
        ReadsScalar = true;
      else if (onlyMoves(*Def))
        Leaving.insert(Def);
    }
    if (ReadsScalar && MI.isCopy() && MI.getNumOperands() == 2)
      MachineInstrBuilder(T.MF, MI).addUse(T.exec(), RegState::Implicit);
  }
}

void wavesel::pinScalarCopies(const GCNTarget &T) {
  MachineCycleInfo Cycles;
  bool IsComputed = false;
  for (MachineBasicBlock &MBB : T.MF)
    for (const MachineInstr &MI : MBB.terminators()) {
      if (MI.getOpcode() != GCN::SI_LOOP)
        continue;
      if (!std::exchange(IsComputed, true))
        Cycles.compute(T.MF);
      if (const MachineCycle *Loop = Cycles.getCycle(&MBB))
        pinScalarCopiesOf(*Loop, T);
    }
}
