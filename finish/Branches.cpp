//===- Branches.cpp - The lanes that a divergent branch saves -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Before the first side LLVM saves the lanes of the second, which takes an xor.
// Between the sides it turns those on, and turns off the lanes that are on. All
// the lanes of the branch serve as well, if the first side cannot lose any.
//
//===----------------------------------------------------------------------===//

#include "finish/Masks.h"
#include "finish/Steps.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

/// What computes the lanes that \p Else turns on, as all lanes xor those of the
/// first side.
static MachineInstr *findComplement(const MachineInstr &Else,
                                    const GCNTarget &T) {
  const MachineOperand &Lanes = Else.getOperand(1);
  if (!Lanes.isReg() || !Lanes.getReg().isVirtual() ||
      !T.MRI.hasOneNonDBGUse(Lanes.getReg()))
    return nullptr;
  MachineInstr *Xor = T.MRI.getUniqueVRegDef(Lanes.getReg());
  if (!Xor ||
      Xor->getOpcode() != T.byWaveSize(GCN::S_XOR_B32, GCN::S_XOR_B64) ||
      !Xor->getOperand(2).isReg() || !Xor->getOperand(2).getReg().isVirtual())
    return nullptr;
  const MachineInstr *All = T.MRI.getUniqueVRegDef(Xor->getOperand(2).getReg());
  return All && All->isCopy() && All->getOperand(1).getReg() == T.exec()
             ? Xor
             : nullptr;
}

void wavesel::saveWholeMasks(const GCNTarget &T) {
  SmallVector<MachineInstr *> Complements;
  for (const MachineBasicBlock &MBB : T.MF)
    for (const MachineInstr &MI : MBB) {
      if (mayDropLanes(MI, T))
        return;
      if (MI.getOpcode() ==
          T.byWaveSize(GCN::S_OR_SAVEEXEC_B32, GCN::S_OR_SAVEEXEC_B64))
        if (MachineInstr *Xor = findComplement(MI, T))
          Complements.push_back(Xor);
    }
  for (MachineInstr *Xor : Complements) {
    Xor->setDesc(T.TII.get(TargetOpcode::COPY));
    Xor->removeOperand(3);
    Xor->removeOperand(1);
  }
}

/// A shader that serves both vertices and primitives starts with all lanes on.
void wavesel::restoreFullMasks(const GCNTarget &T, LiveIntervals &LIS) {
  auto TurnsAllOn = [](const MachineInstr &MI) {
    return MI.getOpcode() == GCN::SI_INIT_EXEC &&
           MI.getOperand(0).getImm() == -1;
  };
  if (none_of(T.MF.front(), TurnsAllOn) ||
      any_of(T.MF, [&](const MachineBasicBlock &MBB) {
        return any_of(MBB, [&](auto &MI) { return mayDropLanes(MI, T); });
      }))
    return;
  SmallPtrSet<const MachineBasicBlock *, 8> EndsFull;
  SmallDenseSet<Register, 8> FullCopies;
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&T.MF)) {
    bool IsFull =
        !MBB->pred_empty() && all_of(MBB->predecessors(), [&](auto *Before) {
          return EndsFull.contains(Before);
        });
    for (MachineInstr &MI : make_early_inc_range(*MBB)) {
      if (IsFull && MI.isFullCopy() && MI.getOperand(1).getReg() == T.exec() &&
          T.MRI.hasOneDef(MI.getOperand(0).getReg()))
        FullCopies.insert(MI.getOperand(0).getReg());
      if (!MI.modifiesRegister(GCN::EXEC, &T.TRI))
        continue;
      IsFull = TurnsAllOn(MI);
      if (MI.getOpcode() != T.byWaveSize(GCN::S_OR_B32, GCN::S_OR_B64) ||
          !MI.getOperand(2).isReg() ||
          !FullCopies.contains(MI.getOperand(2).getReg()))
        continue;
      const Register Saved = MI.getOperand(2).getReg();
      LIS.ReplaceMachineInstrInMaps(
          MI, *BuildMI(*MBB, MI, MI.getDebugLoc(),
                       T.TII.get(T.byWaveSize(GCN::S_MOV_B32, GCN::S_MOV_B64)),
                       T.exec())
                   .addImm(-1));
      MI.eraseFromParent();
      LIS.removeAllRegUnitsForPhysReg(GCN::SCC);
      LIS.shrinkToUses(&LIS.getInterval(Saved));
      IsFull = true;
    }
    if (IsFull)
      EndsFull.insert(MBB);
  }
}

