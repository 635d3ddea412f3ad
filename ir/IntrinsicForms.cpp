//===- IntrinsicForms.cpp - The target's intrinsics in plain types --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "support/host/Target.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

/// Repeats \p Call, which only moves values of type \p Ty or sums their bits,
/// on integers of \p Bits.
static Value *onIntegers(IntrinsicInst &Call, Type *Ty, unsigned Bits,
                         IRBuilder<> &B) {
  Type *Exact = B.getIntNTy(Call.getDataLayout().getTypeSizeInBits(Ty)),
       *Wide = B.getIntNTy(Bits);
  const auto Arguments = map_to_vector(Call.args(), [&](Value *V) {
    return V->getType() == Ty
               ? B.CreateZExt(B.CreateBitOrPointerCast(V, Exact), Wide)
               : V;
  });
  if (Call.getType() != Ty)
    return B.CreateIntrinsic(Call.getType(), Call.getIntrinsicID(), Arguments);
  return B.CreateBitOrPointerCast(
      B.CreateTrunc(B.CreateIntrinsic(Wide, Call.getIntrinsicID(), Arguments),
                    Exact),
      Ty);
}

/// The instruction exists for floats, which hold every narrower number. Scaling
/// by a power of two rounds nothing.
static Value *scaleAsFloat(IntrinsicInst &Call, IRBuilder<> &B) {
  Value *Numerator = B.CreateFPExt(Call.getArgOperand(0), B.getFloatTy()),
        *Denominator = B.CreateFPExt(Call.getArgOperand(1), B.getFloatTy());
  Value *Both =
      B.CreateIntrinsic(Intrinsic::amdgcn_div_scale, B.getFloatTy(),
                        {Numerator, Denominator, Call.getArgOperand(2)});
  Value *Result =
      B.CreateInsertValue(PoisonValue::get(Call.getType()),
                          B.CreateFPTrunc(B.CreateExtractValue(Both, 0),
                                          Call.getArgOperand(0)->getType()),
                          0);
  return B.CreateInsertValue(Result, B.CreateExtractValue(Both, 1), 1);
}

static Value *clampedRoot(Value *X, IRBuilder<> &B) {
  auto Limit = [&](bool IsNegative) {
    return ConstantFP::get(
        X->getType(),
        APFloat::getLargest(X->getType()->getFltSemantics(), IsNegative));
  };
  return B.CreateMaxNum(
      B.CreateMinNum(B.CreateUnaryIntrinsic(Intrinsic::amdgcn_rsq, X),
                     Limit(false)),
      Limit(true));
}

/// gfx6 has no load of three dwords, and an atomic one cannot be cut. A fourth
/// dword is checked against the buffer's size on its own.
static Value *loadFourDwords(IntrinsicInst &Call, IRBuilder<> &B) {
  Value *Four = B.CreateIntrinsic(FixedVectorType::get(B.getInt32Ty(), 4),
                                  Call.getIntrinsicID(),
                                  SmallVector<Value *>(Call.args()));
  return B.CreateBitCast(B.CreateShuffleVector(Four, {0, 1, 2}),
                         Call.getType());
}

static bool isSegment(const Type *Pointer) {
  return is_contained<unsigned>(
      {AMDGPUAS::LOCAL_ADDRESS, AMDGPUAS::PRIVATE_ADDRESS},
      Pointer->getPointerAddressSpace());
}

