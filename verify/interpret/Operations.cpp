//===- Operations.cpp - Instructions that only compute --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The rules are those of LLVM's language reference. Where they leave a result
// open, more of it may count as undefined here than there.
//
//===----------------------------------------------------------------------===//

#include "verify/interpret/Operations.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::interpret;

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

static APFloat flushed(const APFloat &Number,
                       DenormalMode::DenormalModeKind Mode) {
  if (!Number.isDenormal() || Mode == DenormalMode::IEEE ||
      Mode == DenormalMode::Dynamic)
    return Number;
  return APFloat::getZero(Number.getSemantics(), Number.isNegative());
}

APFloat Environment::readFloat(const Type *Ty, const Scalar &Bits) const {
  const fltSemantics &Format = Ty->getScalarType()->getFltSemantics();
  const APFloat Number(Format, Bits.One);
  return Number.isDenormal()
             ? flushed(Number, Kernel.getDenormalMode(Format).Input)
             : Number;
}

Scalar Environment::writeFloat(APFloat Number) const {
  if (Number.isDenormal())
    Number =
        flushed(Number, Kernel.getDenormalMode(Number.getSemantics()).Output);
  return known(Number.bitcastToAPInt());
}

namespace {
/// One element of an operation that treats each alike.
class Element {
public:
  Element(const Operator &Op, Operands In, unsigned Index,
          const Environment &Env)
      : Op(Op), In(In), Index(Index), Env(Env),
        Ty(Op.getType()->getScalarType()), Width(Env.DL.getTypeSizeInBits(Ty)) {
  }

  Scalar run() const;

private:
  /// A scalar operand of a vector operation counts for each element.
  const Scalar &operand(unsigned Number) const {
    return (*In[Number])[In[Number]->size() == 1 ? 0 : Index];
  }
  const APInt &bits(unsigned Number) const { return operand(Number).One; }
  APFloat real(unsigned Number) const {
    return Env.readFloat(Op.getOperand(Number)->getType(), operand(Number));
  }
  Scalar poisonIf(bool IsBroken, const Scalar &Value) const {
    return IsBroken ? poison(Width) : Value;
  }

  std::optional<Scalar> moveBits() const;
  Scalar divide() const;
  Scalar wrap() const;
  Scalar address() const;
  Scalar castSpace() const;
  Scalar onFloats() const;

  const Operator &Op;
  const Operands In;
  const unsigned Index;
  const Environment &Env;
  Type *const Ty;
  const unsigned Width;
};
} // namespace

/// The operations through which the defined bits of a value stay so.
std::optional<Scalar> Element::moveBits() const {
  const Scalar &A = operand(0);
  switch (Op.getOpcode()) {
  case Instruction::And:
    return A & operand(1);
  case Instruction::Or: {
    const auto *Flags = dyn_cast<PossiblyDisjointInst>(&Op);
    return poisonIf(Flags && Flags->isDisjoint() && A.One.intersects(bits(1)),
                    A | operand(1));
  }
  case Instruction::Xor:
    return A ^ operand(1);
  case Instruction::Trunc: {
    const auto *Flags = dyn_cast<TruncInst>(&Op);
    return poisonIf(
        Flags && ((Flags->hasNoUnsignedWrap() && !A.One.isIntN(Width)) ||
                  (Flags->hasNoSignedWrap() && !A.One.isSignedIntN(Width))),
        A.trunc(Width));
  }
  case Instruction::ZExt: {
    const auto *Flags = dyn_cast<PossiblyNonNegInst>(&Op);
    return poisonIf(Flags && Flags->hasNonNeg() && A.isNegative(),
                    A.zext(Width));
  }
  case Instruction::SExt:
    return A.sext(Width);
  case Instruction::PtrToInt:
  case Instruction::PtrToAddr:
  case Instruction::IntToPtr:
    return A.zextOrTrunc(Width);
  case Instruction::LShr:
  case Instruction::AShr: {
    if (!isDefined(operand(1)) || bits(1).uge(Width))
      return poison(Width);
    const unsigned By = bits(1).getZExtValue();
    const Scalar Rest = A.extractBits(Width - By, By);
    return poisonIf(cast<PossiblyExactOperator>(Op).isExact() &&
                        A.One.countr_zero() < By,
                    Op.getOpcode() == Instruction::LShr ? Rest.zext(Width)
                                                        : Rest.sext(Width));
  }
  default:
    return std::nullopt;
  }
}

Scalar Element::divide() const {
  const unsigned Opcode = Op.getOpcode();
  const bool IsSigned =
      Opcode == Instruction::SDiv || Opcode == Instruction::SRem;
  if (!isDefined(operand(1)) || bits(1).isZero() ||
      (IsSigned && bits(0).isMinSignedValue() && bits(1).isAllOnes())) {
    Env.Stop.fault("it divides by zero or an undefined value, or overflows");
    return poison(Width);
  }
  if (!isDefined(operand(0)))
    return poison(Width);
  const APInt Rest = IsSigned ? bits(0).srem(bits(1)) : bits(0).urem(bits(1));
  if (Opcode == Instruction::SRem || Opcode == Instruction::URem)
    return known(Rest);
  return poisonIf(
      cast<PossiblyExactOperator>(Op).isExact() && !Rest.isZero(),
      known(IsSigned ? bits(0).sdiv(bits(1)) : bits(0).udiv(bits(1))));
}

