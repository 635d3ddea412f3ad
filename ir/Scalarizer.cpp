//===- Scalarizer.cpp - Computing element by element ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Scalarizer.h"
#include "ir/Parts.h"
#include "support/mir/Dwords.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace wavesel;

/// The longest load.
constexpr unsigned MaxAccessBits = 512;

namespace {
class Scalarizer final : public PartRewriter {
public:
  Scalarizer(Function &F, InstructionTest Applies)
      : PartRewriter(F), Applies(Applies) {}

private:
  bool applies(const Instruction &I) const override { return Applies(I); }
  Value *rewrite(Instruction &I) override;
  Parts takeApart(Value *V) override { return elementsOf(V); }
  Value *putTogether(Type *Ty, ArrayRef<Value *> Own) override {
    return buildVector(Ty, Own);
  }

  Value *access(Instruction &I);
  Value *elementwise(Instruction &I);
  Value *reduce(IntrinsicInst &Call);
  Value *isIndex(Value *Index, unsigned Number);

  InstructionTest Applies;
};
} // namespace

bool wavesel::isReduction(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getCalledFunction()->getName().starts_with(
                     "llvm.vector.reduce.");
}

Value *Scalarizer::access(Instruction &I) {
  Type *Ty = getLoadStoreType(&I);
  const unsigned Count = countOf(Ty),
                 Bits = DL.getTypeSizeInBits(Ty->getScalarType());
  // Elements that straddle dwords go as one integer.
  const bool IsPacked = !isUsualElement(Bits) && Bits % 32;
  const unsigned Step = IsPacked               ? Count
                        : isUsualElement(Bits) ? MaxAccessBits / Bits
                                               : 1;
  Parts Each = isa<StoreInst>(I) ? split(I.getOperand(0)) : Parts();
  for (unsigned First = 0; First < Count; First += Step) {
    const unsigned Taken = std::min(Step, Count - First), At = First * Bits / 8;
    Type *PieceTy = IsPacked ? B.getIntNTy(Count * Bits)
                    : Taken == 1
                        ? Ty->getScalarType()
                        : FixedVectorType::get(Ty->getScalarType(), Taken);
    if (isa<StoreInst>(I)) {
      accessPiece(I, At, PieceTy,
                  IsPacked ? repack(Each, PieceTy).front()
                           : join(PieceTy, ArrayRef(Each).slice(First, Taken)));
      continue;
    }
    Value *Piece = accessPiece(I, At, PieceTy, nullptr);
    append_range(Each, IsPacked ? repack(Piece, Ty) : split(Piece));
  }
  return isa<StoreInst>(I) ? &I : join(Ty, Each);
}

/// Repeats \p I for each element. Its result may be a structure of vectors.
Value *Scalarizer::elementwise(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  auto *Fields = dyn_cast<StructType>(I.getType());
  auto Scalar = std::mem_fn(&Type::getScalarType);
  Type *Ty = Fields ? StructType::get(I.getContext(),
                                      map_to_vector(Fields->elements(), Scalar))
                    : I.getType()->getScalarType();
  SmallVector<Parts, 3> Operands;
  for (Value *Operand : Call ? Call->args() : I.operands())
    Operands.push_back(split(Operand));

  Parts Results;
  for (unsigned Index :
       seq(countOf(Fields ? Fields->getElementType(0) : I.getType()))) {
    const auto Own = map_to_vector(Operands, [&](const Parts &Each) {
      return Each[Each.size() == 1 ? 0 : Index];
    });
    if (Call) {
      Results.push_back(B.CreateIntrinsic(
          Ty, Call->getIntrinsicID(), Own,
          isa<FPMathOperator>(I) ? FMFSource(&I) : FMFSource()));
      if (auto *New = dyn_cast<Instruction>(Results.back()))
        New->copyMetadata(I, LLVMContext::MD_fpmath);
      continue;
    }
    Instruction *New = I.clone();
    New->mutateType(Ty);
    copy(Own, New->op_begin());
    Results.push_back(B.Insert(New));
  }
  if (!Fields)
    return join(I.getType(), Results);
  Value *Whole = PoisonValue::get(Fields);
  for (unsigned Field : seq(Fields->getNumElements()))
    Whole = B.CreateInsertValue(
        Whole,
        join(Fields->getElementType(Field),
             map_to_vector(
                 Results,
                 [&](Value *V) { return B.CreateExtractValue(V, Field); })),
        Field);
  return Whole;
}