/// The compare that makes the mask of \p And and serves nothing else.
static MachineInstr *findCompare(MachineInstr &And, const GCNTarget &T) {
  constexpr unsigned MaxDistance = 24;
  unsigned Passed = 0;
  for (MachineInstr &MI :
       instructionsWithoutDebug(std::next(And.getReverseIterator()),
                                And.getParent()->instr_rend())) {
    if (++Passed > MaxDistance || MI.isCall() || MI.isInlineAsm() ||
        MI.modifiesRegister(GCN::EXEC, &T.TRI))
      break;
    for (const MachineOperand &MO : And.explicit_uses()) {
      if (!MO.isReg() || MO.getReg() == T.exec())
        continue;
      if (MI.modifiesRegister(MO.getReg(), &T.TRI))
        return MO.isKill() && MI.getOperand(0).isReg() &&
                       MO.getReg() == MI.getOperand(0).getReg()
                   ? &MI
                   : nullptr;
      if (MI.readsRegister(MO.getReg(), &T.TRI))
        return nullptr;
    }
  }
  return nullptr;
}

/// Where one instruction can do the work of both, or null.
static MachineInstr *findPlace(MachineInstr &Compare, MachineInstr &And,
                               const GCNTarget &T) {
  const auto Between = instructionsWithoutDebug(
      std::next(Compare.getIterator()), And.getIterator());
  // The scalar unit does not mind which lanes are on.
  if (all_of(Between, [&](const MachineInstr &MI) {
        return isKind(MI, GCN::SALU_KIND | GCN::SMEM_KIND) &&
               !MI.readsRegister(GCN::EXEC, &T.TRI);
      }))
    return &Compare;
  for (const MachineOperand &MO : Compare.all_uses())
    for (const MachineInstr &MI : Between)
      if (MI.modifiesRegister(MO.getReg(), &T.TRI) ||
          MI.killsRegister(MO.getReg(), &T.TRI))
        return nullptr;
  return &And;
}

/// The name of the test that fails just where \p Test holds, or none.
static StringRef opposite(StringRef Test, StringRef Type) {
  using Pair = std::pair<StringLiteral, StringLiteral>;
  static constexpr Pair OnIntegers[] = {
      {"LT", "GE"}, {"GT", "LE"}, {"EQ", "NE"}};
  static constexpr Pair OnFloats[] = {
      {"LT", "NLT"}, {"GT", "NGT"}, {"LE", "NLE"}, {"GE", "NGE"},
      {"EQ", "NEQ"}, {"LG", "NLG"}, {"O", "U"}};
  for (const auto &[A, B] :
       Type.starts_with("F") ? ArrayRef(OnFloats) : ArrayRef(OnIntegers))
    if (Test == A || Test == B)
      return Test == A ? B : A;
  return {};
}

/// LLVM forms v_cmpx only from an instruction that also saves exec.
void wavesel::compareIntoExec(const GCNTarget &T) {
  if (!T.CPU.has(Feature::Gfx103Insts))
    return;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &And : make_early_inc_range(MBB)) {
      const bool Negates =
          And.getOpcode() == T.byWaveSize(GCN::S_ANDN2_B32, GCN::S_ANDN2_B64) &&
          And.getOperand(1).isReg() && And.getOperand(1).getReg() == T.exec();
      if ((!Negates &&
           And.getOpcode() != T.byWaveSize(GCN::S_AND_B32, GCN::S_AND_B64)) ||
          And.getOperand(0).getReg() != T.exec() ||
          !And.readsRegister(T.exec(), &T.TRI) || setsLiveScc(And, T))
        continue;
      MachineInstr *Compare = findCompare(And, T);
      StringRef Stem = Compare ? T.TII.getName(Compare->getOpcode()) : "";
      if (!Stem.consume_front("V_CMP_") || !Stem.consume_back("_e64"))
        continue;
      const auto [Test, Type] = Stem.split('_');
      const unsigned Opcode =
          T.findOpcode(("V_CMPX_" + (Negates ? opposite(Test, Type) : Test) +
                        "_" + Type + "_nosdst_e64")
                           .str());
      MachineInstr *Place = findPlace(*Compare, And, T);
      // LLVM gives the two tests of a class different operands.
      if (!Opcode || !Place ||
          T.TII.get(Opcode).getNumOperands() + 1 !=
              Compare->getNumExplicitOperands())
        continue;
      BuildMI(MBB, Place, Compare->getDebugLoc(), T.TII.get(Opcode))
          .add(ArrayRef(Compare->operands_begin() + 1,
                        Compare->getNumExplicitOperands() - 1))
          .setMIFlags(Compare->getFlags());
      Compare->eraseFromParent();
      And.eraseFromParent();
    }
}
