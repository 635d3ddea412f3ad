//===- Intrinsics.cpp - Intrinsics that only compute ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Intrinsics.h"
#include "verify/interpret/Operations.h"
#include "verify/isa/Elements.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include <cmath>

using namespace llvm;
using namespace wavesel;
using namespace wavesel::interpret;

static constexpr uint64_t MaxFolds = 1 << 22;

using HostFunction = double (*)(double, double);

/// LLVM's folder gives up on these for bfloats, NaNs or denormals, and where
/// the host raises an exception. Those of two operands also serve their
/// reductions.
static HostFunction hostFunction(Intrinsic::ID ID) {
  switch (ID) {
#define OF_ONE(Name)                                                           \
  case Intrinsic::Name:                                                        \
    return [](double X, double) { return std::Name(X); };
    OF_ONE(sqrt)
    OF_ONE(exp)
    OF_ONE(exp2)
    OF_ONE(log)
    OF_ONE(log2)
    OF_ONE(log10)
    OF_ONE(sin)
    OF_ONE(cos)
    OF_ONE(floor)
    OF_ONE(ceil)
    OF_ONE(trunc)
    OF_ONE(round)
    OF_ONE(rint)
#undef OF_ONE
  case Intrinsic::canonicalize:
    return [](double X, double) { return X; };
  case Intrinsic::exp10:
    return [](double X, double) { return std::pow(10, X); };
  case Intrinsic::pow:
    return [](double X, double Y) { return std::pow(X, Y); };
  case Intrinsic::vector_reduce_fmax:
    return [](double X, double Y) { return std::fmax(X, Y); };
  case Intrinsic::vector_reduce_fmin:
    return [](double X, double Y) { return std::fmin(X, Y); };
  case Intrinsic::vector_reduce_fadd:
    return [](double X, double Y) { return X + Y; };
  case Intrinsic::vector_reduce_fmul:
    return [](double X, double Y) { return X * Y; };
  default:
    return nullptr;
  }
}

static Datum onHost(const CallBase &Call, HostFunction Function, Operands In,
                    const Environment &Env) {
  Type *Ty = Call.getType()->getScalarType();
  auto Apply = [&](const Scalar &A, const Scalar &B) {
    if (!isDefined(A) || !isDefined(B))
      return poison(A.getBitWidth());
    return Env.writeFloat(floats::converted(
        APFloat(Function(Env.readFloat(Ty, A).convertToDouble(),
                         Env.readFloat(Ty, B).convertToDouble())),
        Ty->getFltSemantics()));
  };
  Datum Result;
  if (Call.getType() == Call.getArgOperand(In.size() - 1)->getType()) {
    for (auto [A, B] : zip(*In.front(), *In.back()))
      Result.push_back(Apply(A, B));
    return Result;
  }
  for (const Datum *Operand : In)
    for (const Scalar &Next : *Operand)
      Result = {Result.empty() ? Next : Apply(Result[0], Next)};
  return Result;
}

/// The commonest intrinsics, without the cost of LLVM's constants.
static std::optional<Datum> commonCall(const CallBase &Call, Operands In,
                                       const Environment &Env) {
  const Intrinsic::ID ID = Call.getIntrinsicID();
  const auto *Extreme = dyn_cast<MinMaxIntrinsic>(&Call);
  if (!Extreme &&
      !is_contained({Intrinsic::fabs, Intrinsic::fma, Intrinsic::fmuladd,
                     Intrinsic::minnum, Intrinsic::maxnum},
                    ID))
    return std::nullopt;
  Datum Result = *In[0];
  for (auto [Index, Own] : enumerate(Result)) {
    auto Real = [&, Index = Index](unsigned Number) {
      return Env.readFloat(Call.getType(), (*In[Number])[Index]);
    };
    if (any_of(In, [Index = Index](const Datum *Operand) {
          return !isDefined((*Operand)[Index]);
        })) {
      Own.setAllConflict();
    } else if (Extreme) {
      if (const Scalar &Other = (*In[1])[Index];
          ICmpInst::compare(Other.One, Own.One, Extreme->getPredicate()))
        Own = Other;
    } else if (ID == Intrinsic::fabs) {
      Own = known(Own.One & APInt::getSignedMaxValue(Own.getBitWidth()));
    } else if (In.size() == 2) {
      Own = Env.writeFloat(
          (ID == Intrinsic::minnum ? minnum : maxnum)(Real(0), Real(1)));
    } else {
      APFloat Sum = Real(0);
      Sum.fusedMultiplyAdd(Real(1), Real(2), RoundingMode::NearestTiesToEven);
      Own = Env.writeFloat(Sum);
    }
  }
  return Result;
}