Value *Scalarizer::reduce(IntrinsicInst &Call) {
  const Intrinsic::ID ID = Call.getIntrinsicID();
  const unsigned Opcode = getArithmeticReductionInstruction(ID);
  Parts Terms;
  for (Value *Argument : Call.args())
    append_range(Terms, split(Argument));
  const IRBuilderBase::FastMathFlagGuard Flags(B);
  if (isa<FPMathOperator>(Call))
    B.setFastMathFlags(Call.getFastMathFlags());
  Value *Result = Terms.front();
  for (Value *Term : drop_begin(Terms))
    Result = Instruction::isBinaryOp(Opcode)
                 ? B.CreateBinOp(Instruction::BinaryOps(Opcode), Result, Term)
                 : B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(ID),
                                           Result, Term);
  return Result;
}

Value *Scalarizer::isIndex(Value *Index, unsigned Number) {
  return B.CreateICmpEQ(B.CreateZExtOrTrunc(Index, B.getInt32Ty()),
                        B.getInt32(Number));
}

/// What replaces \p I, or null if it stays.
Value *Scalarizer::rewrite(Instruction &I) {
  Type *Ty = I.getType();
  auto Choose = [&](Value *Condition, Value *Then, Value *Else) {
    if (const auto *Known = dyn_cast<ConstantInt>(Condition))
      return Known->isOne() ? Then : Else;
    return B.CreateSelect(Condition, Then, Else);
  };
  switch (I.getOpcode()) {
  case Instruction::Load:
  case Instruction::Store:
    return I.isAtomic() ? nullptr : access(I);
  case Instruction::BitCast:
    return join(Ty, Ty->isPtrOrPtrVectorTy()
                        ? split(I.getOperand(0))
                        : repack(split(I.getOperand(0)), Ty));
  case Instruction::ExtractElement: {
    const Parts Each = split(I.getOperand(0));
    Value *Result = Each.front();
    for (unsigned Index : seq<unsigned>(1, Each.size()))
      Result = Choose(isIndex(I.getOperand(1), Index), Each[Index], Result);
    return Result;
  }
  case Instruction::InsertElement: {
    Parts Each = split(I.getOperand(0));
    for (auto [Index, Part] : enumerate(Each))
      Part = Choose(isIndex(I.getOperand(2), Index), I.getOperand(1), Part);
    return join(Ty, Each);
  }
  case Instruction::ShuffleVector: {
    Parts Both = split(I.getOperand(0));
    append_range(Both, split(I.getOperand(1)));
    return join(Ty,
                map_to_vector(cast<ShuffleVectorInst>(I).getShuffleMask(),
                              [&](int Index) -> Value * {
                                if (Index >= 0)
                                  return Both[Index];
                                return PoisonValue::get(Ty->getScalarType());
                              }));
  }
  case Instruction::ExtractValue:
    return FindInsertedValue(I.getOperand(0),
                             cast<ExtractValueInst>(I).getIndices());
  case Instruction::Call: {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call)
      return nullptr;
    if (isReduction(I))
      return reduce(*Call);
    return isTriviallyScalarizable(Call->getIntrinsicID(), /*TTI=*/nullptr)
               ? elementwise(I)
               : nullptr;
  }
  default:
    return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
               FreezeInst, GetElementPtrInst>(I)
               ? elementwise(I)
               : nullptr;
  }
}

bool wavesel::scalarize(Function &F, InstructionTest Applies,
                        const Settings &Asked, StringRef Name) {
  return Scalarizer(F, Applies).run(Asked, Name);
}
