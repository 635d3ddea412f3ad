//===- Waits.cpp - One wait for several loads -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM waits for each load just before its first use. A wait takes a slot of
// issue like any instruction, so where it lets only one or two start early, the
// wait before them may as well wait for both loads.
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

void wavesel::joinWaits(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF) {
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
        if (!isPlainAlu(MI) || ++Gap > Scale * MaxGap ||
            ++Held > Scale * MaxHeld)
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
}
