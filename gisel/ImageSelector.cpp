//===- ImageSelector.cpp - Selecting an image instruction -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/ImageSelector.h"
#include "support/engine/Remarks.h"
#include "support/engine/Statistics.h"
#include "support/mir/Classes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace wavesel;

namespace {
class ImageSelector {
public:
  ImageSelector(MachineInstr &MI, const ImageAccess &A, const ImageForm &Form,
                const GCNTarget &T);
  bool run();

private:
  unsigned dwordsOf(Register Reg) const {
    return divideCeil(T.MRI.getType(Reg).getSizeInBits(), 32);
  }
  std::string stem() const;
  unsigned findOpcode() const;
  int64_t field(OperandName Name) const;
  void addAddress(MachineInstrBuilder &MIB);

  MachineInstr &MI;
  const ImageAccess &A;
  const ImageForm &Form;
  const GCNTarget &T;
  SmallVector<Register, 5> Address;
  /// None if nothing is to be written.
  Register Result;
  /// The size of the register that is read or written, if there is one.
  unsigned DataDwords = 0;
  bool HasHalves;
};
} // namespace

ImageSelector::ImageSelector(MachineInstr &MI, const ImageAccess &A,
                             const ImageForm &Form, const GCNTarget &T)
    : MI(MI), A(A), Form(Form), T(T),
      HasHalves(is_contained({GCN::G_AMDGPU_INTRIN_IMAGE_LOAD_D16,
                              GCN::G_AMDGPU_INTRIN_IMAGE_STORE_D16},
                             MI.getOpcode())) {
  for (const MachineOperand &MO : A.Address)
    if (MO.getReg())
      Address.push_back(MO.getReg());
  if (MI.getNumExplicitDefs() &&
      !(A.isAtomic() && T.MRI.use_nodbg_empty(MI.getOperand(0).getReg())))
    Result = MI.getOperand(0).getReg();
  if (A.Data || Result)
    DataDwords = dwordsOf(A.Data ? A.Data->getReg() : Result);
  // On gfx810 and gfx9 a gather reserves a register for each of its four
  // results, even where it packs them in two.
  if (A.isGather() && HasHalves && T.CPU.has(Feature::GatherD16Bug) &&
      T.has(Workaround::GatherRegisters))
    DataDwords += 2;
}

std::string ImageSelector::stem() const {
  std::string Name = "IMAGE";
  for (const StringRef Word : A.Words)
    if (Word.starts_with("get"))
      Name += "_GET_" + Word.drop_front(3).upper();
    else if (Word != "nortn")
      Name += "_" + Word.upper();
  if (A.Flags->getImm() & HalfGradients && A.hasGradients() &&
      T.CPU.has(Feature::HalfGradients))
    Name += "_G16";
  return A.hasWord("nortn")        ? Name + "_nortn"
         : A.isAtomic() && !Result ? Name + "_NORTN"
                                   : Name;
}

/// A name counts the dwords of the data, and then those of the address.
unsigned ImageSelector::findOpcode() const {
  unsigned AddressDwords = 0;
  for (const Register Reg : Address)
    AddressDwords += dwordsOf(Reg);
  const std::string Name = stem() +
                           (DataDwords ? "_V" + utostr(DataDwords) : "") +
                           "_V" + utostr(AddressDwords);
  if (Address.size() > 1)
    return T.findOpcode(Name + Form.Scattered);
  for (const char *Ending : Form.Endings)
    if (const unsigned Opcode = Ending ? T.findOpcode(Name + Ending) : 0)
      return Opcode;
  return 0;
}

