//===- BankPlan.cpp - Which uniform values stay scalar --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/BankPlan.h"
#include "regbank/Rows.h"
#include "support/mir/Access.h"
#include "support/mir/Induction.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

/// The length from which a chain of uniform arithmetic repays a readfirstlane.
constexpr unsigned PayingChain = 4;

/// Whether \p MI is integer arithmetic, which both units have.
static bool isArithmetic(MachineInstr &MI, const GCNTarget &T) {
  return is_contained<unsigned>({G_ADD,
                                 G_SUB,
                                 G_MUL,
                                 G_PTR_ADD,
                                 G_PTRMASK,
                                 G_AND,
                                 G_OR,
                                 G_XOR,
                                 G_SHL,
                                 G_LSHR,
                                 G_ASHR,
                                 G_SEXT_INREG,
                                 G_UBFX,
                                 G_SBFX,
                                 G_SMIN,
                                 G_SMAX,
                                 G_UMIN,
                                 G_UMAX,
                                 G_ABS,
                                 G_UADDO,
                                 G_UADDE,
                                 G_USUBO,
                                 G_USUBE,
                                 G_CTPOP,
                                 G_BITREVERSE,
                                 G_UMULH,
                                 G_SMULH,
                                 G_ICMP,
                                 GCN::G_AMDGPU_MAD_U64_U32,
                                 GCN::G_AMDGPU_MAD_I64_I32},
                                MI.getOpcode()) &&
         hasScalarForm(MI, T);
}

/// Whether the results of \p MI are in VGPRs wherever its operands are.
bool BankPlan::startsInVgprs(MachineInstr &MI) {
  const Register Result = MI.getOperand(0).getReg();
  if (T.bankOf(Result) && !MI.isPreISelOpcode())
    return !T.isSgpr(Result);
  if (Uniform.isDivergent(Result))
    return true;
  if (const std::optional<Access> A = Access::of(MI))
    return findPlacement(A->unit(T), OperandName::dst) == Placement::InVgpr;
  return !hasScalarForm(MI, T) && !MI.all_uses().empty() &&
         T.TII.getInstructionUniformity(MI) !=
             InstructionUniformity::AlwaysUniform;
}

static bool definesVirtual(const MachineInstr &MI) {
  return MI.getNumOperands() && MI.getOperand(0).isReg() &&
         MI.getOperand(0).isDef() && MI.getOperand(0).getReg().isVirtual();
}

void BankPlan::forecast() {
  Vector.reset();
  SmallVector<Register> Worklist;
  auto Mark = [&](const MachineInstr &MI) {
    for (const MachineOperand &MO : MI.defs())
      if (const Register Reg = MO.getReg();
          Reg.isVirtual() && !isVector(Reg) && !Uniform.isExecMask(Reg)) {
        Vector.set(Reg.virtRegIndex());
        Worklist.push_back(Reg);
      }
  };
  for (MachineBasicBlock *MBB : Order)
    for (MachineInstr &MI : *MBB)
      if (definesVirtual(MI) && startsInVgprs(MI))
        Mark(MI);
  while (!Worklist.empty())
    for (MachineInstr &User :
         T.MRI.use_nodbg_instructions(Worklist.pop_back_val()))
      if (definesVirtual(User) && !isVector(User.getOperand(0).getReg()) &&
          !wantsScalar(User.getOperand(0).getReg()) && hasScalarForm(User, T))
        Mark(User);
}

/// A lane mask does not come back by readfirstlane.
bool BankPlan::readsLastingMask(const MachineInstr &MI) const {
  return any_of(MI.all_uses(), [&](const MachineOperand &MO) {
    const Register Reg = MO.getReg();
    if (T.MRI.getType(Reg) != LLT::scalar(1) || !isVector(Reg))
      return false;
    MachineInstr &Def = *T.MRI.getVRegDef(Reg);
    return !isArithmetic(Def, T) ||
           T.MRI.getType(Def.getOperand(Def.getNumOperands() - 1).getReg()) ==
               LLT::scalar(1);
  });
}

/// Moves the computation of \p Root to the scalar unit, as far back as it can
/// go. Returns whether that changes anything.
bool BankPlan::demand(Register Root) {
  bool Changed = false;
  SmallVector<Register> Worklist = {Root};
  while (!Worklist.empty()) {
    const Register Reg = Worklist.pop_back_val();
    if (!Reg.isVirtual() || !isVector(Reg) || wantsScalar(Reg) ||
        Uniform.isDivergent(Reg))
      continue;
    MachineInstr &Def = *T.MRI.getVRegDef(Reg);
    if (!hasScalarForm(Def, T) || readsLastingMask(Def) ||
        any_of(Def.all_uses(), [&](const MachineOperand &MO) {
          return !MO.getReg().isVirtual() || Uniform.isDivergent(MO.getReg());
        }))
      continue;
    // Reading a few of many dwords is cheaper after they are taken apart.
    if (isa<GUnmerge>(Def) &&
        !hasScalarForm(*T.MRI.getVRegDef(cast<GUnmerge>(Def).getSourceReg()),
                       T))
      continue;
    Changed = true;
    for (const MachineOperand &MO : Def.defs())
      Wanted.set(MO.getReg().virtRegIndex());
    for (const MachineOperand &MO : Def.all_uses())
      Worklist.push_back(MO.getReg());
  }
  return Changed;
}

bool BankPlan::findDemand() {
  bool Changed = false;
  DenseMap<Register, unsigned> ChainLength;
  for (MachineBasicBlock *MBB : Order)
    for (MachineInstr &MI : *MBB) {
      for (const MachineOperand *MO : scalarOperands(MI, T))
        Changed |= demand(MO->getReg());
      // A branch reads the mask of a vector compare as it is.
      if (MI.getOpcode() == G_BRCOND &&
          !getOpcodeDef<GAnyCmp>(MI.getOperand(0).getReg(), T.MRI))
        Changed |= demand(MI.getOperand(0).getReg());
      if (!definesVirtual(MI))
        continue;

      const Register Result = MI.getOperand(0).getReg();
      if (!isVector(Result) || Uniform.isDivergent(Result) ||
          !hasScalarForm(MI, T) || readsLastingMask(MI))
        continue;
      unsigned Length = 0, FromVgprs = 0;
      for (const MachineOperand &MO : MI.all_uses()) {
        Length = std::max(Length, ChainLength.lookup(MO.getReg()));
        FromVgprs += isVector(MO.getReg()) &&
                     T.MRI.getVRegDef(MO.getReg())->getParent() == MBB;
      }
      // The scalar unit would have to extend halves first.
      const bool Counts = isArithmetic(MI, T) &&
                          T.MRI.getType(Result).getScalarSizeInBits() >= 32;
      // A step that takes in another such value needs another readfirstlane.
      const bool Pays = FromVgprs < 2;
      ChainLength[Result] = Length += Counts && Pays;
      if (Pays && ((Counts && Length >= PayingChain) || isInduction(MI)))
        Changed |= demand(Result);
    }
  return Changed;
}

BankPlan::BankPlan(const GCNTarget &T, Uniformity &Uniform,
                   ArrayRef<MachineBasicBlock *> Order)
    : T(T), Uniform(Uniform), Order(Order), Vector(T.MRI.getNumVirtRegs()),
      Wanted(Vector.size()) {
  forecast();
  if (findDemand())
    forecast();
}