/// LLVM's folder takes no vectors of these.
static std::optional<Datum> withOverflow(const CallBase &Call, Operands In,
                                         const Environment &) {
  const auto *Checked = dyn_cast<WithOverflowInst>(&Call);
  if (!Checked)
    return std::nullopt;
  Datum Results, Overflows;
  for (auto [A, B] : zip(*In[0], *In[1])) {
    const unsigned Width = A.getBitWidth();
    auto Widen = [&](const APInt &X) {
      return Checked->isSigned() ? X.sext(2 * Width + 1)
                                 : X.zext(2 * Width + 1);
    };
    const APInt X = Widen(A.One), Y = Widen(B.One);
    const APInt Exact = Checked->getBinaryOp() == Instruction::Add   ? X + Y
                        : Checked->getBinaryOp() == Instruction::Sub ? X - Y
                                                                     : X * Y;
    const APInt Kept = Exact.trunc(Width);
    const bool Defined = isDefined(A) && isDefined(B);
    Results.push_back(Defined ? known(Kept) : poison(Width));
    Overflows.push_back(Defined ? known(1, Widen(Kept) != Exact) : poison(1));
  }
  Results.append(Overflows);
  return Results;
}

/// LLVM's folder takes none of these.
static std::optional<Datum> onBits(const CallBase &Call, Operands In,
                                   const Environment &) {
  const Intrinsic::ID ID = Call.getIntrinsicID();
  if (!is_contained(
          {Intrinsic::ptrmask, Intrinsic::sshl_sat, Intrinsic::ushl_sat}, ID))
    return std::nullopt;
  Datum Result = *In[0];
  for (auto [Own, Other] : zip(Result, *In[1])) {
    const unsigned Width = Own.getBitWidth();
    const APInt &X = Own.One, &Y = Other.One;
    if (!isDefined(Own) || !isDefined(Other) ||
        (ID != Intrinsic::ptrmask && Y.uge(Width)))
      Own = poison(Width);
    else
      Own = known(ID == Intrinsic::ptrmask    ? X & ~(~Y).zext(Width)
                  : ID == Intrinsic::sshl_sat ? X.sshl_sat(Y)
                                              : X.ushl_sat(Y));
  }
  return Result;
}

/// The conversions of two floats of 8 bits, in a half of a dword.
static std::optional<Datum> convertBytes(const CallBase &Call, Operands In,
                                         const Environment &Env) {
  const Intrinsic::ID ID = Call.getIntrinsicID();
  const bool Narrows = ID == Intrinsic::amdgcn_cvt_pk_fp8_f32 ||
                       ID == Intrinsic::amdgcn_cvt_pk_bf8_f32,
             IsScaled = ID == Intrinsic::amdgcn_cvt_scalef32_pk_f32_fp8 ||
                        ID == Intrinsic::amdgcn_cvt_scalef32_pk_f32_bf8;
  if (!Narrows && !IsScaled && ID != Intrinsic::amdgcn_cvt_pk_f32_fp8 &&
      ID != Intrinsic::amdgcn_cvt_pk_f32_bf8)
    return std::nullopt;
  const ElementFormat Wide = *ElementFormat::parse("F32"),
                      Byte = *ElementFormat::parse(
                          Intrinsic::getBaseName(ID).contains("fp8") ? "FP8"
                                                                     : "BF8",
                          Env.HW.HasUnsignedZeroFp8);
  const unsigned Low = In.back()->front().isZero() ? 0 : 16;
  if (Narrows) {
    Scalar Dword = frozen(*In[2]).front();
    for (unsigned Index : {0, 1})
      Dword.insertBits(isDefined(In[Index]->front())
                           ? known(Byte.write(Wide.read(In[Index]->front().One),
                                              Env.ClampsOverflow))
                           : Scalar(8),
                       Low + 8 * Index);
    return Datum{Dword};
  }
  // Of the scale, only the exponent counts.
  const int Exponent =
      IsScaled ? int(Env.Stop.need(*In[1], "the scale") >> 23 & 255) - 127 : 0;
  Datum Result;
  for (unsigned Index : {0, 1}) {
    const Scalar Own = In[0]->front().extractBits(8, Low + 8 * Index);
    Result.push_back(
        isDefined(Own)
            ? known(Wide.write(std::ldexp(Byte.read(Own.One), Exponent)))
            : poison(32));
  }
  return Result;
}

/// An intrinsic that is defined as one of the chip's instructions.
static std::optional<Datum> asInstruction(const CallBase &Call, Operands In,
                                          const Environment &Env) {
  const unsigned Width = Call.getType()->getPrimitiveSizeInBits();
  const AluOp *Row = In.empty()
                         ? nullptr
                         : instructionOf(Call.getIntrinsicID(),
                                         In[0]->front().getBitWidth(), Width);
  // The instructions of 16 bits are for halves.
  if (!Row || Row->Sources.size() != In.size() || Call.getType()->isBFloatTy())
    return std::nullopt;
  SmallVector<Term, 4> Sources;
  for (auto [Operand, Bits] : zip(In, Row->Sources)) {
    if (!isDefined(Operand->front()))
      return filled(Call.getType(), Env.DL, poison);
    Sources.emplace_back(Operand->front().One.zextOrTrunc(Bits));
  }
  return unpack(
      known(Row->Evaluate({Sources, FloatMode::of(Env.Kernel, Env.HW)})
                .Value.value()),
      Call.getType(), Env.DL);
}

