//===- Placement.cpp - Where instructions and blocks go -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/Placement.h"
#include "support/mir/Hiding.h"
#include "support/mir/Induction.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

/// How scarce each is, in units that several users can share.
constexpr unsigned SgprWeight = 16, VgprWeight = 64;
constexpr unsigned MaxChain = 6;
/// A few loads hide their latency by coming early. From this many on, their
/// registers matter more.
constexpr unsigned ManyLoads = 16;
/// How many blocks a load may pass.
constexpr unsigned MaxPassed = 8;

namespace {
class Sinker {
public:
  explicit Sinker(const GCNTarget &T) : T(T), DT(T.MF) { Cycles.compute(T.MF); }
  void run();

private:
  void findLastLoads(const MachineBasicBlock &MBB);
  bool canSink(const MachineInstr &MI) const;
  bool canReach(const MachineInstr &MI, const MachineBasicBlock &Target) const;
  MachineBasicBlock *findTarget(MachineInstr &MI) const;
  unsigned weightOf(Register Reg) const;
  unsigned &lastUse(Register Reg);
  unsigned countSinkingUsers(Register Reg);
  unsigned costOfOperands(const MachineInstr &MI, unsigned Target,
                          unsigned Depth);
  void sink(MachineInstr &MI, MachineBasicBlock &Target);

  const GCNTarget &T;
  MachineDominatorTree DT;
  MachineCycleInfo Cycles;
  /// Structured code runs its blocks in this order.
  SmallVector<MachineBasicBlock *> Order;
  DenseMap<const MachineBasicBlock *, unsigned> Position;
  DenseMap<Register, unsigned> LastUse, SinkingUsers;
  /// The loads from LDS that may leave their block, and the blocks that may
  /// change memory.
  SmallPtrSet<const MachineInstr *, 16> LastLoads;
  SmallPtrSet<const MachineBasicBlock *, 16> Writing;
};
} // namespace

void Sinker::findLastLoads(const MachineBasicBlock &MBB) {
  SmallVector<const MachineInstr *> Loads;
  for (const MachineInstr &MI : reverse(MBB)) {
    if (MI.isTerminator() || intrinsicOf(MI) == Intrinsic::amdgcn_end_cf)
      continue;
    if (MI.isLoadFoldBarrier() || MI.hasOrderedMemoryRef()) {
      Writing.insert(&MBB);
      break;
    }
    if (const auto *Load = dyn_cast<GAnyLoad>(&MI);
        Load && Load->getMMO().getAddrSpace() == AMDGPUAS::LOCAL_ADDRESS)
      Loads.push_back(Load);
  }
  if (Loads.size() >= ManyLoads)
    LastLoads.insert_range(Loads);
}

/// Whether nothing changes what \p MI reads on its way to \p Target.
bool Sinker::canReach(const MachineInstr &MI,
                      const MachineBasicBlock &Target) const {
  if (!MI.mayLoad())
    return true;
  SmallSetVector<const MachineBasicBlock *, MaxPassed> Passed;
  Passed.insert_range(Target.predecessors());
  for (unsigned Index = 0; Index != Passed.size(); ++Index) {
    const MachineBasicBlock *Own = Passed[Index];
    if (Own == MI.getParent())
      continue;
    if (Index == MaxPassed || Writing.contains(Own))
      return false;
    Passed.insert_range(Own->predecessors());
  }
  return true;
}

/// In the same block, such a move becomes an operand of \p MI.
static bool readsLaneMove(const MachineInstr &MI,
                          const MachineRegisterInfo &MRI) {
  return any_of(MI.all_uses(), [&](const MachineOperand &MO) {
    const MachineInstr *Def =
        MO.getReg().isVirtual() ? MRI.getVRegDef(MO.getReg()) : nullptr;
    return Def && Def->getParent() == MI.getParent() &&
           intrinsicOf(*Def) == Intrinsic::amdgcn_update_dpp;
  });
}

/// A register with a class is a whole lane mask, inactive lanes included.
bool Sinker::canSink(const MachineInstr &MI) const {
  return (MI.isPreISelOpcode() || MI.isCopy()) && !MI.isPHI() &&
         !isa<GIntrinsic>(MI) && MI.getNumDefs() &&
         (!MI.mayLoadOrStore() || LastLoads.contains(&MI)) &&
         !MI.hasUnmodeledSideEffects() && !MI.isConvergent() &&
         !readsLaneMove(MI, T.MRI) &&
         all_of(MI.operands(), [&](const MachineOperand &MO) {
           return !MO.isReg() ||
                  (MO.getReg().isVirtual() &&
                   (MO.isUse() || !T.MRI.getRegClassOrNull(MO.getReg())));
         });
}

/// Whether \p User may read its operands in lanes that are not active at it.
static bool readsOtherLanes(const MachineInstr &User) {
  if (User.getOpcode() == GCN::SI_IF ||
      intrinsicOf(User) == Intrinsic::amdgcn_if_break)
    return false;
  return User.isConvergent() || intrinsicOf(User) == Intrinsic::amdgcn_end_cf ||
         (!User.isPreISelOpcode() && !User.isCopy()) ||
         is_contained({GCN::G_AMDGPU_INTRIN_IMAGE_LOAD,
                       GCN::G_AMDGPU_INTRIN_IMAGE_LOAD_D16},
                      User.getOpcode());
}

