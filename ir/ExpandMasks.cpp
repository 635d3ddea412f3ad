//===- ExpandMasks.cpp - Intrinsics on masks of elements ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "ir/Parts.h"

using namespace llvm;
using namespace wavesel;

/// Each chosen element goes to the place that counts those chosen before it.
static Value *compress(Value *Source, Value *Mask, Value *Rest,
                       IRBuilder<> &B) {
  const unsigned Count = countOf(Source->getType());
  Parts Own;
  Value *Place = B.getInt32(0);
  for (unsigned From : seq(Count)) {
    Own.push_back(B.CreateExtractElement(Rest, From));
    Value *Element = B.CreateExtractElement(Source, From),
          *IsChosen = B.CreateExtractElement(Mask, From);
    for (auto [To, Old] : enumerate(Own))
      Old = B.CreateSelect(
          B.CreateAnd(IsChosen, B.CreateICmpEQ(Place, B.getInt32(To))), Element,
          Old);
    Place = B.CreateAdd(Place, B.CreateZExt(IsChosen, B.getInt32Ty()));
  }
  Value *Result = PoisonValue::get(Source->getType());
  for (auto [To, Element] : enumerate(Own))
    Result = B.CreateInsertElement(Result, Element, To);
  return Result;
}

Value *wavesel::expandMaskOperation(IntrinsicInst &Call, IRBuilder<> &B) {
  Type *Ty = Call.getType();
  auto Arg = [&](unsigned Index) { return Call.getArgOperand(Index); };
  auto Immediate = [&](unsigned Index) {
    return cast<ConstantInt>(Arg(Index))->getZExtValue();
  };
  auto Tabulate = [&](function_ref<Value *(unsigned)> Element) {
    Value *Result = PoisonValue::get(Ty);
    for (unsigned Index : seq(countOf(Ty)))
      Result = B.CreateInsertElement(Result, Element(Index), Index);
    return Result;
  };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::experimental_cttz_elts: {
    const unsigned Count = countOf(Arg(0)->getType());
    Value *Zeros = B.getInt32(Count);
    for (unsigned Index : reverse(seq(Count)))
      Zeros =
          B.CreateSelect(B.CreateIsNull(B.CreateExtractElement(Arg(0), Index)),
                         Zeros, B.getInt32(Index));
    return B.CreateZExtOrTrunc(Zeros, Ty);
  }
  case Intrinsic::experimental_get_vector_length: {
    if (Immediate(2))
      return nullptr;
    Type *Wide =
        B.getIntNTy(std::max(32U, Arg(0)->getType()->getScalarSizeInBits()));
    return B.CreateTrunc(
        B.CreateBinaryIntrinsic(Intrinsic::umin, B.CreateZExt(Arg(0), Wide),
                                ConstantInt::get(Wide, Immediate(1))),
        Ty);
  }
  case Intrinsic::experimental_vector_compress:
    return compress(Arg(0), Arg(1), Arg(2), B);
  case Intrinsic::experimental_vector_match:
    return Tabulate([&](unsigned Index) {
      Value *Element = B.CreateExtractElement(Arg(0), Index),
            *IsFound = B.getFalse();
      for (unsigned Other : seq(countOf(Arg(1)->getType())))
        IsFound = B.CreateOr(
            B.CreateICmpEQ(Element, B.CreateExtractElement(Arg(1), Other)),
            IsFound);
      return B.CreateAnd(IsFound, B.CreateExtractElement(Arg(2), Index));
    });
  case Intrinsic::loop_dependence_raw_mask:
  case Intrinsic::loop_dependence_war_mask: {
    Value *First = B.CreatePtrToInt(Arg(0), B.getInt64Ty());
    Value *Gap = B.CreateSub(B.CreatePtrToInt(Arg(1), B.getInt64Ty()), First);
    if (Call.getIntrinsicID() == Intrinsic::loop_dependence_raw_mask)
      Gap = B.CreateBinaryIntrinsic(Intrinsic::abs, Gap, B.getFalse());
    Value *IsFree = B.CreateICmpSLE(Gap, B.getInt64(0));
    return Tabulate([&](unsigned Index) {
      return B.CreateOr(IsFree,
                        B.CreateICmpSLT(B.getInt64(Index * Immediate(2)), Gap));
    });
  }
  default:
    return nullptr;
  }
}
