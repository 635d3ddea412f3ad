//===- Images.cpp - The operands of an image intrinsic --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/Images.h"
#include "llvm/IR/Intrinsics.h"

using namespace llvm;
using namespace wavesel;

std::optional<ImageAccess> ImageAccess::of(MachineInstr &MI) {
  const bool IsLegal = is_contained(
      {GCN::G_AMDGPU_INTRIN_IMAGE_LOAD, GCN::G_AMDGPU_INTRIN_IMAGE_LOAD_D16,
       GCN::G_AMDGPU_INTRIN_IMAGE_LOAD_NORET, GCN::G_AMDGPU_INTRIN_IMAGE_STORE,
       GCN::G_AMDGPU_INTRIN_IMAGE_STORE_D16},
      MI.getOpcode());
  if (!IsLegal && !intrinsicOf(MI))
    return std::nullopt;
  MutableArrayRef<MachineOperand> Rest(MI.explicit_uses().begin(),
                                       MI.explicit_uses().end());
  StringRef Name =
      Intrinsic::getBaseName(Rest.consume_front().getIntrinsicID());
  if (!Name.consume_front("llvm.amdgcn.image."))
    return std::nullopt;
  ImageAccess A;
  Name.split(A.Words, '.');
  A.Shape = find_if(imageShapeTable(),
                    [&](const ImageShape &S) { return A.hasWord(S.Name); });
  if (A.Shape == imageShapeTable().end())
    return std::nullopt;
  erase(A.Words, A.Shape->Name);
  A.HasSampler = is_contained({"sample", "gather4", "getlod"}, A.Words.front());

  if (A.isAtomic() || A.hasWord("store"))
    A.Data = &Rest.consume_front();
  // The legalizer joins the expected value to the new one.
  if (A.hasWord("cmpswap"))
    Rest.consume_front();
  if (!A.isAtomic())
    A.Mask = &Rest.consume_front();
  if (IsLegal)
    A.Flags = &Rest.consume_back();
  A.Policy = Rest.consume_back().getImm();
  A.Status = Rest.consume_back().getImm();
  if (A.HasSampler)
    A.Unnormalized = &Rest.consume_back();
  A.Descriptors = Rest.take_back(1 + A.HasSampler);
  A.Address = Rest.drop_back(A.Descriptors.size());
  return A;
}

const ImageForm *ImageAccess::formOn(const Processor &CPU) const {
  const ImageForm *Found = find_if(imageFormTable(), [&](const ImageForm &F) {
    return F.Where.holdsOn(CPU) &&
           (HasSampler || hasWord("msaa") ? F.Samples : F.Others);
  });
  return Found == imageFormTable().end() ? nullptr : Found;
}
