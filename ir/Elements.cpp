//===- Elements.cpp - Vectors that are only rows of scalars ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The legalizer takes these apart too, but the rules that run before it know
// only scalars.
//
//===----------------------------------------------------------------------===//

#include "ir/Scalarizer.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavesel;

static bool hasNoVectorForm(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  // Of floats, LLVM would compare and select.
  if (isReduction(I))
    return isa<FixedVectorType>(I.getOperand(0)->getType()) &&
           I.getType()->isFloatingPointTy();
  if (!isa<FixedVectorType>(I.getType()) || isa<BitCastInst>(I) ||
      !(Call || isa<BinaryOperator, CastInst, CmpInst, SelectInst>(I)))
    return false;
  if (I.getOpcode() == Instruction::FDiv ||
      (Call && Call->getIntrinsicID() == Intrinsic::sqrt))
    return true;
  // Of a loaded vector, LLVM then loads only the element that is taken.
  if (any_of(I.users(), [](const User *U) {
        return isa<ExtractElementInst>(U) && !isa<Constant>(U->getOperand(1));
      }))
    return false;
  // One scalar select takes two dwords.
  if (isa<SelectInst>(I) && !I.getOperand(0)->getType()->isVectorTy())
    return false;
  // Bytes and halves share their registers, and floats have packed arithmetic.
  auto IsRow = [](const Value *V) {
    const Type *Ty = V->getType();
    return Ty->isVectorTy() && Ty->isIntOrIntVectorTy() &&
           Ty->getScalarSizeInBits() >= 32;
  };
  return IsRow(&I) || any_of(I.operand_values(), IsRow);
}

/// For each pair of floats, a bit for each element that is read.
using ReadElements = DenseMap<const Value *, unsigned>;
constexpr unsigned BothElements = 3;

static bool isFloatPair(const Value &V) {
  const auto *Ty = dyn_cast<FixedVectorType>(V.getType());
  return Ty && Ty->getNumElements() == 2 && Ty->getElementType()->isFloatTy();
}

static unsigned readThrough(const Use &U, const ReadElements &Read) {
  if (isa<ExtractElementInst>(U.getUser()))
    if (const auto *Index = dyn_cast<ConstantInt>(U.getUser()->getOperand(1)))
      return Index->isZero() ? 1 : 2;
  const auto Later = Read.find(U.getUser());
  if (Later == Read.end())
    return BothElements;
  const auto *Shuffle = dyn_cast<ShuffleVectorInst>(U.getUser());
  if (!Shuffle)
    return Later->second;
  unsigned OfOperands = 0;
  for (const auto [Place, Index] : enumerate(Shuffle->getShuffleMask()))
    if (Index >= 0 && Later->second >> Place & 1)
      OfOperands |= 1U << Index;
  return OfOperands >> 2 * U.getOperandNo() & BothElements;
}

bool wavesel::separateElements(Function &F, const Settings &Asked) {
  // LLVM sums the elements of a pair as pairs of which one is read. That takes
  // moves, since a pair of registers starts at an even one.
  ReadElements Read;
  for (const Instruction &I : reverse(instructions(F)))
    if (isFloatPair(I) && isa<BinaryOperator, ShuffleVectorInst>(I)) {
      unsigned Own = 0;
      for (const Use &U : I.uses())
        Own |= readThrough(U, Read);
      Read[&I] = Own;
    }
  return scalarize(
      F,
      [&](const Instruction &I) {
        return hasNoVectorForm(I) ||
               (isa<BinaryOperator>(I) && has_single_bit(Read.lookup(&I)));
      },
      Asked, nameOf(Tuning::SeparateElements));
}
