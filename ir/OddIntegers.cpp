//===- OddIntegers.cpp - Integers in limbs of 64 bits ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The lowest limb comes first. The bits of the last one that lie beyond the
// integer mean nothing, and are filled where they would matter.
//
//===----------------------------------------------------------------------===//

#include "ir/OddTypes.h"
#include "ir/Parts.h"
#include "support/host/Target.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavesel;

bool wavesel::isOddInteger(const Type *Ty) {
  return Ty->isIntegerTy() && Ty->getIntegerBitWidth() > 32 &&
         !Ty->isIntegerTy(64) && !Ty->isIntegerTy(128);
}

namespace {
enum class Fill { Any, Zeros, Sign };

class LimbRewriter final : public PartRewriter {
public:
  using PartRewriter::PartRewriter;

private:
  bool applies(const Instruction &I) const override {
    return isOddInteger(I.getType()) ||
           any_of(I.operand_values(),
                  [](const Value *V) { return isOddInteger(V->getType()); });
  }
  Value *rewrite(Instruction &I) override;
  Parts takeApart(Value *V) override;
  Value *putTogether(Type *Ty, ArrayRef<Value *> Limbs) override;

  Type *vectorFor(unsigned Bits, unsigned ElementBits) {
    return FixedVectorType::get(B.getIntNTy(ElementBits),
                                divideCeil(Bits, ElementBits));
  }
  Parts limbs(Value *V, Fill With, unsigned Count = 0);
  Parts add(Parts Left, ArrayRef<Value *> Right, bool Subtracts);
  Parts multiply(ArrayRef<Value *> Left, ArrayRef<Value *> Right);
  Parts shift(BinaryOperator &I);
  Value *compare(ICmpInst &I);
  Value *access(Instruction &I);
  Value *convert(CastInst &I);
};
} // namespace

Parts LimbRewriter::takeApart(Value *V) {
  const unsigned Bits = V->getType()->getIntegerBitWidth();
  if (Bits <= 64)
    return {B.CreateZExt(V, B.getInt64Ty())};
  if (auto *Known = dyn_cast<ConstantInt>(V))
    return repack(Known, vectorFor(Bits, 64));
  if (isa<UndefValue>(V))
    return Parts(divideCeil(Bits, 64), UndefValue::get(B.getInt64Ty()));
  // The legalizer masks an extension 64 bits at a time. For a dword that is
  // left over it needs the whole in one row of registers, which has at most 12.
  const unsigned Padded = alignTo(Bits, Bits % 32 && Bits > 12 * 32 ? 64 : 32);
  return repack(elementsOf(B.CreateBitCast(B.CreateZExt(V, B.getIntNTy(Padded)),
                                           vectorFor(Padded, 32))),
                vectorFor(Bits, 64));
}

Value *LimbRewriter::putTogether(Type *Ty, ArrayRef<Value *> Limbs) {
  const unsigned Bits = Ty->getIntegerBitWidth();
  if (Bits <= 64)
    return B.CreateTrunc(Limbs.front(), Ty);
  Type *Dwords = vectorFor(Bits, 32);
  const Parts Own = repack(Limbs, Dwords);
  if (all_of(Own, IsaPred<Constant>))
    return repack(Own, Ty).front();
  return B.CreateTrunc(
      B.CreateBitCast(buildVector(Dwords, Own), B.getIntNTy(alignTo(Bits, 32))),
      Ty);
}

/// The limbs of \p V, or \p Count of them if that is given.
Parts LimbRewriter::limbs(Value *V, Fill With, unsigned Count) {
  Parts Own = split(V);
  Value *&Last = Own.back();
  if (const unsigned Spare = -V->getType()->getIntegerBitWidth() % 64) {
    if (With == Fill::Zeros)
      Last = B.CreateAnd(Last, UINT64_MAX >> Spare);
    else if (With == Fill::Sign)
      Last = B.CreateAShr(B.CreateShl(Last, Spare), Spare);
  }
  if (Count)
    Own.resize(Count, With == Fill::Sign && Count > Own.size()
                          ? B.CreateAShr(Last, 63)
                          : B.getInt64(0));
  return Own;
}

Parts LimbRewriter::add(Parts Left, ArrayRef<Value *> Right, bool Subtracts) {
  const auto Opcode = Subtracts ? Instruction::Sub : Instruction::Add;
  Value *Carry = nullptr;
  for (auto [Limb, Term] : zip(Left, Right)) {
    auto Apply = [&, &Limb = Limb](Value *Operand) {
      Value *Old = std::exchange(Limb, B.CreateBinOp(Opcode, Limb, Operand));
      return B.CreateICmpULT(Subtracts ? Old : Limb, Operand);
    };
    Value *Out = Apply(Term);
    Carry = Carry ? B.CreateOr(Out, Apply(B.CreateZExt(Carry, B.getInt64Ty())))
                  : Out;
  }
  return Left;
}

