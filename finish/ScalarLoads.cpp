//===- ScalarLoads.cpp - Scalar loads that travel together ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Scalar loads return in any order, so a use of one waits for all. A load that
// starts just after that wait costs a second trip to the cache. So does one
// that gets the unused dwords of another, which are still to be written.
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "support/mir/Pressure.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

/// A group grows only while its block stays below this many SGPRs.
constexpr int MaxSgprs = 64;
/// How many instructions a load may pass.
constexpr unsigned MaxHoist = 48;

namespace {
/// The loads that are in flight until one wait.
class LoadGroups {
public:
  LoadGroups(const GCNTarget &T, LiveIntervals &LIS) : T(T), LIS(LIS) {}
  void run();

private:
  bool awaits(const MachineInstr &MI) const;
  bool reserve(int Dwords);
  void add(MachineInstr &Load);
  void hoistLater(MachineBasicBlock &MBB);
  void holdUnused(MachineInstr &Wait);

  const GCNTarget &T;
  LiveIntervals &LIS;
  SmallVector<BlockPressure> Blocks;
  unsigned Block = 0;
  SmallDenseSet<Register, 8> Loading;
  SmallVector<MachineInstr *, 8> Loads;
  int Reserved = 0;
};
} // namespace

static bool isScalarLoad(const MachineInstr &MI) {
  return isKind(MI, GCN::SMEM_KIND) && MI.getNumExplicitDefs() &&
         MI.getOperand(0).getReg().isVirtual();
}

bool LoadGroups::awaits(const MachineInstr &MI) const {
  return !Loads.empty() &&
         (MI.isTerminator() || MI.isCall() ||
          (!MI.isKill() && any_of(MI.operands(), [&](const MachineOperand &MO) {
            return MO.isReg() && Loading.contains(MO.getReg());
          })));
}

bool LoadGroups::reserve(int Dwords) {
  if (Blocks.empty())
    Blocks = measurePressure(T, LIS);
  if (Blocks[Block].Peak[Sgprs] / 2 + Reserved + Dwords > MaxSgprs)
    return false;
  Reserved += Dwords;
  return true;
}

void LoadGroups::add(MachineInstr &Load) {
  Loading.insert(Load.getOperand(0).getReg());
  Loads.push_back(&Load);
}

void LoadGroups::hoistLater(MachineBasicBlock &MBB) {
  const SlotIndex Start = LIS.getInstructionIndex(*Loads.back());
  auto IsReady = [&](const MachineOperand &MO) {
    if (!MO.getReg().isVirtual())
      return false;
    const LiveInterval &Live = LIS.getInterval(MO.getReg());
    const VNInfo *Read =
        Live.getVNInfoAt(LIS.getInstructionIndex(*MO.getParent()));
    return Read && Read == Live.getVNInfoAt(Start.getDeadSlot());
  };
  unsigned Distance = 0;
  for (MachineInstr &MI : make_early_inc_range(instructionsWithoutDebug(
           std::next(MachineBasicBlock::iterator(Loads.back())), MBB.end()))) {
    if (++Distance > MaxHoist || MI.isLoadFoldBarrier() ||
        T.TII.isSchedulingBoundary(MI, &MBB, T.MF))
      break;
    if (!isScalarLoad(MI) || awaits(MI) || MI.hasOrderedMemoryRef())
      continue;
    const MachineOperand &Result = MI.getOperand(0);
    if (Result.getSubReg() || !T.MRI.hasOneDef(Result.getReg()) ||
        !all_of(MI.all_uses(), IsReady) ||
        !reserve(T.TRI.getRegSizeInBits(Result.getReg(), T.MRI) / 32))
      continue;
    MBB.splice(std::next(Loads.back()->getIterator()), &MBB, MI);
    LIS.handleMove(MI, /*UpdateFlags=*/true);
    add(MI);
  }
}

void LoadGroups::holdUnused(MachineInstr &Wait) {
  for (const MachineInstr *Load : Loads) {
    const MachineOperand &Result = Load->getOperand(0);
    const Register Reg = Result.getReg();
    if (Result.getSubReg() || Result.isDead())
      continue;
    LaneBitmask Unused = T.MRI.getMaxLaneMaskForVReg(Reg);
    forEachPart(LIS.getInterval(Reg), T,
                [&](const LiveRange &Part, LaneBitmask Lanes) {
                  if (Part.Query(LIS.getInstructionIndex(*Load)).valueOut())
                    Unused &= ~Lanes;
                });
    if (Unused.none() || !reserve(Unused.getNumLanes() / 2))
      continue;
    LIS.InsertMachineInstrInMaps(*BuildMI(*Wait.getParent(), Wait, DebugLoc(),
                                          T.TII.get(TargetOpcode::KILL))
                                      .addUse(Reg));
    LIS.removeInterval(Reg);
    LIS.createAndComputeVirtRegInterval(Reg);
  }
}

void LoadGroups::run() {
  for (MachineBasicBlock &MBB : T.MF) {
    Reserved = 0;
    Loading.clear();
    Loads.clear();
    for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
      if (awaits(MI)) {
        hoistLater(MBB);
        holdUnused(MI);
        Loading.clear();
        Loads.clear();
      }
      if (isScalarLoad(MI))
        add(MI);
    }
    ++Block;
  }
}

void wavesel::groupScalarLoads(const GCNTarget &T, LiveIntervals &LIS) {
  LoadGroups(T, LIS).run();
}
