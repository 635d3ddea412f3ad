//===- Overlaps.cpp - Accesses that share part of an element --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's vectorizer joins accesses that overlap. It finds the place of each in
// the vector by a division, and drops the remainder.
//
//===----------------------------------------------------------------------===//

#include "workarounds/Guards.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace wavesel;

static uint64_t elementBytes(const Instruction &Access) {
  return Access.getDataLayout().getTypeStoreSize(
      getLoadStoreType(&Access)->getScalarType());
}

/// A pointer, and the remainder of the distance from it to \p Access. Those
/// that agree in both lie whole elements apart.
static std::pair<const Value *, uint64_t> phaseOf(const Instruction *Access) {
  const DataLayout &DL = Access->getDataLayout();
  const uint64_t Bytes = elementBytes(*Access);
  const Value *Pointer = getLoadStorePointerOperand(Access);
  auto IsWhole = [&](const std::pair<Value *, APInt> &Term) {
    return Term.second.countr_zero() +
               computeKnownBits(Term.first, DL).countMinTrailingZeros() >=
           Log2_64(Bytes);
  };
  uint64_t Distance = 0;
  while (const auto *Step = dyn_cast<GEPOperator>(Pointer)) {
    APInt Offset(DL.getIndexTypeSizeInBits(Step->getType()), 0);
    SmallMapVector<Value *, APInt, 4> Terms;
    if (!isPowerOf2_64(Bytes) ||
        !Step->collectOffset(DL, Offset.getBitWidth(), Terms, Offset) ||
        !all_of(Terms, IsWhole))
      break;
    Distance += Offset.getZExtValue();
    Pointer = Step->getPointerOperand();
  }
  return {Pointer, Distance % Bytes};
}

/// The vectorizer compares the accesses to one object, or to a choice of
/// objects by one condition.
static const Value *objectOf(const Instruction &Access) {
  const Value *Object =
      getUnderlyingObject(getLoadStorePointerOperand(&Access));
  const auto *Choice = dyn_cast<SelectInst>(Object);
  return Choice ? Choice->getCondition() : Object;
}

static void setVolatile(ArrayRef<Instruction *> Accesses, bool IsVolatile) {
  for (Instruction *I : Accesses)
    if (auto *Load = dyn_cast<LoadInst>(I))
      Load->setVolatile(IsVolatile);
    else
      cast<StoreInst>(I)->setVolatile(IsVolatile);
}

bool wavesel::guardOverlaps(Function &F, function_ref<bool()> Run) {
  auto IsAligned = [](const Instruction *I) {
    return getLoadStoreAlignment(I).value() % elementBytes(*I) == 0;
  };
  SmallVector<Instruction *> Hidden;
  for (BasicBlock &BB : F) {
    MapVector<std::tuple<unsigned, uint64_t, const Value *>,
              SmallVector<Instruction *>>
        Classes;
    for (Instruction &I : BB)
      if (isa<LoadInst, StoreInst>(I) && !I.isVolatile() && elementBytes(I))
        Classes[{I.getOpcode(), elementBytes(I), objectOf(I)}].push_back(&I);
    for (const auto &Class : make_second_range(Classes))
      if (!all_of(Class, IsAligned))
        copy_if(Class, std::back_inserter(Hidden),
                [First = phaseOf(Class.front())](const Instruction *I) {
                  return phaseOf(I) != First;
                });
  }
  setVolatile(Hidden, true);
  const bool Changed = Run();
  setVolatile(Hidden, false);
  return Changed;
}
