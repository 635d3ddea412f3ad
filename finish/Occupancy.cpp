//===- Occupancy.cpp - Fewer VGPRs, where more waves then fit -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's scheduler weighs pressure one instruction at a time, and often ends
// some registers above a step of occupancy. This changes its order only where
// that exceeds the step, and only if the whole function then reaches it.
//
//===----------------------------------------------------------------------===//

#include "finish/BlockOrder.h"
#include "finish/Steps.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

/// Aligned tuples leave holes, so the allocator needs more than the pressure.
constexpr unsigned Margin = 2;
/// How many steps of occupancy are tried.
constexpr unsigned MaxSteps = 4;

namespace {
/// The VGPRs of one SIMD, which its waves get in multiples of a granule.
struct RegisterFile {
  unsigned Size, Granule, MaxWaves;
};

struct BlockPressure {
  MachineBasicBlock *MBB;
  int Entry, Peak;
};
} // namespace

static RegisterFile registerFileOf(const Processor &CPU) {
  if (CPU.has(Feature::Gfx90aInsts))
    return {512, 8, 8};
  if (!CPU.has(Feature::Gfx10Insts))
    return {256, 4, 10};
  const unsigned Scale = CPU.has(Feature::Wave32) ? 2 : 1;
  if (CPU.has(Feature::MoreVgprs))
    return {768 * Scale, 12 * Scale, 16};
  if (CPU.has(Feature::Gfx103Insts))
    return {512 * Scale, 8 * Scale, 16};
  return {512 * Scale, 4 * Scale, 20};
}

/// The VGPRs that a wave may have, for each occupancy from the lowest.
static SmallVector<unsigned> budgetsOf(const GCNTarget &T) {
  auto [Size, Granule, MaxWaves] = registerFileOf(T.CPU);
  if (unsigned Wanted; to_integer(T.MF.getFunction()
                                      .getFnAttribute("amdgpu-waves-per-eu")
                                      .getValueAsString()
                                      .split(',')
                                      .second,
                                  Wanted) &&
                       Wanted)
    MaxWaves = std::min(MaxWaves, Wanted);
  // Beyond the first, values are spilled.
  SmallVector<unsigned> Budgets = {unsigned(
      count_if(*T.TRI.getRegClass(GCN::VGPR_32RegClassID),
               [&](MCPhysReg Reg) { return !T.MRI.isReserved(Reg); }))};
  for (const unsigned Waves : seq_inclusive(1U, MaxWaves))
    if (const unsigned Own = alignDown(Size / Waves, Granule);
        Own < Budgets.back())
      Budgets.push_back(Own);
  return Budgets;
}

static SmallVector<BlockPressure> measure(const GCNTarget &T,
                                          const LiveIntervals &LIS) {
  SmallVector<std::pair<SlotIndex, int>, 0> Changes;
  for (const unsigned Index : seq(T.MRI.getNumVirtRegs()))
    if (const Register Reg = Register::index2VirtReg(Index);
        !T.MRI.reg_nodbg_empty(Reg) && LIS.hasInterval(Reg) && T.isVector(Reg))
      forEachPart(LIS.getInterval(Reg), T,
                  [&](const LiveRange &Part, LaneBitmask Lanes) {
                    const int Size = Lanes.getNumLanes();
                    for (const LiveRange::Segment &S : Part)
                      Changes.append({{S.start, Size}, {S.end, -Size}});
                  });
  sort(Changes);
  SmallVector<BlockPressure> Blocks;
  const auto *Next = Changes.begin();
  int Pressure = 0;
  for (MachineBasicBlock &MBB : T.MF) {
    const auto [Begin, End] = LIS.getSlotIndexes()->getMBBRange(&MBB);
    for (; Next != Changes.end() && Next->first <= Begin; ++Next)
      Pressure += Next->second;
    BlockPressure &Own =
        Blocks.emplace_back(BlockPressure{&MBB, Pressure, Pressure});
    for (; Next != Changes.end() && Next->first < End; ++Next)
      Own.Peak = std::max(Own.Peak, Pressure += Next->second);
  }
  return Blocks;
}

static bool hasScheduleOfItsOwn(const MachineFunction &MF) {
  return MF.getFunction().hasFnAttribute("amdgpu-sched-strategy") ||
         any_of(MF, [](const MachineBasicBlock &MBB) {
           return any_of(MBB, [](const MachineInstr &MI) {
             return is_contained({GCN::IGLP_OPT, GCN::SCHED_GROUP_BARRIER},
                                 MI.getOpcode());
           });
         });
}

void wavesel::raiseOccupancy(const GCNTarget &T, LiveIntervals &LIS) {
  SmallVector<BlockPressure> Blocks = measure(T, LIS);
  sort(Blocks, [](const BlockPressure &A, const BlockPressure &B) {
    return std::pair(A.Peak, A.MBB->getNumber()) >
           std::pair(B.Peak, B.MBB->getNumber());
  });
  int Peak = Blocks.front().Peak;
  const SmallVector<unsigned> Budgets = budgetsOf(T);
  auto LimitFor = [](unsigned Budget) { return 2 * int(Budget - Margin); };
  const ArrayRef<unsigned> Steps =
      ArrayRef(Budgets)
          .drop_while([&](unsigned Budget) { return Peak <= LimitFor(Budget); })
          .take_front(MaxSteps);
  if (Steps.empty() || hasScheduleOfItsOwn(T.MF))
    return;

  // Those of the first blocks, as far as they have been needed.
  SmallVector<BlockOrder, 0> Orders;
  for (const unsigned &Budget : Steps) {
    const int Limit = LimitFor(Budget);
    // Each register less is a spill less.
    const int Enough = &Budget == Budgets.begin()
                           ? Peak - 1
                           : std::min<int>(2 * Budget, Peak - 1);
    int Reached = Limit;
    for (auto [Index, Block] : enumerate(Blocks)) {
      if (Block.Peak <= Limit || Reached > Enough)
        break;
      if (Index == Orders.size())
        Orders.emplace_back(T, LIS, *Block.MBB, Block.Entry);
      Reached = std::max(Reached, Orders[Index].relieve(Limit));
    }
    if (Reached > Enough)
      break;
    for_each(Orders, std::mem_fn(&BlockOrder::keep));
    Peak = Reached;
  }
  for_each(Orders, std::mem_fn(&BlockOrder::apply));
}
