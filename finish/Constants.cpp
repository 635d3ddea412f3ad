//===- Constants.cpp - Constants that a VGPR already holds ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The accumulators of a loop that may run no trip are cleared twice: once for
// its exit, and once for its first trip. Most are cleared by copies of one
// VGPR, which wait for that and cannot issue in pairs.
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "support/mir/Floats.h"

using namespace llvm;
using namespace wavesel;

/// For so many instructions a constant is remembered.
constexpr unsigned MaxAge = 512;

namespace {
/// The moves of immediates whose results are still in their VGPRs.
class HeldConstants {
public:
  explicit HeldConstants(const GCNTarget &T) : T(T) {}
  void clear() { Held.clear(); }
  void visit(MachineInstr &MI);

private:
  MachineInstr *moveTo(const MachineOperand &MO) const;

  const GCNTarget &T;
  /// For each half of a VGPR, the move and its position.
  SmallDenseMap<MCRegUnit, std::pair<MachineInstr *, unsigned>, 16> Held;
  unsigned Position = 0;
};
} // namespace

/// Keeps the result of \p First alive until \p Last. Each block between them
/// follows its only predecessor.
static void prolong(MachineInstr &First, MachineInstr &Last,
                    const GCNTarget &T) {
  const Register Reg = First.getOperand(0).getReg();
  MachineBasicBlock::iterator From = First;
  for (MachineBasicBlock *MBB = First.getParent();;) {
    const bool Ends = MBB == Last.getParent();
    for (MachineInstr &MI : make_range(
             From, Ends ? MachineBasicBlock::iterator(Last) : MBB->end()))
      for (MachineOperand &MO : MI.operands())
        if (MO.isReg() && MO.getReg() && T.TRI.regsOverlap(MO.getReg(), Reg))
          MO.isDef() ? MO.setIsDead(false) : MO.setIsKill(false);
    if (Ends)
      return;
    MBB = MBB->getNextNode();
    From = MBB->begin();
    if (!MBB->isLiveIn(Reg))
      MBB->addLiveIn(Reg);
  }
}

static int64_t valueOf(const MachineInstr &Move) {
  return Move.getOperand(1).getImm();
}

MachineInstr *HeldConstants::moveTo(const MachineOperand &MO) const {
  if (!MO.isReg() || any_of(T.TRI.regunits(MO.getReg()), [&](MCRegUnit Unit) {
        return !Held.contains(Unit);
      }))
    return nullptr;
  const auto [Move, Since] = Held.at(*T.TRI.regunits(MO.getReg()).begin());
  return Position - Since <= MaxAge ? Move : nullptr;
}

void HeldConstants::visit(MachineInstr &MI) {
  ++Position;
  const bool IsMove = MI.getOpcode() == GCN::V_MOV_B32_e32;
  if (!IsMove && Held.empty())
    return;
  if (MI.isBundled() || MI.isCall() || MI.isInlineAsm() ||
      MI.modifiesRegister(GCN::EXEC, &T.TRI))
    return clear();
  if (const MachineInstr *Copied = IsMove ? moveTo(MI.getOperand(1)) : nullptr;
      Copied && isInlineConstant(valueOf(*Copied)))
    MI.getOperand(1).ChangeToImmediate(valueOf(*Copied));
  const bool IsConstant = IsMove && MI.getOperand(1).isImm();
  if (MachineInstr *Old = IsConstant ? moveTo(MI.getOperand(0)) : nullptr;
      Old && valueOf(*Old) == valueOf(MI)) {
    prolong(*Old, MI, T);
    return MI.eraseFromParent();
  }
  for (const MachineOperand &MO : MI.all_defs())
    for (const MCRegUnit Unit : T.TRI.regunits(MO.getReg()))
      Held.erase(Unit);
  if (IsConstant)
    for (const MCRegUnit Unit : T.TRI.regunits(MI.getOperand(0).getReg()))
      Held[Unit] = {&MI, Position};
}

void wavesel::reuseConstants(const GCNTarget &T) {
  HeldConstants Constants(T);
  for (MachineBasicBlock &MBB : T.MF) {
    if (MBB.getSinglePredecessor() != MBB.getPrevNode())
      Constants.clear();
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (!MI.isDebugInstr())
        Constants.visit(MI);
  }
}
