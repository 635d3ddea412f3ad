//===- Expand.cpp - Intrinsics that only SelectionDAG expands -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Control flow is already structurized, so no expansion here may branch.
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "ir/Parts.h"
#include "support/host/Target.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

namespace {
class Expansion {
public:
  explicit Expansion(IntrinsicInst &Call)
      : Call(Call), ID(Call.getIntrinsicID()), Ty(Call.getType()), B(&Call) {
    if (isa<FPMathOperator>(Call))
      B.setFastMathFlags(Call.getFastMathFlags());
  }

  /// The replacement for the call, or null if it needs none.
  Value *run();

private:
  Value *arg(unsigned Index) { return Call.getArgOperand(Index); }
  uint64_t immediate(unsigned Index) {
    return cast<ConstantInt>(arg(Index))->getZExtValue();
  }
  Value *resize(Value *V, unsigned Bits, bool IsSigned = false) {
    return B.CreateIntCast(V, V->getType()->getWithNewBitWidth(Bits), IsSigned);
  }
  Value *pair(Value *First, Value *Second) {
    return B.CreateInsertValue(
        B.CreateInsertValue(PoisonValue::get(Ty), First, 0), Second, 1);
  }

  Value *saturate(Value *Wide, bool IsSigned);
  Value *countBits();
  Value *integerOperation();
  Value *floatOperation();
  Value *vectorOperation(unsigned Count);
  Value *fixedPoint(bool Divides, bool IsSigned, bool Saturates);
  Value *saturatingConversion(bool IsSigned);
  Value *unconstrained();

  IntrinsicInst &Call;
  const Intrinsic::ID ID;
  Type *const Ty;
  IRBuilder<> B;
};
} // namespace

static unsigned widthOf(const Value *V) {
  return V->getType()->getScalarSizeInBits();
}

/// The value of the result's type that is nearest to \p Wide.
Value *Expansion::saturate(Value *Wide, bool IsSigned) {
  const unsigned Bits = widthOf(&Call);
  auto Bound = [&](Intrinsic::ID By, const APInt &Limit) {
    Wide = B.CreateBinaryIntrinsic(
        By, Wide, resize(ConstantInt::get(Ty, Limit), widthOf(Wide), IsSigned));
  };
  if (IsSigned) {
    Bound(Intrinsic::smin, APInt::getSignedMaxValue(Bits));
    Bound(Intrinsic::smax, APInt::getSignedMinValue(Bits));
  } else {
    Bound(Intrinsic::umin, APInt::getMaxValue(Bits));
  }
  return resize(Wide, Bits);
}

/// Computes exactly in twice the width, and rounds toward minus infinity.
Value *Expansion::fixedPoint(bool Divides, bool IsSigned, bool Saturates) {
  const unsigned Bits = widthOf(&Call);
  unsigned Wide = PowerOf2Ceil(2 * Bits);
  // No wider division is expanded any more, and this one still fits.
  if (Divides && Bits + immediate(2) + (IsSigned && Saturates) <= 64)
    Wide = std::min(Wide, 64U);
  Value *X = resize(arg(0), Wide, IsSigned),
        *Y = resize(arg(1), Wide, IsSigned);
  Value *Result;
  if (!Divides) {
    Result = B.CreateMul(X, Y);
    Result = IsSigned ? B.CreateAShr(Result, immediate(2))
                      : B.CreateLShr(Result, immediate(2));
  } else if (X = B.CreateShl(X, immediate(2)); IsSigned) {
    Result = B.CreateSDiv(X, Y);
    Value *RoundedUp = B.CreateAnd(B.CreateICmpNE(B.CreateMul(Result, Y), X),
                                   B.CreateIsNeg(B.CreateXor(X, Y)));
    Result = B.CreateSub(Result, resize(RoundedUp, Wide));
  } else {
    Result = B.CreateUDiv(X, Y);
  }
  return Saturates ? saturate(Result, IsSigned) : resize(Result, Bits);
}

