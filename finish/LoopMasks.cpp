//===- LoopMasks.cpp - Leaving a divergent loop ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM gathers the lanes that have left a loop, and turns them on at its end.
// By then those are all the lanes that entered, so exec can be saved once and
// each trip only turns lanes off.
//
//===----------------------------------------------------------------------===//

#include "finish/Masks.h"
#include "finish/Steps.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// Left = 0 before the loop; Left |= Leaving and exec &= ~Left at its end.
struct LoopMask {
  MachineInstr *Clear = nullptr, *Gather = nullptr, *Drop = nullptr;
  /// The block before the loop, unless the wave ends with no use for the mask.
  MachineBasicBlock *Before = nullptr;
};
} // namespace

/// Whether \p MI may read at \p Later the registers that it reads where it is.
static bool readsAlikeAt(const MachineInstr &MI, const MachineInstr &Later,
                         const GCNTarget &T) {
  if (MI.getParent() != Later.getParent())
    return false;
  for (auto At = std::next(MI.getIterator()); &*At != &Later; ++At)
    if (std::next(At) == MI.getParent()->instr_end() ||
        At->modifiesRegister(GCN::EXEC, &T.TRI) ||
        any_of(MI.all_uses(), [&](const MachineOperand &MO) {
          return At->modifiesRegister(MO.getReg(), &T.TRI);
        }))
      return false;
  return true;
}

/// The source of \p MI that is not the one for which \p IsKnown holds, if that
/// is a virtual register.
static const MachineOperand *
otherSource(const MachineInstr &MI,
            function_ref<bool(const MachineOperand &)> IsKnown) {
  for (const unsigned Side : {1, 2})
    if (const MachineOperand &Other = MI.getOperand(3 - Side);
        IsKnown(MI.getOperand(Side)) && Other.isReg() &&
        Other.getReg().isVirtual() && !Other.getSubReg() && !Other.isUndef())
      return &Other;
  return nullptr;
}

static std::optional<LoopMask> findMask(MachineBasicBlock &Latch,
                                        const GCNTarget &T) {
  const auto Drop = Latch.getFirstTerminator();
  if (Drop == Latch.end() ||
      Drop->getOpcode() !=
          T.byWaveSize(GCN::S_ANDN2_B32_term, GCN::S_ANDN2_B64_term) ||
      std::next(Drop) == Latch.end() ||
      std::next(Drop)->getOpcode() != GCN::S_CBRANCH_EXECNZ ||
      !Drop->getOperand(2).isReg() || !Drop->getOperand(2).getReg().isVirtual())
    return std::nullopt;
  const MachineBasicBlock &Header = *std::next(Drop)->getOperand(0).getMBB();
  LoopMask Found{nullptr, nullptr, &*Drop};
  bool IsRestored = false;
  for (MachineInstr &MI :
       T.MRI.reg_nodbg_instructions(Drop->getOperand(2).getReg())) {
    const bool IsOr =
        MI.getOpcode() == T.byWaveSize(GCN::S_OR_B32, GCN::S_OR_B64);
    const bool Restores = isRestore(MI, T);
    IsRestored |= Restores;
    if (&MI == Found.Drop || Restores)
      continue;
    MachineInstr *&Role = IsOr ? Found.Gather : Found.Clear;
    if ((Role && Role != &MI) || MI.getNumOperands() < 2 ||
        !MI.getOperand(0).isReg() || MI.getOperand(0).getSubReg() ||
        MI.getOperand(0).getReg() != Drop->getOperand(2).getReg())
      return std::nullopt;
    Role = &MI;
  }
  if (!Found.Clear || !Found.Gather || !Found.Clear->isMoveImmediate() ||
      !Found.Clear->getOperand(1).isImm() ||
      Found.Clear->getOperand(1).getImm())
    return std::nullopt;
  if (Header.pred_size() != 2)
    return std::nullopt;
  if (!IsRestored)
    return Found;
  Found.Before = Header.pred_begin()[*Header.pred_begin() == &Latch];
  return Found;
}

