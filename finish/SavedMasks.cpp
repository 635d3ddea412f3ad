//===- SavedMasks.cpp - Saving and restoring exec less often --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A divergent branch with one side saves all of exec, and its end adds those
// lanes to exec. No other lanes are on by then, so the end may as well move the
// mask. That frees exec's earlier value, and the mask can serve the next
// branch.
//
// The allocator may put vector moves wherever exec changes, so no change is
// dropped until it has run.
//
//===----------------------------------------------------------------------===//

#include "finish/Masks.h"
#include "finish/Steps.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LiveRegUnits.h"

using namespace llvm;
using namespace wavesel;

/// The longest run of scalar instructions that a search passes.
constexpr unsigned MaxDistance = 32;

static bool isMove(const MachineInstr &MI, const GCNTarget &T) {
  return writesExec(MI, GCN::S_MOV_B32, GCN::S_MOV_B64, T) &&
         !MI.readsRegister(GCN::EXEC, &T.TRI);
}

/// Whether \p MI turns lanes off by a mask.
static bool isNarrowing(const MachineInstr &MI, const GCNTarget &T) {
  return writesExec(MI, GCN::S_AND_B32, GCN::S_AND_B64, T) ||
         writesExec(MI, GCN::S_ANDN2_B32, GCN::S_ANDN2_B64, T) ||
         writesExec(MI, GCN::S_AND_B32_term, GCN::S_AND_B64_term, T) ||
         writesExec(MI, GCN::S_ANDN2_B32_term, GCN::S_ANDN2_B64_term, T);
}

static bool isSave(const MachineInstr &MI, const GCNTarget &T) {
  return MI.isFullCopy() && MI.getOperand(1).getReg() == T.exec() &&
         MI.getOperand(0).getReg().isVirtual() &&
         T.MRI.hasOneDef(MI.getOperand(0).getReg());
}

/// The next instruction that may mind exec, if there is only one way on.
static MachineInstr *nextOnExec(MachineInstr &From, const GCNTarget &T) {
  MachineBasicBlock *MBB = From.getParent();
  auto At = std::next(From.getIterator());
  for (unsigned Passed = 0; Passed != MaxDistance; ++Passed) {
    At = skipDebugInstructionsForward(At, MBB->instr_end());
    if (At == MBB->instr_end() || At->getOpcode() == GCN::S_BRANCH) {
      if (!(MBB = MBB->getSingleSuccessor()))
        return nullptr;
      At = MBB->instr_begin();
      continue;
    }
    if (!(At->isCopy() ? T.isSgpr(At->getOperand(0).getReg())
                       : isPlainAlu(*At)) ||
        At->readsRegister(GCN::EXEC, &T.TRI) ||
        At->modifiesRegister(GCN::EXEC, &T.TRI))
      return &*At;
    ++At;
  }
  return nullptr;
}

/// The save that follows \p Restore in its block, with exec as it was.
static MachineInstr *findNextSave(MachineInstr &Restore, const GCNTarget &T) {
  for (MachineInstr &MI : make_range(std::next(Restore.getIterator()),
                                     Restore.getParent()->instr_end())) {
    if (isSave(MI, T) && MI.modifiesRegister(GCN::EXEC, &T.TRI))
      return &MI;
    if (MI.isCall() || MI.modifiesRegister(GCN::EXEC, &T.TRI))
      break;
  }
  return nullptr;
}

/// Lets \p Earlier stand for the mask that \p Save makes, if that serves only a
/// branch and its end.
static bool shareSave(MachineInstr &Save, Register Earlier, const GCNTarget &T,
                      LiveIntervals &LIS) {
  const Register Saved = Save.getOperand(0).getReg();
  auto IsEntry = [&](const MachineInstr &MI) {
    return MI.getOpcode() == T.byWaveSize(GCN::S_AND_B32, GCN::S_AND_B64) &&
           MI.getIterator() ==
               next_nodbg(Save.getIterator(), Save.getParent()->instr_end());
  };
  if (!all_of(T.MRI.use_nodbg_instructions(Saved), [&](const MachineInstr &MI) {
        return IsEntry(MI) || isRestore(MI, T);
      }))
    return false;
  for (MachineOperand &Use : make_early_inc_range(T.MRI.use_operands(Saved))) {
    Use.setReg(IsEntry(*Use.getParent()) ? T.exec() : Earlier);
    Use.setIsKill(false);
  }
  LIS.RemoveMachineInstrFromMaps(Save);
  Save.eraseFromParent();
  LIS.removeInterval(Saved);
  LIS.removeAllRegUnitsForPhysReg(GCN::EXEC);
  T.MRI.clearKillFlags(Earlier);
  return true;
}

