//===- LaneReductions.cpp - Reductions by DPP -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Triton reduces by x op moved(x), where a lane that the move leaves out keeps
// its own x. That takes a copy of x, the move and the operation. A lane that an
// operation with DPP leaves out keeps its old value as well, so that value can
// be x op x.
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// The operands of V_MOV_B32_dpp.
enum { Old = 1, Source, Controls };

/// An operation whose two sources may change places.
struct Reduction {
  StringLiteral Stem;
  bool IsOnFloats, IsIdempotent;
};
} // namespace

static constexpr Reduction Reductions[] = {
    {"V_ADD_F32", true, false},  {"V_MUL_F32", true, false},
    {"V_MIN_F32", true, true},   {"V_MAX_F32", true, true},
    {"V_ADD_U32", false, false}, {"V_XOR_B32", false, false},
    {"V_AND_B32", false, true},  {"V_OR_B32", false, true},
    {"V_MIN_I32", false, true},  {"V_MAX_I32", false, true},
    {"V_MIN_U32", false, true},  {"V_MAX_U32", false, true}};

static const Reduction *findReduction(const MachineInstr &MI,
                                      const GCNTarget &T) {
  const StringRef Stem = T.TII.getName(MI.getOpcode()).rsplit("_e").first;
  const Reduction *Found =
      find_if(Reductions, [&](const Reduction &R) { return R.Stem == Stem; });
  return Found == std::end(Reductions) ? nullptr : Found;
}

static bool isSameRegister(const MachineOperand &A, const MachineOperand &B) {
  return A.isReg() && B.isReg() && A.getReg() == B.getReg() &&
         A.getSubReg() == B.getSubReg();
}

/// The moves that make \p Moved of \p Own, from the last. Each may fill in
/// other lanes.
static SmallVector<MachineInstr *, 2> findMoves(const MachineOperand &Moved,
                                                const MachineOperand &Own,
                                                const GCNTarget &T) {
  SmallVector<MachineInstr *, 2> Moves;
  for (const MachineOperand *MO = &Moved; !isSameRegister(*MO, Own);
       MO = &Moves.back()->getOperand(Old)) {
    if (!MO->isReg() || !MO->getReg().isVirtual() ||
        !T.MRI.hasOneNonDBGUse(MO->getReg()))
      return {};
    MachineInstr *Move = T.MRI.getVRegDef(MO->getReg());
    if (!Move || Move->getOpcode() != GCN::V_MOV_B32_dpp ||
        !isSameRegister(Move->getOperand(Source), Own))
      return {};
    Moves.push_back(Move);
  }
  return Moves;
}

/// A float's minimum with itself quiets a NaN and may flush a denormal, unless
/// such a minimum has written each lane.
static bool keepsItself(const Reduction &R, Register Own, const GCNTarget &T) {
  if (!R.IsIdempotent || !R.IsOnFloats)
    return R.IsIdempotent;
  const MachineInstr *Def = T.MRI.getVRegDef(Own);
  StringRef Name = Def ? T.TII.getName(Def->getOpcode()) : "";
  if (!Name.consume_front(R.Stem) || Name != "_dpp")
    return Name == "_e32" || Name == "_e64";
  const MachineOperand *Last = std::prev(Def->explicit_operands().end());
  const bool WritesAll =
      Last[-2].getImm() == 15 && Last[-1].getImm() == 15 && Last->getImm();
  return WritesAll || keepsItself(R, Def->getOperand(Old).getReg(), T);
}

static void fuse(MachineInstr &MI, const Reduction &R,
                 const MachineOperand &Own, ArrayRef<MachineInstr *> Moves,
                 const GCNTarget &T) {
  T.MRI.clearKillFlags(Own.getReg());
  const Register Result = MI.getOperand(0).getReg();
  auto Build = [&](MachineInstr &Place, StringRef Encoding) {
    return BuildMI(*Place.getParent(), Place, MI.getDebugLoc(),
                   T.TII.get(T.findOpcode((R.Stem + Encoding).str())),
                   T.MRI.cloneVirtualRegister(Result))
        .setMIFlags(MI.getFlags());
  };
  MachineOperand Kept = Own;
  if (!keepsItself(R, Own.getReg(), T))
    Kept = MachineOperand::CreateReg(
        Build(*Moves.back(), "_e32").add({Own, Own}).getReg(0),
        /*isDef=*/false);
  for (MachineInstr *Move : reverse(Moves)) {
    const auto Step = Build(*Move, "_dpp").add(Kept);
    for ([[maybe_unused]] unsigned Side : seq(2)) {
      if (R.IsOnFloats)
        Step.addImm(0);
      Step.add(Own);
    }
    for (const MachineOperand &MO :
         drop_begin(Move->explicit_operands(), Controls))
      Step.add(MO);
    Kept = MachineOperand::CreateReg(Step.getReg(0), /*isDef=*/false);
    T.MRI.markUsesInDebugValueAsUndef(Move->getOperand(0).getReg());
    Move->eraseFromParent();
  }
  MI.eraseFromParent();
  T.MRI.replaceRegWith(Result, Kept.getReg());
  T.MRI.clearKillFlags(Kept.getReg());
}

/// The operation goes to the place of its move, so its mode must be the same.
static bool readsFixedMode(const MachineInstr &MI, const GCNTarget &T) {
  return !MI.mayRaiseFPException() &&
         all_of(MI.implicit_operands(), [&](const MachineOperand &MO) {
           return MO.getReg() == GCN::EXEC || MO.getReg() == GCN::EXEC_LO ||
                  T.MRI.def_empty(MO.getReg());
         });
}

/// The two sources of \p MI, if they are registers without modifiers.
static SmallVector<const MachineOperand *, 2>
plainSources(const MachineInstr &MI) {
  SmallVector<const MachineOperand *, 2> Sources;
  for (const MachineOperand &MO : MI.explicit_uses())
    if (MO.isReg())
      Sources.push_back(&MO);
    else if (!MO.isImm() || MO.getImm())
      return {};
  if (Sources.size() != 2)
    return {};
  return Sources;
}

void wavesel::fuseReductions(const GCNTarget &T) {
  SmallSetVector<MachineInstr *, 8> Readers;
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&T.MF))
    for (const MachineInstr &MI : *MBB)
      if (MI.getOpcode() == GCN::V_MOV_B32_dpp &&
          T.MRI.hasOneNonDBGUse(MI.getOperand(0).getReg()))
        if (MachineInstr &Reader =
                *T.MRI.use_instr_nodbg_begin(MI.getOperand(0).getReg());
            findReduction(Reader, T) && readsFixedMode(Reader, T))
          Readers.insert(&Reader);
  for (MachineInstr *MI : Readers) {
    const auto Sources = plainSources(*MI);
    for (const auto &[Moved, Own] : zip(Sources, reverse(Sources)))
      if (const auto Moves = findMoves(*Moved, *Own, T); !Moves.empty()) {
        fuse(*MI, *findReduction(*MI, T), *Own, Moves, T);
        break;
      }
  }
}
