//===- Dpp.cpp - Where a move between lanes must stay apart ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM lets the user of a DPP move do the moving, which applies to its first
// source alone. A copy after the move keeps it from that.
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"

using namespace llvm;
using namespace wavesel;

constexpr unsigned MovedSource = 2;

static bool isLaneMove(const MachineInstr &MI) {
  return is_contained(
      {GCN::V_MOV_B32_dpp, GCN::V_MOV_B64_dpp, GCN::V_MOV_B64_DPP_PSEUDO},
      MI.getOpcode());
}

/// Whether a later fold may put an SGPR or a constant in the place of \p MO.
static bool mayBecomeScalar(const MachineOperand &MO, const GCNTarget &T) {
  const Register Source = T.TRI.lookThruCopyLike(MO.getReg(), &T.MRI);
  if (!T.isVector(Source))
    return true;
  const MachineInstr *Def =
      Source.isVirtual() ? T.MRI.getVRegDef(Source) : nullptr;
  return Def && (Def->isMoveImmediate() || Def->isRegSequence());
}

/// The hardware moves the other source of an opcode that reverses its two.
static bool endsReversed(const MachineOperand &Moved, const GCNTarget &T) {
  const MachineInstr &User = *Moved.getParent();
  const StringRef Name = T.TII.getName(User.getOpcode());
  unsigned First = TargetInstrInfo::CommuteAnyOperandIndex, Second = First;
  if (Name.contains("_SUB") && T.TII.findCommutedOpIndices(User, First, Second))
    return Name.contains("REV") == (Moved.getOperandNo() == First);
  return Name.contains("REV_") && !Name.contains("BFREV");
}

namespace {
class LaneMoves {
public:
  explicit LaneMoves(const GCNTarget &T) : T(T) {}
  void run();

private:
  Register originOf(const MachineOperand &MO) const {
    return T.TRI.lookThruCopyLike(MO.getReg(), &T.MRI);
  }
  bool mayFold(const MachineInstr &Move, const MachineOperand &Use) const;

  const GCNTarget &T;
  /// The values that are moved between lanes.
  SmallDenseSet<Register, 16> Moved;
};
} // namespace

bool LaneMoves::mayFold(const MachineInstr &Move,
                        const MachineOperand &Use) const {
  const MachineInstr &User = *Use.getParent();
  // LLVM leaves scalars among the other sources, which gfx11 cannot encode.
  const bool TakesVgprsOnly =
      T.CPU.has(Feature::Gfx11Insts) && !T.CPU.has(Feature::Gfx12Insts);
  auto Fits = [&](const MachineOperand &MO) {
    if (&MO == &Use || !T.TII.getRegClass(User.getDesc(), MO.getOperandNo()))
      return true;
    if (!MO.isReg() || !T.isVector(MO.getReg()))
      return !TakesVgprsOnly || (MO.isReg() && MO.isDef());
    // No instruction on 64 bits has this form.
    if (!MO.getSubReg() && T.TRI.getRegSizeInBits(MO.getReg(), T.MRI) > 32)
      return false;
    // LLVM's CSE would take x op moved(y) for y op moved(x).
    return MO.isDef() || MO.isIdenticalTo(Move.getOperand(MovedSource)) ||
           !(Moved.contains(originOf(MO)) ||
             (TakesVgprsOnly && mayBecomeScalar(MO, T)));
  };
  return !User.isRegSequence() && !endsReversed(Use, T) &&
         all_of(User.explicit_operands(), Fits);
}

void LaneMoves::run() {
  SmallVector<MachineInstr *> Moves;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_filter_range(MBB, isLaneMove)) {
      Moves.push_back(&MI);
      Moved.insert(originOf(MI.getOperand(MovedSource)));
    }
  for (MachineInstr *Move : Moves) {
    // To fold a scalar, LLVM would swap the sources.
    if (Move->getOpcode() == GCN::V_MOV_B32_dpp &&
        !mayBecomeScalar(Move->getOperand(MovedSource), T) &&
        all_of(T.MRI.use_nodbg_operands(Move->getOperand(0).getReg()),
               [&](const MachineOperand &Use) { return mayFold(*Move, Use); }))
      continue;
    copyResult(*Move, T);
  }
}

void wavesel::isolateLaneMoves(const GCNTarget &T) { LaneMoves(T).run(); }
