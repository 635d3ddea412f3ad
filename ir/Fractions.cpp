//===- Fractions.cpp - OpenCL's fract -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// v_fract gives a NaN for a NaN, and LLVM forms it where a select says so. The
// OpenCL library first selects zero for an infinity, which hides that.
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

/// No value is both a NaN and an infinity, so the two tests may change places.
static bool exposeFraction(Instruction &Select) {
  Value *X, *IsNumber, *IsNoInfinity, *Fraction, *OfInfinity;
  if (!match(&Select, m_Select(m_Value(IsNumber),
                               m_OneUse(m_Select(m_Value(IsNoInfinity),
                                                 m_Value(Fraction),
                                                 m_Value(OfInfinity))),
                               m_Value(X))) ||
      !match(IsNumber,
             m_SpecificFCmp(CmpInst::FCMP_ORD, m_Specific(X), m_AnyZeroFP())) ||
      !match(IsNoInfinity, m_SpecificFCmp(CmpInst::FCMP_UNE,
                                          m_FAbs(m_Specific(X)), m_Inf())) ||
      !match(Fraction, m_Intrinsic<Intrinsic::minimumnum>(
                           m_FSub(m_Specific(X),
                                  m_Intrinsic<Intrinsic::floor>(m_Specific(X))),
                           m_Constant())) ||
      cast<Instruction>(IsNoInfinity)->getFastMathFlags().any())
    return false;
  IRBuilder<> B(&Select);
  Select.replaceAllUsesWith(B.CreateSelect(
      IsNoInfinity, B.CreateSelect(IsNumber, Fraction, X), OfInfinity));
  RecursivelyDeleteTriviallyDeadInstructions(&Select);
  return true;
}

bool wavesel::exposeFractions(Function &F) {
  bool Changed = false;
  for (BasicBlock &BB : F)
    for (Instruction &I : make_early_inc_range(BB))
      Changed |= exposeFraction(I);
  return Changed;
}
