//===- Parts.cpp - Replacing values by their parts ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Parts.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace wavesel;

unsigned wavesel::countOf(const Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

unsigned wavesel::countFields(const Type *Ty) {
  return Ty->isStructTy() ? Ty->getStructNumElements()
                          : Ty->getArrayNumElements();
}

Parts PartRewriter::split(Value *V) {
  if (const auto Known = Joined.find(V); Known != Joined.end())
    return Known->second;
  // Only the parts leave a block. LLVM packs a vector that does into dwords,
  // even if its elements do not fit them.
  const IRBuilderBase::InsertPointGuard Here(B);
  if (auto *Def = dyn_cast<Instruction>(V);
      isa<CallInst, ExtractValueInst>(V) &&
      Def->getParent() != B.GetInsertBlock())
    B.SetInsertPoint(Def->getNextNode());
  Parts Own = takeApart(V);
  append_range(MayDie, Own);
  return Own;
}

Value *PartRewriter::join(Type *Ty, ArrayRef<Value *> Own) {
  Value *Whole = putTogether(Ty, Own);
  if (isa<Instruction>(Whole) && Whole != Own.front())
    Joined.try_emplace(Whole, Own);
  MayDie.push_back(Whole);
  return Whole;
}

Parts PartRewriter::elementsOf(Value *V) {
  if (!V->getType()->isVectorTy())
    return {V};
  Parts Own;
  for (unsigned Index : seq(countOf(V->getType())))
    Own.push_back(B.CreateExtractElement(V, B.getInt32(Index)));
  return Own;
}

Value *PartRewriter::buildVector(Type *Ty, ArrayRef<Value *> Own) {
  if (!Ty->isVectorTy())
    return Own.front();
  Value *Whole = PoisonValue::get(Ty);
  for (auto [Index, Element] : enumerate(Own))
    Whole = B.CreateInsertElement(Whole, Element, B.getInt32(Index));
  return Whole;
}

Parts PartRewriter::repack(ArrayRef<Value *> Own, Type *Ty) {
  const unsigned From = DL.getTypeSizeInBits(Own.front()->getType()),
                 To = DL.getTypeSizeInBits(Ty->getScalarType());
  Parts Result;
  for (unsigned Index : seq(countOf(Ty))) {
    const unsigned Low = Index * To,
                   End = std::min<unsigned>(Low + To, Own.size() * From);
    Value *Bits = B.getIntN(To, 0);
    for (unsigned At = Low; At < End; At = alignTo(At + 1, From)) {
      Value *Part = B.CreateBitCast(Own[At / From], B.getIntNTy(From));
      if (At % From)
        Part = B.CreateLShr(Part, At % From);
      Part = B.CreateZExtOrTrunc(Part, Bits->getType());
      Bits = At == Low ? Part : B.CreateOr(Bits, B.CreateShl(Part, At - Low));
    }
    Result.push_back(B.CreateBitCast(Bits, Ty->getScalarType()));
  }
  return Result;
}

Value *PartRewriter::accessPiece(Instruction &I, unsigned Offset, Type *Ty,
                                 Value *Stored) {
  Value *Pointer = getLoadStorePointerOperand(&I);
  if (Offset)
    Pointer = B.CreateInBoundsPtrAdd(
        Pointer, ConstantInt::get(DL.getIndexType(Pointer->getType()), Offset));
  const Align Alignment = commonAlignment(getLoadStoreAlignment(&I), Offset);
  Instruction *Piece;
  if (Stored)
    Piece = B.CreateAlignedStore(Stored, Pointer, Alignment, I.isVolatile());
  else
    Piece = B.CreateAlignedLoad(Ty, Pointer, Alignment, I.isVolatile());
  Piece->copyMetadata(I);
  Piece->setMetadata(LLVMContext::MD_range, nullptr);
  return Piece;
}

bool PartRewriter::run(const Settings &Asked, StringRef Name) {
  auto Applies = [&](const Instruction &I) { return applies(I); };
  if (none_of(instructions(F), Applies))
    return false;
  SmallVector<Instruction *> Chosen;
  for (BasicBlock *BB : ReversePostOrderTraversal(&F))
    append_range(Chosen, make_pointer_range(make_filter_range(*BB, Applies)));

  SmallVector<std::pair<PHINode *, Parts>> Phis;
  for (Instruction *I : Chosen) {
    B.SetInsertPoint(I);
    if (auto *Phi = dyn_cast<PHINode>(I)) {
      Parts Own = takeApart(PoisonValue::get(I->getType()));
      for (Value *&Part : Own)
        Part = B.CreatePHI(Part->getType(), I->getNumOperands());
      B.SetInsertPoint(I->getParent()->getFirstInsertionPt());
      I->replaceAllUsesWith(join(I->getType(), Own));
      Phis.push_back({Phi, Own});
    } else if (Value *New = rewrite(*I)) {
      if (!I->use_empty())
        I->replaceAllUsesWith(New);
      append_range(MayDie, I->operand_values());
      I->eraseFromParent();
    }
  }
  for (auto &[Old, Own] : Phis) {
    SmallDenseMap<BasicBlock *, Parts> Sent;
    for (auto [Incoming, From] : zip(Old->incoming_values(), Old->blocks())) {
      B.SetInsertPoint(From->getTerminator());
      if (!Sent.contains(From))
        Sent[From] = split(Incoming);
      for (auto [Phi, Part] : zip(Own, Sent[From]))
        cast<PHINode>(Phi)->addIncoming(Part, From);
    }
    Old->eraseFromParent();
  }
  Asked.endStep(F, Name);
  erase_if(MayDie, [](Value *V) { return !isa_and_present<Instruction>(V); });
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(MayDie);
  Asked.endStep(F, Name);
  return true;
}
