//===- Liveness.cpp - Definitions that LLVM loses -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

/// A copy of SCC would become this select anyway, which the scheduler leaves
/// where it has put it.
static void selectCopiesOfScc(const GCNTarget &T) {
  for (MachineInstr &MI :
       make_early_inc_range(T.MRI.use_instructions(GCN::SCC))) {
    if (!MI.isCopy() || !MI.getOperand(0).getSubReg())
      continue;
    const bool IsPair =
        T.TRI.getSubRegIdxSize(MI.getOperand(0).getSubReg()) == 64;
    MI.setDesc(T.TII.get(IsPair ? GCN::S_CSELECT_B64 : GCN::S_CSELECT_B32));
    MI.getOperand(1).ChangeToImmediate(1);
    MachineInstrBuilder(T.MF, MI).addImm(0).addUse(GCN::SCC,
                                                   RegState::Implicit);
  }
}

void wavesel::copyNamedResultsWhole(const GCNTarget &T, Pass &Self) {
  auto *Analysis = Self.getAnalysisIfAvailable<LiveIntervalsWrapperPass>();
  selectCopiesOfScc(T);
  if (!Analysis || !T.MF.hasInlineAsm())
    return;
  LiveIntervals &Intervals = Analysis->getLIS();
  SmallSetVector<Register, 8> Changed;
  for (MachineBasicBlock &MBB : T.MF) {
    SmallDenseSet<Register> Named;
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.isInlineAsm())
        for (const MachineOperand &MO : MI.all_defs())
          if (MO.getReg().isPhysical())
            Named.insert(MO.getReg());
      if (!MI.isCopy() || !MI.getOperand(0).getSubReg() ||
          !Named.contains(MI.getOperand(1).getReg()))
        continue;
      MachineOperand &Part = MI.getOperand(0);
      const Register Whole = T.MRI.createVirtualRegister(
          T.TRI.getAllocatableClass(T.TRI.getSubRegisterClass(
              T.MRI.getRegClass(Part.getReg()), Part.getSubReg())));
      Intervals.InsertMachineInstrInMaps(
          *BuildMI(MBB, std::next(MI.getIterator()), MI.getDebugLoc(),
                   MI.getDesc())
               .add(Part)
               .addReg(Whole));
      Changed.insert_range(ArrayRef({Part.getReg(), Whole}));
      Part.ChangeToRegister(Whole, /*isDef=*/true);
    }
  }
  for (const Register Reg : Changed) {
    if (Intervals.hasInterval(Reg))
      Intervals.removeInterval(Reg);
    Intervals.createAndComputeVirtRegInterval(Reg);
  }
}

void wavesel::keepUndefinedCopies(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (MI.isKill() && MI.getNumOperands() > 1 && MI.getOperand(0).isDef() &&
          MI.getOperand(1).isUse() && MI.getOperand(1).isUndef()) {
        MI.removeOperand(1);
        MI.setDesc(T.TII.get(TargetOpcode::IMPLICIT_DEF));
      }
}

void wavesel::addDefinedBefore(const MachineBasicBlock &MBB,
                               MachineBasicBlock::const_iterator At,
                               LivePhysRegs &Defined) {
  Defined.addLiveIns(MBB);
  for (const MachineInstr &MI : make_range(MBB.begin(), At)) {
    SmallVector<std::pair<MCPhysReg, const MachineOperand *>> Clobbers;
    Defined.stepForward(MI, Clobbers);
  }
}

static bool readsRelatively(const MachineInstr &MI) {
  return is_contained(
      {GCN::V_MOVRELS_B32_e32, GCN::S_MOVRELS_B32, GCN::S_MOVRELS_B64},
      MI.getOpcode());
}

/// The source names the first element, and the last operand the whole vector.
void wavesel::rejoinUndefinedBases(const GCNTarget &T) {
  for (MachineInstr &MI : T.MRI.use_instructions(GCN::M0))
    if (readsRelatively(MI) && MI.getOperand(1).isUndef() &&
        MI.getOperand(1).getReg().isVirtual())
      MI.getOperand(1).setReg(MI.getOperand(MI.getNumOperands() - 1).getReg());
}

/// The pass that shortens ranges in an if and its else takes every operand for
/// a use, and its liveness is then invalid.
void wavesel::renameUndefinedParts(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      for (MachineOperand &Part : MI.all_uses())
        if (Part.isUndef() && Part.getReg().isVirtual() && !Part.isTied() &&
            T.isVector(Part.getReg()) && !readsRelatively(MI))
          Part.setReg(T.MRI.cloneVirtualRegister(Part.getReg()));
}