Scalar Element::wrap() const {
  using Checked = APInt (APInt::*)(const APInt &, bool &) const;
  using Both = std::pair<Checked, Checked>;
  const unsigned Opcode = Op.getOpcode();
  const auto [Unsigned, Signed] =
      Opcode == Instruction::Add   ? Both(&APInt::uadd_ov, &APInt::sadd_ov)
      : Opcode == Instruction::Sub ? Both(&APInt::usub_ov, &APInt::ssub_ov)
      : Opcode == Instruction::Mul
          ? Both(&APInt::umul_ov, &APInt::smul_ov)
          : Both(Checked(&APInt::ushl_ov), Checked(&APInt::sshl_ov));
  const auto &Flags = cast<OverflowingBinaryOperator>(Op);
  bool Wraps = false, WrapsSigned = false;
  const APInt Result = (bits(0).*Unsigned)(bits(1), Wraps);
  if (Flags.hasNoSignedWrap())
    (void)(bits(0).*Signed)(bits(1), WrapsSigned);
  return poisonIf((Wraps && Flags.hasNoUnsignedWrap()) || WrapsSigned ||
                      (Opcode == Instruction::Shl && bits(1).uge(Width)),
                  known(Result));
}

Scalar Element::address() const {
  const auto &Steps = cast<GEPOperator>(Op);
  const unsigned Bits = Env.DL.getIndexTypeSizeInBits(Ty);
  APInt Sum = bits(0).trunc(Bits);
  bool Wraps = false;
  unsigned Number = 1;
  for (auto Step = gep_type_begin(Steps); Step != gep_type_end(Steps);
       ++Step, ++Number) {
    StructType *Fields = Step.getStructTypeOrNull();
    const APInt Offset =
        Fields ? APInt(Bits, Env.DL.getStructLayout(Fields)->getElementOffset(
                                 bits(Number).getZExtValue()))
               : bits(Number).sextOrTrunc(Bits) *
                     Step.getSequentialElementStride(Env.DL);
    Sum += Offset;
    Wraps |= Sum.ult(Offset);
  }
  Scalar Result = operand(0);
  Result.insertBits(known(Sum), 0);
  return poisonIf(Wraps && Steps.hasNoUnsignedWrap(), Result);
}

/// The null pointer of LDS and of scratch is all ones.
Scalar Element::castSpace() const {
  const unsigned From = Op.getOperand(0)->getType()->getPointerAddressSpace();
  auto IsSegment = [](unsigned Space) {
    return Space == AMDGPUAS::LOCAL_ADDRESS ||
           Space == AMDGPUAS::PRIVATE_ADDRESS;
  };
  if (IsSegment(From))
    return known(Width, bits(0).isAllOnes()
                            ? 0
                            : Make_64(From == AMDGPUAS::LOCAL_ADDRESS
                                          ? SharedAperture
                                          : PrivateAperture,
                                      bits(0).getZExtValue()));
  if (IsSegment(Ty->getPointerAddressSpace()))
    return known(Width, bits(0).isZero() ? -1 : bits(0).getLimitedValue());
  if (From == AMDGPUAS::BUFFER_RESOURCE &&
      Ty->getPointerAddressSpace() == AMDGPUAS::BUFFER_FAT_POINTER)
    return operand(0).concat(known(32, 0));
  if (Width != bits(0).getBitWidth())
    Env.Stop.unknown();
  return operand(0).zextOrTrunc(Width);
}

Scalar Element::onFloats() const {
  const unsigned Opcode = Op.getOpcode();
  bool IsInexact;
  switch (Opcode) {
  case Instruction::FNeg:
    return known(bits(0) ^ APInt::getSignMask(Width));
  case Instruction::FAdd:
    return Env.writeFloat(real(0) + real(1));
  case Instruction::FSub:
    return Env.writeFloat(real(0) - real(1));
  case Instruction::FMul:
    return Env.writeFloat(real(0) * real(1));
  case Instruction::FDiv:
    return Env.writeFloat(real(0) / real(1));
  case Instruction::FRem: {
    APFloat Rest = real(0);
    Rest.mod(real(1));
    return Env.writeFloat(Rest);
  }
  case Instruction::FCmp:
    return known(1, FCmpInst::compare(real(0), real(1),
                                      cast<FCmpInst>(Op).getPredicate()));
  case Instruction::FPExt:
  case Instruction::FPTrunc: {
    APFloat Number = real(0);
    Number.convert(Ty->getFltSemantics(), Nearest, &IsInexact);
    return Env.writeFloat(Number);
  }
  case Instruction::FPToSI:
  case Instruction::FPToUI: {
    APSInt Whole(Width, Opcode == Instruction::FPToUI);
    const auto Status =
        real(0).convertToInteger(Whole, RoundingMode::TowardZero, &IsInexact);
    return poisonIf(Status == APFloat::opInvalidOp, known(Whole));
  }
  case Instruction::SIToFP:
  case Instruction::UIToFP: {
    APFloat Number(Ty->getFltSemantics());
    Number.convertFromAPInt(bits(0), Opcode == Instruction::SIToFP, Nearest);
    const auto *Flags = dyn_cast<PossiblyNonNegInst>(&Op);
    return poisonIf(Flags && Flags->hasNonNeg() && bits(0).isNegative(),
                    Env.writeFloat(Number));
  }
  default:
    Env.Stop.unknown();
    return poison(Width);
  }
}

