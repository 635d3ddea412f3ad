//===- Divisions.cpp - Divisions that LLVM would narrow too far -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "support/mir/Division.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace wavesel;

bool wavesel::widenDivisions(Function &F) {
  return replaceEach(F, [](Instruction &I) -> Value * {
    const std::optional<unsigned> Bits = safeWidthOf(I);
    Type *Ty = I.getType();
    if (!Bits || *Bits <= std::min(Ty->getScalarSizeInBits(), 32U))
      return nullptr;
    IRBuilder<> B(&I);
    const Instruction::BinaryOps Opcode = cast<BinaryOperator>(I).getOpcode();
    Value *Dividend = I.getOperand(0), *Divisor = I.getOperand(1);
    // A division of 64 bits would be five times as long.
    if (*Bits > 32) {
      Value *Negates = B.CreateICmpEQ(Divisor, Constant::getAllOnesValue(Ty));
      Value *Negation = B.CreateNeg(Dividend);
      return B.CreateSelect(Negates, Negation, B.CreateSDiv(Dividend, Divisor));
    }
    for (Value **Operand : {&Dividend, &Divisor})
      *Operand = B.CreateIntCast(*Operand, Ty->getWithNewBitWidth(32),
                                 isSignedDivision(I));
    return B.CreateTrunc(B.CreateBinOp(Opcode, Dividend, Divisor), Ty);
  });
}
