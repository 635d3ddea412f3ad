//===- Signatures.cpp - Arguments and results of bfloats ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Signatures.h"
#include "support/host/Target.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

static bool hasNarrowFloat(Type *Ty) {
  return Ty->is16bitFPTy() || any_of(Ty->subtypes(), hasNarrowFloat);
}

/// The type that takes the registers which SelectionDAG gives \p Ty.
static Type *asPassed(Type *Ty, bool Has16BitInsts, bool IsShaderResult) {
  Type *Element = Ty->getScalarType();
  if (Element->is16bitFPTy() && !Has16BitInsts)
    return Ty->getWithNewType(Type::getFloatTy(Ty->getContext()));
  // A shader returns integers in SGPRs, and floats in VGPRs.
  if (Element->isBFloatTy())
    return Ty->getWithNewType(IsShaderResult
                                  ? Type::getHalfTy(Ty->getContext())
                                  : Type::getInt16Ty(Ty->getContext()));
  if (!Ty->isAggregateType())
    return Ty;
  const auto Parts = map_to_vector(Ty->subtypes(), [&](Type *Part) {
    return asPassed(Part, Has16BitInsts, IsShaderResult);
  });
  if (Ty->subtypes() == ArrayRef(Parts))
    return Ty;
  if (Ty->isArrayTy())
    return ArrayType::get(Parts.front(), Ty->getArrayNumElements());
  return StructType::get(Ty->getContext(), Parts);
}

static Value *convert(IRBuilder<> &B, Value *V, Type *Ty) {
  if (V->getType() == Ty)
    return V;
  if (Ty->isAggregateType()) {
    Value *Result = PoisonValue::get(Ty);
    for (unsigned Index :
         seq<unsigned>(Ty->isStructTy() ? Ty->getStructNumElements()
                                        : Ty->getArrayNumElements()))
      Result = B.CreateInsertValue(
          Result,
          convert(B, B.CreateExtractValue(V, Index),
                  ExtractValueInst::getIndexedType(Ty, Index)),
          Index);
    return Result;
  }
  if (V->getType()->getScalarSizeInBits() == Ty->getScalarSizeInBits())
    return B.CreateBitCast(V, Ty);
  // The float holds a bfloat exactly, in its high half.
  if (Ty->getScalarType()->isBFloatTy())
    return B.CreateBitCast(
        B.CreateTrunc(
            B.CreateLShr(B.CreateBitCast(V, Ty->getWithNewType(B.getInt32Ty())),
                         16),
            Ty->getWithNewType(B.getInt16Ty())),
        Ty);
  return B.CreateFPCast(V, Ty);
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
    Argument = convert(B, Argument, Passed);
  SmallVector<OperandBundleDef> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  CallInst *New = B.CreateCall(Ty, Call.getCalledOperand(), Arguments, Bundles);
  New->setCallingConv(Call.getCallingConv());
  New->setTailCallKind(Call.getTailCallKind());
  New->setAttributes(
      withoutFloatClasses(Call.getAttributes(), Call.getContext()));
  New->copyMetadata(Call);
  // A tail call's result is returned as it is passed, without a conversion.
  if (auto *Return = dyn_cast<ReturnInst>(Call.getNextNode());
      Return && Return->getReturnValue() == &Call &&
      isCallableCC(Call.getFunction()->getCallingConv()))
    Return->setOperand(0, New);
  if (!Call.use_empty())
    Call.replaceAllUsesWith(convert(B, New, Call.getType()));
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
        From.replaceAllUsesWith(convert(B, &To, From.getType()));
      }
    }
    if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator());
        Return && Return->getReturnValue()) {
      B.SetInsertPoint(Return);
      Return->setOperand(
          0, convert(B, Return->getReturnValue(), Ty->getReturnType()));
    }
  }
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

bool wavesel::retypeNarrowFloatArguments(Module &M, const TargetMachine &TM) {
  bool Changed = false;
  // The new type of a signature in F, or null.
  auto Retyped = [&](FunctionType *Ty, const Function &F,
                     bool IsShader = false) -> FunctionType * {
    auto Passed = [&](Type *Part, bool IsShaderResult = false) {
      return asPassed(
          Part, Processor(*TM.getSubtargetImpl(F)).has(Feature::Gfx8Insts),
          IsShaderResult);
    };
    if (none_of(Ty->subtypes(), hasNarrowFloat))
      return nullptr;
    FunctionType *New =
        FunctionType::get(Passed(Ty->getReturnType(), IsShader),
                          map_to_vector(Ty->params(), Passed), Ty->isVarArg());
    Changed |= New != Ty;
    return New == Ty ? nullptr : New;
  };
  for (Function &F : make_early_inc_range(M)) {
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && !isa<IntrinsicInst>(Call) && !Call->isInlineAsm())
        if (FunctionType *Ty = Retyped(Call->getFunctionType(), F))
          retypeCall(*Call, Ty);
    // A kernel's arguments are in memory.
    if (!F.isIntrinsic() && F.getCallingConv() != CallingConv::AMDGPU_KERNEL)
      if (FunctionType *Ty = Retyped(F.getFunctionType(), F,
                                     !isCallableCC(F.getCallingConv())))
        retypeFunction(F, Ty);
  }
  return Changed;
}
