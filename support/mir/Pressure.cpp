//===- Pressure.cpp - Registers in use, and how many a wave may have ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/Pressure.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// The VGPRs of one SIMD, which its waves get in multiples of a granule.
struct RegisterFile {
  unsigned Size, Granule, MaxWaves;
};

struct Change {
  /// What SlotIndex orders by.
  int At;
  File In;
  int By;
};
} // namespace

unsigned wavesel::countAllocatable(const GCNTarget &T, File Of) {
  return count_if(*T.TRI.getRegClass(Of == Vgprs ? GCN::VGPR_32RegClassID
                                                 : GCN::SGPR_32RegClassID),
                  [&](MCPhysReg Reg) { return !T.MRI.isReserved(Reg); });
}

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

SmallVector<unsigned> wavesel::vgprBudgets(const GCNTarget &T) {
  auto [Size, Granule, MaxWaves] = registerFileOf(T.CPU);
  if (unsigned Wanted; to_integer(T.MF.getFunction()
                                      .getFnAttribute("amdgpu-waves-per-eu")
                                      .getValueAsString()
                                      .split(',')
                                      .second,
                                  Wanted) &&
                       Wanted)
    MaxWaves = std::min(MaxWaves, Wanted);
  SmallVector<unsigned> Budgets = {countAllocatable(T, Vgprs)};
  for (const unsigned Waves : seq_inclusive(1U, MaxWaves))
    if (const unsigned Own = alignDown(Size / Waves, Granule);
        Own < Budgets.back())
      Budgets.push_back(Own);
  return Budgets;
}

SmallVector<BlockPressure> wavesel::measurePressure(const GCNTarget &T,
                                                    const LiveIntervals &LIS) {
  const SlotIndex Zero = LIS.getSlotIndexes()->getZeroIndex();
  SmallVector<Change, 0> Changes;
  for (const unsigned Index : seq(T.MRI.getNumVirtRegs())) {
    const Register Reg = Register::index2VirtReg(Index);
    if (T.MRI.reg_nodbg_empty(Reg) || !LIS.hasInterval(Reg))
      continue;
    const File In = T.isVector(Reg) ? Vgprs : Sgprs;
    forEachPart(LIS.getInterval(Reg), T,
                [&](const LiveRange &Part, LaneBitmask Lanes) {
                  const int Size = Lanes.getNumLanes();
                  for (const LiveRange::Segment &S : Part)
                    Changes.append({{Zero.distance(S.start), In, Size},
                                    {Zero.distance(S.end), In, -Size}});
                });
  }
  sort(Changes, [](const Change &A, const Change &B) {
    return std::tie(A.At, A.By) < std::tie(B.At, B.By);
  });
  SmallVector<BlockPressure> Blocks;
  const Change *Next = Changes.begin();
  Pressure Now = {};
  for (MachineBasicBlock &MBB : T.MF) {
    const auto [Begin, End] = LIS.getSlotIndexes()->getMBBRange(&MBB);
    for (; Next != Changes.end() && Next->At <= Zero.distance(Begin); ++Next)
      Now[Next->In] += Next->By;
    Pressure &Peak = Blocks.emplace_back(BlockPressure{&MBB, Now, Now}).Peak;
    for (; Next != Changes.end() && Next->At < Zero.distance(End); ++Next)
      Peak[Next->In] = std::max(Peak[Next->In], Now[Next->In] += Next->By);
  }
  return Blocks;
}

int wavesel::peakOf(ArrayRef<BlockPressure> Blocks, File Of) {
  int Peak = 0;
  for (const BlockPressure &Block : Blocks)
    Peak = std::max(Peak, Block.Peak[Of]);
  return Peak;
}
