//===- Waterfall.cpp - Serving divergent resources lane by lane -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/Waterfall.h"
#include "regbank/BankPlan.h"
#include "regbank/Rows.h"
#include "support/engine/Remarks.h"
#include "support/engine/Statistics.h"
#include "support/mir/Access.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace wavesel;

namespace {
using Registers = SmallVector<Register, 4>;

/// Builds one loop.
class LoopBuilder {
public:
  explicit LoopBuilder(const GCNTarget &T) : T(T), B(T.MF) {}

  void build(ArrayRef<MachineInstr *> Group);

private:
  Register &value(LoopValue Name) { return Values[unsigned(Name)]; }
  void run(ArrayRef<LoopStep> Steps);
  Register pair(ArrayRef<Register> Halves, const RegisterBank &Bank);
  Register pickLeader(LLT Ty, ArrayRef<Register> Lanes);

  const GCNTarget &T;
  MachineIRBuilder B;
  MachineBasicBlock *Header = nullptr;
  Register Values[NumLoopValues];
};
} // namespace

/// The distinct registers that \p MI needs in SGPRs and has in VGPRs.
static Registers divergentOperands(MachineInstr &MI, const GCNTarget &T) {
  Registers Result;
  for (MachineOperand *MO : scalarOperands(MI, T))
    if (T.isVector(MO->getReg()) && !is_contained(Result, MO->getReg()))
      Result.push_back(MO->getReg());
  return Result;
}

void LoopBuilder::run(ArrayRef<LoopStep> Steps) {
  for (const LoopStep &Step : Steps) {
    MachineInstrBuilder MIB =
        B.buildInstr(T.byWaveSize(Step.Wave32Opcode, Step.Wave64Opcode));
    const LoopValue First = Step.Operands[0];
    if (First == LoopValue::LoopHeader) {
      MIB.addMBB(Header);
      continue;
    }
    const Register Result =
        First == LoopValue::LoopExec ? T.exec()
        : First == LoopValue::LoopLeader
            ? T.createRegister(S32, T.Sgpr)
            : T.MRI.createVirtualRegister(T.laneMaskClass());
    MIB.addDef(Result);
    for (LoopValue Name :
         ArrayRef(Step.Operands, Step.NumOperands).drop_front())
      MIB.addUse(value(Name));
    constrainSelectedInstRegOperands(*MIB, T.TII, T.TRI, T.RBI);
    value(First) = Result;
  }
}

Register LoopBuilder::pair(ArrayRef<Register> Halves,
                           const RegisterBank &Bank) {
  if (Halves.size() == 1)
    return Halves.front();
  return B.buildMergeLikeInstr(T.createRegister(S64, Bank), Halves).getReg(0);
}

/// Reads the first lane's value of one operand, and narrows Chosen to the lanes
/// that have that value too.
Register LoopBuilder::pickLeader(LLT Ty, ArrayRef<Register> Lanes) {
  const WaterfallLoop &Loop = waterfallLoop();
  Registers Leaders;
  for (Register Dword : Lanes) {
    value(LoopValue::LoopLanes) = Dword;
    run(Loop.Read);
    Leaders.push_back(value(LoopValue::LoopLeader));
  }
  for (size_t At = 0; At < Lanes.size(); At += 2) {
    const size_t Count = std::min<size_t>(2, Lanes.size() - At);
    value(LoopValue::LoopLanes) = pair(Lanes.slice(At, Count), T.Vgpr);
    value(LoopValue::LoopLeader) =
        pair(ArrayRef(Leaders).slice(At, Count), T.Sgpr);
    run(Count == 2 ? Loop.Compare64 : Loop.Compare32);
    if (value(LoopValue::LoopChosen))
      run(Loop.Join);
    else
      value(LoopValue::LoopChosen) = value(LoopValue::LoopSame);
  }
  const Register Result = T.createRegister(Ty, T.Sgpr);
  if (Leaders.size() == 1)
    B.buildCast(Result, Leaders.front());
  else
    B.buildMergeLikeInstr(Result, Leaders);
  return Result;
}

/// Puts next to \p Call all that must be repeated with it: the copies to and
/// from its registers, and the bounds of its frame. Returns the first and the
/// last.
static std::pair<MachineInstr *, MachineInstr *>
gatherCall(MachineInstr &Call, const GCNTarget &T) {
  MachineBasicBlock &MBB = *Call.getParent();
  MachineInstr *First = &Call, *Last = &Call;
  for (MachineInstr &MI : make_early_inc_range(make_range(
           std::next(Call.getReverseIterator()), MBB.instr_rend()))) {
    const bool Opens = T.TII.isFrameSetup(MI);
    if (Opens || (MI.isCopy() && (MI.getOperand(0).getReg().isPhysical() ||
                                  MI.getOperand(1).getReg() ==
                                      GCN::SGPR0_SGPR1_SGPR2_SGPR3))) {
      MI.moveBefore(First);
      First = &MI;
    }
    if (Opens)
      break;
  }
  for (MachineInstr &MI : make_early_inc_range(
           make_range(std::next(Call.getIterator()), MBB.instr_end()))) {
    const bool Closes = T.TII.isFrameInstr(MI);
    if (Closes || (MI.isCopy() && MI.getOperand(1).getReg().isPhysical())) {
      MBB.insertAfter(Last, MI.removeFromParent());
      Last = &MI;
    }
    if (Closes)
      break;
  }
  return {First, Last};
}

