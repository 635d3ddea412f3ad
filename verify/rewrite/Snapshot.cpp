//===- Snapshot.cpp - A function before a rewrite -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/rewrite/Snapshot.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// Gives the copy globals of its own, so that no pass finds it among the users
/// of one.
struct Declarer final : ValueMaterializer {
  explicit Declarer(Module &Into) : Into(Into) {}

  Value *materialize(Value *V) override {
    auto *Global = dyn_cast<GlobalValue>(V);
    if (!Global)
      return nullptr;
    GlobalValue *Own;
    if (const auto *Callee = dyn_cast<Function>(V)) {
      Function *Declaration = Function::Create(
          Callee->getFunctionType(), GlobalValue::ExternalLinkage,
          Callee->getAddressSpace(), V->getName(), &Into);
      Declaration->setAttributes(Callee->getAttributes());
      Own = Declaration;
    } else {
      Own = new GlobalVariable(
          Into, Type::getInt8Ty(V->getContext()), false,
          GlobalValue::ExternalLinkage, nullptr, V->getName(), nullptr,
          GlobalValue::NotThreadLocal, Global->getAddressSpace());
    }
    Declared.push_back({Own, V});
    return Own;
  }

  Module &Into;
  SmallVector<std::pair<Value *, Value *>> Declared;
};
} // namespace

Snapshot::Snapshot(Function &F) : Scratch("", F.getContext()) {
  Scratch.setDataLayout(F.getDataLayout());
  Copy = Function::Create(F.getFunctionType(), GlobalValue::ExternalLinkage,
                          F.getAddressSpace(), "", &Scratch);
  ValueToValueMapTy Copies;
  auto Pair = [&](Value &Original, Value *Own) {
    Own->setName(Original.getName());
    Copies[&Original] = Own;
    Originals[Own] = {&Original, &Original};
  };
  for (auto [Original, Own] : zip(F.args(), Copy->args()))
    Pair(Original, &Own);
  for (BasicBlock &BB : F) {
    BasicBlock *Own = BasicBlock::Create(F.getContext(), "", Copy);
    Pair(BB, Own);
    for (Instruction &I : BB) {
      Instruction *Clone = I.clone();
      Clone->insertInto(Own, Own->end());
      Pair(I, Clone);
    }
  }
  Declarer Globals(Scratch);
  ValueMapper Mapper(Copies, RF_IgnoreMissingLocals, nullptr, &Globals);
  for (Instruction &I : instructions(*Copy)) {
    for (Use &Operand : I.operands())
      if (!isa<MetadataAsValue, BlockAddress>(Operand))
        Operand = Mapper.mapValue(*Operand);
    if (auto *Phi = dyn_cast<PHINode>(&I))
      for (unsigned Index : seq(Phi->getNumIncomingValues()))
        Phi->setIncomingBlock(
            Index, cast<BasicBlock>(Copies[Phi->getIncomingBlock(Index)]));
  }
  for (auto [Own, Original] : Globals.Declared)
    Originals[Own] = {Original, Original};
  // Constants that name a global have copies too.
  for (const auto &[Original, Own] : Copies)
    if (isa<ConstantExpr, ConstantAggregate>(Original) && Own != Original)
      Originals[Own] = {const_cast<Value *>(Original), nullptr};
}

const Value *Snapshot::replacementOf(const Value *Old) const {
  const auto Found = Originals.find(Old);
  return Found == Originals.end() ? nullptr : Found->second.Replacement;
}

const Value *Snapshot::kept(const Value *Old) const {
  const auto Found = Originals.find(Old);
  if (Found == Originals.end())
    return Old;
  const auto &[Original, Replacement] = Found->second;
  // A function whose signature changes keeps its name and its address.
  if (isa<GlobalValue>(Old))
    return Replacement;
  return isa<Constant>(Old) || Original == Replacement ? Original : nullptr;
}

bool wavesel::addsNoPromise(const Instruction &Old, const Instruction &New) {
  SmallVector<std::pair<unsigned, MDNode *>> All;
  New.getAllMetadataOtherThanDebugLoc(All);
  return all_of(All, [&](const auto &Own) {
    return Own.first == LLVMContext::MD_mmra ||
           Old.getMetadata(Own.first) == Own.second;
  });
}

bool wavesel::isSameOperation(const Instruction &Old, const Instruction &New) {
  return Old.isSameOperationAs(&New) &&
         Old.getRawSubclassOptionalData() == New.getRawSubclassOptionalData() &&
         addsNoPromise(Old, New);
}

bool Snapshot::hasSameEdges(const Function &F) const {
  auto IsKept = [&](const BasicBlock *Old, const BasicBlock *New) {
    return kept(Old) == New;
  };
  return equal(*Copy, F, [&](const BasicBlock &Old, const BasicBlock &New) {
    return IsKept(&Old, &New) &&
           equal(successors(&Old), successors(&New), IsKept);
  });
}

bool Snapshot::hasOnlyLostBlocks(const Function &F) const {
  const size_t Kept = count_if(
      *Copy, [&](const BasicBlock &BB) { return kept(&BB) != nullptr; });
  return Kept == F.size() && Kept < Copy->size();
}

bool Snapshot::matches(const Function &F) const {
  auto IsKept = [&](const Value *Old, const Value *New) {
    return kept(Old) == New;
  };
  auto IsSame = [&](const Instruction &Old, const Instruction &New) {
    const auto *Phi = dyn_cast<PHINode>(&Old);
    return IsKept(&Old, &New) && IsKept(Old.getParent(), New.getParent()) &&
           isSameOperation(Old, New) &&
           equal(Old.operand_values(), New.operand_values(), IsKept) &&
           (!Phi || equal(Phi->blocks(), cast<PHINode>(New).blocks(), IsKept));
  };
  return F.getFunctionType() == Copy->getFunctionType() &&
         equal(instructions(*Copy), instructions(F), IsSame);
}
