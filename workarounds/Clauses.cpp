//===- Clauses.cpp - Runs of loads that a page fault replays --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

namespace {
enum class Clause { None, Scalar, Vector };
} // namespace

static Clause clauseOf(const MachineInstr &MI, const GCNTarget &T) {
  if (!MI.getDesc().mayLoad() && !MI.getDesc().mayStore())
    return Clause::None;
  const StringRef Name = T.TII.getName(MI.getOpcode());
  if (Name.starts_with("S_LOAD") || Name.starts_with("S_BUFFER_LOAD"))
    return Clause::Scalar;
  return !T.CPU.has(Feature::Gfx10Insts) &&
                 is_contained({"BUFFER", "TBUFFER", "FLAT", "GLOBAL", "SCRATCH",
                               "IMAGE"},
                              Name.split('_').first)
             ? Clause::Vector
             : Clause::None;
}

void wavesel::breakLongClauses(const GCNTarget &T) {
  if (!T.CPU.has(Feature::Xnack) || T.CPU.has(Feature::Gfx11Insts))
    return;
  LiveRegUnits Read(T.TRI), Written(T.TRI);
  auto Add = [&](const MachineInstr &MI) {
    for (const MachineOperand &MO : MI.explicit_operands())
      if (MO.isReg() && MO.getReg())
        (MO.isDef() ? Written : Read).addReg(MO.getReg());
  };
  auto Restart = [&] {
    Read.clear();
    Written.clear();
  };

  // A run goes on into the next block, as a branch would have ended it.
  Clause Open = Clause::None;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB.instrs()) {
      if (MI.isMetaInstruction() || MI.isBundle())
        continue;
      const Clause Own = clauseOf(MI, T);
      const bool Continues = std::exchange(Open, Own) == Own;
      if (Own == Clause::None)
        continue;
      if (!Continues)
        Restart();
      const bool FollowsLoad = !Written.empty();
      Add(MI);
      if (FollowsLoad &&
          Read.getBitVector().anyCommon(Written.getBitVector())) {
        BuildMI(MBB, MI, MI.getDebugLoc(), T.TII.get(GCN::S_NOP)).addImm(0);
        Restart();
        Add(MI);
      }
    }
}