static MachineBasicBlock *blockOf(MachineOperand &Use) {
  MachineInstr &User = *Use.getParent();
  return User.isPHI() ? User.getOperand(Use.getOperandNo() + 1).getMBB()
                      : User.getParent();
}

/// The last block of the same loop that comes before all uses of \p MI.
MachineBasicBlock *Sinker::findTarget(MachineInstr &MI) const {
  MachineBasicBlock *Home = MI.getParent(), *Target = nullptr;
  for (const MachineOperand &Def : MI.defs())
    for (MachineOperand &Use : T.MRI.use_nodbg_operands(Def.getReg())) {
      MachineBasicBlock *At = blockOf(Use);
      if (readsOtherLanes(*Use.getParent()) || !DT.isReachableFromEntry(At))
        return nullptr;
      Target = Target ? DT.findNearestCommonDominator(Target, At) : At;
      if (Target == Home)
        return nullptr;
    }
  while (Target && Cycles.getCycle(Target) != Cycles.getCycle(Home))
    Target = DT.getNode(Target)->getIDom()->getBlock();
  return Target == Home || (Target && !canReach(MI, *Target)) ? nullptr
                                                              : Target;
}

unsigned Sinker::weightOf(Register Reg) const {
  if (T.bankOf(Reg) == &T.Vcc)
    return T.byWaveSize(1, 2) * SgprWeight;
  return divideCeil(T.TRI.getRegSizeInBits(Reg, T.MRI), 32) *
         (T.isVector(Reg) ? VgprWeight : SgprWeight);
}

unsigned &Sinker::lastUse(Register Reg) {
  const auto [Last, IsNew] = LastUse.try_emplace(Reg);
  if (IsNew)
    for (MachineOperand &Use : T.MRI.use_nodbg_operands(Reg))
      Last->second = std::max(Last->second, Position.lookup(blockOf(Use)));
  return Last->second;
}

unsigned Sinker::countSinkingUsers(Register Reg) {
  const auto [Count, IsNew] = SinkingUsers.try_emplace(Reg);
  if (IsNew)
    Count->second =
        count_if(T.MRI.use_nodbg_instructions(Reg), [&](MachineInstr &User) {
          return canSink(User) && findTarget(User);
        });
  return std::max(Count->second, 1U);
}

/// The registers that would have to live on until the block at \p Target.
unsigned Sinker::costOfOperands(const MachineInstr &MI, unsigned Target,
                                unsigned Depth) {
  unsigned Cost = 0;
  for (const MachineOperand &MO : MI.all_uses()) {
    const Register Reg = MO.getReg();
    const MachineInstr &Def = *T.MRI.getVRegDef(Reg);
    if (lastUse(Reg) >= Target ||
        getAnyConstantVRegValWithLookThrough(Reg, T.MRI))
      continue;
    const bool Follows =
        Depth != MaxChain && canSink(Def) && Def.getNumDefs() == 1 &&
        T.MRI.hasOneNonDBGUser(Reg) && canReach(Def, *Order[Target]) &&
        Cycles.getCycle(Def.getParent()) == Cycles.getCycle(MI.getParent());
    Cost +=
        std::min(weightOf(Reg) / countSinkingUsers(Reg),
                 Follows ? costOfOperands(Def, Target, Depth + 1) : UINT_MAX);
  }
  return Cost;
}

void wavesel::sinkTo(MachineInstr &MI, MachineBasicBlock &Target,
                     const MachineDominatorTree &DT) {
  // The lanes that rejoin here need the result too.
  auto At = Target.getFirstNonPHI();
  while (At != Target.end() &&
         (At->isDebugInstr() || intrinsicOf(*At) == Intrinsic::amdgcn_end_cf))
    ++At;
  Target.splice(At, MI.getParent(), MI);
  const MachineRegisterInfo &MRI = Target.getParent()->getRegInfo();
  for (const MachineOperand &Def : MI.defs())
    for (MachineInstr *User :
         to_vector(make_pointer_range(MRI.use_instructions(Def.getReg()))))
      if (User->isDebugValue() && !DT.dominates(&Target, User->getParent()))
        User->setDebugValueUndef();
}

void Sinker::sink(MachineInstr &MI, MachineBasicBlock &Target) {
  sinkTo(MI, Target, DT);
  for (const MachineOperand &MO : MI.all_uses()) {
    unsigned &Last = lastUse(MO.getReg());
    Last = std::max(Last, Position[&Target]);
  }
}

