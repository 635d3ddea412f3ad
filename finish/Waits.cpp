//===- Waits.cpp - One wait for several loads -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM waits for each load just before its first use. A wait takes a slot of
// issue like any instruction, so where it lets only one or two start early, the
// wait before them may as well wait for both loads. So may a wait for LDS
// whose next answer follows as closely.
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "support/mir/WaitFields.h"

using namespace llvm;
using namespace wavesel;

/// Instructions that may be held back to save one wait, and in all.
constexpr unsigned MaxGap = 2, MaxHeld = 6;
/// Typed loads are a vertex's components, which stay apart for the sake of
/// their bounds. They share a cache line and so arrive together.
constexpr unsigned ForComponents = 2;

/// The bits of each counter in the operand of \p MI, if that is a wait.
static SmallVector<int64_t, 3> countersOf(const MachineInstr &MI,
                                          const GCNTarget &T) {
  const WaitFields Fields(T.CPU);
  switch (MI.getOpcode()) {
  case GCN::S_WAITCNT:
    return {Fields.Vm, Fields.Exp, Fields.Lgkm};
  case GCN::S_WAIT_LOADCNT:
  case GCN::S_WAIT_SAMPLECNT:
  case GCN::S_WAIT_DSCNT:
  case GCN::S_WAIT_EXPCNT:
    return {0xffff};
  default:
    return {};
  }
}

/// Joins waits with few instructions between them.
static void joinNeighbours(MachineBasicBlock &MBB, const GCNTarget &T) {
  MachineInstr *First = nullptr;
  unsigned Gap = 0, Held = 0, Scale = 1;
  for (MachineInstr &MI : make_early_inc_range(MBB.instrs())) {
    if (MI.isMetaInstruction())
      continue;
    const SmallVector<int64_t, 3> Counters = countersOf(MI, T);
    if (Counters.empty()) {
      if (MI.mayLoad() && !isKind(MI, GCN::SMEM_KIND))
        Scale = T.TII.getName(MI.getOpcode()).starts_with("TBUFFER_")
                    ? ForComponents
                    : 1;
      // Nothing that a counter counts may lie between the two.
      if (!isPlainAlu(MI) || ++Gap > Scale * MaxGap || ++Held > Scale * MaxHeld)
        First = nullptr;
      continue;
    }
    Gap = 0;
    if (!First || First->getOpcode() != MI.getOpcode()) {
      First = &MI;
      Held = 0;
      continue;
    }
    MachineOperand &Joined = First->getOperand(0);
    for (const int64_t Bits : Counters)
      Joined.setImm(
          (Joined.getImm() & ~Bits) |
          std::min(Joined.getImm() & Bits, MI.getOperand(0).getImm() & Bits));
    MI.eraseFromBundle();
  }
}

/// The bits of the counter of LDS in the operand of \p MI, if that waits for
/// nothing else; otherwise 0.
static uint64_t localCounterOf(const MachineInstr &MI, const GCNTarget &T) {
  const WaitFields Fields(T.CPU);
  const int64_t Others = Fields.Vm | Fields.Exp;
  if (MI.getOpcode() == GCN::S_WAITCNT)
    return (MI.getOperand(0).getImm() & Others) == Others ? Fields.Lgkm : 0;
  return MI.getOpcode() == GCN::S_WAIT_DSCNT ? 0xffff : 0;
}

/// The slots of issue that \p MI keeps LDS busy for: one for each dword.
static unsigned localSlots(const MachineInstr &MI, const GCNTarget &T) {
  if (!MI.getNumExplicitDefs())
    return 1;
  return divideCeil(T.TRI.getRegSizeInBits(MI.getOperand(0).getReg(), T.MRI),
                    32);
}

/// Joins waits for accesses to LDS that started close together. LDS answers in
/// order and at the pace at which it was asked, so however much stands between
/// such waits, the first is prolonged by only that distance.
static void joinLocalWaits(MachineBasicBlock &MBB, const GCNTarget &T) {
  // The slot in which each access was issued.
  SmallVector<unsigned> Slots;
  MachineOperand *First = nullptr;
  // The accesses before First, and the last that it waits for, now and at
  // first.
  unsigned Before = 0, Awaited = 0, Needed = 0, Now = 0;
  for (MachineInstr &MI : make_early_inc_range(MBB.instrs())) {
    if (MI.isMetaInstruction() || MI.isBundle())
      continue;
    if (isKind(MI, GCN::DS_KIND)) {
      Slots.push_back(Now += localSlots(MI, T));
      continue;
    }
    ++Now;
    const uint64_t Bits = localCounterOf(MI, T);
    if (!Bits) {
      // Scalar and flat accesses, messages and calls may use the counter too.
      if (!isKind(MI, GCN::SALU_KIND | GCN::VALU_KIND) || MI.mayLoadOrStore() ||
          MI.hasUnmodeledSideEffects() || MI.isCall())
        First = nullptr;
      continue;
    }
    const unsigned Shift = countr_zero(Bits),
                   Left = (MI.getOperand(0).getImm() & Bits) >> Shift;
    if (Left >= Slots.size()) {
      First = nullptr;
      continue;
    }
    const unsigned Last = Slots.size() - Left - 1;
    if (First && Awaited < Last && Last < Before &&
        Slots[Last] - Slots[Awaited] <= MaxGap &&
        Slots[Last] - Slots[Needed] <= MaxHeld) {
      First->setImm((First->getImm() & ~Bits) | (Before - Last - 1) << Shift);
      MI.eraseFromBundle();
    } else {
      First = &MI.getOperand(0);
      Before = Slots.size();
      Needed = Last;
    }
    Awaited = Last;
  }
}

void wavesel::joinWaits(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF) {
    joinNeighbours(MBB, T);
    joinLocalWaits(MBB, T);
  }
}
