//===- AllocatedLanes.cpp - The lanes that spills and splits move ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The allocator takes each spill, reload and move of its own to act on all
// lanes that are in its block. But exec also changes within a block: more lanes
// run for a reduction, and fewer for a pixel shader's store or for one trip of
// a waterfall loop.
//
//===----------------------------------------------------------------------===//

#include "support/mir/Pressure.h"
#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/RegisterClassInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"

using namespace llvm;
using namespace wavesel;

/// It means nothing on an instruction that is no branch.
static constexpr MachineInstr::MIFlag MoveMark = MachineInstr::Unpredictable;

static auto after(MachineInstr &MI) {
  return std::next(MachineBasicBlock::iterator(MI));
}

static MachineInstrBuilder buildScalar(MachineBasicBlock::iterator At,
                                       MachineInstr &Near, unsigned Wave32,
                                       unsigned Wave64, Register Result,
                                       const GCNTarget &T) {
  return BuildMI(*Near.getParent(), At, Near.getDebugLoc(),
                 T.TII.get(T.byWaveSize(Wave32, Wave64)), Result);
}

static void refuse(const MachineInstr &MI, const GCNTarget &T) {
  T.diagnose(MI, "ran out of registers where only some lanes run");
}

/// A move of the program's own may be marked too, which does no harm.
void wavesel::markAllocatorMoves(const GCNTarget &T, Pass &Self) {
  auto *Analysis = Self.getAnalysisIfAvailable<VirtRegMapWrapperLegacy>();
  if (!Analysis)
    return;
  for (const unsigned Index : seq(T.MRI.getNumVirtRegs())) {
    const Register Reg = Register::index2VirtReg(Index);
    if (T.MRI.def_empty(Reg) || !Analysis->getVRM().getPreSplitReg(Reg) ||
        !T.isVector(Reg))
      continue;
    for (MachineInstr &MI : T.MRI.def_instructions(Reg))
      if ((MI.isCopy() || T.TII.isReMaterializable(MI)) &&
          !MI.isImplicitDef() &&
          all_of(MI.explicit_uses(), [](const MachineOperand &MO) {
            return !MO.isReg() || MO.getReg().isVirtual();
          }))
        MI.setFlag(MoveMark);
  }
}

/// The reserved VGPRs hold values of the whole wave, and are moved whole.
static bool isOrdinaryVector(Register Reg, const GCNTarget &T) {
  return Reg && !T.MRI.isReserved(Reg) && T.isVector(Reg);
}

static bool servesAllocator(const MachineInstr &MI, const GCNTarget &T) {
  int Slot;
  Register Moved = T.TII.isLoadFromStackSlot(MI, Slot);
  if (!Moved)
    Moved = T.TII.isStoreToStackSlot(MI, Slot);
  if (Moved && !T.MF.getFrameInfo().isSpillSlotObjectIndex(Slot))
    return false;
  if (!Moved && MI.getFlag(MoveMark) && !MI.isBranch() &&
      !MI.isMetaInstruction())
    Moved = MI.getOperand(0).getReg();
  return isOrdinaryVector(Moved, T);
}

static bool isSccLiveAt(MachineBasicBlock::iterator At,
                        const MachineBasicBlock &MBB, const GCNTarget &T) {
  return MBB.computeRegisterLiveness(&T.TRI, GCN::SCC, At, -1) !=
         MachineBasicBlock::LQR_Dead;
}

//===----------------------------------------------------------------------===//
// Where more lanes run
//===----------------------------------------------------------------------===//

static bool entersStrictMode(const MachineInstr &MI) {
  return is_contained({GCN::ENTER_STRICT_WWM, GCN::ENTER_STRICT_WQM},
                      MI.getOpcode());
}

static bool leavesStrictMode(const MachineInstr &MI) {
  return is_contained({GCN::EXIT_STRICT_WWM, GCN::EXIT_STRICT_WQM},
                      MI.getOpcode());
}

/// Runs \p MI with the lanes that \p Enter has saved. The other lanes of its
/// register or slot may hold what the other side of a branch has computed.
static void suspendMode(MachineInstr &Enter, MachineInstr &MI,
                        const GCNTarget &T) {
  const Register Saved = Enter.getOperand(0).getReg();
  const bool InQuads = Enter.getOpcode() == GCN::ENTER_STRICT_WQM;
  if (InQuads && isSccLiveAt(MI, *MI.getParent(), T))
    return refuse(MI, T);
  for (MachineInstr &Earlier :
       make_range(after(Enter), MachineBasicBlock::iterator(MI))) {
    if (Earlier.modifiesRegister(Saved, &T.TRI))
      return refuse(MI, T);
    Earlier.clearRegisterKills(Saved, &T.TRI);
  }
  buildScalar(MI, MI, GCN::S_MOV_B32, GCN::S_MOV_B64, T.exec(), T)
      .addUse(Saved);
  if (InQuads)
    buildScalar(after(MI), MI, GCN::S_WQM_B32, GCN::S_WQM_B64, T.exec(), T)
        .addUse(T.exec());
  else
    buildScalar(after(MI), MI, GCN::S_MOV_B32, GCN::S_MOV_B64, T.exec(), T)
        .addImm(-1);
}

