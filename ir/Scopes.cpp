//===- Scopes.cpp - The alias scopes of variables in LDS ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM packs a kernel's variables in LDS into one struct, and marks whatever
// uses the address of one as apart from whatever uses that of another. The mark
// speaks of all the memory that an instruction touches, so it is false of two
// copies from LDS to one buffer.
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

static bool isPointer(const Use &Operand) {
  return Operand->getType()->isPointerTy();
}

static bool isPacked(const Use &Operand) {
  if (!isPointer(Operand))
    return false;
  const auto *Variable = dyn_cast<GlobalVariable>(getUnderlyingObject(Operand));
  return Variable && Variable->getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS &&
         Variable->getName().starts_with("llvm.amdgcn.");
}

/// Whether \p Call only reads through \p Pointer, and not from LDS. No marked
/// instruction is left to write there.
static bool readsElsewhere(const CallBase &Call, const Use &Pointer) {
  const unsigned Space = Pointer->getType()->getPointerAddressSpace();
  return Space != AMDGPUAS::LOCAL_ADDRESS && Space != AMDGPUAS::FLAT_ADDRESS &&
         Call.onlyReadsMemory(Call.getArgOperandNo(&Pointer));
}

/// The waits for a load to LDS rest on its mark, so a true one stays.
static bool isTrulyApart(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return count_if(I.operands(), isPointer) == 1;
  // Its attributes do not say so.
  if (Call->getIntrinsicID() == Intrinsic::amdgcn_global_load_lds)
    return true;
  return Call->onlyAccessesInaccessibleMemOrArgMem() &&
         count_if(Call->args(), [&](const Use &Argument) {
           return isPointer(Argument) && !readsElsewhere(*Call, Argument);
         }) == 1;
}

bool wavesel::dropFalseScopes(Function &F) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    if (!I.hasMetadata(LLVMContext::MD_noalias) ||
        none_of(I.operands(), isPacked) || isTrulyApart(I))
      continue;
    I.setMetadata(LLVMContext::MD_alias_scope, nullptr);
    I.setMetadata(LLVMContext::MD_noalias, nullptr);
    Changed = true;
  }
  return Changed;
}
