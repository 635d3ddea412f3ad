//===- HelperLanes.cpp - Faults around whole quad mode --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM turns a pixel shader's helper lanes on for derivatives and off for
// stores, after scheduling and before registers are allocated.
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

static void eraseDead(MachineInstr &MI, LiveIntervals &LIS) {
  LIS.removeVRegDefAt(LIS.getInterval(MI.getOperand(0).getReg()),
                      LIS.getInstructionIndex(MI).getRegSlot());
  LIS.RemoveMachineInstrFromMaps(MI);
  MI.eraseFromParent();
}

/// The copy that takes its place would not be marked as dead.
void wavesel::dropUnreadLiveMasks(const GCNTarget &T, LiveIntervals &LIS) {
  if (T.MF.getFunction().getCallingConv() != CallingConv::AMDGPU_PS)
    return;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (is_contained({GCN::SI_LIVE_MASK, GCN::SI_PS_LIVE}, MI.getOpcode()) &&
          MI.getOperand(0).isDead())
        eraseDead(MI, LIS);
}

static constexpr StringLiteral MarkPrefix = "in_quads";

static bool needsHelpers(const MachineInstr &MI) {
  return isKind(MI, GCN::QUAD_KIND) || MI.getOpcode() == GCN::WQM;
}

/// In a pixel shader, also the load of a parameter does.
static bool mayChangeMode(const MachineFunction &MF) {
  return MF.getFunction().getCallingConv() == CallingConv::AMDGPU_PS ||
         any_of(MF, [](const MachineBasicBlock &MBB) {
           return any_of(MBB, [](const MachineInstr &MI) {
             return needsHelpers(MI) || MI.getOpcode() == GCN::STRICT_WQM ||
                    MI.getOpcode() == GCN::STRICT_WWM;
           });
         });
}

/// Only the merging of equal compares leaves SCC live, and only into a block
/// with one predecessor.
void wavesel::endSccWithItsBlock(const GCNTarget &T) {
  auto TakesScc = [](const MachineBasicBlock &MBB) {
    return MBB.pred_size() == 1 && MBB.isLiveIn(GCN::SCC);
  };
  if (none_of(T.MF, TakesScc) || !mayChangeMode(T.MF))
    return;
  for (MachineBasicBlock &MBB : make_filter_range(T.MF, TakesScc)) {
    MachineBasicBlock &Earlier = **MBB.pred_begin();
    const Register Saved =
        T.MRI.createVirtualRegister(T.TRI.getRegClass(GCN::SGPR_32RegClassID));
    const MCInstrDesc &Copy = T.TII.get(TargetOpcode::COPY);
    BuildMI(Earlier, Earlier.getFirstTerminator(), {}, Copy, Saved)
        .addUse(GCN::SCC);
    BuildMI(MBB, MBB.getFirstNonPHI(), {}, Copy, GCN::SCC).addUse(Saved);
    MBB.removeLiveIn(GCN::SCC);
  }
}

/// Where helper lanes may be turned off for good, in a block that is the last
/// to need them. LLVM does that only where SCC is dead.
static MachineBasicBlock::iterator
endOfHelpers(MachineBasicBlock &MBB, const GCNTarget &T, LiveIntervals &LIS) {
  const LiveRange &Scc = LIS.getRegUnit(*T.TRI.regunits(GCN::SCC).begin());
  return std::find_if(
      std::next(find_if(reverse(MBB), needsHelpers).getReverse()), MBB.end(),
      [&](const MachineInstr &MI) {
        return !MI.isDebugInstr() && !Scc.liveAt(LIS.getInstructionIndex(MI));
      });
}

static void markResult(const MachineOperand &Result, MachineInstr &MI,
                       const GCNTarget &T, LiveIntervals &LIS) {
  const unsigned Part = Result.getSubReg();
  const unsigned Bits = Part ? T.TRI.getSubRegIdxSize(Part)
                             : T.TRI.getRegSizeInBits(Result.getReg(), T.MRI);
  const Register Mark = T.MRI.createVirtualRegister(
      T.TRI.getRegClass(Bits == 64 ? GCN::SReg_64RegClassID
                                   : GCN::SGPR_32RegClassID),
      (MarkPrefix + Twine(T.MRI.getNumVirtRegs())).str());
  LIS.InsertMachineInstrInMaps(
      *BuildMI(*MI.getParent(), std::next(MI.getIterator()), MI.getDebugLoc(),
               T.TII.get(GCN::SOFT_WQM))
           .addDef(Mark, RegState::Dead)
           .addUse(Result.getReg(), {}, Part));
  LIS.createAndComputeVirtRegInterval(Mark);
}

/// An instruction that needs neither mode runs in the one that it finds. That
/// is right for a VGPR, but a mask or a first lane is read by the whole wave.
void wavesel::markScalarResults(const GCNTarget &T, LiveIntervals &LIS) {
  // The blocks that need helpers, and then those that lead to one.
  SmallSetVector<MachineBasicBlock *, 16> Blocks;
  for (MachineBasicBlock &MBB : T.MF)
    if (any_of(MBB, needsHelpers))
      Blocks.insert(&MBB);
  SmallPtrSet<const MachineBasicBlock *, 16> Leading;
  for (unsigned Index = 0; Index != Blocks.size(); ++Index)
    for (MachineBasicBlock *Earlier : Blocks[Index]->predecessors())
      if (Leading.insert(Earlier).second)
        Blocks.insert(Earlier);

  for (MachineBasicBlock *MBB : Blocks)
    for (MachineInstr &MI : make_range(
             MBB->begin(),
             Leading.contains(MBB) ? MBB->end() : endOfHelpers(*MBB, T, LIS)))
      if (isKind(MI, GCN::VALU_KIND) && !MI.isTerminator())
        for (const MachineOperand &Result : MI.defs())
          if (Result.getReg().isVirtual() && !Result.isDead() &&
              !T.isVector(Result.getReg()))
            markResult(Result, MI, T, LIS);
  LIS.removeAllRegUnitsForPhysReg(GCN::SCC);
}

