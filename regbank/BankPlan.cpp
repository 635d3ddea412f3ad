//===- BankPlan.cpp - Which uniform values stay scalar --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/BankPlan.h"
#include "support/mir/Access.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

/// The length from which a chain of uniform arithmetic repays a readfirstlane.
constexpr unsigned PayingChain = 4;

SmallVector<MachineOperand *, 3> wavesel::scalarOperands(MachineInstr &MI,
                                                         const GCNTarget &T) {
  SmallVector<MachineOperand *, 3> Operands;
  if (const std::optional<Access> A = Access::of(MI)) {
    for (OperandName Name : A->op().Operands)
      if (Name != OperandName::dst &&
          findPlacement(A->unit(T), Name) == Placement::InSgpr)
        Operands.push_back(A->find(Name));
    return Operands;
  }

  switch (MI.getOpcode()) {
  case COPY:
    if (MI.getOperand(1).getReg().isVirtual() &&
        T.isSgpr(MI.getOperand(0).getReg()))
      Operands.push_back(&MI.getOperand(1));
    break;
  case GCN::G_AMDGPU_S_BUFFER_PREFETCH:
    Operands = {&MI.getOperand(0), &MI.getOperand(2)};
    break;
  case GCN::G_AMDGPU_INTRIN_IMAGE_LOAD:
  case GCN::G_AMDGPU_INTRIN_IMAGE_LOAD_D16:
  case GCN::G_AMDGPU_INTRIN_IMAGE_LOAD_NORET:
  case GCN::G_AMDGPU_INTRIN_IMAGE_STORE:
  case GCN::G_AMDGPU_INTRIN_IMAGE_STORE_D16:
    // The last registers are the 256-bit resource and perhaps a sampler.
    for (MachineOperand &MO : reverse(MI.explicit_uses())) {
      if (!MO.isReg() || !MO.getReg())
        continue;
      const bool IsResource = T.MRI.getType(MO.getReg()).getSizeInBits() == 256;
      if (Operands.empty() || IsResource)
        Operands.push_back(&MO);
      if (IsResource || Operands.back() != &MO)
        break;
    }
    break;
  default:
    break;
  }
  return Operands;
}

/// Whether \p MI is integer arithmetic, which both units have.
static bool isArithmetic(const MachineInstr &MI, const GCNTarget &T) {
  switch (MI.getOpcode()) {
  case G_ADD:
  case G_SUB:
  case G_MUL:
  case G_PTR_ADD:
  case G_PTRMASK:
  case G_AND:
  case G_OR:
  case G_XOR:
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
  case G_SEXT_INREG:
  case G_UBFX:
  case G_SBFX:
  case G_SMIN:
  case G_SMAX:
  case G_UMIN:
  case G_UMAX:
  case G_ABS:
  case G_UADDO:
  case G_UADDE:
  case G_USUBO:
  case G_USUBE:
  case G_CTPOP:
  case G_BITREVERSE:
    return true;
  case G_UMULH:
  case G_SMULH:
  case GCN::G_AMDGPU_MAD_U64_U32:
  case GCN::G_AMDGPU_MAD_I64_I32:
    return T.CPU.has(Feature::Gfx9Insts);
  case G_ICMP: {
    const auto &Compare = cast<GICmp>(MI);
    const unsigned Bits = T.MRI.getType(Compare.getLHSReg()).getSizeInBits();
    return Bits == 32 || (Bits == 64 && T.CPU.has(Feature::Gfx8Insts) &&
                          ICmpInst::isEquality(Compare.getCond()));
  }
  default:
    return false;
  }
}

bool BankPlan::hasScalarForm(MachineInstr &MI) const {
  switch (MI.getOpcode()) {
  case COPY:
  case G_PHI:
  case G_FREEZE:
  case G_SELECT:
  case G_TRUNC:
  case G_ZEXT:
  case G_SEXT:
  case G_ANYEXT:
  case G_BITCAST:
  case G_INTTOPTR:
  case G_PTRTOINT:
  case G_MERGE_VALUES:
  case G_UNMERGE_VALUES:
  case G_BUILD_VECTOR:
  case G_BUILD_VECTOR_TRUNC:
  case G_CONCAT_VECTORS:
  case G_EXTRACT_VECTOR_ELT:
  case G_INSERT_VECTOR_ELT:
  case G_ASSERT_ZEXT:
  case G_ASSERT_SEXT:
  case G_ASSERT_ALIGN:
  case G_FNEG:
  case G_FABS:
    return true;
  case G_FADD:
  case G_FSUB:
  case G_FMUL:
  case G_FMA:
  case G_FCMP:
  case G_FMINNUM:
  case G_FMAXNUM:
  case G_FFLOOR:
  case G_FCEIL:
  case G_INTRINSIC_TRUNC:
  case G_INTRINSIC_ROUNDEVEN:
  case G_FPTOSI:
  case G_FPTOUI:
  case G_SITOFP:
  case G_UITOFP:
    return T.CPU.has(Feature::ScalarFloat) &&
           all_of(MI.operands(), [&](const MachineOperand &MO) {
             return !MO.isReg() ||
                    T.MRI.getType(MO.getReg()).getScalarSizeInBits() <= 32;
           });
  default:
    return isArithmetic(MI, T);
  }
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
  return !hasScalarForm(MI) && !MI.all_uses().empty() &&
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
          !wantsScalar(User.getOperand(0).getReg()) && hasScalarForm(User))
        Mark(User);
}