void LoopBuilder::build(ArrayRef<MachineInstr *> Group) {
  const WaterfallLoop &Loop = waterfallLoop();
  const auto Accesses = make_filter_range(
      Group, [](MachineInstr *MI) { return Access::of(*MI).has_value(); });
  if (!Accesses.empty())
    countRule(T, Loop.Name);
  for (const MachineInstr *MI : Accesses)
    AccessRemarks(*MI, T).applied(
        "Repeated", *MI, Loop.Name, {},
        "an operand that must be in SGPRs differs between lanes");
  MachineInstr *First = Group.front(), *Last = Group.back();
  MachineBasicBlock &Before = *First->getParent();
  const Registers Operands = divergentOperands(*First, T);
  value(LoopValue::LoopExec) = T.exec();
  if (First->isCall())
    std::tie(First, Last) = gatherCall(*First, T);
  // A scalar load's result is copied to the lanes that it was loaded for.
  else if (Last->getNumExplicitDefs() && T.isSgpr(Last->getOperand(0).getReg()))
    Last = Last->getNextNode();

  B.setInstrAndDebugLoc(*First);
  SmallVector<Registers, 2> Dwords;
  for (Register Reg : Operands) {
    Registers &Parts = Dwords.emplace_back();
    for (unsigned Bits = T.MRI.getType(Reg).getSizeInBits(); Bits; Bits -= 32)
      Parts.push_back(T.createRegister(S32, T.Vgpr));
    if (Parts.size() == 1)
      B.buildCast(Parts.front(), Reg);
    else
      B.buildUnmerge(Parts, Reg);
  }
  run(Loop.Before);

  MachineBasicBlock *Blocks[4];
  const auto Next = std::next(Before.getIterator());
  for (MachineBasicBlock *&MBB : Blocks)
    T.MF.insert(Next, MBB = T.MF.CreateMachineBasicBlock());
  const auto [Top, Body, Restore, After] = Blocks;
  Header = Top;
  After->splice(After->end(), &Before, std::next(Last->getIterator()),
                Before.end());
  Body->splice(Body->end(), &Before, First->getIterator(), Before.end());
  After->transferSuccessorsAndUpdatePHIs(&Before);
  Before.addSuccessor(Header);
  Header->addSuccessor(Body);
  Body->addSuccessor(Restore);
  Body->addSuccessor(Header);
  Restore->addSuccessor(After);

  B.setMBB(*Header);
  for (auto [Reg, Parts] : zip(Operands, Dwords)) {
    const Register Leader = pickLeader(T.MRI.getType(Reg), Parts);
    for (MachineInstr *MI : Group)
      for (MachineOperand *MO : scalarOperands(*MI, T))
        if (MO->getReg() == Reg)
          MO->setReg(Leader);
  }
  run(Loop.Enter);
  B.setMBB(*Body);
  run(Loop.Leave);
  B.setMBB(*Restore);
  run(Loop.After);
}

/// Whether \p MI computes the same when each lane runs it on a trip of its own.
/// A lane mask would keep only the last trip's lanes.
static bool mayJoinLoop(const MachineInstr &MI, const GCNTarget &T) {
  if (MI.isDebugInstr())
    return true;
  return (MI.isPreISelOpcode() || MI.isCopy()) && !MI.mayLoadOrStore() &&
         !MI.isConvergent() && !MI.hasUnmodeledSideEffects() &&
         !MI.isTerminator() &&
         all_of(MI.operands(), [&](const MachineOperand &MO) {
           return !MO.isReg() || MO.isImplicit() ||
                  (MO.getReg().isVirtual() &&
                   (MO.isUse() || T.bankOf(MO.getReg()) != &T.Vcc));
         });
}

static bool sharesLoop(MachineInstr &Earlier, MachineInstr &Later,
                       const GCNTarget &T) {
  return Earlier.getParent() == Later.getParent() && !Earlier.isCall() &&
         !Later.isCall() &&
         divergentOperands(Earlier, T) == divergentOperands(Later, T) &&
         std::all_of(
             std::next(Earlier.getIterator()), Later.getIterator(),
             [&](const MachineInstr &MI) { return mayJoinLoop(MI, T); });
}

void wavesel::buildWaterfalls(const GCNTarget &T,
                              ArrayRef<MachineInstr *> Accesses) {
  // From the end, so that each instruction moves to a new block only once.
  while (!Accesses.empty()) {
    size_t First = Accesses.size() - 1;
    while (First && sharesLoop(*Accesses[First - 1], *Accesses[First], T))
      --First;
    LoopBuilder(T).build(Accesses.drop_front(First));
    Accesses = Accesses.take_front(First);
  }
}