//===----------------------------------------------------------------------===//
// Where fewer lanes run
//===----------------------------------------------------------------------===//

/// Whether \p MI turns all lanes on or off for the copy of a reserved VGPR. A
/// reserved SGPR holds exec meanwhile.
static bool bracketsWholeCopy(const MachineInstr &MI, const GCNTarget &T) {
  auto KeepsExec = [&](const MachineInstr &Own) {
    return isKind(Own, GCN::SALU_KIND) &&
           any_of(Own.explicit_operands(), [&](const MachineOperand &MO) {
             return MO.isReg() && MO.getReg() != T.exec() &&
                    T.MRI.isReserved(MO.getReg()) &&
                    T.laneMaskClass()->contains(MO.getReg());
           });
  };
  const MachineInstr *Before = MI.getPrevNode();
  return KeepsExec(MI) ||
         (MI.isMoveImmediate() && Before && KeepsExec(*Before) &&
          !Before->modifiesRegister(GCN::EXEC, &T.TRI));
}

/// A call and a strict mode leave exec as they have found it.
static bool changesLanes(const MachineInstr &MI, const GCNTarget &T) {
  return MI.modifiesRegister(GCN::EXEC, &T.TRI) && !MI.isCall() &&
         !entersStrictMode(MI) && !leavesStrictMode(MI) &&
         !bracketsWholeCopy(MI, T);
}

static bool rejoins(const MachineInstr &MI, const GCNTarget &T) {
  return writesExec(MI, GCN::S_OR_B32, GCN::S_OR_B64, T) ||
         writesExec(MI, GCN::S_MOV_B32, GCN::S_MOV_B64, T) ||
         MI.getOpcode() ==
             T.byWaveSize(GCN::S_OR_SAVEEXEC_B32, GCN::S_OR_SAVEEXEC_B64);
}

/// The allocator skips what a block begins with to turn its lanes on. But it
/// stops at a scalar move that the allocation of SGPRs has put there.
static void moveAfterRejoin(MachineBasicBlock &MBB, const GCNTarget &T) {
  const auto Rejoin =
      find_if(MBB, [&](const MachineInstr &MI) { return changesLanes(MI, T); });
  if (Rejoin == MBB.end() || !rejoins(*Rejoin, T))
    return;
  SmallVector<MachineInstr *> Moves;
  for (MachineInstr &MI : make_range(MBB.begin(), Rejoin))
    if (servesAllocator(MI, T))
      Moves.push_back(&MI);
    else if (!MI.isMetaInstruction() &&
             any_of(MI.operands(), [&](const MachineOperand &MO) {
               return MO.isReg() && isOrdinaryVector(MO.getReg(), T);
             }))
      return;
  for (MachineInstr *Move : reverse(Moves))
    MBB.splice(after(*Rejoin), &MBB, Move);
}

namespace {
/// The allocator's moves that the lanes have missed which an instruction turns
/// on again. Their registers are as they were, so the same moves will do.
class MissedMoves {
public:
  MissedMoves(MachineInstr &End, const GCNTarget &T);

  void repeatOnNextTrip();
  void repeatForHelpers();

private:
  void findRegion();
  void dropMovesOfResults();
  void dropUnreadMoves();
  void repeat(MachineBasicBlock::iterator At);
  Register takeFree(const TargetRegisterClass &Class);

  MachineInstr &End;
  MachineBasicBlock &MBB;
  const GCNTarget &T;
  /// In order, all since exec was last written, and the moves among it.
  SmallVector<MachineInstr *> Region, Moves;
  /// Just before End.
  LiveRegUnits Live;
};
} // namespace

MissedMoves::MissedMoves(MachineInstr &End, const GCNTarget &T)
    : End(End), MBB(*End.getParent()), T(T), Live(T.TRI) {
  findRegion();
  dropMovesOfResults();
  if (Moves.empty())
    return;
  Live.addLiveOuts(MBB);
  for (const MachineInstr &MI :
       reverse(make_range(MachineBasicBlock::iterator(End), MBB.end())))
    if (!MI.isDebugInstr())
      Live.stepBackward(MI);
  dropUnreadMoves();
}

