//===- SelectedFaults.cpp - What LLVM selects wrongly ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/SelectionFaults.h"
#include "support/host/Target.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

/// The bytes of GDS that \p F may reach.
static uint64_t regionSize(const Function &F) {
  uint64_t Size = F.getFnAttributeAsParsedInteger("amdgpu-gds-size");
  const DataLayout &DL = F.getDataLayout();
  for (const GlobalVariable &Global : F.getParent()->globals())
    if (Global.getAddressSpace() == AMDGPUAS::REGION_ADDRESS)
      Size = alignTo(Size, DL.getPreferredAlign(&Global)) +
             DL.getTypeAllocSize(Global.getValueType());
  return std::min<uint64_t>(Size, UINT16_MAX);
}

/// For GDS, M0 holds a base in its high half and a size in its low one. LLVM
/// leaves it unset from gfx9, and sets all its bits before that. From gfx10 it
/// also picks an opcode that has no encoding.
void wavesel::completeRegionAccesses(const GCNTarget &T) {
  std::optional<uint64_t> Size;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (!MI.hasOneMemOperand() ||
          MI.memoperands().front()->getAddrSpace() != AMDGPUAS::REGION_ADDRESS)
        continue;
      const StringRef Name = T.TII.getName(MI.getOpcode());
      // These take their own operands in M0.
      if (!Name.starts_with("DS_") || Name.starts_with("DS_GWS") ||
          is_contained({"DS_APPEND", "DS_CONSUME", "DS_ORDERED_COUNT"}, Name))
        continue;
      if (const unsigned Later = T.findOpcode((Name + "_gfx9").str());
          Later && T.CPU.Class >= Chip::gfx101)
        MI.setDesc(T.TII.get(Later));
      if (!Size)
        Size = regionSize(T.MF.getFunction());
      BuildMI(MBB, MI, MI.getDebugLoc(), T.TII.get(GCN::S_MOV_B32), GCN::M0)
          .addImm(*Size);
    }
}

/// LLVM looks through the copy to a VGPR for a modifier, and for operands with
/// op_sel does not put the copy back.
void wavesel::relieveConstantBus(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (!MI.getDesc().mayRaiseFPException())
        continue;
      unsigned OnBus = 0;
      for (MachineOperand &MO : MI.explicit_uses()) {
        StringRef Problem;
        if (!MO.isReg() || !MO.getReg().isVirtual() || !T.isSgpr(MO.getReg()) ||
            ++OnBus <= T.CPU.info().ConstantBus ||
            T.TRI.getRegSizeInBits(MO.getReg(), T.MRI) != 32 ||
            T.TII.verifyInstruction(MI, Problem))
          continue;
        const Register Copy = T.MRI.createVirtualRegister(T.TRI.getRegClass(
            T.CPU.has(Feature::True16) ? GCN::VGPR_16RegClassID
                                       : GCN::VGPR_32RegClassID));
        BuildMI(MBB, MI, MI.getDebugLoc(), T.TII.get(TargetOpcode::COPY), Copy)
            .add(MO);
        MO.setReg(Copy);
      }
    }
}

/// \p Recent has the instructions that ran with the present lanes.
static bool
isZeroInIdleLanes(const MachineOperand &Mask,
                  const SmallPtrSetImpl<const MachineInstr *> &Recent,
                  const GCNTarget &T, unsigned Depth = 4) {
  if (!Mask.isReg() || !Mask.getReg().isVirtual())
    return Mask.isReg() && Mask.getReg() == T.exec();
  const MachineInstr &Def = *T.MRI.getVRegDef(Mask.getReg());
  if (!Depth || !Recent.contains(&Def))
    return false;
  auto Source = [&](unsigned Index) {
    return isZeroInIdleLanes(Def.getOperand(Index), Recent, T, Depth - 1);
  };
  if (Def.getOpcode() == T.byWaveSize(GCN::S_AND_B32, GCN::S_AND_B64))
    return Source(1) || Source(2);
  if (Def.getOpcode() == T.byWaveSize(GCN::S_OR_B32, GCN::S_OR_B64))
    return Source(1) && Source(2);
  return T.TII.getName(Def.getOpcode()).starts_with("V_CMP_");
}

/// With its immediate set, the instruction takes each lane of its mask as it
/// is.
void wavesel::maskKilledLanes(const GCNTarget &T) {
  if (T.MF.getFunction().getCallingConv() == CallingConv::AMDGPU_KERNEL)
    return;
  auto Kills = [](const MachineInstr &MI) {
    return is_contained({GCN::SI_KILL_I1_PSEUDO, GCN::SI_DEMOTE_I1},
                        MI.getOpcode());
  };
  for (MachineBasicBlock &MBB : T.MF) {
    if (none_of(MBB, Kills))
      continue;
    SmallPtrSet<const MachineInstr *, 32> Recent;
    for (MachineInstr &MI : MBB) {
      Recent.insert(&MI);
      if (!Kills(MI))
        continue;
      if (MachineOperand &Mask = MI.getOperand(0);
          Mask.isReg() && MI.getOperand(1).getImm() &&
          !isZeroInIdleLanes(Mask, Recent, T)) {
        const Register Own = T.MRI.createVirtualRegister(T.laneMaskClass());
        BuildMI(MBB, MI, MI.getDebugLoc(),
                T.TII.get(T.byWaveSize(GCN::S_AND_B32, GCN::S_AND_B64)), Own)
            .add(Mask)
            .addReg(T.exec())
            .setOperandDead(3);
        Mask.setReg(Own);
      }
      Recent.clear();
    }
  }
}
