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

bool wavesel::separateElements(Function &F, const Settings &Asked) {
  return scalarize(F, hasNoVectorForm, Asked, nameOf(Tuning::SeparateElements));
}
