//===- ImageTable.cpp - The records of image instructions -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Images.h"
#include "verify/prove/Stages.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

std::string prove::checkImageShape(const ImageShape &Shape) {
  const ArrayRef<ImageKind> Kinds = imageKinds();
  return Shape.Number < Kinds.size() &&
                 Kinds[Shape.Number].Name == Shape.Name &&
                 Kinds[Shape.Number].Derivatives == Shape.Axes &&
                 Kinds[Shape.Number].IsArray == Shape.IsLayered
             ? ""
             : std::string("the shape ") + Shape.Name +
                   " is not the hardware's";
}

static bool isImageField(OperandName Name, Role Own) {
  static constexpr std::pair<OperandName, Role> Pairs[] = {
      {OperandName::dmask, Role::DMask}, {OperandName::dim, Role::Dim},
      {OperandName::unorm, Role::Unorm}, {OperandName::cpol, Role::CPol},
      {OperandName::r128, Role::R128},   {OperandName::a16, Role::A16},
      {OperandName::tfe, Role::Tfe},     {OperandName::lwe, Role::Lwe},
      {OperandName::da, Role::IsArray},  {OperandName::d16, Role::D16}};
  return is_contained(Pairs, std::pair(Name, Own));
}

/// What follows the sizes in the name of \p Op.
static StringRef endingOf(const Opcode &Op) {
  return Op.Name.substr(Op.Name.rfind("_V") + 2).drop_while(isDigit);
}

std::string prove::checkImageForm(const ImageForm &Form, const Hardware &HW) {
  if (Form.MaxRegisters > maxScatteredAddresses(HW, Form.Samples))
    return "names more registers than " + HW.Name + " can";
  unsigned Found = 0;
  for (const Opcode *Op : Opcode::startingWith("IMAGE_")) {
    const StringRef Ending = endingOf(*Op);
    const bool HasSamplerForm =
        Op->indexOf(Role::SSamp) || Op->Name.starts_with("IMAGE_MSAA");
    if (!Op->indexOf(Role::DMask) ||
        !(HasSamplerForm ? Form.Samples : Form.Others) ||
        ((Form.MaxRegisters == 1 || Ending != Form.Scattered) &&
         none_of(Form.Endings,
                 [&](const char *Own) { return Own && Ending == Own; })))
      continue;
    ++Found;
    const auto Fields =
        ArrayRef(Op->Roles).drop_front(*Op->indexOf(Role::DMask));
    if (!std::equal(Form.Operands.begin(),
                    Form.Operands.end() - !Op->indexOf(Role::D16),
                    Fields.begin(), Fields.end(), isImageField))
      return "has other fields than " + Op->Name.str();
  }
  return Found ? "" : "has no opcode";
}
