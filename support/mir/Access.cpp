//===- Access.cpp - A generic memory access, by operand name --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/Access.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/MemoryModelRelaxationAnnotations.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

static LLT typeOf(const MachineInstr &MI, Register Reg) {
  return MI.getMF()->getRegInfo().getType(Reg);
}

std::optional<Access> Access::anywhere(MachineInstr &MI) {
  const unsigned IntrinsicID = intrinsicOf(MI);
  if (!IntrinsicID && !MI.getDesc().mayLoad() && !MI.getDesc().mayStore())
    return std::nullopt;
  const AccessOp *Op = findAccessOp(MI.getOpcode(), IntrinsicID);
  if (!Op)
    return std::nullopt;
  return Access(MI, *Op);
}

std::optional<Access> Access::of(MachineInstr &MI) {
  const std::optional<Access> A = anywhere(MI);
  return A && (A->op().IsLate ||
               (A->isByPointer() && !isOwnedAddressSpace(A->addressSpace())))
             ? std::nullopt
             : A;
}

unsigned Access::addressSpace() const {
  return typeOf(*MI, reg(OperandName::ptr)).getAddressSpace();
}

MachineOperand *Access::find(OperandName Name) const {
  const unsigned NumDefs = MI->getNumExplicitDefs();
  if (Name == OperandName::dst || Name == OperandName::status) {
    const unsigned Index = Name == OperandName::status;
    return Index < NumDefs ? &MI->getOperand(Index) : nullptr;
  }
  unsigned Index = NumDefs + (Op->IntrinsicID != 0);
  for (OperandName Listed : Op->Operands) {
    if (Listed == Name)
      return &MI->getOperand(Index);
    Index += Listed != OperandName::dst;
  }
  return nullptr;
}

Register Access::reg(OperandName Name) const {
  const MachineOperand *MO = find(Name);
  return MO ? MO->getReg() : Register();
}

int64_t Access::imm(OperandName Name) const {
  const MachineOperand *MO = find(Name);
  return MO ? MO->getImm() : 0;
}

Register Access::value() const {
  const Register Result = reg(OperandName::dst);
  return Result ? Result : reg(OperandName::data);
}

bool wavesel::addsBFloats(const MachineInstr &MI) {
  return MI.getMMRAMetadata() &&
         MMRAMetadata(MI.getMMRAMetadata()).hasTag(BFloatTagPrefix, BFloatTag);
}

Action Access::action() const {
  if (Op->Does != Action::AtomicFAdd || !typeOf(*MI, value()).isVector())
    return Op->Does;
  return addsBFloats(*MI) ? Action::AtomicPkAddBF16 : Action::AtomicPkAddF16;
}

unsigned Access::bits() const {
  if (Op->Bits)
    return Op->Bits;
  if (Op->Does == Action::LoadToLDS)
    return 8 * imm(OperandName::size);
  if (MI->memoperands_empty() || Op->On == Unit::ScalarBufferUnit)
    return alignTo(typeOf(*MI, value()).getSizeInBits(), 8);
  return 8 * memory().getSize().getValue();
}

bool Access::isPlain() const {
  return is_contained({Action::Load, Action::SExtLoad, Action::Store},
                      Op->Does);
}

Unit Access::unit(const GCNTarget &T) const {
  if (!isByPointer())
    return Op->On;
  switch (addressSpace()) {
  case AMDGPUAS::LOCAL_ADDRESS:
  case AMDGPUAS::REGION_ADDRESS:
    return Unit::LocalUnit;
  case AMDGPUAS::PRIVATE_ADDRESS:
    return Unit::ScratchUnit;
  default:
    const Register Result = reg(OperandName::dst);
    const bool IsScalar =
        Result ? T.isSgpr(Result) : bool(find(OperandName::length));
    return IsScalar ? Unit::ScalarPointerUnit : Op->On;
  }
}