Scalar Element::run() const {
  const unsigned Opcode = Op.getOpcode();
  if (Instruction::isIntDivRem(Opcode))
    return divide();
  const auto Numbers = seq<unsigned>(In.size());
  if (any_of(Numbers, [&](unsigned Own) { return operand(Own).hasConflict(); }))
    return poison(Width);
  if (std::optional<Scalar> Moved = moveBits())
    return *Moved;
  if (any_of(Numbers, [&](unsigned Own) { return !operand(Own).isConstant(); }))
    return Scalar(Width);
  if (isa<OverflowingBinaryOperator>(Op))
    return wrap();
  if (const auto *Compare = dyn_cast<ICmpInst>(&Op))
    return poisonIf(
        Compare->hasSameSign() && bits(0).isNegative() != bits(1).isNegative(),
        known(1, ICmpInst::compare(bits(0), bits(1), Compare->getPredicate())));
  if (Opcode == Instruction::GetElementPtr)
    return address();
  return Opcode == Instruction::AddrSpaceCast ? castSpace() : onFloats();
}

/// The operations that choose among the scalars of their operands.
static std::optional<Datum> choose(const Operator &Op, Operands In,
                                   const DataLayout &DL) {
  Datum Result = *In[0];
  auto Place = [&](const Scalar &Index) {
    return isDefined(Index) && Index.One.ult(Result.size())
               ? &Result[Index.One.getZExtValue()]
               : nullptr;
  };
  switch (Op.getOpcode()) {
  case Instruction::Freeze:
    return frozen(Result);
  case Instruction::BitCast:
    return unpack(pack(Result, Op.getOperand(0)->getType(), DL), Op.getType(),
                  DL);
  case Instruction::Select:
    Result = *In[1];
    for (auto [Index, Own, Other] : enumerate(Result, *In[2])) {
      const Scalar &Test = (*In[0])[In[0]->size() == 1 ? 0 : Index];
      if (!isDefined(Test))
        Own = poison(Own.getBitWidth());
      else if (Test.isZero())
        Own = Other;
    }
    return Result;
  case Instruction::ExtractElement:
    if (const Scalar *Own = Place(In[1]->front()))
      return Datum{*Own};
    return filled(Op.getType(), DL, poison);
  case Instruction::InsertElement:
    if (Scalar *Own = Place(In[2]->front())) {
      *Own = In[1]->front();
      return Result;
    }
    return filled(Op.getType(), DL, poison);
  case Instruction::ShuffleVector:
    append_range(Result, *In[1]);
    return map_to_vector<1>(
        cast<ShuffleVectorInst>(Op).getShuffleMask(), [&](int From) {
          return From < 0 ? poison(Result[0].getBitWidth()) : Result[From];
        });
  default:
    return std::nullopt;
  }
}

/// The number of the scalars of \p Ty before the field at \p Path.
static uint64_t firstScalar(Type *Ty, ArrayRef<unsigned> Path) {
  uint64_t Count = 0;
  for (unsigned Index : Path) {
    if (Ty->isArrayTy())
      Count += Index * countScalars(Ty->getArrayElementType());
    else
      for (Type *Before : Ty->subtypes().take_front(Index))
        Count += countScalars(Before);
    Ty = ExtractValueInst::getIndexedType(Ty, Index);
  }
  return Count;
}

Datum interpret::compute(const Operator &Op, Operands In,
                         const Environment &Env) {
  if (const auto *Take = dyn_cast<ExtractValueInst>(&Op))
    return Datum(ArrayRef(*In[0]).slice(
        firstScalar(Op.getOperand(0)->getType(), Take->getIndices()),
        countScalars(Op.getType())));
  if (const auto *Put = dyn_cast<InsertValueInst>(&Op)) {
    Datum Result = *In[0];
    copy(*In[1], Result.begin() + firstScalar(Op.getType(), Put->getIndices()));
    return Result;
  }
  const unsigned Opcode = Op.getOpcode();
  if (!Instruction::isBinaryOp(Opcode) && !In.empty())
    if (std::optional<Datum> Chosen = choose(Op, In, Env.DL))
      return std::move(*Chosen);
  Datum Result;
  if (In.empty() || !Op.getType()->isSingleValueType())
    Env.Stop.unknown();
  else
    for (unsigned Index : seq(countScalars(Op.getType())))
      Result.push_back(Element(Op, In, Index, Env).run());
  return Result;
}