/// Counts ones, or leading or trailing zeros, 64 bits at a time.
Value *Expansion::countBits() {
  const unsigned Bits = widthOf(&Call), Whole = alignTo(Bits, 64);
  Value *X = resize(arg(0), Whole);
  if (ID == Intrinsic::ctlz)
    X = B.CreateShl(X, Whole - Bits);
  Type *CountTy = Ty->getWithNewBitWidth(32);
  Value *Count = ConstantInt::get(CountTy, ID == Intrinsic::ctpop ? 0 : Bits);
  // The part in which a count of zeros starts comes last, and so decides.
  for (unsigned Before = Whole; Before;) {
    Before -= 64;
    Value *Part = resize(
        B.CreateLShr(X, ID == Intrinsic::ctlz ? Whole - 64 - Before : Before),
        64);
    if (ID == Intrinsic::ctpop) {
      Count = B.CreateAdd(resize(B.CreateUnaryIntrinsic(ID, Part), 32), Count);
      continue;
    }
    Value *Own =
        B.CreateAdd(resize(B.CreateBinaryIntrinsic(ID, Part, B.getTrue()), 32),
                    ConstantInt::get(CountTy, Before));
    Count = B.CreateSelect(B.CreateIsNull(Part), Count, Own);
  }
  return resize(Count, Bits);
}

Value *Expansion::integerOperation() {
  const unsigned Bits = widthOf(arg(0));
  switch (ID) {
  case Intrinsic::smul_fix:
  case Intrinsic::smul_fix_sat:
    return fixedPoint(/*Divides=*/false, /*IsSigned=*/true,
                      ID == Intrinsic::smul_fix_sat);
  case Intrinsic::umul_fix:
  case Intrinsic::umul_fix_sat:
    return fixedPoint(/*Divides=*/false, /*IsSigned=*/false,
                      ID == Intrinsic::umul_fix_sat);
  case Intrinsic::sdiv_fix:
  case Intrinsic::sdiv_fix_sat:
    return fixedPoint(/*Divides=*/true, /*IsSigned=*/true,
                      ID == Intrinsic::sdiv_fix_sat);
  case Intrinsic::udiv_fix:
  case Intrinsic::udiv_fix_sat:
    return fixedPoint(/*Divides=*/true, /*IsSigned=*/false,
                      ID == Intrinsic::udiv_fix_sat);
  case Intrinsic::smul_with_overflow:
  case Intrinsic::umul_with_overflow: {
    const bool IsSigned = ID == Intrinsic::smul_with_overflow;
    if (Bits <= 32 || (!IsSigned && (Bits == 64 || Bits == 128)))
      return nullptr;
    const unsigned Wide = alignTo(2 * Bits, 64);
    Value *Exact = B.CreateMul(resize(arg(0), Wide, IsSigned),
                               resize(arg(1), Wide, IsSigned));
    Value *Low = resize(Exact, Bits);
    return pair(Low, B.CreateICmpNE(Exact, resize(Low, Wide, IsSigned)));
  }
  case Intrinsic::ctpop:
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
    return Bits > 32 && Bits != 64 ? countBits() : nullptr;
  case Intrinsic::clmul: {
    Value *Result = Constant::getNullValue(Ty);
    for (unsigned Bit : seq(Bits))
      Result = B.CreateXor(
          B.CreateMul(arg(0),
                      B.CreateAnd(arg(1), APInt::getOneBitSet(Bits, Bit))),
          Result);
    return Result;
  }
  default:
    return nullptr;
  }
}

