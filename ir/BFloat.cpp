//===- BFloat.cpp - bfloat without a bfloat type --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/BFloat.h"
#include "support/mir/Access.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/MemoryModelRelaxationAnnotations.h"

using namespace llvm;
using namespace wavesel;

namespace {
class Lowering {
public:
  Lowering(Instruction &I, bool HasRounding)
      : I(I), B(&I), HasRounding(HasRounding) {
    if (isa<FPMathOperator>(I))
      B.setFastMathFlags(I.getFastMathFlags());
  }

  /// The replacement for the instruction, or null if it needs none.
  Value *run();

private:
  Type *like(Value *V, Type *Element) {
    return V->getType()->getWithNewType(Element);
  }
  Value *bits(Value *V) { return B.CreateBitCast(V, like(V, B.getInt16Ty())); }
  Value *widen(Value *V);
  Value *highHalf(Value *Bits);
  Value *round(Value *V);
  Value *roundToOddFloat(Value *V);
  Value *fromInteger(Value *V, bool IsSigned);
  Value *retype(Type *Element, bool Converts);
  Value *fusedMultiplyAdd();
  Value *lowerCall(IntrinsicInst &Call);

  Instruction &I;
  IRBuilder<> B;
  const bool HasRounding;
};
} // namespace

bool wavesel::isBFloat(const Value *V) {
  return V->getType()->getScalarType()->isBFloatTy();
}

/// A bfloat is the high half of the float with its value.
Value *Lowering::widen(Value *V) {
  return B.CreateBitCast(
      B.CreateShl(B.CreateZExt(bits(V), like(V, B.getInt32Ty())), 16),
      like(V, B.getFloatTy()));
}

Value *Lowering::highHalf(Value *Bits) {
  return B.CreateBitCast(
      B.CreateTrunc(B.CreateLShr(Bits, 16), like(Bits, B.getInt16Ty())),
      like(Bits, B.getBFloatTy()));
}

/// A float that rounds to the same bfloat as the double \p V: an inexact result
/// is made odd, so that it is never mistaken for a tie.
Value *Lowering::roundToOddFloat(Value *V) {
  Type *IntTy = like(V, B.getInt32Ty());
  Value *Near = B.CreateFPTrunc(V, like(V, B.getFloatTy()));
  Value *Wanted = B.CreateUnaryIntrinsic(Intrinsic::fabs, V);
  Value *Got = B.CreateUnaryIntrinsic(Intrinsic::fabs,
                                      B.CreateFPExt(Near, V->getType()));
  Value *TowardZero =
      B.CreateAdd(B.CreateBitCast(Near, IntTy),
                  B.CreateSExt(B.CreateFCmpOGT(Got, Wanted), IntTy));
  return B.CreateBitCast(
      B.CreateOr(TowardZero, B.CreateZExt(B.CreateFCmpONE(Got, Wanted), IntTy)),
      Near->getType());
}

/// Rounds to the nearest bfloat, ties to even, and keeps a NaN a NaN.
Value *Lowering::round(Value *V) {
  if (V->getType()->getScalarType()->isDoubleTy())
    V = roundToOddFloat(V);
  if (HasRounding)
    return B.CreateFPTrunc(V, like(V, B.getBFloatTy()));
  Value *Bits = B.CreateBitCast(V, like(V, B.getInt32Ty()));
  Value *Bias = B.CreateAdd(B.CreateAnd(B.CreateLShr(Bits, 16), 1),
                            ConstantInt::get(Bits->getType(), 0x7fff));
  return highHalf(B.CreateSelect(B.CreateFCmpUNO(V, V),
                                 B.CreateOr(Bits, 0x400000),
                                 B.CreateAdd(Bits, Bias)));
}

/// By way of a float or a double that holds the integer exactly. Of one that is
/// too long for a double, the low bits are folded into one that breaks ties.
Value *Lowering::fromInteger(Value *V, bool IsSigned) {
  const unsigned Bits = V->getType()->getScalarSizeInBits();
  const auto Cast = IsSigned ? Instruction::SIToFP : Instruction::UIToFP;
  // A bfloat has eight digits.
  if (Bits <= 8 && !HasRounding)
    return highHalf(
        B.CreateBitCast(B.CreateCast(Cast, V, like(V, B.getFloatTy())),
                        like(V, B.getInt32Ty())));
  if (Bits > 53) {
    auto Number = [&](uint64_t N) { return ConstantInt::get(V->getType(), N); };
    Value *Sticky = B.CreateAnd(
        B.CreateOr(V, B.CreateAdd(B.CreateAnd(V, 0x7ff), Number(0x7ff))),
        B.CreateNot(Number(0x7ff)));
    Value *Offset = IsSigned ? B.CreateAdd(V, Number(1ULL << 52)) : V;
    V = B.CreateSelect(B.CreateICmpULT(Offset, Number(1ULL << 53)), V, Sticky);
  }
  return round(B.CreateCast(
      Cast, V, like(V, Bits > 24 ? B.getDoubleTy() : B.getFloatTy())));
}

