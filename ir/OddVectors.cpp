//===- OddVectors.cpp - Vectors element by element ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "ir/OddTypes.h"
#include "ir/Parts.h"
#include "ir/Scalarizer.h"
#include "support/mir/Dwords.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavesel;

bool wavesel::isOddVector(Type *Ty, const DataLayout &DL) {
  if (!isa<FixedVectorType>(Ty))
    return false;
  const unsigned Bits = DL.getTypeSizeInBits(Ty->getScalarType());
  // A boolean takes a register, and a byte half of one.
  if (Bits == 1)
    return countOf(Ty) * 32 > MaxRegisterBits;
  return !isUsualElement(Bits) || lacksRegisterRow(getLLTForType(*Ty, DL)) ||
         countOf(Ty) * std::max(Bits, 16U) > MaxRegisterBits;
}

static bool isOdd(const Instruction &I) {
  // The legalizer cannot build the vector of booleans that these need.
  if (const auto *Checked = dyn_cast<WithOverflowInst>(&I))
    return Checked->getLHS()->getType()->isVectorTy();
  // It would put together again all the bits that it takes out of a dword.
  auto AreBits = [](const Value *V) {
    return isa<LoadInst, BitCastInst>(V) && V->getType()->isVectorTy() &&
           V->getType()->isIntOrIntVectorTy(1);
  };
  if (AreBits(&I) || (isa<ExtractElementInst>(I) && AreBits(I.getOperand(0)) &&
                      isa<ConstantInt>(I.getOperand(1))))
    return true;
  // It would also move booleans by way of integers.
  if (isa<ShuffleVectorInst, InsertElementInst, SelectInst, PHINode>(I) &&
      I.getType()->isVectorTy() && I.getType()->isIntOrIntVectorTy(1))
    return true;
  // It has no rule for some of the reductions that expand-reductions leaves.
  if (isReduction(I) &&
      !isPowerOf2_32(
          countOf(std::prev(cast<CallInst>(I).arg_end())->get()->getType())))
    return true;
  const DataLayout &DL = I.getDataLayout();
  return isOddVector(I.getType(), DL) ||
         any_of(I.operand_values(),
                [&](const Value *V) { return isOddVector(V->getType(), DL); });
}

/// Takes a long element at a variable index dword by dword, from a vector that
/// registers can hold. LLVM reads an array of vectors so.
static Value *takeByDwords(Instruction &I) {
  auto *Take = dyn_cast<ExtractElementInst>(&I);
  if (!Take || isa<Constant>(Take->getIndexOperand()) ||
      !I.getType()->isIntegerTy())
    return nullptr;
  Value *Vector = Take->getVectorOperand();
  const unsigned Bits = I.getType()->getIntegerBitWidth(), Count = Bits / 32;
  if (Bits <= 64 || Bits % 32 ||
      Bits * countOf(Vector->getType()) > MaxRegisterBits)
    return nullptr;
  IRBuilder<TargetFolder> B(I.getContext(), TargetFolder(I.getDataLayout()));
  B.SetInsertPoint(&I);
  if (const auto *Cast = dyn_cast<BitCastInst>(Vector))
    Vector = Cast->getOperand(0);
  Value *Dwords = B.CreateBitCast(
            Vector,
            FixedVectorType::get(
                B.getInt32Ty(), Count * countOf(Take->getVectorOperandType()))),
        *First = B.CreateMul(
            B.CreateZExtOrTrunc(Take->getIndexOperand(), B.getInt32Ty()),
            B.getInt32(Count)),
        *Result = PoisonValue::get(FixedVectorType::get(B.getInt32Ty(), Count));
  for (const unsigned Index : seq(Count))
    Result = B.CreateInsertElement(
        Result,
        B.CreateExtractElement(Dwords, B.CreateAdd(First, B.getInt32(Index))),
        Index);
  return B.CreateBitCast(Result, I.getType());
}

bool wavesel::scalarizeOddVectors(Function &F, const Settings &Asked) {
  const bool Changed =
      Asked.has(Tuning::IndexBits) && replaceEach(F, takeByDwords);
  if (Changed)
    Asked.endStep(F, nameOf(Tuning::IndexBits));
  return scalarize(F, isOdd, Asked, nameOf(Workaround::OddVectors)) || Changed;
}

bool wavesel::splitUnevenCasts(Function &F) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    auto *Cast = dyn_cast<BitCastInst>(&I);
    if (!Cast || !Cast->getSrcTy()->isVectorTy() || !I.getType()->isVectorTy())
      continue;
    const unsigned From = countOf(Cast->getSrcTy()), To = countOf(I.getType());
    if (From % To == 0 || To % From == 0)
      continue;
    I.setOperand(0, new BitCastInst(
                        I.getOperand(0),
                        Type::getIntNTy(F.getContext(),
                                        I.getType()->getPrimitiveSizeInBits()),
                        "", I.getIterator()));
    Changed = true;
  }
  return Changed;
}