Value *Expansion::saturatingConversion(bool IsSigned) {
  Value *X = arg(0);
  const unsigned Bits = widthOf(&Call);
  // The hardware's conversion to a dword saturates, and makes zero of a NaN.
  if (Bits <= 32 && widthOf(X) <= 64) {
    if (Bits == 32 && widthOf(X) != 16)
      return nullptr;
    if (widthOf(X) == 16)
      X = B.CreateFPExt(X, X->getType()->getWithNewType(B.getFloatTy()));
    Value *Dword = B.CreateIntrinsic(Ty->getWithNewBitWidth(32), ID, {X});
    return Bits == 32 ? Dword : saturate(Dword, IsSigned);
  }
  Value *Result = IsSigned ? B.CreateFPToSI(X, Ty) : B.CreateFPToUI(X, Ty);
  // Rounded toward zero, a limit is the last number that is in range.
  auto Bound = [&](CmpInst::Predicate Beyond, const APInt &Limit) {
    APFloat Last(X->getType()->getScalarType()->getFltSemantics());
    Last.convertFromAPInt(Limit, IsSigned, APFloat::rmTowardZero);
    Result = B.CreateSelect(
        B.CreateFCmp(Beyond, X, ConstantFP::get(X->getType(), Last)),
        ConstantInt::get(Ty, Limit), Result);
  };
  if (!IsSigned) {
    Bound(CmpInst::FCMP_ULT, APInt::getZero(Bits));
    Bound(CmpInst::FCMP_OGT, APInt::getMaxValue(Bits));
    return Result;
  }
  Bound(CmpInst::FCMP_OLT, APInt::getSignedMinValue(Bits));
  Bound(CmpInst::FCMP_OGT, APInt::getSignedMaxValue(Bits));
  return B.CreateSelect(B.CreateFCmpUNO(X, X), Constant::getNullValue(Ty),
                        Result);
}

/// GlobalISel has strict forms only of basic arithmetic. For these others
/// SelectionDAG, too, selects the ordinary instructions.
Value *Expansion::unconstrained() {
  switch (ID) {
#define PLAIN(Name)                                                            \
  case Intrinsic::experimental_constrained_##Name:                             \
    return B.CreateIntrinsic(                                                  \
        Ty, Intrinsic::Name,                                                   \
        SmallVector<Value *>(                                                  \
            Call.arg_begin(),                                                  \
            Call.arg_begin() +                                                 \
                cast<ConstrainedFPIntrinsic>(Call).getNonMetadataArgCount()));
    PLAIN(floor)
    PLAIN(ceil)
    PLAIN(trunc)
    PLAIN(roundeven)
    PLAIN(minimum)
    PLAIN(maximum)
    PLAIN(sqrt)
    PLAIN(exp2)
    PLAIN(log2)
    PLAIN(pow)
    PLAIN(powi)
#undef PLAIN
  case Intrinsic::experimental_constrained_fpext:
  case Intrinsic::experimental_constrained_fptrunc:
    return B.CreateFPCast(arg(0), Ty);
  case Intrinsic::experimental_constrained_sitofp:
    return B.CreateSIToFP(arg(0), Ty);
  case Intrinsic::experimental_constrained_uitofp:
    return B.CreateUIToFP(arg(0), Ty);
  case Intrinsic::experimental_constrained_fptosi:
    return widthOf(&Call) > 64 ? nullptr : B.CreateFPToSI(arg(0), Ty);
  case Intrinsic::experimental_constrained_fptoui:
    return widthOf(&Call) > 64 ? nullptr : B.CreateFPToUI(arg(0), Ty);
  case Intrinsic::experimental_constrained_fmuladd: {
    CallInst *Fused = B.CreateIntrinsic(Intrinsic::experimental_constrained_fma,
                                        Ty, SmallVector<Value *>(Call.args()));
    Fused->addFnAttr(Attribute::StrictFP);
    return Fused;
  }
  default:
    return nullptr;
  }
}

