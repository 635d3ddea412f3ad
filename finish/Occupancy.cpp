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
#include "finish/Recompute.h"
#include "finish/Steps.h"

using namespace llvm;
using namespace wavesel;

/// Aligned tuples leave holes, so the allocator needs more than the pressure.
constexpr unsigned Margins[] = {2, 14};
/// How many steps of occupancy are tried.
constexpr unsigned MaxSteps = 4;
/// The VGPRs that a function may gain for the sake of earlier loads.
constexpr int MaxExtra = 4;

static bool hasScheduleOfItsOwn(const MachineFunction &MF) {
  return MF.getFunction().hasFnAttribute("amdgpu-sched-strategy") ||
         any_of(MF, [](const MachineBasicBlock &MBB) {
           return any_of(MBB, [](const MachineInstr &MI) {
             return is_contained({GCN::IGLP_OPT, GCN::SCHED_GROUP_BARRIER},
                                 MI.getOpcode());
           });
         });
}

static int limitFor(File Of, unsigned Budget) {
  return 2 * (int(Budget) - int(Margins[Of]));
}

/// Brings the pressure of \p Of within as many of \p Budgets as it can. The
/// first is the allocator's. Returns whether the order has changed.
static bool descend(const GCNTarget &T, LiveIntervals &LIS,
                    MutableArrayRef<BlockPressure> Blocks, File Of,
                    ArrayRef<unsigned> Budgets, int OtherLimit) {
  int Peak = peakOf(Blocks, Of);
  const int Given = Peak;
  const ArrayRef<unsigned> Steps = Budgets
                                       .drop_while([&](unsigned Budget) {
                                         return Peak <= limitFor(Of, Budget);
                                       })
                                       .take_front(MaxSteps);
  if (Steps.empty())
    return false;
  sort(Blocks, [&](const BlockPressure &A, const BlockPressure &B) {
    return std::pair(A.Peak[Of], A.MBB->getNumber()) >
           std::pair(B.Peak[Of], B.MBB->getNumber());
  });

  // Those of the first blocks, as far as they have been needed.
  SmallVector<BlockOrder, 0> Orders;
  for (const unsigned &Budget : Steps) {
    Pressure Limit = {OtherLimit, OtherLimit};
    int Reached = Limit[Of] = limitFor(Of, Budget);
    // Each register less is a spill less, in whatever block.
    const bool WouldSpill = &Budget == Budgets.begin();
    const int Enough =
        WouldSpill ? INT_MAX : std::min<int>(2 * Budget, Peak - 1);
    for (auto [Index, Block] : enumerate(Blocks)) {
      if (Block.Peak[Of] <= Limit[Of] || Reached > Enough)
        break;
      if (Index == Orders.size())
        Orders.emplace_back(T, LIS, Block);
      Reached = std::max(Reached, Orders[Index].relieve(Of, Limit, WouldSpill));
    }
    if (Reached > Enough)
      break;
    for_each(Orders, std::mem_fn(&BlockOrder::keep));
    Peak = Reached;
  }
  for_each(Orders, std::mem_fn(&BlockOrder::apply));
  return Peak != Given || Steps.begin() == Budgets.begin();
}

/// Until gfx10 SGPRs bound occupancy too, from 80 with those that are reserved.
static int freeSgprs(const GCNTarget &T, ArrayRef<BlockPressure> Blocks) {
  const unsigned All = countAllocatable(T, Sgprs);
  return std::max(peakOf(Blocks, Sgprs),
                  limitFor(Sgprs, T.CPU.has(Feature::Gfx10Insts)
                                      ? All
                                      : std::min(All, 80U)));
}

/// The VGPRs that a function may take with no fewer waves than at \p Peak, or
/// zero if it spills.
static unsigned budgetFor(const GCNTarget &T, int Peak) {
  unsigned Found = 0;
  for (const unsigned Budget : vgprBudgets(T))
    if (2 * int(Budget) >= Peak)
      Found = Budget;
  return Found;
}

