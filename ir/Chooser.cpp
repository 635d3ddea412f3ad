//===- Chooser.cpp - Selects in place of branches -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Chooser.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavesel;

int wavesel::dwordsOf(const Value &V, const DataLayout &DL) {
  Type *Ty = V.getType();
  // Each boolean has a lane mask of its own.
  if (const auto *Vector = dyn_cast<FixedVectorType>(Ty);
      Vector && Ty->isIntOrIntVectorTy(1))
    return Vector->getNumElements();
  return divideCeil(DL.getTypeSizeInBits(Ty), 32);
}

Value *wavesel::negationIn(Value *V) {
  Value *Inverse;
  return match(V, m_Select(m_Value(Inverse), m_Zero(), m_One())) ? Inverse
                                                                 : nullptr;
}

Chooser::Chooser(Instruction &Before) : B(&Before) {}

Chooser::~Chooser() {
  for (Value *V : reverse(Made))
    if (V && V->use_empty())
      cast<Instruction>(V)->eraseFromParent();
}

Value *Chooser::compare(CmpInst::Predicate Is, Value *V,
                        const APInt &Constant) {
  Value *&Known = Compared[{Is, V, Constant}];
  if (!Known)
    Known = Made.emplace_back(B.CreateICmp(Is, V, B.getInt(Constant)));
  return Known;
}

Value *Chooser::freeze(Value *V) {
  return Made.emplace_back(B.CreateFreeze(V));
}

/// One compare for two of the same integer. An array that is indexed by a tree
/// of branches then has one for each element.
Value *Chooser::joinRanges(Value *Condition, bool Holds, Value *Inner,
                           bool Otherwise) {
  CmpPredicate OuterIs, InnerIs;
  const APInt *OuterBound, *InnerBound;
  Value *V;
  if (!match(Condition, m_ICmp(OuterIs, m_Value(V), m_APInt(OuterBound))) ||
      !match(Inner, m_ICmp(InnerIs, m_Specific(V), m_APInt(InnerBound))))
    return nullptr;
  auto Where = [](CmpInst::Predicate Is, const APInt *Bound, bool IsTrue) {
    return ConstantRange::makeExactICmpRegion(
        IsTrue ? Is : CmpInst::getInversePredicate(Is), *Bound);
  };
  const std::optional<ConstantRange> Differs =
      Where(OuterIs, OuterBound, Holds)
          .exactIntersectWith(Where(InnerIs, InnerBound, !Otherwise));
  CmpInst::Predicate Is;
  APInt Bound;
  if (!Differs ||
      !(Otherwise ? Differs->inverse() : *Differs).getEquivalentICmp(Is, Bound))
    return nullptr;
  return Is == InnerIs && Bound == *InnerBound ? Inner : compare(Is, V, Bound);
}

/// Takes \p Inner where \p Condition is \p Holds. If that may choose \p Other
/// too, one select on both conditions will do.
Value *Chooser::join(Value *Condition, bool Holds, Value *Inner, Value *Other) {
  if (Other->getType()->isIntegerTy(1)) {
    const auto *Fixed = dyn_cast<ConstantInt>(Other);
    return Fixed ? joinRanges(Condition, Holds, Inner, Fixed->isOne())
                 : nullptr;
  }
  auto *Select = dyn_cast<SelectInst>(Inner);
  if (!Select || Select->hasNUsesOrMore(2) ||
      Select->getCondition()->getType()->isVectorTy() ||
      (Select->getTrueValue() != Other && Select->getFalseValue() != Other))
    return nullptr;
  Value *Then = Select->getCondition(),
        *Else = B.getInt1(Select->getTrueValue() == Other);
  if (!Holds)
    std::swap(Then, Else);
  Cost -= dwordsOf(*Select, B.GetInsertBlock()->getDataLayout());
  return build(choose(Condition, Then, Else), Select->getTrueValue(),
               Select->getFalseValue());
}

Value *Chooser::build(Value *Condition, Value *Then, Value *Else) {
  // Lane masks take an and or an or beside a constant, and else all three.
  // A negation goes into its readers.
  const int ForMasks[] = {3, 1, 0};
  Cost += dwordsOf(*Then, B.GetInsertBlock()->getDataLayout()) *
          (Then->getType()->isIntOrIntVectorTy(1)
               ? ForMasks[isa<Constant>(Then) + isa<Constant>(Else)]
               : 1);
  return Made.emplace_back(B.CreateSelect(Condition, Then, Else));
}

Value *Chooser::choose(Value *Condition, Value *Then, Value *Else) {
  auto IsAny = [](const Value *V) { return !V || isa<UndefValue>(V); };
  if (IsAny(Then) || IsAny(Else) || Then == Else)
    return IsAny(Then) && Else ? Else : Then;
  if (Value *Inverse = negationIn(Condition))
    return choose(Inverse, Else, Then);
  if (Then == B.getTrue() && Else == B.getFalse())
    return Condition;
  if (Value *Known = Chosen.lookup({Condition, Then, Else}))
    return Known;
  Value *Result = join(Condition, /*Holds=*/true, Then, Else);
  if (!Result)
    Result = join(Condition, /*Holds=*/false, Else, Then);
  if (!Result)
    Result = build(Condition, Then, Else);
  return Chosen[{Condition, Then, Else}] = Result;
}
