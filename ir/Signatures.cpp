//===- Signatures.cpp - How arguments and results travel ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Signatures.h"
#include "ir/Parts.h"
#include "support/host/Target.h"
#include "support/mir/Dwords.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

/// Whether \p Ty is an integer that is longer than any row of registers.
static bool isHugeInteger(Type *Ty) {
  return Ty->isIntegerTy() && Ty->getIntegerBitWidth() > 1024;
}

static bool needsRetyping(Type *Ty) {
  return Ty->is16bitFPTy() || isHugeInteger(Ty) ||
         any_of(Ty->subtypes(), needsRetyping);
}

/// The type that takes the registers which SelectionDAG gives \p Ty.
static Type *asPassed(Type *Ty, bool Has16BitInsts, bool IsShaderResult) {
  Type *Element = Ty->getScalarType();
  if (isHugeInteger(Ty))
    return FixedVectorType::get(Type::getInt32Ty(Ty->getContext()),
                                divideCeil(Ty->getIntegerBitWidth(), 32));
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
    for (unsigned Index : seq(countFields(Ty)))
      Result = B.CreateInsertValue(
          Result,
          convert(B, B.CreateExtractValue(V, Index),
                  ExtractValueInst::getIndexedType(Ty, Index)),
          Index);
    return Result;
  }
  if (isHugeInteger(Ty))
    return B.CreateTrunc(
        B.CreateBitCast(V, B.getIntNTy(V->getType()->getPrimitiveSizeInBits())),
        Ty);
  if (isHugeInteger(V->getType()))
    return B.CreateBitCast(
        B.CreateZExt(V, B.getIntNTy(Ty->getPrimitiveSizeInBits())), Ty);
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

/// \p Old without what the types of \p Ty cannot have.
static AttributeList fitTo(FunctionType *Ty, AttributeList Old) {
  for (auto [Index, Passed] : enumerate(Ty->subtypes()))
    Old = Old.removeAttributesAtIndex(
        Ty->getContext(), Index,
        AttributeFuncs::typeIncompatible(Passed, Old.getAttributes(Index)));
  return Old;
}

CallInst *wavesel::cloneCall(CallInst &Old, FunctionType *Ty,
                             ArrayRef<Value *> Arguments,
                             AttributeList Attributes) {
  SmallVector<OperandBundleDef> Bundles;
  Old.getOperandBundlesAsDefs(Bundles);
  CallInst *New = IRBuilder<>(&Old).CreateCall(Ty, Old.getCalledOperand(),
                                               Arguments, Bundles);
  New->setCallingConv(Old.getCallingConv());
  New->setAttributes(Attributes);
  New->copyMetadata(Old);
  return New;
}

/// A function with another signature, which takes the name, the blocks and the
/// users of \p Old.
static Function *takeOver(Function &Old, FunctionType *Ty,
                          AttributeList Attributes) {
  Function *New = Function::Create(Ty, Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->setAttributes(Attributes);
  New->setComdat(Old.getComdat());
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->splice(New->begin(), &Old);
  Old.replaceAllUsesWith(New);
  return New;
}

/// Whether only SelectionDAG compiles \p F and the calls of it.
static bool keepsSignature(const Function &F, const Settings &Asked) {
  return (F.isDeclaration() ? !F.use_empty() : isLeftToDAG(F, Asked)) &&
         all_of(F.users(), [&](const User *U) {
           const auto *Call = dyn_cast<CallInst>(U);
           return Call ? isLeftToDAG(*Call->getFunction(), Asked)
                       : !F.isDeclaration();
         });
}

namespace {
/// The signatures that may change. A direct call keeps matching its callee.
class Changeable {
public:
  Changeable(const Module &M, const Settings &Asked) : Asked(Asked) {
    for (const Function &F : M)
      if (keepsSignature(F, Asked))
        Kept.insert(&F);
  }

  bool has(const Function &F) const {
    return !F.isIntrinsic() && !Kept.contains(&F);
  }

  /// \p I, if it is such a call.
  CallInst *asCall(Instruction &I) const {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || Call->isInlineAsm())
      return nullptr;
    const auto *Callee = dyn_cast<Function>(Call->getCalledOperand());
    return (Callee ? has(*Callee) : !isLeftToDAG(*I.getFunction(), Asked))
               ? Call
               : nullptr;
  }

private:
  const Settings &Asked;
  SmallPtrSet<const Function *, 4> Kept;
};
} // namespace

