//===- LaneMasks.cpp - Values that cross divergent control flow -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A write to a VGPR leaves inactive lanes alone, but a write to an SGPR does
// not. So where some lanes wait while others go on, a uniform value has to
// move to a VGPR, and a lane mask has to be merged under exec.
//
//===----------------------------------------------------------------------===//

#include "regbank/LaneMasks.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineSSAUpdater.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// A boolean variable of each lane, which some blocks assign at their end.
class LaneVariable {
public:
  LaneVariable(const GCNTarget &T, Uniformity &Uniform);

  /// Before \p MBB runs, no lane will need its present value.
  void forget(MachineBasicBlock &MBB);
  /// Assigns \p Value to the active lanes at the end of \p MBB, and returns the
  /// register for the whole variable there. Lanes can go on to other
  /// assignments only if they \p MayWait.
  Register assign(MachineBasicBlock &MBB, Register Value, bool MayWait);
  /// Builds the assignments.
  void finish();

private:
  enum class Constant { No, Undefined, False, True };
  struct Assignment {
    MachineBasicBlock *In;
    Register Result, Value, Previous;
  };

  Register createMask();
  Constant classify(Register Reg) const;
  void merge(const Assignment &A);

  const GCNTarget &T;
  Uniformity &Uniform;
  MachineIRBuilder B;
  MachineSSAUpdater Updater;
  SmallVector<Assignment, 4> Assignments;
  SmallPtrSet<MachineBasicBlock *, 4> Forgetting;
  bool AnyWait = false;
};
} // namespace

LaneVariable::LaneVariable(const GCNTarget &T, Uniformity &Uniform)
    : T(T), Uniform(Uniform), B(T.MF), Updater(T.MF) {
  Updater.Initialize(createMask());
}

Register LaneVariable::createMask() {
  const Register Reg = T.MRI.createVirtualRegister({T.laneMaskClass(), S1});
  Uniform.setDivergent(Reg, true);
  return Reg;
}

void LaneVariable::forget(MachineBasicBlock &MBB) { Forgetting.insert(&MBB); }

Register LaneVariable::assign(MachineBasicBlock &MBB, Register Value,
                              bool MayWait) {
  for (const Assignment &A : Assignments)
    if (A.In == &MBB)
      return A.Result;
  const Register Result = createMask();
  Assignments.push_back({&MBB, Result, Value, {}});
  if (MayWait)
    Updater.AddAvailableValue(&MBB, Result);
  AnyWait |= MayWait;
  return Result;
}

LaneVariable::Constant LaneVariable::classify(Register Reg) const {
  if (!Reg)
    return Constant::Undefined;
  const MachineInstr *Def = T.MRI.getVRegDef(Reg);
  if (!Def)
    return Constant::No;
  // The legalizer makes boolean constants by truncation.
  if (Def->getOpcode() == TargetOpcode::G_TRUNC ||
      (Def->isCopy() && T.MRI.getType(Def->getOperand(1).getReg()) == S1))
    return classify(Def->getOperand(1).getReg());
  if (Def->isImplicitDef() || Def->getOpcode() == TargetOpcode::G_IMPLICIT_DEF)
    return Constant::Undefined;
  if (Def->getOpcode() != TargetOpcode::G_CONSTANT)
    return Constant::No;
  return Def->getOperand(1).getCImm()->getValue()[0] ? Constant::True
                                                     : Constant::False;
}

