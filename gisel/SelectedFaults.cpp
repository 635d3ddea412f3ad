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