/// LLVM has made copies of them.
void wavesel::unmarkScalarResults(const GCNTarget &T, LiveIntervals &LIS) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.isCopy() && MI.getOperand(0).getReg().isVirtual() &&
          T.MRI.getVRegName(MI.getOperand(0).getReg()).starts_with(MarkPrefix))
        eraseDead(MI, LIS);
}

/// The instruction that has saved what \p Restore moves to exec after a
/// waterfall loop, if it does that.
static MachineInstr *saveFor(const MachineInstr &Restore, const GCNTarget &T) {
  auto IsMove = [&](const MachineInstr &MI) {
    return MI.getOpcode() == T.byWaveSize(GCN::S_MOV_B32, GCN::S_MOV_B64) &&
           MI.getOperand(1).isReg();
  };
  if (!IsMove(Restore) || !Restore.getOperand(1).getReg().isVirtual())
    return nullptr;
  MachineInstr *Save = T.MRI.getUniqueVRegDef(Restore.getOperand(1).getReg());
  return Save && Save->getParent() != Restore.getParent() && IsMove(*Save) &&
                 Save->getOperand(1).getReg() == T.exec()
             ? Save
             : nullptr;
}

/// No write of exec followed the save in its block, until the mode was changed
/// for the loop.
void wavesel::saveLanesAfterModeChanges(const GCNTarget &T,
                                        LiveIntervals &LIS) {
  for (const MachineInstr &Restore : T.MRI.def_instructions(T.exec())) {
    MachineInstr *Save = saveFor(Restore, T);
    if (!Save)
      continue;
    MachineBasicBlock &MBB = *Save->getParent();
    MachineInstr &Last = *find_if(reverse(MBB), [&](const MachineInstr &MI) {
      return &MI == Save || MI.modifiesRegister(GCN::EXEC, &T.TRI);
    });
    if (&Last == Save)
      continue;
    if (Last.getOpcode() ==
        T.byWaveSize(GCN::S_AND_B32_term, GCN::S_AND_B64_term))
      Last.setDesc(T.TII.get(T.byWaveSize(GCN::S_AND_B32, GCN::S_AND_B64)));
    MBB.insertAfter(Last, Save->removeFromParent());
    LIS.handleMove(*Save);
  }
}

/// The copy with which a branch begins is said to write exec, so LLVM takes it
/// for the end of an earlier branch and changes the mode after it.
void wavesel::changeModeBeforeBranches(const GCNTarget &T, LiveIntervals &LIS) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &Change : MBB) {
      if (!writesExec(Change, GCN::S_AND_B32, GCN::S_AND_B64, T) ||
          &Change == &MBB.front())
        continue;
      MachineInstr &Save = *prev_nodbg(Change.getIterator(), MBB.instr_begin());
      if (Save.isCopy() && Save.getOperand(1).getReg() == T.exec() &&
          Save.definesRegister(T.exec(), &T.TRI)) {
        MBB.insertAfter(Change, Save.removeFromParent());
        LIS.handleMove(Save);
      }
    }
}

/// Such a block has only copies besides.
void wavesel::changeModeAfterRejoins(const GCNTarget &T, LiveIntervals &LIS) {
  for (MachineBasicBlock &MBB : T.MF) {
    const auto Rejoin = MBB.getFirstTerminator();
    if (Rejoin == MBB.end() ||
        Rejoin->getOpcode() !=
            T.byWaveSize(GCN::S_OR_B32_term, GCN::S_OR_B64_term))
      continue;
    const auto Change =
        std::find_if(MBB.begin(), Rejoin, [&](const MachineInstr &MI) {
          return writesExec(MI, GCN::S_AND_B32, GCN::S_AND_B64, T);
        });
    if (Change == Rejoin)
      continue;
    Change->setDesc(
        T.TII.get(T.byWaveSize(GCN::S_AND_B32_term, GCN::S_AND_B64_term)));
    MBB.splice(std::next(Rejoin), &MBB, Change);
    LIS.handleMove(*Change);
  }
}

/// LLVM replaces only a copy whose one reader is in its block.
void wavesel::keepCopiesOfExec(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (!MI.isFullCopy() || MI.getOperand(1).getReg() != T.exec() ||
          !MI.getOperand(0).getReg().isVirtual())
        continue;
      const Register Copy = MI.getOperand(0).getReg();
      const MachineInstr *Reader = T.MRI.getOneNonDBGUser(Copy);
      if (Reader && Reader->getParent() == &MBB && !T.isVector(Copy) &&
          std::find_if(std::next(MI.getIterator()), MBB.instr_end(),
                       [&](const MachineInstr &Later) {
                         return &Later == Reader ||
                                Later.modifiesRegister(GCN::EXEC, &T.TRI);
                       }) != Reader->getIterator())
        MI.setDesc(T.TII.get(T.byWaveSize(GCN::S_MOV_B32, GCN::S_MOV_B64)));
    }
}