static void retypeCall(CallInst &Call, FunctionType *Ty) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Arguments(Call.args());
  for (auto [Argument, Passed] : zip(Arguments, Ty->params()))
    Argument = convert(B, Argument, Passed);
  CallInst *New =
      cloneCall(Call, Ty, Arguments, fitTo(Ty, Call.getAttributes()));
  New->setTailCallKind(Call.getTailCallKind());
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
  Function *New = takeOver(Old, Ty, fitTo(Ty, Old.getAttributes()));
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
  Old.eraseFromParent();
}

bool wavesel::retypeArguments(Module &M, const TargetMachine &TM,
                              const Settings &Asked) {
  const Changeable Free(M, Asked);
  bool Changed = false;
  // The new type of a signature in F, or null.
  auto Retyped = [&](FunctionType *Ty, const Function &F,
                     bool IsShader = false) -> FunctionType * {
    auto Passed = [&](Type *Part, bool IsShaderResult = false) {
      return asPassed(
          Part, Processor(*TM.getSubtargetImpl(F)).has(Feature::Gfx8Insts),
          IsShaderResult);
    };
    if (none_of(Ty->subtypes(), needsRetyping))
      return nullptr;
    FunctionType *New =
        FunctionType::get(Passed(Ty->getReturnType(), IsShader),
                          map_to_vector(Ty->params(), Passed), Ty->isVarArg());
    Changed |= New != Ty;
    return New == Ty ? nullptr : New;
  };
  for (Function &F : make_early_inc_range(M)) {
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (CallInst *Call = Free.asCall(I))
        if (FunctionType *Ty = Retyped(Call->getFunctionType(), F))
          retypeCall(*Call, Ty);
    // A kernel's arguments are in memory.
    if (Free.has(F) && F.getCallingConv() != CallingConv::AMDGPU_KERNEL)
      if (FunctionType *Ty = Retyped(F.getFunctionType(), F,
                                     !isCallableCC(F.getCallingConv())))
        retypeFunction(F, Ty);
  }
  return Changed;
}

static bool hasOddInteger(Type *Ty) {
  if (!Ty->isIntOrIntVectorTy())
    return any_of(Ty->subtypes(), hasOddInteger);
  return !isUsualElement(Ty->getScalarSizeInBits());
}

/// Whether a \p Ty needs more registers than \p Convention returns.
static bool isLongResult(Type *Ty, CallingConv::ID Convention,
                         const Function &F, const TargetMachine &TM) {
  const TargetLowering &TLI = *TM.getSubtargetImpl(F)->getTargetLowering();
  SmallVector<EVT> Fields;
  ComputeValueVTs(TLI, F.getDataLayout(), Ty, Fields);
  uint64_t Count = 0;
  for (const EVT Field : Fields)
    Count +=
        TLI.getNumRegistersForCallingConv(F.getContext(), Convention, Field);
  const bool IsGraphics = Convention == CallingConv::AMDGPU_Gfx ||
                          Convention == CallingConv::AMDGPU_Gfx_WholeWave;
  return isCallableCC(Convention) && Count > (IsGraphics ? 136 : 32);
}

