//===- Exponents.cpp - Exponents wider than 32 bits -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"

using namespace llvm;

/// Every float has overflowed or vanished long before an exponent saturates.
bool wavesel::narrowExponents(Function &F) {
  return replaceEach(F, [](Instruction &I) -> Value * {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call || Call->getIntrinsicID() != Intrinsic::ldexp)
      return nullptr;
    Value *Exponent = I.getOperand(1);
    Type *Ty = Exponent->getType();
    if (Ty->getScalarSizeInBits() <= 32)
      return nullptr;
    IRBuilder<> B(&I);
    for (const auto &[ID, Limit] : {std::pair(Intrinsic::smax, INT32_MIN),
                                    std::pair(Intrinsic::smin, INT32_MAX)})
      Exponent = B.CreateBinaryIntrinsic(ID, Exponent,
                                         ConstantInt::getSigned(Ty, Limit));
    return B.CreateLdexp(I.getOperand(0),
                         B.CreateTrunc(Exponent, Ty->getWithNewBitWidth(32)),
                         &I);
  });
}