/// Moves the computation of \p Root to the scalar unit, as far back as it can
/// go. Returns whether that changes anything.
bool BankPlan::demand(Register Root) {
  // A lane mask does not come back by readfirstlane.
  auto StaysMask = [&](const MachineOperand &MO) {
    const Register Reg = MO.getReg();
    if (T.MRI.getType(Reg) != LLT::scalar(1) || !isVector(Reg))
      return false;
    const MachineInstr &Def = *T.MRI.getVRegDef(Reg);
    return !isArithmetic(Def, T) ||
           T.MRI.getType(Def.getOperand(Def.getNumOperands() - 1).getReg()) ==
               LLT::scalar(1);
  };

  bool Changed = false;
  SmallVector<Register> Worklist = {Root};
  while (!Worklist.empty()) {
    const Register Reg = Worklist.pop_back_val();
    if (!Reg.isVirtual() || !isVector(Reg) || wantsScalar(Reg) ||
        Uniform.isDivergent(Reg))
      continue;
    MachineInstr &Def = *T.MRI.getVRegDef(Reg);
    if (!hasScalarForm(Def) || any_of(Def.all_uses(), StaysMask) ||
        any_of(Def.all_uses(), [&](const MachineOperand &MO) {
          return !MO.getReg().isVirtual() || Uniform.isDivergent(MO.getReg());
        }))
      continue;
    // Reading a few of many dwords is cheaper after they are taken apart.
    if (isa<GUnmerge>(Def) &&
        !hasScalarForm(*T.MRI.getVRegDef(cast<GUnmerge>(Def).getSourceReg())))
      continue;
    Changed = true;
    for (const MachineOperand &MO : Def.defs())
      Wanted.set(MO.getReg().virtRegIndex());
    for (const MachineOperand &MO : Def.all_uses())
      Worklist.push_back(MO.getReg());
  }
  return Changed;
}

/// Whether \p MI steps a phi that it also feeds: a counter or a moving pointer.
static bool isInduction(const MachineInstr &MI,
                        const MachineRegisterInfo &MRI) {
  if (!is_contained<unsigned>({G_ADD, G_SUB, G_PTR_ADD}, MI.getOpcode()))
    return false;
  return any_of(MI.all_uses(), [&](const MachineOperand &MO) {
    const MachineInstr &Phi = *MRI.getVRegDef(MO.getReg());
    return Phi.isPHI() && Phi.getNumOperands() <= 9 &&
           Phi.readsVirtualRegister(MI.getOperand(0).getReg());
  });
}

bool BankPlan::findDemand() {
  bool Changed = false;
  DenseMap<Register, unsigned> ChainLength;
  for (MachineBasicBlock *MBB : Order)
    for (MachineInstr &MI : *MBB) {
      for (const MachineOperand *MO : scalarOperands(MI, T))
        Changed |= demand(MO->getReg());
      if (MI.getOpcode() == G_BRCOND)
        Changed |= demand(MI.getOperand(0).getReg());
      if (!definesVirtual(MI))
        continue;

      const Register Result = MI.getOperand(0).getReg();
      if (!isVector(Result) || Uniform.isDivergent(Result) ||
          !hasScalarForm(MI))
        continue;
      unsigned Length = 0;
      for (const MachineOperand &MO : MI.all_uses())
        Length = std::max(Length, ChainLength.lookup(MO.getReg()));
      const bool Counts =
          isArithmetic(MI, T) && T.MRI.getType(Result) != LLT::scalar(1);
      ChainLength[Result] = Length += Counts;
      if ((Counts && Length >= PayingChain) || isInduction(MI, T.MRI))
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