int64_t ImageSelector::field(OperandName Name) const {
  const bool A16 = A.Flags->getImm() & HalfCoordinates;
  const bool IsLate = T.CPU.has(Feature::Gfx10Insts);
  // LLVM writes a set flag as -1, but for tfe and lwe.
  switch (Name) {
  case OperandName::dmask:
    return A.Mask ? A.Mask->getImm() : maskTrailingOnes<uint8_t>(DataDwords);
  case OperandName::dim:
    return A.Shape->Number;
  case OperandName::unorm:
    return !A.Unnormalized || A.Unnormalized->getImm();
  case OperandName::cpol:
    // On an atomic, bit 0 asks for the old value.
    return A.Policy | (A.isAtomic() && Result);
  case OperandName::r128:
    return -(A16 && !IsLate);
  case OperandName::a16:
    return -A16;
  case OperandName::tfe:
    return A.Status & 1;
  case OperandName::lwe:
    return A.Status >> 1;
  case OperandName::da:
    return -A.Shape->IsLayered;
  case OperandName::d16:
    return -HasHalves;
  default:
    llvm_unreachable("not a field of an image instruction");
  }
}

/// On gfx90a even an address of one dword starts at an even VGPR.
void ImageSelector::addAddress(MachineInstrBuilder &MIB) {
  if (!T.CPU.has(Feature::Gfx90aInsts) || dwordsOf(Address.front()) != 1) {
    for (const Register Reg : Address)
      MIB.addUse(Reg);
    return;
  }
  MachineIRBuilder B(MI);
  const auto Pair = B.buildInstr(TargetOpcode::REG_SEQUENCE)
                        .addDef(T.MRI.createVirtualRegister(
                            T.TRI.getRegClass(GCN::VReg_64_Align2RegClassID)))
                        .addUse(Address.front())
                        .addImm(GCN::sub0);
  constrainByBank(Pair->getOperand(1), T);
  MIB.addUse(Pair.getReg(0), {}, GCN::sub0)
      .addUse(Pair.getReg(0), RegState::Implicit);
}

bool ImageSelector::run() {
  // Bit 31 only says that the access is volatile.
  const int64_t KnownPolicy = T.CPU.info().LoadPolicy | int64_t(INT32_MIN);
  const unsigned Opcode = findOpcode();
  if (!Opcode || A.Policy & ~KnownPolicy || A.Status & ~3 ||
      (A.Status && A.Data) ||
      (A.Status & 1 && !is_contained(Form.Operands, OperandName::tfe)))
    return false;

  const AccessRemarks Remarks(MI, T);
  MachineIRBuilder B(MI);
  MachineInstrBuilder MIB = B.buildInstrNoInsert(Opcode).cloneMemRefs(MI);
  const bool IsPart = Result && dwordsOf(Result) != DataDwords;
  const Register Written =
      IsPart ? T.MRI.createVirtualRegister(T.TII.getRegClass(MIB->getDesc(), 0))
             : Result;
  if (Written)
    MIB.addDef(Written);
  if (A.Data)
    MIB.addUse(A.Data->getReg());
  addAddress(MIB);
  MIB.add(A.Descriptors);
  const auto IsImmediate = [](const MCOperandInfo &Own) {
    return Own.RegClass < 0;
  };
  for (const OperandName Name :
       ArrayRef(Form.Operands.Names,
                count_if(MIB->getDesc().operands(), IsImmediate)))
    MIB.addImm(field(Name));
  B.insertInstr(MIB);
  for (MachineOperand &MO : MIB->explicit_operands())
    if (MO.isReg() && !MO.getSubReg())
      constrainOperandRegClass(T.MF, T.TRI, T.MRI, T.TII, T.RBI, *MIB,
                               MIB->getDesc(), MO, MO.getOperandNo());
  if (IsPart)
    constrainByBank(
        B.buildInstr(TargetOpcode::COPY)
            .addDef(Result)
            .addUse(Written, {}, subRegisterAt(0, 32 * dwordsOf(Result), T))
            ->getOperand(0),
        T);
  else if (!Result && MI.getNumExplicitDefs())
    T.MRI.markUsesInDebugValueAsUndef(MI.getOperand(0).getReg());
  countRule(T, Form.Name);
  Remarks.applied("Selected", *MIB, Form.Name);
  return true;
}

bool wavesel::selectImage(MachineInstr &MI, const ImageAccess &A,
                          const GCNTarget &T) {
  const ImageForm *Form = A.formOn(T.CPU);
  return Form && A.Flags && ImageSelector(MI, A, *Form, T).run();
}