void Sinker::run() {
  append_range(Order, ReversePostOrderTraversal(&T.MF));
  for (auto [Index, MBB] : enumerate(Order)) {
    Position[MBB] = Index;
    findLastLoads(*MBB);
  }
  for (MachineBasicBlock *MBB : reverse(Order))
    for (MachineInstr &MI : make_early_inc_range(reverse(*MBB))) {
      MachineBasicBlock *Target = canSink(MI) ? findTarget(MI) : nullptr;
      // An empty side of a branch would cost nothing.
      if (!Target ||
          (Target->pred_size() == 1 &&
           Target->getFirstNonDebugInstr() == Target->getFirstTerminator()))
        continue;
      unsigned Freed = 0;
      for (const MachineOperand &Def : MI.defs())
        if (!T.MRI.use_nodbg_empty(Def.getReg()))
          Freed += weightOf(Def.getReg());
      if (costOfOperands(MI, Position[Target], 0) <= Freed)
        sink(MI, *Target);
    }
}

void wavesel::sinkArithmetic(const GCNTarget &T) {
  if (T.MF.size() > 1)
    Sinker(T).run();
}

void wavesel::delaySteps(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF) {
    SmallSetVector<MachineInstr *, 4> Waiting;
    auto End = MBB.getFirstTerminator();
    // A scalar add would overwrite the branch's condition.
    if (End != MBB.end() && End->getOpcode() == TargetOpcode::G_BRCOND)
      if (MachineInstr *Test =
              getDefIgnoringCopies(End->getOperand(0).getReg(), T.MRI);
          Test->getParent() == &MBB && !Test->isPHI())
        End = Test;
    for (MachineInstr &MI :
         make_early_inc_range(make_range(MBB.getFirstNonPHI(), End))) {
      for (const MachineOperand &MO : MI.all_uses()) {
        MachineInstr *Step =
            MO.getReg().isVirtual() ? T.MRI.getVRegDef(MO.getReg()) : nullptr;
        if (MI.isDebugValue() && Waiting.contains(Step))
          MI.setDebugValueUndef();
        else if (Waiting.remove(Step))
          MBB.splice(MI, &MBB, Step);
      }
      // A sum would keep its term alive.
      if (isInduction(MI) &&
          all_of(MI.all_uses(), [&](const MachineOperand &MO) {
            const MachineInstr &Def = *getDefIgnoringCopies(MO.getReg(), T.MRI);
            return Def.isPHI() || Def.getParent() != &MBB ||
                   Def.all_uses().empty();
          }))
        Waiting.insert(&MI);
    }
    for (MachineInstr *Step : Waiting)
      MBB.splice(End, &MBB, Step);
  }
}

/// LLVM moves a row of such blocks out of line if they are no likelier than
/// not, and gives each a copy of the next test.
static void expectOptionalBlock(MachineBasicBlock &MBB) {
  // Its guesses from a compare go down to 3 in 8.
  const BranchProbability Even(1, 2), Likelier(33, 64), Guessed(3, 8);
  auto Entry = MBB.succ_begin(), Skip = std::next(Entry);
  if ((*Skip)->getSingleSuccessor() == *Entry)
    std::swap(Entry, Skip);
  const BranchProbability Given = MBB.getSuccProbability(Entry);
  if ((*Entry)->getSingleSuccessor() != *Skip || Given > Even ||
      Given < Guessed)
    return;
  MBB.setSuccProbability(Entry, Likelier);
  MBB.setSuccProbability(Skip, Likelier.getCompl());
}

void wavesel::expectRegionsEntered(const GCNTarget &T) {
  const BranchProbability Likely(255, 256), Rare(1, 16);
  for (MachineBasicBlock &MBB : T.MF) {
    const auto Branch = MBB.getFirstTerminator();
    if (Branch == MBB.end() || MBB.succ_size() != 2 ||
        !MBB.hasSuccessorProbabilities())
      continue;
    if (!is_contained({GCN::SI_IF, GCN::SI_ELSE}, Branch->getOpcode())) {
      expectOptionalBlock(MBB);
      continue;
    }
    auto Entry = MBB.succ_begin(), Skip = std::next(Entry);
    if (*Entry == Branch->getOperand(2).getMBB())
      std::swap(Entry, Skip);
    // The program itself may have called the region rare.
    const BranchProbability Given = MBB.getSuccProbability(Entry);
    if (Given < Rare || Given > Likely)
      continue;
    MBB.setSuccProbability(Entry, Likely);
    MBB.setSuccProbability(Skip, Likely.getCompl());
  }
}

void wavesel::keepProductsNear(const GCNTarget &T) {
  auto IsSum = [](const MachineInstr &MI) {
    return MI.getOpcode() == TargetOpcode::G_FADD ||
           MI.getOpcode() == TargetOpcode::G_FSUB;
  };
  SmallVector<MachineOperand *> Far;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() != TargetOpcode::G_FMUL)
        continue;
      const Register Product = MI.getOperand(0).getReg();
      if (all_of(T.MRI.use_nodbg_instructions(Product), IsSum))
        continue;
      for (MachineOperand &Use : T.MRI.use_nodbg_operands(Product))
        if (IsSum(*Use.getParent()) && Use.getParent()->getParent() != &MBB)
          Far.push_back(&Use);
    }
  for (MachineOperand *Use : Far)
    hideDefinition(*Use, T.MRI);
}