/// In dwords, whose product and two more of them fit a limb.
Parts LimbRewriter::multiply(ArrayRef<Value *> Left, ArrayRef<Value *> Right) {
  const unsigned Bits = 64 * Left.size();
  const Parts X = repack(Left, vectorFor(Bits, 32)),
              Y = repack(Right, vectorFor(Bits, 32));
  Parts Sum(X.size(), B.getInt32(0));
  auto Wide = [&](Value *V) { return B.CreateZExt(V, B.getInt64Ty()); };
  for (unsigned Row : seq(X.size())) {
    Value *Carry = B.getInt64(0);
    for (unsigned At : seq<unsigned>(Row, X.size())) {
      Value *Factor = Wide(X[Row]);
      Value *Total = B.CreateAdd(B.CreateMul(Factor, Wide(Y[At - Row])), Carry);
      Total = B.CreateAdd(Total, Wide(Sum[At]));
      Sum[At] = B.CreateTrunc(Total, B.getInt32Ty());
      Carry = B.CreateLShr(Total, 32);
    }
  }
  return repack(Sum, vectorFor(Bits, 64));
}

/// By whole limbs for each high bit of the amount, and then within them.
Parts LimbRewriter::shift(BinaryOperator &I) {
  const bool IsLeft = I.getOpcode() == Instruction::Shl,
             IsSigned = I.getOpcode() == Instruction::AShr;
  Parts Own = limbs(I.getOperand(0), IsLeft     ? Fill::Any
                                     : IsSigned ? Fill::Sign
                                                : Fill::Zeros);
  Value *Amount = split(I.getOperand(1)).front();
  Value *Filler = IsSigned ? B.CreateAShr(Own.back(), 63) : B.getInt64(0);
  if (IsLeft)
    std::reverse(Own.begin(), Own.end());
  auto At = [&](unsigned Index) {
    return Index < Own.size() ? Own[Index] : Filler;
  };
  const auto *Known = dyn_cast<ConstantInt>(Amount);
  for (unsigned Step = 1; Step < Own.size(); Step *= 2) {
    Value *Moves = B.CreateIsNotNull(B.CreateAnd(Amount, 64 * Step));
    for (auto [Index, Limb] : enumerate(Own))
      Limb = !Known ? B.CreateSelect(Moves, At(Index + Step), Limb)
                    : At(Moves == B.getTrue() ? Index + Step : Index);
  }
  const auto Toward = IsLeft ? Instruction::Shl : Instruction::LShr,
             Back = IsLeft ? Instruction::LShr : Instruction::Shl;
  Value *Bits = B.CreateAnd(Amount, 63), *Rest = B.CreateXor(Bits, 63);
  if (Bits != B.getInt64(0))
    for (auto [Index, Limb] : enumerate(Own)) {
      // In two steps, since no shift goes by all 64 bits.
      Value *Entering = B.CreateBinOp(
          Back, B.CreateBinOp(Back, At(Index + 1), B.getInt64(1)), Rest);
      Limb = B.CreateOr(B.CreateBinOp(Toward, Limb, Bits), Entering);
    }
  if (IsLeft)
    std::reverse(Own.begin(), Own.end());
  return Own;
}

/// The highest limbs that differ decide, and only the last ones have a sign.
Value *LimbRewriter::compare(ICmpInst &I) {
  const Fill With = I.isSigned() ? Fill::Sign : Fill::Zeros;
  const Parts Left = limbs(I.getOperand(0), With),
              Right = limbs(I.getOperand(1), With);
  Value *Result = nullptr;
  for (auto [Index, X, Y] : enumerate(Left, Right)) {
    Value *Own = B.CreateICmp(
        Index + 1 == Left.size() ? I.getPredicate() : I.getUnsignedPredicate(),
        X, Y);
    Result = Result ? B.CreateSelect(B.CreateICmpEQ(X, Y), Result, Own) : Own;
  }
  return Result;
}

/// The whole dwords, and then the bytes that are left.
Value *LimbRewriter::access(Instruction &I) {
  Type *Ty = getLoadStoreType(&I);
  const unsigned Bytes = DL.getTypeStoreSize(Ty), Whole = Bytes / 4;
  const bool IsStore = isa<StoreInst>(I);
  // Our own rules cut these.
  if (Bytes < 8 && DL.typeSizeEqualsStoreSize(Ty) &&
      isOwnedAddressSpace(getLoadStoreAddressSpace(&I)))
    return nullptr;
  Parts Dwords = IsStore ? repack(limbs(I.getOperand(0), Fill::Zeros),
                                  vectorFor(8 * Bytes, 32))
                         : Parts();
  Type *RowTy = Whole == 1 ? B.getInt32Ty() : vectorFor(32 * Whole, 32);
  Value *Row = accessPiece(
      I, 0, RowTy,
      IsStore ? buildVector(RowTy, ArrayRef(Dwords).take_front(Whole))
              : nullptr);
  if (!IsStore) {
    Dwords = elementsOf(Row);
    Dwords.push_back(B.getInt32(0));
  }
  for (unsigned At = 4 * Whole, Size; At != Bytes; At += Size) {
    Size = bit_floor(Bytes - At);
    Type *PieceTy = B.getIntNTy(8 * Size);
    Value *&Last = Dwords.back();
    if (IsStore)
      accessPiece(I, At, PieceTy,
                  B.CreateTrunc(B.CreateLShr(Last, At % 4 * 8), PieceTy));
    else
      Last = B.CreateOr(
          B.CreateShl(B.CreateZExt(accessPiece(I, At, PieceTy, nullptr),
                                   B.getInt32Ty()),
                      At % 4 * 8),
          Last);
  }
  return IsStore ? Row : join(Ty, repack(Dwords, vectorFor(8 * Bytes, 64)));
}