/// Gives \p Saved the lanes with which \p Before ends. Returns null if it
/// cannot.
static MachineInstr *saveLanes(MachineBasicBlock &Before, Register Saved,
                               const GCNTarget &T) {
  const auto End = Before.getFirstTerminator();
  if (none_of(Before.terminators(), [&](const MachineInstr &MI) {
        return MI.modifiesRegister(GCN::EXEC, &T.TRI);
      }))
    return BuildMI(Before, End, DebugLoc(), T.TII.get(TargetOpcode::COPY),
                   Saved)
        .addReg(T.exec());
  // A divergent branch leads straight in. Its three instructions will become
  // one, so the same lanes are computed before them.
  if (End->getOpcode() !=
          T.byWaveSize(GCN::S_MOV_B32_term, GCN::S_MOV_B64_term) ||
      !End->getOperand(1).isReg() || End == Before.begin())
    return nullptr;
  const auto And = prev_nodbg(End, Before.begin());
  if (And == Before.begin() ||
      And->getOpcode() != T.byWaveSize(GCN::S_AND_B32, GCN::S_AND_B64) ||
      And->getOperand(0).getReg() != End->getOperand(1).getReg())
    return nullptr;
  const auto Copy = prev_nodbg(And, Before.begin());
  if (!Copy->isFullCopy() || Copy->getOperand(1).getReg() != T.exec())
    return nullptr;
  const MachineOperand *Enters =
      otherSource(*And, [&](const MachineOperand &MO) {
        return MO.isReg() && MO.getReg() == Copy->getOperand(0).getReg();
      });
  if (!Enters || Enters->getReg() == Copy->getOperand(0).getReg())
    return nullptr;
  return BuildMI(Before, Copy, DebugLoc(), And->getDesc(), Saved)
      .addReg(T.exec())
      .addReg(Enters->getReg())
      .setOperandDead(3);
}

static void saveBeforeLoop(const LoopMask &Mask, const GCNTarget &T,
                           LiveIntervals &LIS) {
  const Register Saved = Mask.Drop->getOperand(2).getReg();
  const MachineOperand *Leaving =
      otherSource(*Mask.Gather, [&](const MachineOperand &MO) {
        return MO.isReg() && MO.getReg() == Saved;
      });
  if (!Leaving || !readsAlikeAt(*Mask.Gather, *Mask.Drop, T))
    return;
  if (Mask.Before) {
    MachineInstr *Save = saveLanes(*Mask.Before, Saved, T);
    if (!Save)
      return;
    LIS.InsertMachineInstrInMaps(*Save);
  }
  SmallVector<MachineInstr *, 4> Dead = {Mask.Clear, Mask.Gather};
  auto TakeIn = [&](unsigned Wave32, unsigned Wave64, auto IsKnown) {
    MachineInstr *Def = T.MRI.getUniqueVRegDef(Leaving->getReg());
    if (!Def || Def->getOpcode() != T.byWaveSize(Wave32, Wave64) ||
        !T.MRI.hasOneNonDBGUse(Leaving->getReg()) ||
        !otherSource(*Def, IsKnown) || !readsAlikeAt(*Def, *Mask.Drop, T) ||
        setsLiveScc(*Def, T))
      return false;
    Leaving = otherSource(*Def, IsKnown);
    Dead.push_back(Def);
    return true;
  };
  // The lanes that are off stay off, whatever the mask says of them.
  TakeIn(GCN::S_AND_B32, GCN::S_AND_B64, [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg() == T.exec();
  });
  if (TakeIn(GCN::S_XOR_B32, GCN::S_XOR_B64, [](const MachineOperand &MO) {
        return MO.isImm() && MO.getImm() == -1;
      }))
    Mask.Drop->setDesc(
        T.TII.get(T.byWaveSize(GCN::S_AND_B32_term, GCN::S_AND_B64_term)));

  const Register Lanes = Leaving->getReg();
  Mask.Drop->getOperand(2).setReg(Lanes);
  for (MachineInstr *MI : Dead) {
    const Register Result = MI->getOperand(0).getReg();
    LIS.RemoveMachineInstrFromMaps(*MI);
    MI->eraseFromParent();
    if (Result != Saved) {
      T.MRI.markUsesInDebugValueAsUndef(Result);
      LIS.removeInterval(Result);
    }
  }
  for (const Register Reg : {Saved, Lanes}) {
    T.MRI.clearKillFlags(Reg);
    LIS.removeInterval(Reg);
    LIS.createAndComputeVirtRegInterval(Reg);
  }
  LIS.removeAllRegUnitsForPhysReg(GCN::SCC);
  LIS.removeAllRegUnitsForPhysReg(GCN::EXEC);
}

void wavesel::saveLoopMasks(const GCNTarget &T, LiveIntervals &LIS) {
  SmallVector<LoopMask> Masks;
  for (MachineBasicBlock &MBB : T.MF) {
    if (any_of(MBB, [&](auto &MI) { return mayDropLanes(MI, T); }))
      return;
    if (const std::optional<LoopMask> Mask = findMask(MBB, T))
      Masks.push_back(*Mask);
  }
  for (const LoopMask &Mask : Masks)
    saveBeforeLoop(Mask, T, LIS);
}