Value *Expansion::floatOperation() {
  switch (ID) {
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return saturatingConversion(ID == Intrinsic::fptosi_sat);
  case Intrinsic::convert_from_fp16:
    return Ty->isHalfTy() ? B.CreateBitCast(arg(0), Ty) : nullptr;
  case Intrinsic::convert_to_fp16:
    return arg(0)->getType()->isHalfTy() ? B.CreateBitCast(arg(0), Ty)
                                         : nullptr;
  case Intrinsic::nearbyint:
    return B.CreateUnaryIntrinsic(Intrinsic::rint, arg(0));
  case Intrinsic::arithmetic_fence:
    return B.CreateFreeze(arg(0));
  case Intrinsic::sincos:
    return pair(B.CreateUnaryIntrinsic(Intrinsic::sin, arg(0)),
                B.CreateUnaryIntrinsic(Intrinsic::cos, arg(0)));
  case Intrinsic::frexp: {
    Type *Own = arg(0)->getType(), *Exponent = Ty->getStructElementType(1);
    const bool IsBFloat = Own->getScalarType()->isBFloatTy();
    if (!IsBFloat && Exponent->isIntOrIntVectorTy(32))
      return nullptr;
    Type *Wide = IsBFloat ? Own->getWithNewType(B.getFloatTy()) : Own;
    Value *Both =
        B.CreateIntrinsic(ID, {Wide, Exponent->getWithNewBitWidth(32)},
                          B.CreateFPCast(arg(0), Wide));
    return pair(B.CreateFPCast(B.CreateExtractValue(Both, 0), Own),
                B.CreateSExtOrTrunc(B.CreateExtractValue(Both, 1), Exponent));
  }
  default:
    return unconstrained();
  }
}

/// For a result of \p Count elements.
Value *Expansion::vectorOperation(unsigned Count) {
  auto Slice = [&](Value *V, unsigned First) {
    return B.CreateShuffleVector(V, createSequentialMask(First, Count, 0));
  };
  switch (ID) {
  case Intrinsic::stepvector:
    return B.CreateStepVector(Ty);
  case Intrinsic::vector_reverse:
    return B.CreateVectorReverse(arg(0));
  case Intrinsic::vector_extract:
    return Slice(arg(0), immediate(1));
  case Intrinsic::vector_splice_left:
  case Intrinsic::vector_splice_right:
    return B.CreateShuffleVector(
        arg(0), arg(1),
        createSequentialMask(ID == Intrinsic::vector_splice_left
                                 ? immediate(2)
                                 : Count - immediate(2),
                             Count, 0));
  case Intrinsic::vector_insert: {
    Value *Result = arg(0);
    for (unsigned I : seq(countOf(arg(1)->getType())))
      Result = B.CreateInsertElement(Result, B.CreateExtractElement(arg(1), I),
                                     immediate(2) + I);
    return Result;
  }
  case Intrinsic::vector_partial_reduce_add:
  case Intrinsic::vector_partial_reduce_fadd: {
    Value *Sum = arg(0);
    if (arg(1)->getType()->getScalarType() != Ty->getScalarType())
      return nullptr;
    for (unsigned First = 0; First != countOf(arg(1)->getType());
         First += Count)
      Sum = B.CreateBinOp(Ty->isFPOrFPVectorTy() ? Instruction::FAdd
                                                 : Instruction::Add,
                          Sum, Slice(arg(1), First));
    return Sum;
  }
  case Intrinsic::get_active_lane_mask: {
    Value *Base = B.CreateVectorSplat(Count, arg(0));
    return B.CreateICmpULT(
        B.CreateBinaryIntrinsic(Intrinsic::uadd_sat, Base,
                                B.CreateStepVector(Base->getType())),
        B.CreateVectorSplat(Count, arg(1)));
  }
  case Intrinsic::powi:
  case Intrinsic::ptrmask: {
    // LLVM's legalizer crashes on a vector of the one, and hangs on the other.
    Value *Result = PoisonValue::get(Ty);
    for (unsigned I : seq(Count)) {
      auto Element = [&](Value *V) {
        return V->getType()->isVectorTy() ? B.CreateExtractElement(V, I) : V;
      };
      Result = B.CreateInsertElement(
          Result,
          B.CreateIntrinsic(Ty->getScalarType(), ID,
                            {Element(arg(0)), Element(arg(1))}),
          I);
    }
    return Result;
  }
  default:
    return nullptr;
  }
}