void MissedMoves::findRegion() {
  auto Collect = [&](auto Backward) {
    for (MachineInstr &MI : Backward) {
      if (changesLanes(MI, T))
        return false;
      Region.push_back(&MI);
    }
    return true;
  };
  // The body of a waterfall loop is a block of its own.
  if (Collect(
          make_range(std::next(End.getReverseIterator()), MBB.instr_rend())) &&
      MBB.pred_size() == 1 && (*MBB.pred_begin())->succ_size() == 1)
    Collect(reverse(**MBB.pred_begin()));
  std::reverse(Region.begin(), Region.end());
}

/// The lanes that are off need nothing of what the program computes here.
void MissedMoves::dropMovesOfResults() {
  BitVector Computed(T.TRI.getNumRegUnits());
  auto IsResult = [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg() &&
           all_of(T.TRI.regunits(MO.getReg()), [&](MCRegUnit Unit) {
             return Computed[static_cast<unsigned>(Unit)];
           });
  };
  for (MachineInstr *MI : Region) {
    const bool IsMove = servesAllocator(*MI, T) &&
                        none_of(MI->explicit_uses(), [&](const auto &MO) {
                          return IsResult(MO) && T.isVector(MO.getReg());
                        });
    if (IsMove)
      Moves.push_back(MI);
    if (!MI->isMetaInstruction())
      for (const MachineOperand &MO : MI->all_defs())
        for (const MCRegUnit Unit : T.TRI.regunits(MO.getReg()))
          Computed[static_cast<unsigned>(Unit)] = !IsMove;
  }
}

void MissedMoves::dropUnreadMoves() {
  LiveRegUnits Needed = Live, Kept(T.TRI);
  SmallVector<MachineInstr *> Read;
  for (MachineInstr *MI : reverse(Region)) {
    const bool IsMove = !Moves.empty() && Moves.back() == MI;
    if (IsMove)
      Moves.pop_back();
    if (IsMove &&
        (MI->mayStore() || !Needed.available(MI->getOperand(0).getReg()))) {
      if (!MI->mayStore() && !Kept.available(MI->getOperand(0).getReg()))
        refuse(*MI, T);
      Needed.stepBackward(*MI);
      Read.push_back(MI);
      continue;
    }
    for (const MachineOperand &MO : MI->all_defs()) {
      // LLVM calls undefined what only a loop's later trips read.
      if (MI->isImplicitDef() && End.isTerminator() &&
          !Needed.available(MO.getReg()))
        Kept.addReg(MO.getReg());
      Needed.removeReg(MO.getReg());
    }
  }
  Moves.assign(Read.rbegin(), Read.rend());
}

/// Later passes must see that the other lanes of each result stay. They would
/// also take a second COPY for the first.
void MissedMoves::repeat(MachineBasicBlock::iterator At) {
  LivePhysRegs Defined(T.TRI);
  addDefinedBefore(MBB, At, Defined);
  for (const MachineInstr *Move : Moves) {
    for (const MachineOperand &MO : Move->explicit_operands())
      if (MO.isReg() && T.isVector(MO.getReg()))
        for (const MCRegister Part : T.TRI.subregs_inclusive(MO.getReg()))
          if (Defined.available(T.MRI, Part)) {
            BuildMI(MBB, At, {}, T.TII.get(TargetOpcode::IMPLICIT_DEF), Part);
            Defined.addReg(Part);
          }
    const MachineOperand &Result = Move->getOperand(0);
    if (Result.isDef())
      BuildMI(MBB, At, {}, T.TII.get(TargetOpcode::KILL), Result.getReg())
          .addUse(Result.getReg());
    if (Move->isCopy())
      T.TII.copyPhysReg(MBB, At, Move->getDebugLoc(), Result.getReg(),
                        Move->getOperand(1).getReg(), /*KillSrc=*/false);
    else
      T.TII.duplicate(MBB, At, *Move).clearKillInfo();
    std::prev(At)->clearFlag(MoveMark);
  }
}

/// End leaves on just the lanes that the trip has left out.
void MissedMoves::repeatOnNextTrip() {
  if (Moves.empty())
    return;
  End.setDesc(T.TII.get(T.byWaveSize(GCN::S_XOR_B32, GCN::S_XOR_B64)));
  repeat(after(End));
}

/// Null if none is free.
Register MissedMoves::takeFree(const TargetRegisterClass &Class) {
  const auto *Free = find_if(Class, [&](MCRegister Reg) {
    return Live.available(Reg) && !T.MRI.isReserved(Reg);
  });
  if (Free == Class.end())
    return {};
  Live.addReg(*Free);
  return *Free;
}

