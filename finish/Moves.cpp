//===- Moves.cpp - Fewer moves between registers --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

/// How far apart the two moves of a pair may be.
constexpr unsigned MaxDistance = 12;

namespace {
class MoveShortener {
public:
  explicit MoveShortener(const GCNTarget &T) : T(T) {}
  void joinPairs(MachineBasicBlock &MBB);
  void dropUnreadMasks(MachineBasicBlock &MBB);

private:
  MCRegister pairOf(Register Low, Register High) const;
  bool tryJoin(MachineInstr &First, MachineInstr &Second);

  const GCNTarget &T;
  /// What each move of the block writes, where that is a constant.
  DenseMap<const MachineInstr *, int64_t> Constants;
};
} // namespace

static bool isMove(const MachineInstr &MI) {
  return is_contained({GCN::S_MOV_B32, GCN::V_MOV_B32_e32}, MI.getOpcode()) &&
         !MI.isBundled() && !MI.getFlag(MachineInstr::FrameSetup) &&
         !MI.getFlag(MachineInstr::FrameDestroy) &&
         (MI.getOperand(1).isImm() || MI.getOperand(1).isReg());
}

/// The aligned pair of these two registers, if they are one.
MCRegister MoveShortener::pairOf(Register Low, Register High) const {
  // Spares most searches, since registers are numbered in their order.
  if (High.id() != Low.id() + 1)
    return {};
  for (const unsigned Class :
       {GCN::SGPR_64RegClassID, GCN::VReg_64_Align2RegClassID})
    if (const MCRegister Pair =
            T.TRI.getMatchingSuperReg(Low, GCN::sub0, T.TRI.getRegClass(Class));
        Pair && T.TRI.getSubReg(Pair, GCN::sub1) == High.asMCReg())
      return Pair;
  return {};
}

/// Makes \p First do the work of \p Second too.
bool MoveShortener::tryJoin(MachineInstr &First, MachineInstr &Second) {
  MachineInstr *Low = &First, *High = &Second;
  auto ResultOf = [](MachineInstr *MI) { return MI->getOperand(0).getReg(); };
  if (!pairOf(ResultOf(Low), ResultOf(High)))
    std::swap(Low, High);
  const MCRegister Result = pairOf(ResultOf(Low), ResultOf(High));
  if (!Result)
    return false;

  std::optional<MachineOperand> Source;
  const MachineOperand &A = Low->getOperand(1), &B = High->getOperand(1);
  if (Constants.contains(Low) && Constants.contains(High)) {
    // The two units extend a literal differently, so only these will do.
    const int64_t Value = Make_64(Constants[High], Constants[Low]);
    if (Value >= -16 && Value <= 64)
      Source = MachineOperand::CreateImm(Value);
  }
  if (!Source && A.isReg() && B.isReg() && !A.isUndef() && !B.isUndef())
    if (const MCRegister Pair = pairOf(A.getReg(), B.getReg()))
      Source = MachineOperand::CreateReg(Pair, /*isDef=*/false);
  if (!Source)
    return false;

  for (const MachineInstr &Between :
       make_range(std::next(First.getIterator()), Second.getIterator()))
    if (!Between.isDebugInstr() &&
        (Between.readsRegister(ResultOf(&Second), &T.TRI) ||
         Between.modifiesRegister(ResultOf(&Second), &T.TRI) ||
         (Source->isReg() &&
          Between.modifiesRegister(Source->getReg(), &T.TRI))))
      return false;

  const MachineInstrBuilder Joined =
      BuildMI(*First.getParent(), First, First.getDebugLoc(),
              T.TII.get(First.getOpcode() == GCN::S_MOV_B32
                            ? GCN::S_MOV_B64
                            : GCN::V_MOV_B64_e32),
              Result)
          .add(*Source);
  // These name the whole of a wider copy, of which a part may be undefined.
  for (MachineOperand Whole :
       drop_begin(First.implicit_operands(), First.getDesc().NumImplicitUses)) {
    if (Whole.isUse())
      Whole.setIsKill(false);
    Joined.add(Whole);
  }
  return true;
}

void MoveShortener::joinPairs(MachineBasicBlock &MBB) {
  const bool HasVectorPairs = T.CPU.has(Feature::Gfx940Insts);
  SmallDenseMap<Register, int64_t, 8> Held;
  SmallVector<std::pair<MachineInstr *, unsigned>, 8> Single;
  unsigned Position = 0;
  Constants.clear();
  for (MachineInstr &MI : make_early_inc_range(MBB)) {
    if (MI.isDebugInstr())
      continue;
    ++Position;
    if (!isPlainAlu(MI) || MI.modifiesRegister(GCN::EXEC, &T.TRI)) {
      Held.clear();
      Single.clear();
      continue;
    }
    std::optional<int64_t> Value;
    if (isMove(MI)) {
      const MachineOperand &Source = MI.getOperand(1);
      if (Source.isImm())
        Value = Source.getImm();
      else if (Held.contains(Source.getReg()))
        Value = Held[Source.getReg()];
    }
    for (const MachineOperand &MO : MI.all_defs())
      if (!isMove(MI) || !MO.isImplicit())
        for (const MCPhysReg Part : T.TRI.subregs_inclusive(MO.getReg()))
          Held.erase(Part);
    if (!isMove(MI) || (MI.getOpcode() != GCN::S_MOV_B32 && !HasVectorPairs))
      continue;
    if (Value)
      Constants[&MI] = Held[MI.getOperand(0).getReg()] = *Value;

    erase_if(Single, [&](auto S) { return Position - S.second > MaxDistance; });
    auto *Partner = find_if(Single, [&](auto S) {
      return S.first->getOpcode() == MI.getOpcode() && tryJoin(*S.first, MI);
    });
    if (Partner == Single.end()) {
      Single.push_back({&MI, Position});
      continue;
    }
    for (MachineInstr *Old : {Partner->first, &MI}) {
      Constants.erase(Old);
      Old->eraseFromParent();
    }
    Single.erase(Partner);
  }
}

/// LLVM saves exec for a region's end, and then finds that the wave ends first.
void MoveShortener::dropUnreadMasks(MachineBasicBlock &MBB) {
  LiveRegUnits Live(T.TRI);
  Live.addLiveOuts(MBB);
  for (MachineInstr &MI : make_early_inc_range(reverse(MBB))) {
    if (MI.isDebugInstr())
      continue;
    if (is_contained({GCN::S_MOV_B32, GCN::S_MOV_B64}, MI.getOpcode()) &&
        MI.getNumOperands() == 2 && MI.readsRegister(T.exec(), &T.TRI) &&
        !T.MRI.isReserved(MI.getOperand(0).getReg()) &&
        Live.available(MI.getOperand(0).getReg())) {
      MI.eraseFromParent();
      continue;
    }
    // The move to one half of a pair claims to define all of it, implicitly.
    for (const MachineOperand &MO : MI.defs())
      Live.removeReg(MO.getReg());
    for (const MachineOperand &MO : const_mi_bundle_ops(MI))
      if (MO.isReg() && MO.getReg() && MO.readsReg())
        Live.addReg(MO.getReg());
  }
}

void wavesel::shortenMoves(const GCNTarget &T) {
  MoveShortener Shortener(T);
  for (MachineBasicBlock &MBB : T.MF) {
    Shortener.joinPairs(MBB);
    Shortener.dropUnreadMasks(MBB);
  }
}
