//===- Copies.cpp - Short copies as loads and stores ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A variable that is copied from or to other memory cannot live in registers,
// and no pass sees what such a copy loads or stores. C++ copies each structure
// so, and SROA leaves the padding of one in such a variable.
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace wavesel;

constexpr uint64_t MaxCopyBytes = 128, PieceBytes = 16;

static bool isInVariable(const Value *Pointer) {
  return isa<AllocaInst>(getUnderlyingObject(Pointer));
}

bool wavesel::openCopies(Function &F) {
  return replaceEach(F, [](Instruction &I) -> Value * {
    auto *Copy = dyn_cast<MemTransferInst>(&I);
    const std::optional<APInt> Length =
        Copy ? Copy->getLengthInBytes() : std::nullopt;
    if (!Length || Length->isZero() || Length->ugt(MaxCopyBytes) ||
        Copy->isVolatile() ||
        (!isInVariable(Copy->getSource()) && !isInVariable(Copy->getDest())))
      return nullptr;
    const uint64_t Bytes = Length->getZExtValue();
    // The legalizer covers an odd tail with one piece that overlaps the last.
    if (Bytes > PieceBytes && Bytes % 4)
      return nullptr;
    IRBuilder<> B(&I);
    auto At = [&](Value *Pointer, uint64_t Offset) {
      return Offset
                 ? B.CreateInBoundsPtrAdd(
                       Pointer, ConstantInt::get(I.getDataLayout().getIndexType(
                                                     Pointer->getType()),
                                                 Offset))
                 : Pointer;
    };
    SmallVector<Instruction *> Made;
    // As bytes, since one of them may be poison and its neighbours not.
    for (uint64_t Offset = 0; Offset < Bytes; Offset += PieceBytes)
      Made.push_back(B.CreateAlignedLoad(
          FixedVectorType::get(B.getInt8Ty(),
                               std::min(PieceBytes, Bytes - Offset)),
          At(Copy->getRawSource(), Offset),
          commonAlignment(Copy->getSourceAlign().valueOrOne(), Offset)));
    for (const size_t Index : seq(Made.size()))
      Made.push_back(B.CreateAlignedStore(
          Made[Index], At(Copy->getRawDest(), Index * PieceBytes),
          commonAlignment(Copy->getDestAlign().valueOrOne(),
                          Index * PieceBytes)));
    for (Instruction *Piece : Made)
      Piece->copyMetadata(
          I, {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias});
    return Made.back();
  });
}
