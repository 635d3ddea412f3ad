//===- LocalVariables.cpp - Addresses for variables moved to LDS ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM lays out LDS before it moves private variables there. Those would get
// their addresses in whatever order the legalizer meets them, which the source
// of a check cannot tell.
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

static bool isUnplacedVariableOf(const GlobalVariable &GV, const Function &F) {
  return GV.getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS &&
         !GV.isAbsoluteSymbolRef() && GV.hasLocalLinkage() && GV.getAlign() &&
         !GV.use_empty() && all_of(GV.users(), [&](const User *U) {
           const auto *I = dyn_cast<Instruction>(U);
           return I && I->getFunction() == &F;
         });
}

bool wavesel::placeLocalVariables(Function &F) {
  static constexpr StringLiteral SizeAttribute = "amdgpu-lds-size";
  // With a limit after the size, dynamic LDS already has its place there.
  uint64_t End = 0;
  if (const Attribute Size = F.getFnAttribute(SizeAttribute);
      F.getCallingConv() != CallingConv::AMDGPU_KERNEL ||
      (Size.isValid() && Size.getValueAsString().getAsInteger(10, End)))
    return false;

  // LLVM has just appended them to the module.
  SmallVector<GlobalVariable *> Variables;
  for (GlobalVariable &GV : reverse(F.getParent()->globals())) {
    if (!isUnplacedVariableOf(GV, F))
      break;
    Variables.push_back(&GV);
  }
  if (Variables.empty())
    return false;

  // The most aligned go first, so that little is lost between them.
  sort(Variables, [](const GlobalVariable *A, const GlobalVariable *B) {
    return std::pair(*B->getAlign(), A->getName()) <
           std::pair(*A->getAlign(), B->getName());
  });
  for (GlobalVariable *GV : Variables) {
    const APInt Start(32, alignTo(End, *GV->getAlign()));
    GV->setMetadata(LLVMContext::MD_absolute_symbol,
                    MDBuilder(F.getContext()).createRange(Start, Start + 1));
    End = Start.getZExtValue() +
          F.getDataLayout().getTypeAllocSize(GV->getValueType());
  }
  F.addFnAttr(SizeAttribute, utostr(End));
  return true;
}