/// Whether \p I, done in floats, gives a number that needs no rounding: one of
/// its operands, or a whole number next to one.
static bool givesBFloat(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call &&
         is_contained({Intrinsic::minnum, Intrinsic::maxnum, Intrinsic::minimum,
                       Intrinsic::maximum, Intrinsic::minimumnum,
                       Intrinsic::maximumnum, Intrinsic::floor, Intrinsic::ceil,
                       Intrinsic::trunc, Intrinsic::rint, Intrinsic::nearbyint,
                       Intrinsic::roundeven},
                      Call->getIntrinsicID());
}

/// A clone of the instruction with \p Element in place of bfloat, to which its
/// operands are converted or cast. Null if no such intrinsic exists.
Value *Lowering::retype(Type *Element, bool Converts) {
  auto Map = [&](Value *V) {
    return isBFloat(V) ? like(V, Element) : V->getType();
  };
  Function *Callee = nullptr;
  if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    const auto Parameters = to_vector(map_range(Call->args(), Map));
    SmallVector<Type *, 2> Overloads;
    if (!Intrinsic::getIntrinsicSignature(
            Call->getIntrinsicID(),
            FunctionType::get(Map(&I), Parameters, false), Overloads))
      return nullptr;
    Callee = Intrinsic::getOrInsertDeclaration(
        I.getModule(), Call->getIntrinsicID(), Overloads);
  }

  Instruction *New = I.clone();
  New->mutateType(Map(&I));
  for (Use &Operand : New->operands())
    if (isBFloat(Operand))
      Operand =
          Converts ? widen(Operand) : B.CreateBitCast(Operand, Map(Operand));
  if (Callee) {
    cast<CallInst>(New)->setCalledFunction(Callee);
    cast<CallInst>(New)->setAttributes({});
    if (!isa<FPMathOperator>(New))
      New->clearSubclassOptionalData();
  }
  B.Insert(New);
  if (!isBFloat(&I))
    return New;
  if (Converts && givesBFloat(I))
    return highHalf(B.CreateBitCast(New, like(New, B.getInt32Ty())));
  return Converts ? round(New) : B.CreateBitCast(New, I.getType());
}

/// Marks an atomic add, which keeps its type, as one of bfloats.
static void tagAsBFloat(Instruction &I) {
  const MMRAMetadata Old(I);
  SmallVector<MMRAMetadata::TagT> Tags(Old.begin(), Old.end());
  Tags.push_back({BFloatTagPrefix, BFloatTag});
  I.setMetadata(LLVMContext::MD_mmra,
                MMRAMetadata::getMD(I.getContext(), Tags));
}

/// Rounds once. A float sum that falls on a tie between two bfloats moves one
/// place toward the exact sum first. Subtracting that sum from the larger term
/// is exact, and so what is left has the sign of the error.
Value *Lowering::fusedMultiplyAdd() {
  B.clearFastMathFlags();
  Value *X = widen(I.getOperand(0)), *Y = widen(I.getOperand(1)),
        *Z = widen(I.getOperand(2));
  Value *Sum = B.CreateFMA(X, Y, Z);
  auto Size = [&](Value *V) {
    return B.CreateUnaryIntrinsic(Intrinsic::fabs, V);
  };
  Value *Product = Size(B.CreateFMul(X, Y));
  Value *AddendIsLarger = B.CreateFCmpOGT(Size(Z), Product);
  Value *FromAddend = B.CreateFMA(X, Y, B.CreateFSub(Z, Sum));
  Value *FromProduct = B.CreateFAdd(B.CreateFMA(X, Y, B.CreateFNeg(Sum)), Z);
  Value *Error = B.CreateSelect(AddendIsLarger, FromAddend, FromProduct);

  Type *IntTy = like(Sum, B.getInt32Ty());
  Value *Bits = B.CreateBitCast(Sum, IntTy);
  Value *IsTie = B.CreateICmpEQ(B.CreateAnd(Bits, 0xffff),
                                ConstantInt::get(IntTy, 0x8000));
  Value *IsInexact =
      B.CreateFCmpONE(Error, Constant::getNullValue(Z->getType()));
  Value *Step = B.CreateOr(
      B.CreateAShr(B.CreateXor(Bits, B.CreateBitCast(Error, IntTy)), 31), 1);
  Value *Moved = B.CreateAdd(Bits, Step);
  return round(B.CreateBitCast(
      B.CreateSelect(B.CreateAnd(IsTie, IsInexact), Moved, Bits),
      Z->getType()));
}