void MissedMoves::repeatForHelpers() {
  if (Moves.empty())
    return;
  const auto At = after(End);
  const bool KeepsScc = isSccLiveAt(At, MBB, T);
  const Register Real = takeFree(*T.laneMaskClass());
  const Register Scc = takeFree(*T.TRI.getRegClass(GCN::SGPR_32RegClassID));
  if (!Real || (KeepsScc && !Scc))
    return refuse(End, T);
  buildScalar(End, End, GCN::S_MOV_B32, GCN::S_MOV_B64, Real, T)
      .addUse(T.exec());
  if (KeepsScc)
    T.TII.copyPhysReg(MBB, At, {}, Scc, GCN::SCC, /*KillSrc=*/false);
  buildScalar(At, End, GCN::S_ANDN2_B32, GCN::S_ANDN2_B64, T.exec(), T)
      .addUse(T.exec())
      .addUse(Real);
  repeat(At);
  buildScalar(At, End, GCN::S_OR_B32, GCN::S_OR_B64, T.exec(), T)
      .addUse(T.exec())
      .addUse(Real);
  if (KeepsScc)
    T.TII.copyPhysReg(MBB, At, {}, GCN::SCC, Scc, /*KillSrc=*/true);
}

static bool endsTrip(MachineInstr &MI, const GCNTarget &T) {
  return writesExec(MI, GCN::S_XOR_B32_term, GCN::S_XOR_B64_term, T) &&
         after(MI) != MI.getParent()->end() &&
         after(MI)->getOpcode() == GCN::S_CBRANCH_EXECNZ;
}

/// Whether the allocator may have to split or spill. The pressure counts
/// halves, which leaves as much again for the gaps between tuples.
static bool isCrowded(const GCNTarget &T, const LiveIntervals &LIS) {
  RegisterClassInfo Classes;
  Classes.runOnMachineFunction(T.MF);
  return T.MF.getFrameInfo().hasCalls() ||
         peakOf(measurePressure(T, LIS), Vgprs) >=
             int(Classes.getNumAllocatableRegs(
                 T.TRI.getRegClass(GCN::VGPR_32RegClassID)));
}

/// LLVM calls an operand undefined at the end of a trip, so that the result may
/// take its register. A reload that takes it hits the waiting lanes too.
void wavesel::keepWaterfallOperands(const GCNTarget &T, LiveIntervals &LIS) {
  SmallVector<MachineInstr *> Ends;
  for (MachineBasicBlock &MBB : T.MF)
    if (const auto End = MBB.getFirstTerminator();
        End != MBB.end() && endsTrip(*End, T))
      for (MachineInstr &MI : MBB)
        if (MI.isImplicitDef() && MI.getOperand(0).getReg().isVirtual() &&
            T.isVector(MI.getOperand(0).getReg()) &&
            LIS.isLiveInToMBB(LIS.getInterval(MI.getOperand(0).getReg()),
                              after(*End)->getOperand(0).getMBB()))
          Ends.push_back(&MI);
  if (Ends.empty() || !isCrowded(T, LIS))
    return;
  for (MachineInstr *MI : Ends) {
    const Register Reg = MI->getOperand(0).getReg();
    LIS.RemoveMachineInstrFromMaps(*MI);
    MI->eraseFromParent();
    LIS.removeInterval(Reg);
    LIS.createAndComputeVirtRegInterval(Reg);
  }
}

static bool turnsHelpersOn(const MachineInstr &MI, const GCNTarget &T) {
  return T.MF.getFunction().getCallingConv() == CallingConv::AMDGPU_PS &&
         (writesExec(MI, GCN::S_WQM_B32, GCN::S_WQM_B64, T) ||
          (MI.isCopy() && MI.getOperand(0).getReg() == T.exec()));
}

void wavesel::mendAllocatorMoves(const GCNTarget &T) {
  SmallVector<std::pair<MachineInstr *, MachineInstr *>> Strict;
  for (MachineBasicBlock &MBB : T.MF) {
    if (T.has(Workaround::LateRejoin))
      moveAfterRejoin(MBB, T);
    MachineInstr *Enter = nullptr;
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (entersStrictMode(MI) || leavesStrictMode(MI))
        Enter = entersStrictMode(MI) ? &MI : nullptr;
      else if (Enter && T.has(Workaround::WholeWaveSpill) &&
               servesAllocator(MI, T))
        Strict.push_back({Enter, &MI});
      else if (endsTrip(MI, T) && T.has(Workaround::WaterfallSpill))
        MissedMoves(MI, T).repeatOnNextTrip();
      else if (turnsHelpersOn(MI, T) && T.has(Workaround::ExactReload))
        MissedMoves(MI, T).repeatForHelpers();
  }
  for (const auto &[Enter, MI] : Strict)
    suspendMode(*Enter, *MI, T);
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (!MI.isBranch())
        MI.clearFlag(MoveMark);
}