/// \p Ty and \p Attributes with a first parameter that points to the result.
static std::pair<FunctionType *, AttributeList>
withResultPointer(FunctionType *Ty, AttributeList Attributes) {
  LLVMContext &C = Ty->getContext();
  SmallVector<Type *> Parameters = {
      PointerType::get(C, AMDGPUAS::PRIVATE_ADDRESS)};
  SmallVector<AttributeSet> Each(1);
  append_range(Parameters, Ty->params());
  for (unsigned Index : seq(Ty->getNumParams()))
    Each.push_back(Attributes.getParamAttrs(Index).removeAttribute(
        C, Attribute::Returned));
  return {FunctionType::get(Type::getVoidTy(C), Parameters, Ty->isVarArg()),
          AttributeList::get(C,
                             Attributes.getFnAttrs()
                                 .removeAttribute(C, Attribute::Memory)
                                 .removeAttribute(C, Attribute::Speculatable),
                             {}, Each)};
}

static void receiveInMemory(CallInst &Call) {
  const auto [Ty, Attributes] =
      withResultPointer(Call.getFunctionType(), Call.getAttributes());
  IRBuilder<> B(Call.getContext());
  B.SetInsertPointPastAllocas(Call.getFunction());
  SmallVector<Value *> Arguments = {B.CreateAlloca(Call.getType())};
  append_range(Arguments, Call.args());
  cloneCall(Call, Ty, Arguments, Attributes);
  B.SetInsertPoint(&Call);
  Call.replaceAllUsesWith(B.CreateLoad(Call.getType(), Arguments.front()));
  Call.eraseFromParent();
}

static void returnInMemory(Function &Old, const Changeable &Free) {
  const auto [Ty, Attributes] =
      withResultPointer(Old.getFunctionType(), Old.getAttributes());
  Function *New = takeOver(Old, Ty, Attributes);
  for (auto [From, To] : zip(Old.args(), drop_begin(New->args())))
    From.replaceAllUsesWith(&To);
  for (BasicBlock &BB : *New) {
    auto *Return = dyn_cast<ReturnInst>(BB.getTerminator());
    if (!Return)
      continue;
    IRBuilder<> B(Return);
    CallInst *Tail = BB.getTerminatingMustTailCall();
    if (Tail && Free.asCall(*Tail)) {
      // The callee writes where this function was asked to.
      SmallVector<Value *> Arguments = {New->getArg(0)};
      append_range(Arguments, Tail->args());
      const auto [Called, Own] =
          withResultPointer(Tail->getFunctionType(), Tail->getAttributes());
      cloneCall(*Tail, Called, Arguments, Own)
          ->setTailCallKind(CallInst::TCK_MustTail);
      Tail->replaceAllUsesWith(PoisonValue::get(Tail->getType()));
      Tail->eraseFromParent();
    } else {
      if (Tail)
        Tail->setTailCallKind(CallInst::TCK_None);
      B.CreateStore(Return->getReturnValue(), New->getArg(0));
    }
    B.CreateRetVoid();
    Return->eraseFromParent();
  }
  Old.eraseFromParent();
}

bool wavesel::returnLongResultsInMemory(Module &M, const TargetMachine &TM,
                                        const Settings &Asked) {
  const Changeable Free(M, Asked);
  SmallPtrSet<Type *, 4> Forwarded;
  for (const Function &F : M)
    if (any_of(F, [](const BasicBlock &BB) {
          return BB.getTerminatingMustTailCall();
        }))
      Forwarded.insert(F.getReturnType());
  auto NeedsPointer = [&](Type *Ty, CallingConv::ID Convention,
                          const Function &In) {
    return (hasOddInteger(Ty) || Forwarded.contains(Ty)) &&
           isLongResult(Ty, Convention, In, TM);
  };
  bool Changed = false;
  for (Function &F : make_early_inc_range(M))
    if (Free.has(F) && NeedsPointer(F.getReturnType(), F.getCallingConv(), F)) {
      returnInMemory(F, Free);
      Changed = true;
    }
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (CallInst *Call = Free.asCall(I);
          Call && NeedsPointer(I.getType(), Call->getCallingConv(), F)) {
        receiveInMemory(*Call);
        Changed = true;
      }
  return Changed;
}
