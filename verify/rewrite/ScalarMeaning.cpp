//===- ScalarMeaning.cpp - What IR computes of scalars --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/rewrite/Meaning.h"
#include "verify/semantics/Float.h"
#include "verify/semantics/FloatBits.h"
#include "verify/semantics/Generic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace wavesel;
using namespace meaning;
using namespace TargetOpcode;

using Result = std::optional<GenericResult>;

static GenericResult plain(const Term &Value) {
  return {Value, Term::boolean(false)};
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

/// The generic opcode that means the same, or 0.
static unsigned genericOpcode(const Step &Op) {
  static constexpr std::pair<unsigned, unsigned> Opcodes[] = {
      {Instruction::Add, G_ADD},
      {Instruction::Sub, G_SUB},
      {Instruction::Mul, G_MUL},
      {Instruction::UDiv, G_UDIV},
      {Instruction::SDiv, G_SDIV},
      {Instruction::And, G_AND},
      {Instruction::Or, G_OR},
      {Instruction::Xor, G_XOR},
      {Instruction::Shl, G_SHL},
      {Instruction::LShr, G_LSHR},
      {Instruction::AShr, G_ASHR},
      {Instruction::Trunc, G_TRUNC},
      {Instruction::ZExt, G_ZEXT},
      {Instruction::SExt, G_SEXT},
      {Instruction::PtrToInt, G_PTRTOINT},
      {Instruction::IntToPtr, G_INTTOPTR}};
  static constexpr std::pair<unsigned, unsigned> Intrinsics[] = {
      {Intrinsic::smin, G_SMIN},        {Intrinsic::smax, G_SMAX},
      {Intrinsic::umin, G_UMIN},        {Intrinsic::umax, G_UMAX},
      {Intrinsic::scmp, G_SCMP},        {Intrinsic::ucmp, G_UCMP},
      {Intrinsic::fshl, G_FSHL},        {Intrinsic::fshr, G_FSHR},
      {Intrinsic::uadd_sat, G_UADDSAT}, {Intrinsic::usub_sat, G_USUBSAT},
      {Intrinsic::sadd_sat, G_SADDSAT}, {Intrinsic::ssub_sat, G_SSUBSAT},
      {Intrinsic::bswap, G_BSWAP},      {Intrinsic::bitreverse, G_BITREVERSE},
      {Intrinsic::ptrmask, G_PTRMASK}};
  for (auto [Own, Generic] : Op.ID ? ArrayRef(Intrinsics) : ArrayRef(Opcodes))
    if (Own == (Op.ID ? Op.ID : Op.Opcode))
      return Generic;
  return 0;
}

static Term saturated(const Term &Exact, unsigned Width, bool IsSigned) {
  const unsigned Wide = Exact.width();
  return (IsSigned
              ? smax(smin(Exact, APInt::getSignedMaxValue(Width).sext(Wide)),
                     APInt::getSignedMinValue(Width).sext(Wide))
              : umin(Exact, APInt::getMaxValue(Width).zext(Wide)))
      .trunc(Width);
}

/// The direction of rounding is open. This takes the one toward minus infinity.
static GenericResult fixedPoint(StringRef Name, ArrayRef<Term> S) {
  const bool IsSigned = Name.starts_with('s'), Divides = Name.contains("div");
  const unsigned Width = S[0].width(), Wide = PowerOf2Ceil(2 * Width),
                 Scale = S[2].zextValue();
  auto Widen = [&](const Term &T) {
    return IsSigned ? T.sext(Wide) : T.zext(Wide);
  };
  const Term X = Widen(S[0]).shl(Divides ? Scale : 0), Y = Widen(S[1]);
  Term Exact = Divides    ? (IsSigned ? sdiv : udiv)(X, Y)
               : IsSigned ? (X * Y).ashr(Scale)
                          : (X * Y).lshr(Scale);
  if (Divides && IsSigned)
    Exact = Exact - (ne(Exact * Y, X) & (X ^ Y).signBit()).zext(Wide);
  const Term Poison = Term::boolean(Divides) & isZero(Y);
  if (Name.ends_with(".sat"))
    return {saturated(Exact, Width, IsSigned), Poison};
  return {Exact.trunc(Width), Poison | ne(Exact, Widen(Exact.trunc(Width)))};
}

static GenericResult checked(StringRef Name, unsigned Field, ArrayRef<Term> S) {
  const unsigned Width = S[0].width();
  const bool IsSigned = Name.starts_with('s');
  if (Name.contains("mul")) {
    const unsigned Wide = 2 * PowerOf2Ceil(Width);
    auto Widen = [&](const Term &T) {
      return IsSigned ? T.sext(Wide) : T.zext(Wide);
    };
    const Term Exact = Widen(S[0]) * Widen(S[1]), Low = Exact.trunc(Width);
    return plain(Field ? ne(Exact, Widen(Low)) : Low);
  }
  const auto [Value, Wraps] = *evaluateGeneric(
      Name.contains("add") ? G_ADD : G_SUB,
      IsSigned ? MachineInstr::NoSWrap : MachineInstr::NoUWrap, Width, S);
  return plain(Field ? Wraps : Value);
}

/// 64 bits at a time, since a solver cannot reorder a long sum.
static Term countBits(const Term &X) {
  const Term Whole = X.zext(alignTo(X.width(), 64));
  Term Count = Term::constant(32, 0);
  for (unsigned Low = Whole.width(); Low;)
    Count = countOnes(Whole.extract(Low -= 64, 64)).trunc(32) + Count;
  return Count.zextOrTrunc(X.width());
}

static Result onIntegers(const Step &Op, unsigned Width, ArrayRef<Term> S) {
  // No solver sees that a narrow quotient is the low part of a wide one.
  if (is_contained({Instruction::SDiv, Instruction::SRem}, Op.Opcode) &&
      Width < 64) {
    const auto [Value, Poison] =
        *onIntegers(Op, 64, {S[0].sext(64), S[1].sext(64)});
    return GenericResult{Value.trunc(Width), Poison};
  }
  // Nor does one see that a quotient by -1 is a negation.
  if (Op.Opcode == Instruction::SDiv) {
    const auto [Value, Poison] = *evaluateGeneric(G_SDIV, Op.Flags, Width, S);
    return GenericResult{ite(isZero(~S[1]), -S[0], Value), Poison};
  }
  if (const unsigned Generic = genericOpcode(Op))
    return evaluateGeneric(Generic, Op.Flags, Width, S);
  if (Op.Opcode == Instruction::ICmp)
    return GenericResult{evaluateCompare(Op.Predicate, S[0], S[1]),
                         Term::boolean(Op.Flags & MachineInstr::SameSign) &
                             (S[0] ^ S[1]).signBit()};
  if (Op.Opcode == Instruction::URem || Op.Opcode == Instruction::SRem) {
    const Term Quotient =
        (Op.Opcode == Instruction::URem ? udiv : sdiv)(S[0], S[1]);
    return GenericResult{S[0] - Quotient * S[1], isZero(S[1])};
  }
  if (!Op.ID)
    return std::nullopt;
  const StringRef Name = Intrinsic::getBaseName(Op.ID).split('.').second;
  if (Name.ends_with(".with.overflow"))
    return checked(Name, Op.Field, S);
  if (Name.ends_with(".fix") || Name.ends_with(".fix.sat"))
    return fixedPoint(Name, S);
  switch (Op.ID) {
  case Intrinsic::abs:
    return GenericResult{abs(S[0]),
                         S[1] & eq(S[0], APInt::getSignedMinValue(Width))};
  case Intrinsic::ctpop:
    return plain(countBits(S[0]));
  case Intrinsic::ctlz:
    return GenericResult{countLeadingZeros(S[0]), S[1] & isZero(S[0])};
  case Intrinsic::cttz:
    return GenericResult{countTrailingZeros(S[0]), S[1] & isZero(S[0])};
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat: {
    const bool IsSigned = Op.ID == Intrinsic::sshl_sat;
    const Term Exact =
        shl(IsSigned ? S[0].sext(2 * Width) : S[0].zext(2 * Width), S[1]);
    return GenericResult{saturated(Exact, Width, IsSigned),
                         evaluateGeneric(G_SHL, 0, Width, S)->Poison};
  }
  case Intrinsic::clmul: {
    Term Sum = S[0].like(0);
    for (unsigned Bit : seq(Width))
      Sum = Sum ^ ite(S[1].bit(Bit), S[0].shl(Bit), Sum.like(0));
    return plain(Sum);
  }
  default:
    return std::nullopt;
  }
}

//===----------------------------------------------------------------------===//
// Floats
//===----------------------------------------------------------------------===//

const FloatMode meaning::Exactly =
    FloatMode().withDenormals(32, true).withDenormals(64, true);

static floats::Unpacked unpack(const Term &Bits, const Type *Ty) {
  return {Bits, Ty->getFltSemantics()};
}

static Result conversion(const Step &Op, unsigned Width, const Term &X) {
  if (Op.ID == Intrinsic::fptosi_sat || Op.ID == Intrinsic::fptoui_sat) {
    const bool IsSigned = Op.ID == Intrinsic::fptosi_sat;
    const floats::Unpacked Own = unpack(X, Op.From[0]);
    const auto [Value, IsInRange] = Own.truncated(Width, IsSigned);
    const Term Limit =
        IsSigned ? X.signBit().sext(Width) ^ APInt::getSignedMaxValue(Width)
                 : ~X.signBit().sext(Width);
    return plain(ite(Own.isNaN(), Value.like(0), ite(IsInRange, Value, Limit)));
  }
  switch (Op.Opcode) {
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    // A bfloat widens exactly to a float, and goes on from there.
    if (const Type *Single = Type::getFloatTy(Op.Ty->getContext());
        Op.From[0]->isBFloatTy())
      return plain(
          unpack(unpack(X, Op.From[0]).converted(APFloat::IEEEsingle()), Single)
              .converted(Op.Ty->getFltSemantics()));
    return plain(unpack(X, Op.From[0]).converted(Op.Ty->getFltSemantics()));
  case Instruction::SIToFP:
  case Instruction::UIToFP: {
    const bool IsSigned = Op.Opcode == Instruction::SIToFP;
    const unsigned Wide = X.width() > 32 ? alignTo(X.width(), 64) : 32;
    return GenericResult{
        floats::nearestTo(IsSigned ? X.sext(Wide) : X.zext(Wide), IsSigned,
                          Op.Ty->getFltSemantics()),
        Term::boolean(Op.Flags & MachineInstr::NonNeg) & X.signBit()};
  }
  case Instruction::FPToSI:
  case Instruction::FPToUI: {
    const auto [Value, IsInRange] =
        unpack(X, Op.From[0])
            .truncated(Width, Op.Opcode == Instruction::FPToSI);
    return GenericResult{Value, !IsInRange};
  }
  default:
    return std::nullopt;
  }
}

/// Rounds once, which float arithmetic cannot stand in for.
static Term fusedBFloats(ArrayRef<Term> S) {
  static constexpr TermFunction F = {
      "fma.bf16", [](ArrayRef<Term> All, unsigned) {
        auto Read = [&](unsigned Index) {
          return APFloat(APFloat::BFloat(), All[Index].value());
        };
        APFloat Value = Read(0);
        Value.fusedMultiplyAdd(Read(1), Read(2), APFloat::rmNearestTiesToEven);
        return Term(Value.bitcastToAPInt());
      }};
  return Term::call(F, 16, S);
}

/// A float has more than twice a bfloat's digits, so that the basic operations
/// lose nothing by rounding twice. For the others this is the definition.
static GenericResult onBFloats(Step Op, ArrayRef<Term> S,
                               const DataLayout &DL) {
  if (Op.ID == Intrinsic::fma && !(Op.Flags & MachineInstr::FmContract))
    return plain(fusedBFloats(S));
  Type *Single = Type::getFloatTy(Op.Ty->getContext());
  Scalars Wide;
  for (auto [Ty, Bits] : zip(Op.From, S))
    Wide.push_back({Ty->isBFloatTy() ? unpack(Bits, std::exchange(Ty, Single))
                                           .converted(APFloat::IEEEsingle())
                                     : Bits});
  const bool Rounds = Op.Ty->isBFloatTy();
  Op.Ty = Rounds ? Single : Op.Ty;
  const auto [Bits, Poison] = Op.apply(Wide, DL);
  // An operand is a bfloat, and so is a whole number next to one.
  if (is_contained({Intrinsic::minnum, Intrinsic::maxnum, Intrinsic::minimum,
                    Intrinsic::maximum, Intrinsic::minimumnum,
                    Intrinsic::maximumnum, Intrinsic::floor, Intrinsic::ceil,
                    Intrinsic::trunc, Intrinsic::rint, Intrinsic::nearbyint,
                    Intrinsic::roundeven},
                   Op.ID))
    return {Bits.extract(16, 16), Poison};
  return {Rounds ? unpack(Bits, Single).converted(APFloat::BFloat()) : Bits,
          Poison};
}

static Term arithmetic(const Step &Op, ArrayRef<Term> S) {
  switch (Op.Opcode) {
  case Instruction::FAdd:
    return floats::add(Exactly, S[0], S[1]);
  case Instruction::FSub:
    return floats::add(Exactly, S[0], floats::negate(S[1]));
  case Instruction::FMul:
    return floats::multiply(Exactly, S[0], S[1]);
  case Instruction::FDiv:
    return floats::divide(Exactly, S[0], S[1]);
  case Instruction::FCmp:
    return floats::compare(Exactly, Op.Predicate, S[0], S[1]);
  default:
    break;
  }
  switch (Op.ID) {
  case Intrinsic::fma:
    return floats::fusedMultiplyAdd(Exactly, S[0], S[1], S[2]);
  case Intrinsic::ldexp: {
    // No format has a range of 2^31 binades.
    const Term Low = S[1].sextOrTrunc(32);
    return floats::scale(
        Exactly, S[0],
        S[1].width() <= 32
            ? Low
            : ite(eq(Low.sext(S[1].width()), S[1]), Low,
                  ite(S[1].signBit(), Term(APInt::getSignedMinValue(32)),
                      Term(APInt::getSignedMaxValue(32)))));
  }
  case Intrinsic::amdgcn_frexp_exp:
    return floats::exponent(Exactly, S[0])
        .sextOrTrunc(Op.Ty->getIntegerBitWidth());
  case Intrinsic::amdgcn_frexp_mant:
    return floats::mantissa(Exactly, S[0]);
  case Intrinsic::amdgcn_rcp:
    return floats::approximate(Exactly, floats::Approximation::Reciprocal,
                               S[0]);
  case Intrinsic::amdgcn_rsq:
    return floats::approximate(Exactly, floats::Approximation::ReciprocalRoot,
                               S[0]);
  default:
    return Term();
  }
}

static Result onFloats(const Step &Op, unsigned Width, ArrayRef<Term> S,
                       const DataLayout &DL) {
  if (Op.Opcode == Instruction::FNeg)
    return plain(floats::negate(S[0]));
  if (Op.ID == Intrinsic::fabs)
    return plain(floats::absolute(S[0]));
  if (Op.ID == Intrinsic::copysign)
    return plain(concat(S[1].signBit(), floats::magnitude(S[0])));
  if (Op.ID == Intrinsic::arithmetic_fence || Op.ID == Intrinsic::ssa_copy)
    return plain(S[0]);
  if (Result Converted = conversion(Op, Width, S[0]))
    return Converted;
  if (Op.From[0]->isBFloatTy() && !Intrinsic::isTargetIntrinsic(Op.ID))
    return onBFloats(Op, S, DL);
  if (Op.From[0]->isIEEELikeFPTy() && floats::isFormat(S[0].width()))
    if (const Term Value = arithmetic(Op, S); Value.isValid())
      return plain(Value);
  return std::nullopt;
}

/// An operation with no model has one name, however IR spells it.
static Term unmodelled(const Step &Op, unsigned Width, ArrayRef<Term> S) {
  Intrinsic::ID ID = Op.ID == Intrinsic::nearbyint ? Intrinsic::rint : Op.ID;
  unsigned Field = Op.Field;
  if (ID == Intrinsic::sincos)
    ID = std::exchange(Field, 0) ? Intrinsic::cos : Intrinsic::sin;
  std::string Name = ID ? Intrinsic::getBaseName(ID).str()
                        : Instruction::getOpcodeName(Op.Opcode);
  Name += " " + utostr(Field) + " " + utostr(Op.Predicate);
  // An instruction reads the same bits under any type.
  if (Intrinsic::isTargetIntrinsic(ID))
    return unknown(Name, Width, S);
  for (const Type *Ty : Op.From)
    Name += " " + to_string(*Ty);
  if (ID == Intrinsic::frexp && Field)
    return unknown(Name, 32, S).sextOrTrunc(Width);
  return unknown(Name + " " + to_string(*Op.Ty), Width, S);
}

Scalar Step::apply(ArrayRef<Scalar> Operands, const DataLayout &DL) const {
  const auto S = map_to_vector(Operands, std::mem_fn(&Scalar::Bits));
  if (Opcode == Instruction::Freeze)
    return {S[0]};
  Term Poison = Term::boolean(false);
  auto BreaksFlags = [&](const Term &Bits, const Type *Own) {
    if (Own->isIEEELikeFPTy() && Flags & MachineInstr::FmNoNans)
      Poison |= unpack(Bits, Own).isNaN();
    if (Own->isIEEELikeFPTy() && Flags & MachineInstr::FmNoInfs)
      Poison |= unpack(Bits, Own).isInfinite();
  };
  const unsigned Width = DL.getTypeSizeInBits(Ty);
  Result Own;
  if (Opcode == Instruction::Select) {
    Own = {ite(S[0], S[1], S[2]),
           Operands[0].Poison |
               ite(S[0], Operands[1].Poison, Operands[2].Poison)};
  } else {
    for (auto [Operand, OperandTy] : zip(Operands, From)) {
      Poison |= Operand.Poison;
      BreaksFlags(Operand.Bits, OperandTy);
    }
    Own = onIntegers(*this, Width, S);
  }
  if (!Own && !S.empty())
    Own = onFloats(*this, Width, S, DL);
  if (!Own)
    Own = plain(unmodelled(*this, Width, S));
  BreaksFlags(Own->Value, Ty);
  return {Own->Value, Poison | Own->Poison};
}
