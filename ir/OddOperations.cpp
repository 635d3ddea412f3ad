//===- OddOperations.cpp - Odd integers by basic operations ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Limbs have only IR's basic instructions, so the other operations on an odd
// integer are first written with those.
//
//===----------------------------------------------------------------------===//

#include "ir/OddTypes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavesel;

/// The result of a sum or a difference, and whether it has overflowed.
static std::pair<Value *, Value *> checked(BinaryOpIntrinsic &Call,
                                           IRBuilder<> &B) {
  Value *X = Call.getLHS(), *Y = Call.getRHS();
  Value *Result = B.CreateBinOp(Call.getBinaryOp(), X, Y);
  const bool Adds = Call.getBinaryOp() == Instruction::Add;
  if (!Call.isSigned())
    return {Result, B.CreateICmpULT(Adds ? Result : X, Y)};
  Value *Moved = Adds ? B.CreateICmpSLT(Result, X) : B.CreateICmpSGT(Result, X);
  return {Result, B.CreateXor(Moved, B.CreateIsNeg(Y))};
}

/// The greatest or the least value, by the sign of \p X.
static Value *signedLimit(Value *X, IRBuilder<> &B) {
  const unsigned Bits = X->getType()->getIntegerBitWidth();
  return B.CreateXor(B.CreateAShr(X, Bits - 1), APInt::getSignedMaxValue(Bits));
}

/// Reverses the bits or the bytes of each dword, and the order of the dwords.
static Value *reversed(Intrinsic::ID ID, Value *X, IRBuilder<> &B) {
  const unsigned Bits = X->getType()->getIntegerBitWidth(),
                 Whole = alignTo(Bits, 32);
  Type *WholeTy = B.getIntNTy(Whole);
  Value *Dwords =
      B.CreateBitCast(B.CreateZExt(X, WholeTy),
                      FixedVectorType::get(B.getInt32Ty(), Whole / 32));
  Dwords = B.CreateVectorReverse(B.CreateUnaryIntrinsic(ID, Dwords));
  return B.CreateTrunc(
      B.CreateLShr(B.CreateBitCast(Dwords, WholeTy), Whole - Bits),
      X->getType());
}

static Value *expandCall(IntrinsicInst &Call, IRBuilder<> &B) {
  const Intrinsic::ID ID = Call.getIntrinsicID();
  Value *X = Call.getArgOperand(0);
  Value *Y = Call.arg_size() > 1 ? Call.getArgOperand(1) : nullptr;
  Type *Ty = X->getType();
  const unsigned Bits = Ty->getIntegerBitWidth();
  if (const auto *Extremum = dyn_cast<MinMaxIntrinsic>(&Call))
    return B.CreateSelect(B.CreateICmp(Extremum->getPredicate(), X, Y), X, Y);
  if (const auto *Order = dyn_cast<CmpIntrinsic>(&Call)) {
    Value *Above = B.CreateZExt(B.CreateICmp(Order->getGTPredicate(), X, Y),
                                Call.getType());
    return B.CreateSelect(B.CreateICmp(Order->getLTPredicate(), X, Y),
                          Constant::getAllOnesValue(Call.getType()), Above);
  }
  if (auto *Sum = dyn_cast<BinaryOpIntrinsic>(&Call)) {
    const auto [Result, Overflows] = checked(*Sum, B);
    if (isa<WithOverflowInst>(Call))
      return B.CreateInsertValue(
          B.CreateInsertValue(PoisonValue::get(Call.getType()), Result, 0),
          Overflows, 1);
    Value *Limit =
        Sum->isSigned()
            ? signedLimit(X, B)
            : ConstantInt::getSigned(Ty, -(ID == Intrinsic::uadd_sat));
    return B.CreateSelect(Overflows, Limit, Result);
  }
  switch (ID) {
  case Intrinsic::abs: {
    Value *Negated = B.CreateNeg(X);
    return B.CreateSelect(B.CreateIsNeg(X), Negated, X);
  }
  case Intrinsic::bswap:
  case Intrinsic::bitreverse:
    return reversed(ID, X, B);
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat: {
    const bool IsSigned = ID == Intrinsic::sshl_sat;
    Value *Result = B.CreateShl(X, Y);
    Value *Limit = IsSigned ? signedLimit(X, B) : Constant::getAllOnesValue(Ty);
    Value *Back = IsSigned ? B.CreateAShr(Result, Y) : B.CreateLShr(Result, Y);
    return B.CreateSelect(B.CreateICmpEQ(Back, X), Result, Limit);
  }
  case Intrinsic::fshl:
  case Intrinsic::fshr: {
    // The amount modulo the width, from its highest dword down.
    Value *Amount = B.getInt64(0);
    for (unsigned Low = alignTo(Bits, 32); Low;) {
      Value *Dword = B.CreateTrunc(
          B.CreateLShr(Call.getArgOperand(2), Low -= 32), B.getInt32Ty());
      Dword = B.CreateZExt(Dword, B.getInt64Ty());
      Amount = B.CreateURem(B.CreateOr(B.CreateShl(Amount, 32), Dword),
                            B.getInt64(Bits));
    }
    Amount = B.CreateZExtOrTrunc(Amount, Ty);
    Value *Rest = B.CreateSub(ConstantInt::get(Ty, Bits - 1), Amount);
    const bool IsLeft = ID == Intrinsic::fshl;
    Value *High =
        IsLeft ? B.CreateShl(X, Amount) : B.CreateShl(B.CreateShl(X, 1), Rest);
    return B.CreateOr(High, IsLeft ? B.CreateLShr(B.CreateLShr(Y, 1), Rest)
                                   : B.CreateLShr(Y, Amount));
  }
  default:
    return nullptr;
  }
}

/// Of more than 64 bits, LLVM has left only those by a power of two.
static Value *expandDivision(BinaryOperator &I, IRBuilder<> &B) {
  Value *X = I.getOperand(0);
  const auto *Divisor = dyn_cast<ConstantInt>(I.getOperand(1));
  const bool IsSigned =
      I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  if (!Divisor)
    return nullptr;
  const APInt Size = IsSigned ? Divisor->getValue().abs() : Divisor->getValue();
  if (!Size.isPowerOf2())
    return nullptr;
  // A negative dividend is rounded up.
  Value *Biased = X;
  if (IsSigned)
    Biased = B.CreateAdd(
        X, B.CreateAnd(B.CreateAShr(X, Size.getBitWidth() - 1), Size - 1));
  if (I.getOpcode() == Instruction::URem || I.getOpcode() == Instruction::SRem)
    return B.CreateSub(X, B.CreateAnd(Biased, -Size));
  if (!IsSigned)
    return B.CreateLShr(X, Size.logBase2());
  Value *Quotient = B.CreateAShr(Biased, Size.logBase2());
  return Divisor->isNegative() ? B.CreateNeg(Quotient) : Quotient;
}

bool wavesel::expandOddOperations(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!(Call || I.isIntDivRem()))
      continue;
    // Without optimization, nothing else takes a division of 128 bits.
    if (const Type *Ty = I.getOperand(0)->getType();
        !isOddInteger(Ty) && (Call || !Ty->isIntegerTy(128)))
      continue;
    IRBuilder<> B(&I);
    if (Value *New = Call ? expandCall(*Call, B)
                          : expandDivision(cast<BinaryOperator>(I), B)) {
      I.replaceAllUsesWith(New);
      I.eraseFromParent();
      Changed = true;
    }
  }
  return Changed;
}