/// Result = Previous & ~exec | Value & exec.
void LaneVariable::merge(const Assignment &A) {
  B.setInsertPt(*A.In, A.In->getFirstTerminator());
  auto Build = [&](unsigned Wave32, unsigned Wave64, Register Result,
                   Register Left) {
    B.buildInstr(T.byWaveSize(Wave32, Wave64), {Result}, {Left, T.exec()})
        .setOperandDead(3);
    return Result;
  };
  auto Mask = [&] { return B.buildCopy(createMask(), A.Value).getReg(0); };
  auto Kept = [&](Register Result) {
    return Build(GCN::S_ANDN2_B32, GCN::S_ANDN2_B64, Result, A.Previous);
  };
  auto Active = [&](Register Result) {
    return Build(GCN::S_AND_B32, GCN::S_AND_B64, Result, Mask());
  };

  const Constant Old = classify(A.Previous), New = classify(A.Value);
  if (Old == Constant::Undefined || (Old == New && Old != Constant::No)) {
    B.buildCopy(A.Result, A.Value);
  } else if (New == Constant::Undefined) {
    B.buildCopy(A.Result, A.Previous);
  } else if (New == Constant::True && Old == Constant::False) {
    B.buildInstr(T.byWaveSize(GCN::S_MOV_B32, GCN::S_MOV_B64), {A.Result},
                 {T.exec()});
  } else if (New == Constant::True) {
    Build(GCN::S_OR_B32, GCN::S_OR_B64, A.Result, A.Previous);
  } else if (New == Constant::False) {
    Kept(A.Result);
  } else if (Old == Constant::False) {
    Active(A.Result);
  } else if (Old == Constant::True) {
    Build(GCN::S_ORN2_B32, GCN::S_ORN2_B64, A.Result, Mask());
  } else {
    const Register Inactive = Kept(createMask()), Own = Active(createMask());
    B.buildInstr(T.byWaveSize(GCN::S_OR_B32, GCN::S_OR_B64), {A.Result},
                 {Inactive, Own})
        .setOperandDead(3);
  }
}

void LaneVariable::finish() {
  if (AnyWait) {
    for (MachineBasicBlock *MBB : Forgetting)
      if (!Updater.HasValueForBlock(MBB)) {
        B.setInsertPt(*MBB, MBB->getFirstTerminator());
        Updater.AddAvailableValue(
            MBB, B.buildInstr(TargetOpcode::IMPLICIT_DEF, {createMask()}, {})
                     .getReg(0));
      }
    for (Assignment &A : Assignments)
      if (!Forgetting.contains(A.In))
        A.Previous = Updater.GetValueInMiddleOfBlock(A.In);
  }
  // A merge is simpler if the one before it is built, and is constant.
  partition(Assignments, [&](const Assignment &A) {
    return classify(A.Previous) == Constant::Undefined;
  });
  for (const Assignment &A : Assignments)
    merge(A);
}

void wavesel::preserveLoopResults(const GCNTarget &T, Uniformity &Uniform,
                                  const MachineCycleInfo &Cycles) {
  // For each value, its uses and the outermost loop that one of them leaves.
  MapVector<Register,
            std::pair<const MachineCycle *, SmallVector<MachineInstr *, 2>>>
      Leaving;
  for (auto [Reg, User, Cycle] : Uniform.usesAfterLoops()) {
    // A phi already keeps a divergent value apart from how it was computed, and
    // lowerBooleanPhis merges what a boolean one brings out of the loop.
    const bool IsBoolean = T.MRI.getType(Reg) == S1;
    if (Uniform.isExecMask(Reg) || !T.MRI.getType(Reg).isValid() ||
        User->isDebugInstr())
      continue;
    if (const auto *Phi = dyn_cast<GPhi>(User);
        Phi && (IsBoolean || Uniform.isDivergent(Reg)) &&
        all_of(seq(Phi->getNumIncomingValues()),
               [&, R = Reg, C = Cycle](unsigned I) {
                 return Phi->getIncomingValue(I) != R ||
                        C->contains(Phi->getIncomingBlock(I));
               }))
      continue;
    auto &[Outermost, Users] = Leaving[Reg];
    if (!Outermost || Cycle->contains(Outermost))
      Outermost = Cycle;
    Users.push_back(User);
  }

  for (const auto &[Reg, Uses] : Leaving) {
    MachineInstr &Def = *T.MRI.getVRegDef(Reg);
    MachineBasicBlock &MBB = *Def.getParent();
    Register Kept;
    if (T.MRI.getType(Reg) == S1) {
      LaneVariable Variable(T, Uniform);
      for (MachineBasicBlock *Entry : Uses.first->entries())
        for (MachineBasicBlock *Outside : Entry->predecessors())
          if (!Uses.first->contains(Outside))
            Variable.forget(*Outside);
      Kept = Variable.assign(MBB, Reg, /*MayWait=*/true);
      Variable.finish();
    } else {
      // Reading exec stops later passes from folding or sinking the copy.
      Kept = T.createRegister(T.MRI.getType(Reg), T.Vgpr);
      MachineIRBuilder(MBB, MBB.SkipPHIsAndLabels(std::next(Def.getIterator())))
          .buildCopy(Kept, Reg)
          .addUse(T.exec(), RegState::Implicit);
      Uniform.setDivergent(Kept, true);
    }
    for (MachineInstr *User : Uses.second)
      User->substituteRegister(Reg, Kept, 0, T.TRI);
  }
}