void wavesel::raiseOccupancy(const GCNTarget &T, LiveIntervals &LIS) {
  if (hasScheduleOfItsOwn(T.MF))
    return;
  SmallVector<BlockPressure> Blocks = measurePressure(T, LIS);
  if (descend(T, LIS, Blocks, Sgprs, countAllocatable(T, Sgprs),
              peakOf(Blocks, Vgprs)))
    Blocks = measurePressure(T, LIS);
  const SmallVector<unsigned> Budgets = vgprBudgets(T);
  if (descend(T, LIS, Blocks, Vgprs, Budgets, freeSgprs(T, Blocks)))
    Blocks = measurePressure(T, LIS);
  if (!T.Asked.has(Tuning::RecomputedValues))
    return;
  if (const int Peak = peakOf(Blocks, Vgprs);
      recomputeCarried(T, LIS, Blocks, Sgprs,
                       {std::max(Peak, limitFor(Vgprs, budgetFor(T, Peak))),
                        limitFor(Sgprs, countAllocatable(T, Sgprs))},
                       std::nullopt))
    Blocks = measurePressure(T, LIS);
  // The steps beyond those that any order has reached.
  for (const unsigned &Budget : Budgets) {
    const int Limit = limitFor(Vgprs, Budget);
    if (peakOf(Blocks, Vgprs) <= Limit)
      continue;
    // Each register less is a spill less.
    const std::optional<int> Enough =
        &Budget == Budgets.begin()
            ? std::nullopt
            : std::optional(
                  std::min<int>(2 * Budget, peakOf(Blocks, Vgprs) - 1));
    if (!recomputeCarried(T, LIS, Blocks, Vgprs, {Limit, freeSgprs(T, Blocks)},
                          Enough))
      break;
    Blocks = measurePressure(T, LIS);
  }
}

bool wavesel::lowerPressure(const GCNTarget &T, LiveIntervals &LIS,
                            unsigned NumVgprs) {
  if (hasScheduleOfItsOwn(T.MF))
    return false;
  SmallVector<BlockPressure> Blocks = measurePressure(T, LIS);
  // The first budget stands for the allocator's, and is never exceeded.
  return descend(T, LIS, Blocks, Vgprs,
                 {INT_MAX / 4, NumVgprs + Margins[Vgprs]},
                 freeSgprs(T, Blocks));
}

/// Whether \p MBB starts a load from memory after it has waited for another.
static bool loadsInTurns(const MachineBasicBlock &MBB) {
  SmallDenseSet<Register, 8> Loading;
  bool HasWaited = false;
  for (const MachineInstr &MI :
       instructionsWithoutDebug(MBB.begin(), MBB.end())) {
    HasWaited |= any_of(MI.all_uses(), [&](const MachineOperand &MO) {
      return Loading.contains(MO.getReg());
    });
    if (!MI.mayLoad() || isKind(MI, GCN::SMEM_KIND) || !MI.getNumExplicitDefs())
      continue;
    if (HasWaited)
      return true;
    Loading.insert(MI.getOperand(0).getReg());
  }
  return false;
}

void wavesel::overlapLoads(const GCNTarget &T, LiveIntervals &LIS) {
  if (none_of(T.MF, loadsInTurns) || hasScheduleOfItsOwn(T.MF))
    return;
  const SmallVector<BlockPressure> Blocks = measurePressure(T, LIS);
  const int Peak = peakOf(Blocks, Vgprs);
  const unsigned Budget = budgetFor(T, Peak);
  const int Limit =
      std::min(limitFor(Vgprs, Budget - Budget / 8), Peak + 2 * MaxExtra);
  for (const BlockPressure &Block : Blocks) {
    if (Block.Peak[Vgprs] > Limit || !loadsInTurns(*Block.MBB))
      continue;
    BlockOrder Order(T, LIS, Block);
    Order.hasten({Limit, freeSgprs(T, Blocks)});
    Order.keep();
    Order.apply();
  }
}
