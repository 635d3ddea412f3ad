//===- RegBank.cpp - wavesel-regbank --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Chooses the banks of phis and accesses from uniformity. Each other
// instruction follows its operands, by the rows of td/InstructionBanks.td.
//
//===----------------------------------------------------------------------===//

#include "regbank/Copies.h"
#include "regbank/HalfLoads.h"
#include "regbank/LaneMasks.h"
#include "regbank/Mapper.h"
#include "regbank/Passes.h"
#include "regbank/UnitChoice.h"
#include "regbank/Waterfall.h"
#include "support/host/Assert.h"
#include "support/mir/Access.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineDominators.h"

using namespace llvm;
using namespace wavesel;

namespace {
class BankAssigner {
public:
  BankAssigner(const GCNTarget &T, Uniformity &Uniform, const BankPlan &Plan)
      : T(T), Uniform(Uniform), Plan(Plan), Mapper(T), B(T.MF) {}

  bool run(ArrayRef<MachineBasicBlock *> Order);

private:
  bool assign(MachineInstr &MI);
  void assignAccess(const Access &A);
  void repairPhi(GPhi &Phi);
  void bringBackOperands(MachineInstr &MI);
  void isolateConstants(MachineInstr &MI);
  Register firstLane(Register Reg);
  Register copyToVgpr(Register Reg);

  const GCNTarget &T;
  Uniformity &Uniform;
  const BankPlan &Plan;
  BankMapper Mapper;
  MachineIRBuilder B;
  DenseMap<Register, Register> FirstLanes;
  SmallVector<GPhi *> Phis;
};

class RegBankPass final : public MachineFunctionPass {
public:
  static char ID;

  explicit RegBankPass(const Settings &Asked)
      : MachineFunctionPass(ID), Asked(Asked) {}

  StringRef getPassName() const override { return "wavesel register banks"; }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA().setLegalized();
  }
  MachineFunctionProperties getSetProperties() const override {
    return MachineFunctionProperties().setRegBankSelected();
  }
  MachineFunctionProperties getClearedProperties() const override {
    return MachineFunctionProperties().setNoPHIs();
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineDominatorTreeWrapperPass>();
    AU.addRequired<MachineCycleInfoWrapperPass>();
    getSelectionDAGFallbackAnalysisUsage(AU);
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  const Settings &Asked;
};
} // namespace

/// An SGPR with the value of \p Reg, which is uniform and in VGPRs.
Register BankAssigner::firstLane(Register Reg) {
  if (const Register Known = FirstLanes.lookup(Reg))
    return Known;
  MachineInstr &Def = *T.MRI.getVRegDef(Reg);
  MachineBasicBlock &MBB = *Def.getParent();
  const Register Result = Mapper.readFirstLane(
      Reg, MBB, MBB.SkipPHIsAndLabels(std::next(Def.getIterator())),
      Def.getDebugLoc());
  return FirstLanes[Reg] = Result;
}

Register BankAssigner::copyToVgpr(Register Reg) {
  const Register Copy = T.createRegister(T.MRI.getType(Reg), T.Vgpr);
  if (getOpcodeDef<GImplicitDef>(Reg, T.MRI))
    B.buildUndef(Copy);
  else
    B.buildCopy(Copy, Reg);
  return Copy;
}

/// Gives a vector min or max its own VGPRs for constant operands. To form a
/// median from a constant in an SGPR, LLVM 22's combiner takes any user of the
/// constant for a copy that it may read, and crashes or breaks SSA form.
void BankAssigner::isolateConstants(MachineInstr &MI) {
  B.setInstrAndDebugLoc(MI);
  for (MachineOperand &MO : MI.all_uses()) {
    const MachineInstr &Def = *getDefIgnoringCopies(MO.getReg(), T.MRI);
    if (!T.isVector(MO.getReg()) ||
        (Def.getOpcode() != TargetOpcode::G_CONSTANT &&
         Def.getOpcode() != TargetOpcode::G_FCONSTANT))
      continue;
    MO.setReg(T.createRegister(T.MRI.getType(MO.getReg()), T.Vgpr));
    B.buildInstr(Def.getOpcode()).addDef(MO.getReg()).add(Def.getOperand(1));
  }
}