/// The scalar unit keeps a boolean as a dword of 0 or 1.
static void widenToDword(GPhi &Phi, const GCNTarget &T, Uniformity &Uniform) {
  MachineIRBuilder B(T.MF);
  for (unsigned I = 0; I != Phi.getNumIncomingValues(); ++I) {
    MachineBasicBlock &From = *Phi.getIncomingBlock(I);
    B.setInsertPt(From, From.getFirstTerminator());
    Phi.getOperand(2 * I + 1).setReg(
        B.buildZExt(S32, Phi.getIncomingValue(I)).getReg(0));
  }
  const Register Wide = T.createRegister(S32, T.Sgpr);
  Uniform.setDivergent(Wide, false);
  B.setInsertPt(*Phi.getParent(), Phi.getParent()->getFirstNonPHI());
  B.buildTrunc(Phi.getReg(0), B.buildAssertZExt(S32, Wide, 1));
  Phi.getOperand(0).setReg(Wide);
}

/// A block that runs before all the predecessors of \p Join, and not again
/// while lanes wait at \p Join.
static MachineBasicBlock *blockBefore(MachineBasicBlock &Join,
                                      const MachineDominatorTree &DT,
                                      const MachineCycleInfo &Cycles) {
  const MachineDomTreeNode *Node = DT.getNode(&Join);
  while (Node && (Node = Node->getIDom())) {
    const MachineCycle *Cycle = Cycles.getCycle(Node->getBlock());
    if (!Cycle || Cycle->contains(&Join))
      return Node->getBlock();
  }
  return &Join;
}

void wavesel::lowerBooleanPhis(const GCNTarget &T, Uniformity &Uniform,
                               const BankPlan &Plan,
                               const MachineDominatorTree &DT,
                               const MachineCycleInfo &Cycles) {
  SmallVector<GPhi *> Phis;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB.phis())
      if (isa<GPhi>(MI) && T.MRI.getType(MI.getOperand(0).getReg()) == S1)
        Phis.push_back(cast<GPhi>(&MI));

  for (GPhi *Phi : Phis) {
    const Register Result = Phi->getReg(0);
    if (!Plan.isVector(Result) && !T.bankOf(Result)) {
      widenToDword(*Phi, T, Uniform);
      continue;
    }

    MachineBasicBlock &Join = *Phi->getParent();
    LaneVariable Variable(T, Uniform);
    Variable.forget(Join);
    Variable.forget(*blockBefore(Join, DT, Cycles));
    for (unsigned I = 0; I != Phi->getNumIncomingValues(); ++I) {
      MachineBasicBlock &From = *Phi->getIncomingBlock(I);
      // Lanes that go round a loop are all active at its header.
      const bool MayWait = endsDivergently(From) && !DT.dominates(&Join, &From);
      Phi->getOperand(2 * I + 1).setReg(
          Variable.assign(From, Phi->getIncomingValue(I), MayWait));
    }
    Variable.finish();
    Phi->setDesc(T.TII.get(TargetOpcode::PHI));
    T.MRI.setRegClass(Result, T.laneMaskClass());
  }
}
