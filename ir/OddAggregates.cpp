//===- OddAggregates.cpp - Aggregates field by field ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/OddTypes.h"
#include "ir/Parts.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// The parts of an aggregate are its fields that are no aggregates, in order.
class FieldRewriter : public PartRewriter {
public:
  using PartRewriter::PartRewriter;

private:
  bool applies(const Instruction &I) const override;
  Value *rewrite(Instruction &I) override;
  Parts takeApart(Value *V) override;
  Value *putTogether(Type *Ty, ArrayRef<Value *> Own) override {
    return take(Ty, Own);
  }

  Value *take(Type *Ty, ArrayRef<Value *> &Rest);
  Value *access(Instruction &I);
};

class FatAccessRewriter final : public FieldRewriter {
public:
  using FieldRewriter::FieldRewriter;

private:
  bool applies(const Instruction &I) const override;
};
} // namespace

static bool hasOddField(Type *Ty, const DataLayout &DL) {
  return Ty->isAggregateType() && any_of(Ty->subtypes(), [&](Type *Field) {
           return isOddInteger(Field) || isOddVector(Field, DL) ||
                  hasOddField(Field, DL);
         });
}

bool FieldRewriter::applies(const Instruction &I) const {
  return hasOddField(I.getType(), DL) ||
         (isa<StoreInst, ExtractValueInst>(I) &&
          hasOddField(I.getOperand(0)->getType(), DL));
}

/// LLVM lays out a fat pointer as an integer, and steps through an array in a
/// buffer without its padding.
static bool isMisplaced(Type *Ty, bool IsInBuffer, const DataLayout &DL) {
  return Ty->isAggregateType() && any_of(Ty->subtypes(), [&](Type *Field) {
           return isFatPointer(Field) || isMisplaced(Field, IsInBuffer, DL) ||
                  (IsInBuffer && Ty->isArrayTy() &&
                   DL.getTypeStoreSize(Field) != DL.getTypeAllocSize(Field));
         });
}

bool FatAccessRewriter::applies(const Instruction &I) const {
  return isa<LoadInst, StoreInst>(I) &&
         isMisplaced(getLoadStoreType(&I),
                     isFatPointer(getLoadStorePointerOperand(&I)->getType()),
                     DL);
}

Parts FieldRewriter::takeApart(Value *V) {
  if (!V->getType()->isAggregateType())
    return {V};
  Parts Own;
  for (unsigned Index : seq(countFields(V->getType())))
    append_range(Own, takeApart(B.CreateExtractValue(V, Index)));
  return Own;
}

/// Builds a \p Ty from the front of \p Rest.
Value *FieldRewriter::take(Type *Ty, ArrayRef<Value *> &Rest) {
  if (!Ty->isAggregateType())
    return Rest.consume_front();
  Value *Whole = PoisonValue::get(Ty);
  for (unsigned Index : seq(countFields(Ty)))
    Whole = B.CreateInsertValue(
        Whole, take(ExtractValueInst::getIndexedType(Ty, Index), Rest), Index);
  return Whole;
}

Value *FieldRewriter::access(Instruction &I) {
  SmallVector<Type *> Types;
  SmallVector<TypeSize> Offsets;
  ComputeValueTypes(DL, getLoadStoreType(&I), Types, &Offsets);
  Parts Own = isa<StoreInst>(I) ? split(I.getOperand(0)) : Parts(Types.size());
  for (auto [Field, Ty, Offset] : zip(Own, Types, Offsets))
    Field = accessPiece(I, Offset, Ty, Field);
  return isa<StoreInst>(I) ? &I : join(I.getType(), Own);
}

Value *FieldRewriter::rewrite(Instruction &I) {
  Type *Ty = I.getType();
  if (isa<LoadInst, StoreInst>(I))
    return access(I);
  if (const auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
    const Parts Own = split(I.getOperand(0));
    SmallVector<Type *> Types;
    ComputeValueTypes(DL, Ty, Types);
    if (Types.empty())
      return Constant::getNullValue(Ty);
    return join(
        Ty, ArrayRef(Own).slice(ComputeLinearIndex(I.getOperand(0)->getType(),
                                                   Extract->getIndices()),
                                Types.size()));
  }
  if (const auto *Insert = dyn_cast<InsertValueInst>(&I)) {
    Parts Own = split(I.getOperand(0));
    copy(split(I.getOperand(1)),
         Own.begin() + ComputeLinearIndex(Ty, Insert->getIndices()));
    return join(Ty, Own);
  }
  if (isa<SelectInst>(I)) {
    Parts Then = split(I.getOperand(1));
    for (auto [Field, Else] : zip(Then, split(I.getOperand(2))))
      Field = B.CreateSelect(I.getOperand(0), Field, Else);
    return join(Ty, Then);
  }
  if (!isa<FreezeInst>(I))
    return nullptr;
  Parts Own = split(I.getOperand(0));
  for (Value *&Field : Own)
    Field = B.CreateFreeze(Field);
  return join(Ty, Own);
}

bool wavesel::splitOddAggregates(Function &F, const Settings &Asked) {
  return FieldRewriter(F).run(Asked, nameOf(Workaround::OddVectors));
}

bool wavesel::splitFatAggregates(Function &F, const Settings &Asked) {
  return FatAccessRewriter(F).run(Asked, nameOf(Workaround::FatPointers));
}

/// The vector with the memory of \p Ty, if that is a long run of one number.
static Type *asVector(Type *Ty, const DataLayout &DL) {
  constexpr unsigned Many = 64;
  SmallVector<Type *> Fields;
  ComputeValueTypes(DL, Ty, Fields);
  if (Fields.size() < Many || !all_equal(Fields) ||
      !FixedVectorType::isValidElementType(Fields.front()))
    return nullptr;
  Type *Vector = FixedVectorType::get(Fields.front(), Fields.size());
  return DL.getTypeSizeInBits(Vector) == DL.getTypeSizeInBits(Ty) ? Vector
                                                                  : nullptr;
}

bool wavesel::copyArraysAsVectors(Function &F) {
  SmallVector<LoadInst *> Copied;
  for (Instruction &I : instructions(F))
    if (isa<LoadInst>(I) && I.getType()->isAggregateType() &&
        all_of(I.users(), IsaPred<StoreInst>))
      Copied.push_back(cast<LoadInst>(&I));
  bool Changed = false;
  for (LoadInst *Old : Copied) {
    Type *Vector = asVector(Old->getType(), F.getDataLayout());
    if (!Vector)
      continue;
    Instruction *New = Old->clone();
    New->mutateType(Vector);
    New->insertBefore(Old->getIterator());
    for (User *Store : make_early_inc_range(Old->users())) {
      Instruction *Own = cast<StoreInst>(Store)->clone();
      Own->setOperand(0, New);
      ReplaceInstWithInst(cast<StoreInst>(Store), Own);
    }
    Old->eraseFromParent();
    Changed = true;
  }
  return Changed;
}