void BankAssigner::assignAccess(const Access &A) {
  MachineInstr &MI = A.instr();
  const Unit On = A.unit(T);
  B.setInstrAndDebugLoc(MI);
  for (OperandName Name : A.op().Operands)
    if (MachineOperand &MO = *A.find(Name);
        findPlacement(On, Name) == Placement::InVgpr && MO.isUse() &&
        T.bankOf(MO.getReg()) != &T.Vgpr)
      MO.setReg(copyToVgpr(MO.getReg()));

  const bool NeedsLoop =
      any_of(scalarOperands(MI, T), [&](const MachineOperand *MO) {
        return T.isVector(MO->getReg());
      });
  if (NeedsLoop)
    Mapper.NeedLoops.push_back(&MI);

  const Register Result = A.reg(OperandName::dst);
  if (!Result)
    return;
  const bool IsScalar =
      findPlacement(On, OperandName::dst) == Placement::InSgpr;
  if (!T.bankOf(Result))
    T.MRI.setRegBank(Result, IsScalar && !NeedsLoop ? T.Sgpr : T.Vgpr);
  if (IsScalar && NeedsLoop) {
    const Register Trip = T.createRegister(T.MRI.getType(Result), T.Sgpr);
    MI.getOperand(0).setReg(Trip);
    B.setInsertPt(*MI.getParent(), std::next(MI.getIterator()));
    B.buildCopy(Result, Trip).addUse(T.exec(), RegState::Implicit);
  }
}

/// Reads the first lane of each uniform operand that \p MI needs in SGPRs.
void BankAssigner::bringBackOperands(MachineInstr &MI) {
  RegisterOperands Operands = scalarOperands(MI, T);
  if (MI.getNumExplicitDefs() && MI.getOperand(0).getReg().isVirtual() &&
      Plan.wantsScalar(MI.getOperand(0).getReg()) &&
      none_of(MI.all_uses(), [&](const MachineOperand &MO) {
        return T.bankOf(MO.getReg()) == &T.Vcc;
      }))
    Operands.assign(pointer_iterator(MI.all_uses().begin()),
                    pointer_iterator(MI.all_uses().end()));

  for (MachineOperand *MO : Operands)
    if (const Register Reg = MO->getReg(); T.isVector(Reg) &&
                                           T.MRI.getType(Reg).isValid() &&
                                           !Uniform.isDivergent(Reg))
      MO->setReg(firstLane(Reg));
}

static bool isMinOrMax(const MachineInstr &MI) {
  using namespace TargetOpcode;
  return is_contained<unsigned>({G_SMIN, G_SMAX, G_UMIN, G_UMAX, G_FMINNUM,
                                 G_FMAXNUM, G_FMINNUM_IEEE, G_FMAXNUM_IEEE},
                                MI.getOpcode());
}

bool BankAssigner::assign(MachineInstr &MI) {
  if (auto *Phi = dyn_cast<GPhi>(&MI)) {
    const Register Result = Phi->getReg(0);
    if (!T.bankOf(Result))
      T.MRI.setRegBank(Result, Plan.isVector(Result) ? T.Vgpr : T.Sgpr);
    Phis.push_back(Phi);
    return true;
  }
  if (!MI.isPreISelOpcode() && !MI.isCopy())
    return true;

  bringBackOperands(MI);
  if (const std::optional<Access> A = Access::of(MI)) {
    assignAccess(*A);
    return true;
  }

  const Register Bounded = isMinOrMax(MI) && T.has(Workaround::MedianConstants)
                               ? MI.getOperand(0).getReg()
                               : Register();
  if (!Mapper.map(MI))
    return false;
  if (Bounded && isMinOrMax(*T.MRI.getVRegDef(Bounded)))
    isolateConstants(*T.MRI.getVRegDef(Bounded));
  return true;
}