static std::optional<Datum> asDotProduct(const CallBase &Call, Operands In,
                                         const Environment &Env) {
  if (!dotElementBits(Call.getIntrinsicID()))
    return std::nullopt;
  SmallVector<Term, 6> Arguments;
  for (auto [Operand, Ty] : zip(In, Call.getFunctionType()->params())) {
    if (!all_of(*Operand, isDefined))
      return Datum{poison(32)};
    Arguments.emplace_back(pack(*Operand, Ty, Env.DL).One);
  }
  return Datum{known(evaluateDot(Call.getIntrinsicID(), Arguments).value())};
}

static Constant *asConstant(const Datum &Value, Type *Ty) {
  Type *Element = Ty->getScalarType();
  const auto Elements =
      map_to_vector(Value, [&](const Scalar &Own) -> Constant * {
        if (!isDefined(Own))
          return PoisonValue::get(Element);
        return Element->isIntegerTy()
                   ? ConstantInt::get(Element, Own.One)
                   : ConstantFP::get(
                         Element, APFloat(Element->getFltSemantics(), Own.One));
      });
  return Ty->isVectorTy() ? ConstantVector::get(Elements) : Elements[0];
}

static void appendScalars(const Constant &C, const Environment &Env,
                          Datum &To) {
  if (C.getType()->isVectorTy() || C.getType()->isStructTy())
    for (unsigned Index = 0;
         const Constant *Part = C.getAggregateElement(Index); ++Index)
      appendScalars(*Part, Env, To);
  else if (const auto *Float = dyn_cast<ConstantFP>(&C))
    To.push_back(known(Float->getValue().bitcastToAPInt()));
  else
    To.push_back(isa<ConstantInt>(C)
                     ? known(C.getUniqueInteger())
                     : poison(C.getType()->getScalarSizeInBits()));
}

static std::optional<Datum> fold(const CallBase &Call, Operands In,
                                 const Environment &Env) {
  if (++Env.Folds > MaxFolds)
    Env.Stop.because(run::RunStatus::StepLimit,
                     "the run passed the limit of " + Twine(MaxFolds) +
                         " calls of rare intrinsics");
  SmallVector<Constant *> Arguments;
  for (auto [Operand, Ty] : zip(In, Call.getFunctionType()->params())) {
    if (!Ty->isIntOrIntVectorTy() && !Ty->isFPOrFPVectorTy())
      return std::nullopt;
    Datum Own = *Operand;
    // LLVM's folder would cut a wide exponent to 32 bits.
    if (Call.getIntrinsicID() == Intrinsic::ldexp && Ty->isIntOrIntVectorTy())
      for (Scalar &Exponent : Own)
        if (isDefined(Exponent) && Exponent.getBitWidth() > 32)
          Exponent =
              known(Exponent.One.truncSSat(32).sext(Exponent.getBitWidth()));
    Arguments.push_back(asConstant(Own, Ty));
  }
  const Constant *Folded =
      canConstantFoldCallTo(&Call, Call.getCalledFunction())
          ? ConstantFoldCall(&Call, Call.getCalledFunction(), Arguments)
          : nullptr;
  if (!Folded && none_of(Arguments, IsaPred<PoisonValue>))
    return std::nullopt;
  Datum Result;
  appendScalars(Folded ? *Folded : *PoisonValue::get(Call.getType()), Env,
                Result);
  // The folder may choose a number for poison, as in the maximum with a
  // constant.
  if (isTriviallyVectorizable(Call.getIntrinsicID()))
    for (const Datum *Operand : In)
      for (auto [Own, Into] : zip(*Operand, Result))
        if (Own.hasConflict())
          Into.setAllConflict();
  return Result;
}

Datum interpret::computeCall(const CallBase &Call, Operands In,
                             const Environment &Env) {
  const Intrinsic::ID ID = Call.getIntrinsicID();
  if (const HostFunction Function = hostFunction(ID))
    return onHost(Call, Function, In, Env);
  if (ID && Call.doesNotAccessMemory() && !Call.isConvergent() &&
      countScalars(Call.getType()))
    for (auto *Way : {commonCall, withOverflow, onBits, convertBytes,
                      asInstruction, asDotProduct, fold})
      if (std::optional<Datum> Result = Way(Call, In, Env))
        return std::move(*Result);
  Env.Stop.unknown();
  return {};
}
