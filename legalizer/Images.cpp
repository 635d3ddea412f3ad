//===- Images.cpp - The address of an image instruction -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Images.h"
#include "support/mir/Access.h"
#include "support/mir/Dwords.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace wavesel;

/// The runs of operands within which two halves share a dword: an offset, a
/// bias and a value to compare with, each by itself; two gradients; the rest.
static SmallVector<ArrayRef<MachineOperand>, 6> groupsOf(const ImageAccess &A) {
  SmallVector<unsigned, 5> Sizes(
      A.hasWord("o") + A.hasWord("b") + A.hasWord("c"), 1);
  Sizes.append(2 * A.hasGradients(), A.Shape->Axes);
  SmallVector<ArrayRef<MachineOperand>, 6> Groups;
  ArrayRef<MachineOperand> Rest = A.Address;
  for (const unsigned Size : Sizes) {
    Groups.push_back(Rest.take_front(Size));
    Rest = Rest.drop_front(Size);
  }
  Groups.push_back(Rest);
  return Groups;
}

static Dwords packHalves(ArrayRef<ArrayRef<MachineOperand>> Groups,
                         MachineIRBuilder &B) {
  Dwords Packed;
  for (ArrayRef<MachineOperand> Group : Groups)
    while (!Group.empty()) {
      const Register First = Group.consume_front().getReg();
      if (B.getMRI()->getType(First) != S16) {
        Packed.push_back(First);
        continue;
      }
      const Register Second = Group.empty() ? B.buildUndef(S16).getReg(0)
                                            : Group.consume_front().getReg();
      Packed.push_back(
          B.buildBitcast(S32, B.buildBuildVector(V2S16, {First, Second}))
              .getReg(0));
    }
  return Packed;
}

/// The length from which an address is scattered. A user may ask for more, for
/// the sake of shorter instructions.
static unsigned scatterThreshold(const GCNTarget &T) {
  const auto *Flag = static_cast<cl::opt<unsigned> *>(
      cl::getRegisteredOptions().lookup("amdgpu-nsa-threshold"));
  if (T.CPU.has(Feature::Gfx12Insts))
    return 0;
  return Flag && Flag->getNumOccurrences()
             ? Flag->getValue()
             : T.MF.getFunction().getFnAttributeAsParsedInteger(
                   "amdgpu-nsa-threshold");
}

/// Joins the dwords for which \p Form has no register of their own.
static void joinRow(Dwords &Address, const ImageForm &Form, const GCNTarget &T,
                    MachineIRBuilder &B) {
  const bool Scatters = Address.size() >= scatterThreshold(T);
  if (Address.size() == 1 || (Scatters && Address.size() <= Form.MaxRegisters))
    return;
  const unsigned Single = Scatters && Form.HasTail ? Form.MaxRegisters - 1 : 0;
  const ArrayRef<Register> Rest = ArrayRef(Address).drop_front(Single);
  const Register Row =
      B.buildBuildVector(dwordType(Rest.size()), Rest).getReg(0);
  Address.truncate(Single);
  Address.push_back(Row);
}

bool wavesel::legalizeImage(MachineInstr &MI, const ImageAccess &A,
                            const GCNTarget &T, LegalizerHelper &Helper,
                            function_ref<bool()> ShapeData) {
  const auto Groups = groupsOf(A);
  auto HasHalves = [&](ArrayRef<MachineOperand> Group) {
    return T.MRI.getType(Group.front().getReg()) == S16;
  };
  const bool A16 = HasHalves(Groups.back()),
             G16 = A.hasGradients() && HasHalves(Groups.end()[-2]);
  const ImageForm *Form = A.formOn(T.CPU);
  MachineIRBuilder &B = Helper.MIRBuilder;
  if (!Form) {
    T.diagnose(MI, Intrinsic::getBaseName(intrinsicOf(MI)) +
                       " is not supported on " + T.MF.getSubtarget().getCPU() +
                       ": the chip has no image instructions");
    discard(MI, B);
    return true;
  }
  // LLVM refuses what else the chip lacks, and drops a load of no channel.
  if ((A16 && !T.CPU.has(Feature::HalfAddresses)) ||
      (A.hasGradients() && A16 != G16 && !T.CPU.has(Feature::HalfGradients)) ||
      (A.Mask && !(A.Mask->getImm() & 15)))
    return ShapeData();

  Dwords Address = packHalves(Groups, B);
  joinRow(Address, *Form, T, B);
  const Register StandIn = B.buildUndef(S32).getReg(0);
  for (MachineOperand &MO : A.Address)
    MO.setReg(StandIn);
  if (!ShapeData())
    return false;

  const ImageAccess Legal = *ImageAccess::of(MI);
  Helper.Observer.changingInstr(MI);
  Address.resize(Legal.Address.size());
  for (auto [MO, Reg] : zip(Legal.Address, Address))
    MO.setReg(Reg);
  Legal.Flags->setImm(A16 * HalfCoordinates | G16 * HalfGradients);
  Helper.Observer.changedInstr(MI);
  return true;
}