/// Where LLVM joins such an instruction to the branch that it guards, it loses
/// the end of the mask's life.
void wavesel::foldRepeatedMasks(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (is_contained(
              {GCN::S_AND_B32, GCN::S_AND_B64, GCN::S_OR_B32, GCN::S_OR_B64},
              MI.getOpcode()) &&
          MI.getOperand(1).isReg() && MI.getOperand(1).getReg().isVirtual() &&
          MI.getOperand(1).isIdenticalTo(MI.getOperand(2)) &&
          MI.registerDefIsDead(GCN::SCC, &T.TRI)) {
        MI.setDesc(T.TII.get(TargetOpcode::COPY));
        while (MI.getNumOperands() > 2)
          MI.removeOperand(2);
      }
}

/// A copy that sinks into a block goes after the spills and the writes of exec
/// with which that begins.
void wavesel::keepSpilledScalars(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF) {
    const auto Body = MBB.SkipPHIsLabelsAndDebug(MBB.begin());
    for (MachineInstr &MI : make_range(MBB.begin(), Body))
      MI.clearKillInfo();
    // A copy that has sunk would pass for one of those.
    for (MachineInstr &MI : make_range(Body, MBB.end()))
      MI.clearFlag(MachineInstr::LRSplit);
  }
}

static void defineTuplesIn(iterator_range<MachineBasicBlock::iterator> Run,
                           const GCNTarget &T) {
  if (none_of(Run, std::mem_fn(&MachineInstr::isImplicitDef)) ||
      none_of(Run, [](const MachineInstr &MI) { return MI.mayStore(); }))
    return;
  LivePhysRegs Defined(T.TRI);
  addDefinedBefore(*Run.begin()->getParent(), Run.begin(), Defined);
  SmallVector<MachineInstr *> Parts;
  for (MachineInstr &MI : Run) {
    if (MI.isImplicitDef()) {
      Parts.push_back(&MI);
      continue;
    }
    for (const MachineOperand &Tuple : MI.all_uses())
      for (MachineInstr *Part : Parts)
        if (T.TRI.isSubRegister(Tuple.getReg(), Part->getOperand(0).getReg()) &&
            Defined.available(T.MRI, Tuple.getReg()))
          Part->addRegisterDefined(Tuple.getReg(), &T.TRI);
    for (const MachineOperand &Result : MI.all_defs())
      Defined.addReg(Result.getReg());
  }
}

/// A bundle knows only whole registers as defined within it.
void wavesel::defineWholeTuples(const GCNTarget &T) {
  auto MayJoin = [](const MachineInstr &MI) {
    return MI.mayLoadOrStore() || MI.isMetaInstruction();
  };
  for (MachineBasicBlock &MBB : T.MF)
    for (auto End = MBB.begin(); End != MBB.end();) {
      const auto First = std::find_if(End, MBB.end(), MayJoin);
      End = std::find_if_not(First, MBB.end(), MayJoin);
      defineTuplesIn(make_range(First, End), T);
    }
}

/// Whether \p Def undefines a part that its block has taken in, and leaves it
/// so.
static bool undefinesInput(const MachineOperand &Def, const LiveInterval &Whole,
                           const LiveIntervals &LIS) {
  const MachineBasicBlock *MBB = Def.getParent()->getParent();
  // An instruction that reads the register cannot follow its IMPLICIT_DEF.
  return Def.isUndef() &&
         !Def.getParent()->readsVirtualRegister(Def.getReg()) &&
         any_of(Whole.subranges(), [&](const LiveInterval::SubRange &Part) {
           return LIS.isLiveInToMBB(Part, MBB) &&
                  !LIS.isLiveOutOfMBB(Part, MBB);
         });
}

/// When LLVM computes such a range anew, it takes a part that is undefined at
/// the end of a block for undefined at its start.
void wavesel::defineUndefinedParts(const GCNTarget &T, LiveIntervals &LIS) {
  for (const unsigned Index : seq(T.MRI.getNumVirtRegs())) {
    const Register Reg = Register::index2VirtReg(Index);
    if (!LIS.hasInterval(Reg) || !LIS.getInterval(Reg).hasSubRanges())
      continue;
    SmallVector<MachineOperand *> Defs;
    for (MachineOperand &Def : T.MRI.def_operands(Reg))
      if (undefinesInput(Def, LIS.getInterval(Reg), LIS))
        Defs.push_back(&Def);
    for (MachineOperand *Def : Defs) {
      MachineInstr &MI = *Def->getParent();
      Def->setIsUndef(false);
      LIS.InsertMachineInstrInMaps(
          *BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
                   T.TII.get(TargetOpcode::IMPLICIT_DEF), Reg));
    }
    if (!Defs.empty()) {
      LIS.removeInterval(Reg);
      LIS.createAndComputeVirtRegInterval(Reg);
    }
  }
}
