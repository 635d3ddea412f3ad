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

/// The copy that takes its place would not be marked as dead.
void wavesel::dropUnreadLiveMasks(const GCNTarget &T, LiveIntervals &LIS) {
  if (T.MF.getFunction().getCallingConv() != CallingConv::AMDGPU_PS)
    return;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (is_contained({GCN::SI_LIVE_MASK, GCN::SI_PS_LIVE}, MI.getOpcode()) &&
          MI.getOperand(0).isDead()) {
        const Register Mask = MI.getOperand(0).getReg();
        LIS.removeVRegDefAt(LIS.getInterval(Mask),
                            LIS.getInstructionIndex(MI).getRegSlot());
        LIS.RemoveMachineInstrFromMaps(MI);
        MI.eraseFromParent();
      }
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

/// The allocators reload what enters a block after the writes of exec with
/// which it begins. Any other instruction ends those.
void wavesel::reloadBeforeExactMode(const GCNTarget &T, LiveIntervals &LIS) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
      if (!T.TII.isBasicBlockPrologue(MI))
        break;
      if (MI.getOpcode() ==
          T.byWaveSize(GCN::S_AND_SAVEEXEC_B32, GCN::S_AND_SAVEEXEC_B64)) {
        LIS.InsertMachineInstrInMaps(
            *BuildMI(MBB, MI, MI.getDebugLoc(), T.TII.get(TargetOpcode::KILL)));
        break;
      }
    }
}