Value *Expansion::run() {
  // Unlike a ballot, these are selected only with a result of the wave's size.
  if (ID == Intrinsic::amdgcn_icmp || ID == Intrinsic::amdgcn_fcmp) {
    const auto Predicate = CmpInst::Predicate(immediate(2));
    if (ID == Intrinsic::amdgcn_icmp ? !CmpInst::isIntPredicate(Predicate)
                                     : !CmpInst::isFPPredicate(Predicate))
      return PoisonValue::get(Ty);
    return B.CreateZExtOrTrunc(
        B.CreateIntrinsic(B.getInt64Ty(), Intrinsic::amdgcn_ballot,
                          {B.CreateCmp(Predicate, arg(0), arg(1))}),
        Ty);
  }
  if (Intrinsic::isTargetIntrinsic(ID) ||
      any_of(Call.getFunctionType()->subtypes(),
             [](const Type *Part) { return Part->isScalableTy(); }))
    return nullptr;
  if (ID == Intrinsic::ubsantrap)
    return B.CreateIntrinsic(Intrinsic::trap, {});
  if (const auto *Fill = dyn_cast<MemSetInst>(&Call);
      Fill && Fill->isForceInlined())
    return B.CreateMemSet(Fill->getRawDest(), Fill->getValue(),
                          Fill->getLength(), Fill->getDestAlign(),
                          Fill->isVolatile());
  if (Value *Result = Ty->isVectorTy() ? vectorOperation(countOf(Ty)) : nullptr)
    return Result;
  if (Value *Result = expandMaskOperation(Call, B))
    return Result;
  if (Value *Result = floatOperation())
    return Result;
  return Call.arg_empty() ? nullptr : integerOperation();
}

/// LLVM's atomic accesses to LDS take no pointer for their value.
static Value *atomicAsInteger(Instruction &I) {
  const bool IsStore = isa<StoreInst>(I);
  Type *Ty = IsStore ? getLoadStoreType(&I) : I.getType();
  if (!Ty->isPointerTy() ||
      isOwnedAddressSpace(
          I.getOperand(IsStore)->getType()->getPointerAddressSpace()))
    return nullptr;
  IRBuilder<> B(&I);
  Type *IntTy = I.getDataLayout().getIntPtrType(Ty);
  Instruction *New = I.clone();
  New->dropPoisonGeneratingMetadata();
  New->dropUBImplyingAttrsAndMetadata({LLVMContext::MD_mmra,
                                       LLVMContext::MD_alias_scope,
                                       LLVMContext::MD_noalias});
  if (!isa<LoadInst>(I))
    New->setOperand(!IsStore, B.CreatePtrToInt(I.getOperand(!IsStore), IntTy));
  if (IsStore)
    return B.Insert(New);
  New->mutateType(IntTy);
  return B.CreateIntToPtr(B.Insert(New), Ty);
}

bool wavesel::replaceEach(Function &F,
                          function_ref<Value *(Instruction &)> Replacement) {
  bool Changed = false;
  for (Instruction &First : make_early_inc_range(instructions(F)))
    for (Instruction *I = &First; I;) {
      Value *New = Replacement(*I);
      if (!New)
        break;
      if (!I->getType()->isVoidTy())
        I->replaceAllUsesWith(New);
      I->eraseFromParent();
      I = dyn_cast<IntrinsicInst>(New);
      Changed = true;
    }
  return Changed;
}

bool wavesel::expandOperations(Function &F) {
  return replaceEach(F, [&](Instruction &I) -> Value * {
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      return Expansion(*Call).run();
    return isa<LoadInst, StoreInst, AtomicRMWInst>(I) && I.isAtomic()
               ? atomicAsInteger(I)
               : nullptr;
  });
}
