//===- ScalarLoads.cpp - Unused parts of scalar loads ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A load writes the dwords that nothing reads too. The allocator takes those
// for free, and whatever it puts there has to wait for the load, even another
// load.
//
//===----------------------------------------------------------------------===//

#include "finish/Pressure.h"
#include "finish/Steps.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

/// Dwords are held only while a block stays below this many SGPRs.
constexpr int MaxSgprs = 64;

/// The dwords that \p Load writes and nothing reads.
static unsigned countUnused(const MachineInstr &Load, const GCNTarget &T,
                            const LiveIntervals &LIS) {
  const MachineOperand &Result = Load.getOperand(0);
  if (!Result.getReg().isVirtual() || Result.getSubReg() || Result.isDead())
    return 0;
  LaneBitmask Unused = T.MRI.getMaxLaneMaskForVReg(Result.getReg());
  forEachPart(LIS.getInterval(Result.getReg()), T,
              [&](const LiveRange &Part, LaneBitmask Lanes) {
                if (Part.Query(LIS.getInstructionIndex(Load)).valueOut())
                  Unused &= ~Lanes;
              });
  return Unused.getNumLanes() / 2;
}

void wavesel::holdLoadedScalars(const GCNTarget &T, LiveIntervals &LIS) {
  SmallVector<BlockPressure> Blocks;
  for (auto [Index, MBB] : enumerate(T.MF)) {
    SmallDenseSet<Register, 8> Loading;
    SmallVector<Register, 4> Held;
    int NumHeld = 0;
    for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
      // Scalar loads return in any order, so a use of one waits for all.
      if (MI.isTerminator() || MI.isCall() ||
          any_of(MI.operands(), [&](const MachineOperand &MO) {
            return MO.isReg() && Loading.contains(MO.getReg());
          })) {
        for (const Register Reg : Held) {
          LIS.InsertMachineInstrInMaps(
              *BuildMI(MBB, MI, DebugLoc(), T.TII.get(TargetOpcode::KILL))
                   .addUse(Reg));
          LIS.removeInterval(Reg);
          LIS.createAndComputeVirtRegInterval(Reg);
        }
        Loading.clear();
        Held.clear();
        NumHeld = 0;
      }
      if (!isKind(MI, GCN::SMEM_KIND) || !MI.getNumExplicitDefs())
        continue;
      Loading.insert(MI.getOperand(0).getReg());
      const int Unused = countUnused(MI, T, LIS);
      if (!Unused)
        continue;
      if (Blocks.empty())
        Blocks = measurePressure(T, LIS);
      if (Blocks[Index].Peak[Sgprs] / 2 + (NumHeld += Unused) <= MaxSgprs)
        Held.push_back(MI.getOperand(0).getReg());
    }
  }
}