void wavesel::shareSavedMasks(const GCNTarget &T, LiveIntervals &LIS) {
  SmallVector<MachineInstr *> Restores;
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&T.MF))
    for (MachineInstr &MI : *MBB) {
      if (isAssemblyOnExec(MI, T))
        return;
      if (isRestore(MI, T))
        Restores.push_back(&MI);
    }
  SmallPtrSet<const MachineInstr *, 8> FollowsRestore;
  SmallSetVector<Register, 8> Longer;
  for (MachineInstr *Restore : Restores) {
    const MachineInstr *Next = nextOnExec(*Restore, T);
    FollowsRestore.insert(Next);
    const Register Saved = Restore->getOperand(2).getReg();
    const MachineInstr *Def =
        Saved.isVirtual() ? T.MRI.getUniqueVRegDef(Saved) : nullptr;
    if (!Def || !isSave(*Def, T))
      continue;
    // From gfx10.3 a compare writes exec, and the save is an instruction.
    MachineInstr *Save = findNextSave(*Restore, T);
    if (Save && (Save == Next || T.CPU.has(Feature::Gfx103Insts)) &&
        shareSave(*Save, Saved, T, LIS))
      Longer.insert(Saved);
    else if (!FollowsRestore.contains(Restore) &&
             !(Next && isNarrowing(*Next, T)))
      continue;
    Restore->setDesc(T.TII.get(T.byWaveSize(GCN::S_MOV_B32, GCN::S_MOV_B64)));
    Restore->removeOperand(3);
    Restore->removeOperand(1);
    LIS.removeAllRegUnitsForPhysReg(GCN::SCC);
  }
  for (const Register Saved : Longer) {
    LIS.removeInterval(Saved);
    LIS.createAndComputeVirtRegInterval(Saved);
  }
}

/// Takes \p Mask from the live-ins of \p Last and the blocks before it, as far
/// as nothing else reads it. Its save can then go too.
static void forgetMask(MCRegister Mask, MachineBasicBlock &Last,
                       const GCNTarget &T) {
  for (SmallVector<MachineBasicBlock *> Open = {&Last}; !Open.empty();) {
    MachineBasicBlock &MBB = *Open.pop_back_val();
    if (!MBB.isLiveIn(Mask))
      continue;
    LiveRegUnits Live(T.TRI);
    Live.addLiveOuts(MBB);
    for (const MachineInstr &MI : reverse(MBB))
      if (!MI.isDebugInstr())
        Live.stepBackward(MI);
    if (!Live.available(Mask))
      continue;
    MBB.removeLiveIn(Mask);
    append_range(Open, MBB.predecessors());
  }
}

/// exec = s; exec &= c becomes exec = s & c.
static bool foldIntoEntry(const MachineInstr &Move, MachineInstr &And,
                          const GCNTarget &T) {
  if (!isNarrowing(And, T) || And.getParent() != Move.getParent() ||
      !Move.getOperand(1).isReg())
    return false;
  const Register Saved = Move.getOperand(1).getReg();
  for (auto At = Move.getIterator(); At != And.getIterator(); ++At)
    if (At == Move.getParent()->instr_end() ||
        At->modifiesRegister(Saved, &T.TRI) ||
        (&*At != &Move && At->killsRegister(Saved, &T.TRI)))
      return false;
  for (MachineOperand &MO : And.explicit_uses())
    if (MO.isReg() && MO.getReg() == T.exec())
      MO.setReg(Saved);
  return true;
}

void wavesel::dropIdleRestores(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const bool IsMove = isMove(MI, T);
      MachineInstr *Next =
          IsMove || isRestore(MI, T) ? nextOnExec(MI, T) : nullptr;
      if (!Next || Next == &MI)
        continue;
      if (IsMove && foldIntoEntry(MI, *Next, T)) {
        MI.eraseFromParent();
      } else if (isMove(*Next, T) && (IsMove || !setsLiveScc(MI, T))) {
        const MachineOperand Mask = MI.getOperand(IsMove ? 1 : 2);
        MI.eraseFromParent();
        if (Mask.isReg())
          forgetMask(Mask.getReg(), MBB, T);
      }
    }
}
