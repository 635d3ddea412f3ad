//===- WholeQuads.cpp - Attribute loads among whole quads -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// From gfx11 an attribute is loaded into all lanes of a quad. LLVM turns those
// on around the load even if they are on already, and reserves its VGPR for the
// whole shader, lest a copy lose a lane.
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "llvm/CodeGen/LiveIntervals.h"

using namespace llvm;
using namespace wavesel;

namespace {
struct Region {
  MachineInstr *Enter, *Exit = nullptr;
  /// The end of the last value that it defines.
  SlotIndex LastRead;
};
} // namespace

/// Notes that \p MI lies in \p Open. Fails on a value that cannot be followed.
static bool extend(Region &Open, const MachineInstr &MI, const GCNTarget &T,
                   const LiveIntervals &LIS) {
  return all_of(MI.defs(), [&](const MachineOperand &MO) {
    if (!MO.getReg().isVirtual() || !T.isVector(MO.getReg()))
      return !MO.getReg().isPhysical() || MO.getReg() == GCN::M0;
    const LiveInterval &Live = LIS.getInterval(MO.getReg());
    Open.LastRead = std::max(Open.LastRead, Live.endIndex());
    return LIS.intervalIsInOneMBB(Live) != nullptr;
  });
}

/// The regions after \p Start whose values die before exec is next changed.
static SmallVector<Region> findIdleRegions(MachineInstr &Start,
                                           const GCNTarget &T,
                                           const LiveIntervals &LIS) {
  MachineBasicBlock &MBB = *Start.getParent();
  SmallVector<Region> Found;
  std::optional<Region> Open;
  SlotIndex End = LIS.getMBBEndIdx(&MBB);
  for (MachineInstr &MI : instructionsWithoutDebug(
           std::next(MachineBasicBlock::iterator(Start)), MBB.end())) {
    if (MI.getOpcode() == GCN::ENTER_STRICT_WQM) {
      Open = {&MI, nullptr, LIS.getInstructionIndex(MI)};
    } else if (MI.getOpcode() == GCN::EXIT_STRICT_WQM) {
      if (Open && T.MRI.hasOneNonDBGUse(Open->Enter->getOperand(0).getReg()))
        Found.push_back({Open->Enter, &MI, Open->LastRead});
      Open.reset();
    } else if (MI.modifiesRegister(GCN::EXEC, &T.TRI) || MI.isCall()) {
      End = LIS.getInstructionIndex(MI);
      break;
    } else if (Open && !extend(*Open, MI, T, LIS)) {
      Open.reset();
    }
  }
  erase_if(Found, [&](const Region &R) { return R.LastRead > End; });
  return Found;
}

void wavesel::dropIdleQuadRegions(const GCNTarget &T, LiveIntervals &LIS) {
  if (!T.CPU.has(Feature::Gfx11Insts) ||
      T.MF.getFunction().getCallingConv() != CallingConv::AMDGPU_PS)
    return;
  SmallVector<Region> Idle;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (MI.getOpcode() == T.byWaveSize(GCN::S_WQM_B32, GCN::S_WQM_B64) &&
          MI.getOperand(0).getReg() == T.exec())
        Idle.append(findIdleRegions(MI, T, LIS));
  for (const Region &R : Idle) {
    const Register Saved = R.Enter->getOperand(0).getReg();
    for (MachineInstr *MI : {R.Enter, R.Exit}) {
      LIS.RemoveMachineInstrFromMaps(*MI);
      MI->eraseFromParent();
    }
    LIS.removeInterval(Saved);
  }
  if (!Idle.empty())
    for (const MCRegister Reg : {GCN::EXEC, GCN::SCC})
      LIS.removeAllRegUnitsForPhysReg(Reg);
}
