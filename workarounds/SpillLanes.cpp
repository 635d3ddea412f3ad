//===- SpillLanes.cpp - SGPRs spilled in a loop ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM declares the VGPR that takes spilled SGPRs undefined in the block that
// dominates all its spills. That block can be in a loop: a lane mask that is
// undefined on the first trip has no spill before the loop. Each trip then
// loses what the last one spilled.
//
//===----------------------------------------------------------------------===//

#include "support/host/Target.h"
#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"

using namespace llvm;
using namespace wavesel;

void wavesel::hoistSpillLanes(const GCNTarget &T, Pass &Self) {
  MachineRegisterInfo &MRI = T.MRI;
  SmallSetVector<Register, 4> Holders;
  for (const MachineBasicBlock &MBB : drop_begin(T.MF))
    for (const MachineInstr &MI : MBB)
      if (MI.getOpcode() == GCN::SI_SPILL_S32_TO_VGPR &&
          MI.getOperand(0).getReg().isVirtual())
        Holders.insert(MI.getOperand(0).getReg());
  if (Holders.empty())
    return;

  MachineCycleInfo Cycles;
  Cycles.compute(T.MF);
  auto *Indexes = Self.getAnalysisIfAvailable<SlotIndexesWrapperPass>();
  auto *Intervals = Self.getAnalysisIfAvailable<LiveIntervalsWrapperPass>();
  for (const Register Holder : Holders) {
    MachineInstr &Start = *find_if(MRI.def_instructions(Holder),
                                   std::mem_fn(&MachineInstr::isImplicitDef));
    if (!Cycles.getCycle(Start.getParent()))
      continue;
    if (Indexes)
      Indexes->getSI().removeMachineInstrFromMaps(Start);
    T.MF.front().splice(T.MF.front().getFirstTerminator(), Start.getParent(),
                        Start);
    if (Indexes)
      Indexes->getSI().insertMachineInstrInMaps(Start);
    if (Intervals) {
      Intervals->getLIS().removeInterval(Holder);
      Intervals->getLIS().createAndComputeVirtRegInterval(Holder);
    }
  }
}
