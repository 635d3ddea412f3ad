//===- Quotients.cpp - Divisions that may be inexact ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// OpenCL allows a division of floats an error of 2.5 units in the last place.
// v_rcp_f32 is that exact, but flushes denormals, so LLVM takes both operands
// apart. It is enough to scale both by the divisor's exponent, and quotients
// with one divisor then differ by two instructions. verify/semantics/Quotient.h
// bounds the errors.
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "td/Tables.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavesel;

/// Whether neither \p V nor its reciprocal can be a denormal.
static bool isModerate(Value *V) {
  Value *Source;
  return match(V, m_Sqrt(m_Value())) ||
         (match(V, m_FPExt(m_Value(Source))) &&
          Source->getType()->getScalarType()->isHalfTy()) ||
         (match(V, m_CombineOr(m_SIToFP(m_Value(Source)),
                               m_UIToFP(m_Value(Source)))) &&
          Source->getType()->getScalarSizeInBits() <= 64);
}

static Constant *normalReciprocal(Value *V) {
  const APFloat *Divisor;
  if (!match(V, m_APFloat(Divisor)))
    return nullptr;
  const APFloat Reciprocal = APFloat::getOne(APFloat::IEEEsingle()) / *Divisor;
  return Reciprocal.isNormal() ? ConstantFP::get(V->getContext(), Reciprocal)
                               : nullptr;
}

static Value *divide(IRBuilder<> &B, Value *Dividend, Value *Divisor,
                     bool IsModerate) {
  if (Constant *Reciprocal = normalReciprocal(Divisor))
    return B.CreateFMul(Dividend, Reciprocal);
  if (!IsModerate) {
    Value *Exponent = B.CreateIntrinsic(B.getInt32Ty(),
                                        Intrinsic::amdgcn_frexp_exp, {Divisor});
    Dividend = B.CreateLdexp(Dividend, B.CreateNeg(Exponent));
    Divisor = B.CreateUnaryIntrinsic(Intrinsic::amdgcn_frexp_mant, Divisor);
  }
  Value *Reciprocal = B.CreateUnaryIntrinsic(Intrinsic::amdgcn_rcp, Divisor);
  return B.CreateFMul(Dividend, Reciprocal);
}

/// LLVM's own forms are as short for a reciprocal, where it may approximate or
/// share one, and where denormals are flushed.
static bool paysToExpand(const FPMathOperator &Division, bool KeepsDenormals) {
  Value *Divisor = Division.getOperand(1);
  const APFloat *Dividend;
  if (Division.hasApproxFunc() || Division.hasAllowReciprocal() ||
      (match(Division.getOperand(0), m_APFloat(Dividend)) &&
       abs(*Dividend).isExactlyValue(1)))
    return false;
  return KeepsDenormals || isModerate(Divisor) || normalReciprocal(Divisor);
}

static Value *expand(Instruction &Division) {
  IRBuilder<> B(&Division);
  Value *Dividend = Division.getOperand(0), *Divisor = Division.getOperand(1);
  const bool IsModerate = isModerate(Divisor);
  const auto *Ty = dyn_cast<FixedVectorType>(Division.getType());
  if (!Ty)
    return divide(B, Dividend, Divisor, IsModerate);
  Value *Result = PoisonValue::get(Division.getType());
  for (const unsigned Index : seq(Ty->getNumElements())) {
    Value *Above = B.CreateExtractElement(Dividend, Index);
    Value *Below = B.CreateExtractElement(Divisor, Index);
    Result = B.CreateInsertElement(Result, divide(B, Above, Below, IsModerate),
                                   Index);
  }
  return Result;
}

static bool mayFuseLoosely(const Value *V) {
  const auto *Operation = cast<FPMathOperator>(V);
  return Operation->hasApproxFunc() && Operation->hasAllowContract();
}

/// The legalizer makes an instruction of an approximate root, and LLVM's
/// combiner then no longer joins it with its reciprocal.
static Value *divideByRoot(Instruction &Division) {
  Value *Root = Division.getOperand(1), *Radicand;
  if (Division.getType()->isVectorTy() ||
      !match(Root, m_Sqrt(m_Value(Radicand))) || !mayFuseLoosely(&Division) ||
      !mayFuseLoosely(Root))
    return nullptr;
  // The division's promises were about other values.
  FastMathFlags Flags = Division.getFastMathFlags();
  Flags.setNoNaNs(false);
  Flags.setNoInfs(false);
  IRBuilder<> B(&Division);
  return B.CreateFMulFMF(
      Division.getOperand(0),
      B.CreateUnaryIntrinsic(Intrinsic::amdgcn_rsq, Radicand), Flags);
}

bool wavesel::expandLooseQuotients(Function &F, const Processor &CPU) {
  // On gfx6 an infinity has no mantissa.
  if (!CPU.has(Feature::Gfx7Insts))
    return false;
  const bool KeepsDenormals =
      F.getDenormalMode(APFloat::IEEEsingle()) == DenormalMode::getIEEE();
  return replaceEach(F, [&](Instruction &I) -> Value * {
    if (I.getOpcode() != Instruction::FDiv ||
        !I.getType()->getScalarType()->isFloatTy() ||
        I.getType()->isScalableTy())
      return nullptr;
    if (Value *Product = divideByRoot(I))
      return Product;
    if (cast<FPMathOperator>(I).getFPAccuracy() < 2.5F ||
        !paysToExpand(cast<FPMathOperator>(I), KeepsDenormals))
      return nullptr;
    return expand(I);
  });
}
