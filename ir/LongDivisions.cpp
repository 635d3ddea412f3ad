//===- LongDivisions.cpp - Integer division by digits ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// There is no divider, and refining a reciprocal to 64 bits takes many slow
// multiplies. Here a float's reciprocal, made a little too small, gives 19 bits
// of the quotient at a time, and their product with the divisor comes off the
// dividend. verify/rewrite/LongDivision.cpp bounds what is left.
//
// LLVM has expanded the divisions of 32 bits by now, but for those that it puts
// before one of 64 in case the operands are small.
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "support/mir/Division.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace wavesel;

namespace {
struct Division {
  Value *Quotient, *Remainder;
};

class LongDivider : IRBuilder<> {
public:
  explicit LongDivider(Instruction &I) : IRBuilder<>(&I), I(I) {}
  Division run();

private:
  Division takeDigits(Value *Rest, Value *Divisor);
  Division divide(Value *Dividend, Value *Divisor);
  Value *constant(double Number) {
    return ConstantFP::get(getFloatTy(), Number);
  }
  Value *highDword(Value *Wide) {
    return CreateTrunc(CreateLShr(Wide, 32), getInt32Ty());
  }
  Value *asFloat(Value *Number) {
    Value *Low = CreateUIToFP(CreateTrunc(Number, getInt32Ty()), getFloatTy());
    return Number->getType()->isIntegerTy(32)
               ? Low
               : CreateFMA(asFloat(highDword(Number)), constant(0x1p32), Low);
  }
  Value *digit(Value *Dividend, Value *Reciprocal) {
    return CreateIntrinsic(getInt32Ty(), Intrinsic::fptoui_sat,
                           CreateFMul(asFloat(Dividend), Reciprocal));
  }

  Instruction &I;
};
} // namespace

/// Whether the dividend has 64 bits, and its size fits a dword.
static bool hasShortDividend(const Instruction &I) {
  const auto *Extension = dyn_cast<CastInst>(I.getOperand(0));
  return I.getType()->isIntegerTy(64) &&
         (isa_and_present<ZExtInst>(Extension) ||
          (isa_and_present<SExtInst>(Extension) && isSignedDivision(I))) &&
         Extension->getSrcTy()->getIntegerBitWidth() <= 32;
}

Division LongDivider::takeDigits(Value *Rest, Value *Divisor) {
  Type *Ty = Rest->getType();
  Value *Reciprocal =
      CreateFMul(CreateUnaryIntrinsic(Intrinsic::amdgcn_rcp, asFloat(Divisor)),
                 constant(1 - 0x1p-20));
  Value *Negated = CreateNeg(Divisor), *Top = nullptr, *Middle = nullptr;
  if (Ty->isIntegerTy(64)) {
    Top = CreateZExt(digit(highDword(Rest), Reciprocal), Ty);
    Rest = CreateAdd(Rest, CreateShl(CreateMul(Top, Negated), 32));
    Value *Scaled = CreateFMul(Reciprocal, constant(0x1p-16));
    Middle = CreateZExt(digit(Rest, Scaled), Ty);
    Value *Shifted = CreateShl(Negated, 16);
    Rest = CreateAdd(Rest, CreateMul(Middle, Shifted));
  }
  Value *Low[2];
  for (Value *&Digit : Low) {
    Digit = digit(Rest, Reciprocal);
    Rest = CreateAdd(Rest, CreateMul(CreateZExt(Digit, Ty), Negated));
  }
  Value *Fits = CreateICmpUGE(Rest, Divisor);
  Value *Quotient = CreateAdd(Low[0], Low[1]);
  Quotient =
      CreateZExt(CreateAdd(Quotient, CreateZExt(Fits, getInt32Ty())), Ty);
  if (Top) {
    Quotient = CreateOr(CreateShl(Top, 32), Quotient);
    Quotient = CreateAdd(CreateShl(Middle, 16), Quotient);
  }
  return {Quotient, CreateSelect(Fits, CreateSub(Rest, Divisor), Rest)};
}

Division LongDivider::divide(Value *Dividend, Value *Divisor) {
  if (!hasShortDividend(I))
    return takeDigits(Dividend, Divisor);
  Dividend = CreateTrunc(Dividend, getInt32Ty());
  const auto [Quotient, Remainder] =
      takeDigits(Dividend, CreateTrunc(Divisor, getInt32Ty()));
  Value *IsShort = CreateIsNull(highDword(Divisor));
  return {CreateZExt(CreateSelect(IsShort, Quotient, getInt32(0)), I.getType()),
          CreateZExt(CreateSelect(IsShort, Remainder, Dividend), I.getType())};
}

Division LongDivider::run() {
  Value *Dividend = I.getOperand(0), *Divisor = I.getOperand(1);
  if (!isSignedDivision(I))
    return divide(Dividend, Divisor);
  auto NegateIf = [&](Value *Sign, Value *Number) {
    return CreateSub(CreateXor(Number, Sign), Sign);
  };
  const unsigned Last = Dividend->getType()->getIntegerBitWidth() - 1;
  Value *Above = CreateAShr(Dividend, Last), *Below = CreateAShr(Divisor, Last);
  Dividend = NegateIf(Above, Dividend);
  const auto [Quotient, Remainder] = divide(Dividend, NegateIf(Below, Divisor));
  return {NegateIf(CreateXor(Above, Below), Quotient),
          NegateIf(Above, Remainder)};
}

static bool expandDivisions(Function &F,
                            function_ref<bool(const Instruction &)> IsDue) {
  if (F.hasFnAttribute(Attribute::StrictFP))
    return false;
  SmallVector<WeakTrackingVH> Spare;
  for (BasicBlock &BB : F) {
    DenseMap<std::tuple<Value *, Value *, unsigned>, Division> Done;
    for (Instruction &I : BB) {
      // LLVM multiplies by a constant's reciprocal, or shifts.
      if (!I.isIntDivRem() || !IsDue(I) || isa<Constant>(I.getOperand(1)) ||
          (!isSignedDivision(I) &&
           isKnownToBeAPowerOfTwo(I.getOperand(1), F.getDataLayout(),
                                  /*OrZero=*/true)))
        continue;
      const auto [Entry, IsNew] = Done.try_emplace(
          {I.getOperand(0), I.getOperand(1), isSignedDivision(I)});
      Division &Own = Entry->second;
      if (IsNew)
        Own = LongDivider(I).run();
      I.replaceAllUsesWith(
          is_contained({Instruction::SDiv, Instruction::UDiv}, I.getOpcode())
              ? Own.Quotient
              : Own.Remainder);
      Spare.append({&I, Own.Quotient, Own.Remainder});
    }
  }
  return RecursivelyDeleteTriviallyDeadInstructionsPermissive(Spare);
}

bool wavesel::expandShortDividends(Function &F) {
  return expandDivisions(F, hasShortDividend);
}

bool wavesel::expandLongDivisions(Function &F) {
  return expandDivisions(F, [](const Instruction &I) {
    return I.getType()->isIntegerTy(32) || I.getType()->isIntegerTy(64);
  });
}
