//===- Valuation.cpp - The values of a function and of its copy -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/rewrite/Valuation.h"

using namespace llvm;
using namespace wavesel;
using namespace meaning;

Scalars Valuation::fresh(const Value &V, Type *Ty) {
  const SmallVector<Type *> Parts = scalarTypesOf(Ty);
  Scalars Own;
  for (auto [Index, Part] : enumerate(Parts)) {
    const std::string Name =
        ("%" + V.getName() +
         (Parts.size() > 1 ? "[" + std::to_string(Index) + "]" : "") + "#" +
         Twine(Serial++))
            .str();
    Own.push_back({Term::variable(Name, DL.getTypeSizeInBits(Part))});
    if (MayBePoison)
      Own.back().Poison = Term::variable("poison in " + Name, 1);
  }
  return Own;
}

Scalars Valuation::compute(const Value &V) {
  Type *Ty = V.getType();
  const auto *I = dyn_cast<Instruction>(&V);
  if ((I && isPure(*I)) || isa<ConstantExpr>(V)) {
    const auto &Op = cast<Operator>(V);
    SmallVector<Scalars> Operands;
    for (const Value *Operand : drop_end(Op.operand_values(), isa<CallInst>(V)))
      Operands.push_back(valueOf(Operand));
    if (isa<FPMathOperator>(V) && I && I->getFunction() == &New)
      Taken |= I->getFastMathFlags();
    return evaluate(Op, Operands, DL);
  }
  if (const Value *Own = isa<GlobalValue>(V) ? Old.kept(&V) : nullptr;
      Own && Own != &V)
    return valueOf(Own);
  if (!isa<ConstantData, ConstantAggregate>(V) || scalarTypesOf(Ty).empty())
    return fresh(V, Ty);
  if (Ty->isVectorTy() || Ty->isAggregateType()) {
    Scalars Own;
    const auto *Vector = dyn_cast<FixedVectorType>(Ty);
    for (unsigned Index :
         seq<unsigned>(Vector            ? Vector->getNumElements()
                       : Ty->isArrayTy() ? Ty->getArrayNumElements()
                                         : Ty->getStructNumElements()))
      append_range(Own, valueOf(cast<Constant>(V).getAggregateElement(Index)));
    return Own;
  }
  if (const auto *Integer = dyn_cast<ConstantInt>(&V))
    return {{Integer->getValue()}};
  if (const auto *Float = dyn_cast<ConstantFP>(&V))
    return {{Float->getValue().bitcastToAPInt()}};
  const unsigned Width = DL.getTypeSizeInBits(Ty);
  if (isa<UndefValue>(V) && !isa<PoisonValue>(V))
    return {{undefined(Width)}};
  return {{APInt::getZero(Width), Term::boolean(isa<PoisonValue>(V))}};
}

Scalars Valuation::valueOf(const Value *V) {
  // Operands first, without recursion: a chain may be as long as its function.
  for (SmallVector<const Value *> Pending = {V}; !Pending.empty();) {
    const Value *Next = Pending.back();
    const size_t Size = Pending.size();
    if (const auto *I = dyn_cast<Instruction>(Next);
        I && !Known.contains(I) && isPure(*I))
      for (const Value *Operand : I->operand_values())
        if (isa<Instruction>(Operand) && !Known.contains(Operand))
          Pending.push_back(Operand);
    if (Pending.size() != Size)
      continue;
    Pending.pop_back();
    if (!Known.contains(Next)) {
      Scalars Own = compute(*Next);
      Known[Next] = std::move(Own);
    }
  }
  return Known[V];
}