/// Puts the incoming values of \p Phi in its bank.
void BankAssigner::repairPhi(GPhi &Phi) {
  const bool IsScalar = T.isSgpr(Phi.getReg(0));
  SmallDenseMap<MachineBasicBlock *, Register> Repaired;
  for (unsigned I = 0; I != Phi.getNumIncomingValues(); ++I) {
    const Register Reg = Phi.getIncomingValue(I);
    if (!T.bankOf(Reg) || T.bankOf(Reg) == T.bankOf(Phi.getReg(0)))
      continue;
    MachineBasicBlock &From = *Phi.getIncomingBlock(I);
    B.setInsertPt(From, From.getFirstTerminator());
    B.setDebugLoc({});
    Register &New = Repaired[&From];
    if (!New)
      New = IsScalar ? firstLane(Reg) : copyToVgpr(Reg);
    Phi.getOperand(2 * I + 1).setReg(New);
  }
}

bool BankAssigner::run(ArrayRef<MachineBasicBlock *> Order) {
  // The mapper may erase an instruction, and add others beside it.
  SmallVector<MachineInstr *, 64> Instrs;
  for (MachineBasicBlock *MBB : Order) {
    Instrs.clear();
    append_range(Instrs, make_pointer_range(*MBB));
    for (MachineInstr *MI : Instrs)
      if (!assign(*MI))
        return false;
  }
  for (GPhi *Phi : Phis)
    repairPhi(*Phi);
  buildWaterfalls(T, Mapper.NeedLoops);
  return true;
}

/// Whether each register of \p MI has a bank, and each scalar operand is one.
static bool isPlaced(MachineInstr &MI, const GCNTarget &T) {
  return (!MI.isPreISelOpcode() && !MI.isCopy()) ||
         (all_of(registerOperands(MI),
                 [&](const MachineOperand *MO) {
                   return T.bankOf(MO->getReg());
                 }) &&
          none_of(scalarOperands(MI, T), [&](const MachineOperand *MO) {
            return T.isVector(MO->getReg()) &&
                   T.MRI.getType(MO->getReg()).isValid();
          }));
}

bool RegBankPass::runOnMachineFunction(MachineFunction &MF) {
  if (!GCNTarget::covers(MF))
    return false;
  const GCNTarget T(MF, Asked);
  const MachineDominatorTree &DT =
      getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree();
  const MachineCycleInfo &Cycles =
      getAnalysis<MachineCycleInfoWrapperPass>().getCycleInfo();
  const auto Order = to_vector(ReversePostOrderTraversal(&MF));

  Uniformity Uniform(T, DT, Cycles);
  preserveLoopResults(T, Uniform, Cycles);
  chooseUnits(T, Uniform);
  const BankPlan Plan(T, Uniform, Order);
  lowerBooleanPhis(T, Uniform, Plan, DT, Cycles);
  if (!BankAssigner(T, Uniform, Plan).run(Order))
    return true;
  for (MachineBasicBlock *MBB : Order)
    WAVESEL_ASSERT(
        all_of(*MBB, [&](MachineInstr &MI) { return isPlaced(MI, T); }));
  // A value whose halves are all read directly would count as a use of each.
  for (MachineBasicBlock *MBB : reverse(Order))
    for (MachineInstr &MI : make_early_inc_range(reverse(*MBB)))
      if (isa<GMerge, GUnmerge>(MI) && isTriviallyDead(MI, T.MRI)) {
        salvageDebugInfo(T.MRI, MI);
        MI.eraseFromParent();
      }
  avoidCopies(T);
  // Also at -O0, where LLVM's combiner would form them without care.
  formHalfLoads(T);
  return true;
}

char RegBankPass::ID = 0;

Pass *wavesel::createRegBankPass(const Settings &Asked) {
  return new RegBankPass(Asked);
}
