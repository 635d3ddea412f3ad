//===- Signatures.cpp - Arguments and results of bfloats ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Signatures.h"
#include "gisel/Target.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

static Type *asPassed(Type *Ty) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Vector->getElementType()->isBFloatTy() &&
                   Vector->getNumElements() > 2
               ? VectorType::getInteger(Vector)
               : Ty;
  const auto Parts = to_vector(map_range(Ty->subtypes(), asPassed));
  if (Ty->subtypes() == ArrayRef(Parts))
    return Ty;
  if (Ty->isArrayTy())
    return ArrayType::get(Parts.front(), Ty->getArrayNumElements());
  if (Ty->isFunctionTy())
    return FunctionType::get(Parts.front(), ArrayRef(Parts).drop_front(),
                             Ty->isFunctionVarArg());
  return StructType::get(Ty->getContext(), Parts);
}

/// \p Old without what only a float can have.
static AttributeList withoutFloatClasses(AttributeList Old, LLVMContext &C) {
  for (unsigned Index : Old.indexes())
    Old = Old.removeAttributeAtIndex(C, Index, Attribute::NoFPClass);
  return Old;
}

static void retypeCall(CallInst &Call, FunctionType *Ty) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Arguments(Call.args());
  for (auto [Argument, Passed] : zip(Arguments, Ty->params()))
    Argument = B.CreateAggregateCast(Argument, Passed);
  SmallVector<OperandBundleDef> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  CallInst *New = B.CreateCall(Ty, Call.getCalledOperand(), Arguments, Bundles);
  New->setCallingConv(Call.getCallingConv());
  New->setTailCallKind(Call.getTailCallKind());
  New->setAttributes(
      withoutFloatClasses(Call.getAttributes(), Call.getContext()));
  if (!Call.use_empty())
    Call.replaceAllUsesWith(B.CreateAggregateCast(New, Call.getType()));
  Call.eraseFromParent();
}

static void retypeFunction(Function &Old, FunctionType *Ty) {
  Function *New = Function::Create(Ty, Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->setAttributes(
      withoutFloatClasses(Old.getAttributes(), Old.getContext()));
  New->setComdat(Old.getComdat());
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->splice(New->begin(), &Old);

  IRBuilder<> B(Old.getContext());
  for (BasicBlock &BB : *New) {
    if (BB.isEntryBlock()) {
      B.SetInsertPoint(BB.getFirstNonPHIOrDbgOrAlloca());
      for (auto [From, To] : zip(Old.args(), New->args())) {
        To.takeName(&From);
        From.replaceAllUsesWith(B.CreateAggregateCast(&To, From.getType()));
      }
    }
    if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator());
        Return && Return->getReturnValue()) {
      B.SetInsertPoint(Return);
      Return->setOperand(0, B.CreateAggregateCast(Return->getReturnValue(),
                                                  Ty->getReturnType()));
    }
  }
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

bool wavesel::passBFloatsAsIntegers(Module &M, const TargetMachine &TM) {
  bool Changed = false;
  // The new type of a signature in F, or null. Before gfx8 each element does
  // have a register.
  auto Retyped = [&](FunctionType *Ty, const Function &F) -> FunctionType * {
    Type *Passed = asPassed(Ty);
    if (Passed == Ty ||
        !Processor(*TM.getSubtargetImpl(F)).has(Feature::Gfx8Insts))
      return nullptr;
    Changed = true;
    return cast<FunctionType>(Passed);
  };
  for (Function &F : make_early_inc_range(M)) {
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && !isa<IntrinsicInst>(Call) && !Call->isInlineAsm())
        if (FunctionType *Ty = Retyped(Call->getFunctionType(), F))
          retypeCall(*Call, Ty);
    // A kernel's arguments are in memory.
    if (!F.isIntrinsic() && F.getCallingConv() != CallingConv::AMDGPU_KERNEL)
      if (FunctionType *Ty = Retyped(F.getFunctionType(), F))
        retypeFunction(F, Ty);
  }
  return Changed;
}