Value *LimbRewriter::convert(CastInst &I) {
  Value *Source = I.getOperand(0);
  Type *From = Source->getType(), *To = I.getType();
  const Fill With = isa<SExtInst, SIToFPInst>(I)     ? Fill::Sign
                    : isa<TruncInst, BitCastInst>(I) ? Fill::Any
                                                     : Fill::Zeros;
  const unsigned Count = divideCeil(DL.getTypeSizeInBits(To), 64);
  if (From->isIntegerTy() && To->isIntegerTy())
    return join(To, limbs(Source, With, Count));
  if (isa<BitCastInst>(I))
    return To->isIntegerTy()
               ? join(To, repack(elementsOf(Source), vectorFor(64 * Count, 64)))
               : buildVector(To, repack(split(Source), To));
  // LLVM has already expanded conversions of floats that need several limbs.
  // A buffer's resource is a pointer of two.
  Type *Other = From->isIntegerTy() ? To : From;
  const unsigned Needed =
      Other->isPointerTy() ? divideCeil(DL.getTypeSizeInBits(Other), 64) : 1;
  Type *Whole = B.getIntNTy(64 * Needed);
  if (From->isIntegerTy())
    return B.CreateCast(I.getOpcode(), join(Whole, limbs(Source, With, Needed)),
                        To);
  Value *Low = B.CreateCast(I.getOpcode(), Source, Whole);
  return join(To, limbs(Low, Fill::Zeros, Count));
}

Value *LimbRewriter::rewrite(Instruction &I) {
  Type *Ty = I.getType();
  auto Operand = [&](unsigned Index) { return split(I.getOperand(Index)); };
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return convert(*Cast);
  auto *Binary = dyn_cast<BinaryOperator>(&I);
  if (Binary && Ty->getIntegerBitWidth() < 64) {
    const bool IsSigned =
        is_contained({Instruction::SDiv, Instruction::SRem, Instruction::AShr},
                     Binary->getOpcode());
    const Fill With = IsSigned ? Fill::Sign
                      : I.isIntDivRem() || I.getOpcode() == Instruction::LShr
                          ? Fill::Zeros
                          : Fill::Any;
    Value *Left = limbs(I.getOperand(0), With).front();
    Value *Right =
        limbs(I.getOperand(1), I.isShift() ? Fill::Zeros : With).front();
    return join(Ty, B.CreateBinOp(Binary->getOpcode(), Left, Right));
  }
  if (I.isShift())
    return join(Ty, shift(*Binary));
  if (Binary && !I.isIntDivRem()) {
    Parts Left = Operand(0);
    const Parts Right = Operand(1);
    if (I.getOpcode() == Instruction::Mul)
      return join(Ty, multiply(Left, Right));
    if (!I.isBitwiseLogicOp())
      return join(Ty, add(Left, Right, I.getOpcode() == Instruction::Sub));
    for (auto [Limb, Other] : zip(Left, Right))
      Limb = B.CreateBinOp(Binary->getOpcode(), Limb, Other);
    return join(Ty, Left);
  }
  switch (I.getOpcode()) {
  case Instruction::ICmp:
    return compare(cast<ICmpInst>(I));
  case Instruction::Select: {
    Parts Then = Operand(1);
    for (auto [Limb, Else] : zip(Then, Operand(2)))
      Limb = B.CreateSelect(I.getOperand(0), Limb, Else);
    return join(Ty, Then);
  }
  case Instruction::Freeze: {
    Parts Own = Operand(0);
    for (Value *&Limb : Own)
      Limb = B.CreateFreeze(Limb);
    return join(Ty, Own);
  }
  case Instruction::Load:
  case Instruction::Store:
    return access(I);
  case Instruction::ExtractValue:
    return FindInsertedValue(I.getOperand(0),
                             cast<ExtractValueInst>(I).getIndices());
  default:
    return nullptr;
  }
}

bool wavesel::splitOddIntegers(Function &F, const Settings &Asked) {
  const bool Expanded = expandOddOperations(F);
  Asked.endStep(F, Workaround::OddIntegers);
  return LimbRewriter(F).run(Asked, nameOf(Workaround::OddIntegers)) ||
         Expanded;
}
