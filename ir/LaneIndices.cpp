//===- LaneIndices.cpp - Work items' numbers under a mask -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;

bool wavesel::exposeMaskedLaneIndices(Function &F) {
  constexpr unsigned LaneBits = 5;
  return replaceEach(F, [](Instruction &I) -> Value * {
    Value *Index, *Mask;
    if (!match(&I, m_c_And(m_CombineAnd(
                               m_Intrinsic<Intrinsic::amdgcn_workitem_id_x>(),
                               m_Value(Index)),
                           m_Value(Mask))) ||
        isa<Constant>(Mask) ||
        computeKnownBits(Mask, I.getDataLayout()).countMinTrailingZeros() <
            LaneBits)
      return nullptr;
    IRBuilder<> B(&I);
    return B.CreateXor(Index, B.CreateAnd(Index, B.CreateNot(Mask)));
  });
}