Value *Lowering::lowerCall(IntrinsicInst &Call) {
  const Intrinsic::ID ID = Call.getIntrinsicID();
  if (const AccessOp *Op = findAccessOp(0, ID)) {
    if (Op->Does != Action::AtomicFAdd)
      return retype(B.getInt16Ty(), /*Converts=*/false);
    tagAsBFloat(I);
    return nullptr;
  }
  // The translator passes on an intrinsic that is for bfloats by its name.
  if (!Intrinsic::isOverloaded(ID) ||
      Intrinsic::getBaseName(ID).contains("bf16"))
    return nullptr;
  if (ID == Intrinsic::fma && !Call.hasAllowContract())
    return fusedMultiplyAdd();
  if (ID == Intrinsic::fabs || ID == Intrinsic::copysign) {
    Value *Result = B.CreateAnd(bits(Call.getArgOperand(0)), 0x7fff);
    if (ID == Intrinsic::copysign)
      Result =
          B.CreateOr(Result, B.CreateAnd(bits(Call.getArgOperand(1)), 0x8000));
    return B.CreateBitCast(Result, I.getType());
  }
  // An intrinsic that also takes integers only moves its bits.
  if (Value *Moved = retype(B.getInt16Ty(), /*Converts=*/false))
    return Moved;
  return retype(B.getFloatTy(), /*Converts=*/true);
}

Value *Lowering::run() {
  Value *Source = I.getNumOperands() ? I.getOperand(0) : nullptr;
  switch (I.getOpcode()) {
  case Instruction::FNeg:
    return B.CreateBitCast(B.CreateXor(bits(Source), 0x8000), I.getType());
  case Instruction::BitCast:
    // LLVM translates a cast of bfloats only if it keeps the elements apart,
    // and takes that of an integer constant for a hoisted one.
    if (!isa<ConstantInt>(Source) &&
        Source->getType()->getScalarSizeInBits() ==
            I.getType()->getScalarSizeInBits() &&
        Source->getType()->isVectorTy() == I.getType()->isVectorTy())
      return nullptr;
    return B.CreateBitCast(
        B.CreateBitCast(isBFloat(Source) ? bits(Source) : Source,
                        isBFloat(&I) ? like(&I, B.getInt16Ty()) : I.getType()),
        I.getType());
  case Instruction::FPExt:
    return B.CreateFPExt(widen(Source), I.getType());
  case Instruction::FPTrunc:
    return round(Source);
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return fromInteger(Source, isa<SIToFPInst>(I));
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
  case Instruction::FDiv:
  case Instruction::FRem:
  case Instruction::FCmp:
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return retype(B.getFloatTy(), /*Converts=*/true);
  case Instruction::AtomicRMW:
    tagAsBFloat(I);
    return nullptr;
  case Instruction::Call:
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      return lowerCall(*Call);
    return nullptr;
  default:
    return nullptr;
  }
}

/// A constant that is cast between bfloats and other elements stays an
/// expression, which the translator refuses. By way of halfwords it folds.
static Constant *foldCasts(Constant *C, const DataLayout &DL) {
  const auto *Expression = dyn_cast<ConstantExpr>(C);
  if (!Expression)
    return C;
  const auto Operands = map_to_vector(C->operand_values(), [&](Value *V) {
    return foldCasts(cast<Constant>(V), DL);
  });
  if (Expression->getOpcode() != Instruction::BitCast)
    return Expression->getWithOperands(Operands);
  Constant *Result = Operands[0];
  for (const Constant *End : {Operands[0], C})
    if (isBFloat(End))
      Result = ConstantFoldCastOperand(
          Instruction::BitCast, Result,
          End->getType()->getWithNewType(Type::getInt16Ty(C->getContext())),
          DL);
  return ConstantExpr::getBitCast(Result, C->getType());
}

bool wavesel::lowerBFloat(Function &F, bool HasRounding) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isBFloat(&I) && none_of(I.operand_values(), isBFloat))
      continue;
    if (Value *Replacement = Lowering(I, HasRounding).run()) {
      if (!I.use_empty())
        I.replaceAllUsesWith(Replacement);
      I.eraseFromParent();
      Changed = true;
    }
  }
  for (Instruction &I : instructions(F))
    for (Use &Operand : I.operands())
      if (auto *Old = dyn_cast<ConstantExpr>(Operand)) {
        Operand = foldCasts(Old, F.getDataLayout());
        Changed |= Operand != Old;
      }
  return Changed;
}