MachineMemOperand &Access::memory() const {
  if (MI->memoperands_empty()) {
    const ActionInfo &Info = actionInfo(Op->Does);
    MachineMemOperand::Flags Flags = MachineMemOperand::MODereferenceable;
    if (Info.Reads)
      Flags |= MachineMemOperand::MOLoad;
    if (Info.Writes)
      Flags |= MachineMemOperand::MOStore;
    if (Op->On == Unit::ScalarBufferUnit)
      Flags |= MachineMemOperand::MOInvariant;
    MachineFunction &MF = *MI->getMF();
    MI->addMemOperand(MF, MF.getMachineMemOperand(
                              MachinePointerInfo(AMDGPUAS::BUFFER_RESOURCE),
                              Flags, LLT::scalar(bits()),
                              commonAlignment(Align(4), bits() / 8)));
  }
  return **MI->memoperands_begin();
}

/// Before gfx9, only a kernel's prologue sets FLAT_SCRATCH, and never under
/// PAL. A callee has whatever its caller had.
static bool lacksFlatScratch(const GCNTarget &T) {
  using namespace CallingConv;
  const Function &F = T.MF.getFunction();
  if (T.CPU.has(Feature::Gfx9Insts))
    return false;
  if (F.getCallingConv() == AMDGPU_KERNEL)
    return F.hasFnAttribute("amdgpu-no-flat-scratch-init") ||
           F.getParent()->getTargetTriple().getOS() == Triple::AMDPAL;
  return is_contained({AMDGPU_VS, AMDGPU_LS, AMDGPU_HS, AMDGPU_ES, AMDGPU_GS,
                       AMDGPU_PS, AMDGPU_CS},
                      F.getCallingConv());
}

AccessTraits Access::traits(const GCNTarget &T) const {
  const MachineMemOperand &MMO = memory();
  const ActionInfo &Info = actionInfo(Op->Does);
  const uint32_t Aux = imm(OperandName::aux);
  const Unit On = unit(T);

  AccessTraits Traits;
  Traits.Size = bits() / 8;
  Traits.Alignment = On == Unit::ScalarBufferUnit ? MinAlign(4, Traits.Size)
                                                  : MMO.getAlign().value();
  Traits.Policy = Aux & T.CPU.info().LoadPolicy;
  // On an atomic, bit 0 asks for the old value. The result's uses decide that.
  if (Info.Reads && Info.Writes)
    Traits.Policy &= ~1u;
  Traits.IsStore = Info.Writes;
  Traits.IsAtomic = MMO.isAtomic() || (Info.Reads && Info.Writes);
  Traits.IsVolatile = MMO.isVolatile();
  Traits.IsSwizzled = Aux & T.CPU.info().SwizzleBit;
  Traits.IsScalarUnit =
      On == Unit::ScalarPointerUnit || On == Unit::ScalarBufferUnit;
  if (!isByPointer())
    return Traits;

  const unsigned Space = addressSpace();
  Traits.IsScratch = On == Unit::ScratchUnit;
  // A scalar prefetch and a copy to LDS take any pointer for a global one.
  Traits.IsFlat = Space == AMDGPUAS::FLAT_ADDRESS && !Traits.IsScalarUnit &&
                  Op->Does != Action::LoadToLDS;
  Traits.LacksFlatScratch = Traits.IsFlat && lacksFlatScratch(T);
  Traits.IsUnwritten =
      !Traits.IsFlat &&
      (Space != AMDGPUAS::GLOBAL_ADDRESS || MMO.isInvariant() ||
       (MMO.getFlags() & GCN::NOCLOBBER_FLAG));
  return Traits;
}

void wavesel::discard(MachineInstr &MI, MachineIRBuilder &B) {
  B.setInstrAndDebugLoc(MI);
  for (const MachineOperand &Result : MI.defs())
    B.buildUndef(Result.getReg());
  MI.eraseFromParent();
}