static Value *normalize(IntrinsicInst &Call, const MCSubtargetInfo &STI) {
  IRBuilder<> B(&Call);
  Type *Ty = Call.getType();
  const Intrinsic::ID ID = Call.getIntrinsicID();
  const StringRef Name = Intrinsic::getBaseName(ID);
  auto BitsOf = [&](Type *Own) -> unsigned {
    return Call.getDataLayout().getTypeSizeInBits(Own);
  };
  if (Name.starts_with("llvm.amdgcn.wave.reduce.") ||
      ID == Intrinsic::amdgcn_permlane64)
    return Ty->isPointerTy() ? onIntegers(Call, Ty, BitsOf(Ty), B) : nullptr;
  // What a chip without clusters answers is undefined.
  if (Name.starts_with("llvm.amdgcn.cluster.") && Call.arg_empty())
    return STI.checkFeatures("+clusters") ? nullptr : B.getInt32(0);
  if (Name.ends_with(".atomic.buffer.load"))
    return Ty->getPrimitiveSizeInBits() == 96 && STI.checkFeatures("-ci-insts")
               ? loadFourDwords(Call, B)
               : nullptr;

  switch (ID) {
  case Intrinsic::amdgcn_ballot:
    if (Ty->isIntegerTy(64) || !Ty->isIntegerTy() ||
        (Ty->isIntegerTy(32) && Processor(STI).has(Feature::Wave32)))
      return nullptr;
    return B.CreateZExtOrTrunc(
        B.CreateIntrinsic(B.getInt64Ty(), ID, Call.getArgOperand(0)), Ty);
  case Intrinsic::amdgcn_wave_shuffle:
    return (Ty->isPointerTy() ||
            (Ty->isVectorTy() && !Ty->isPtrOrPtrVectorTy())) &&
                   BitsOf(Ty) == 32
               ? onIntegers(Call, Ty, 32, B)
               : nullptr;
  case Intrinsic::amdgcn_readfirstlane:
  case Intrinsic::amdgcn_readlane:
  case Intrinsic::amdgcn_writelane:
  case Intrinsic::amdgcn_update_dpp:
  case Intrinsic::amdgcn_permlane16:
  case Intrinsic::amdgcn_permlanex16:
  case Intrinsic::amdgcn_set_inactive:
    // The legalizer cuts a value only into whole dwords.
    if (const unsigned Bits = Ty->getPrimitiveSizeInBits();
        Bits > 32 && Bits % 32)
      return onIntegers(Call, Ty, alignTo(Bits, 32), B);
    return nullptr;
  case Intrinsic::amdgcn_wqm:
  case Intrinsic::amdgcn_softwqm:
  case Intrinsic::amdgcn_strict_wqm:
  case Intrinsic::amdgcn_wwm:
  case Intrinsic::amdgcn_strict_wwm:
    // These become moves of whole registers.
    return Ty->isIntegerTy(1) || (Ty->getPrimitiveSizeInBits() == 16 &&
                                  Processor(STI).has(Feature::True16))
               ? onIntegers(Call, Ty, 32, B)
               : nullptr;
  case Intrinsic::amdgcn_exp:
  case Intrinsic::amdgcn_exp_row: {
    Type *Sent = Call.getArgOperand(2)->getType();
    return Sent->isPointerTy() && BitsOf(Sent) == 32
               ? onIntegers(Call, Sent, 32, B)
               : nullptr;
  }
  case Intrinsic::amdgcn_s_setreg: {
    // The verifier takes this field of 16 bits as signed.
    SmallVector<Value *, 2> Arguments(Call.args());
    Arguments.front() = B.CreateSExt(
        B.CreateTrunc(Arguments.front(), B.getInt16Ty()), B.getInt32Ty());
    return Arguments.front() == Call.getArgOperand(0)
               ? nullptr
               : B.CreateIntrinsic(Ty, ID, Arguments);
  }
  case Intrinsic::amdgcn_div_scale:
    return Call.getArgOperand(0)->getType()->is16bitFPTy()
               ? scaleAsFloat(Call, B)
               : nullptr;
  case Intrinsic::amdgcn_rsq_clamp:
    return Ty->isHalfTy() ? clampedRoot(Call.getArgOperand(0), B) : nullptr;
  case Intrinsic::amdgcn_addrspacecast_nonnull: {
    Value *Source = Call.getArgOperand(0);
    // Only the null of a segment is other than zero.
    return isSegment(Ty) == isSegment(Source->getType())
               ? B.CreatePointerBitCastOrAddrSpaceCast(Source, Ty)
               : nullptr;
  }
  default:
    return nullptr;
  }
}

bool wavesel::normalizeIntrinsics(Function &F, const MCSubtargetInfo &STI) {
  return replaceEach(F, [&](Instruction &I) -> Value * {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    return Call && Call->getCalledFunction()->isTargetIntrinsic()
               ? normalize(*Call, STI)
               : nullptr;
  });
}
