//===- Lanes.cpp - Intrinsics that read other lanes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/interpret/Lanes.h"
#include "verify/isa/Matrix.h"
#include "verify/semantics/Shuffles.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::interpret;

namespace {
class Exchange : WaveCall {
public:
  explicit Exchange(const WaveCall &C) : WaveCall(C), Ty(Call.getType()) {}

  std::optional<Datum> resultOf(unsigned Lane) const;
  std::optional<std::vector<Datum>> multiplyMatrices() const;

private:
  bool isActive(int Lane) const { return Lane >= 0 && Active >> Lane & 1; }
  uint64_t number(unsigned Lane, unsigned Number) const {
    return Env.Stop.need(Operand(Lane, Number), "the choice of a lane");
  }
  Datum undefined() const { return filled(Ty, Env.DL, poison); }
  Datum zero() const { return zeroed(Ty, Env.DL); }
  /// What the hardware gives for a source that is not active is \p Else.
  Datum from(int Lane, unsigned Number, const Datum &Else) const {
    return isActive(Lane) ? Operand(Lane, Number) : Else;
  }

  Scalar vote(unsigned Lane) const;
  Datum ballot() const;
  std::optional<Datum> dpp(unsigned Lane) const;
  Datum permuteRows(unsigned Lane, bool Crosses) const;
  Datum swapRows(unsigned Lane, unsigned Row) const;
  Datum push(unsigned Lane) const;

  Type *const Ty;
};
} // namespace

Scalar Exchange::vote(unsigned Lane) const {
  const Scalar &A = Operand(Lane, 0).front();
  if (Call.getIntrinsicID() == Intrinsic::amdgcn_ballot)
    return A;
  const Scalar &B = Operand(Lane, 1).front();
  const auto Predicate = CmpInst::Predicate(number(Lane, 2));
  if (!isDefined(A) || !isDefined(B) || !CmpInst::isIntPredicate(Predicate))
    return Scalar(1);
  return known(1, ICmpInst::compare(A.One, B.One, Predicate));
}

Datum Exchange::ballot() const {
  Scalar Votes = known(64, 0);
  for (unsigned Lane : seq(Env.HW.WaveSize))
    if (isActive(Lane))
      Votes.insertBits(vote(Lane), Lane);
  return unpack(Votes.zextOrTrunc(Ty->getIntegerBitWidth()), Ty, Env.DL);
}

std::optional<Datum> Exchange::dpp(unsigned Lane) const {
  const std::optional<int> Source = dppSource(number(Lane, 2), Lane);
  if (!Source)
    return std::nullopt;
  const Datum &Old = Operand(Lane, 0);
  if (!(number(Lane, 3) >> Lane / 16 & number(Lane, 4) >> Lane / 4 % 4 & 1))
    return Old;
  return from(*Source, 1, number(Lane, 5) ? zero() : Old);
}

Datum Exchange::permuteRows(unsigned Lane, bool Crosses) const {
  const uint64_t Selectors = Make_64(number(Lane, 3), number(Lane, 2));
  return from(rowPermuteSource(Selectors, Lane, Crosses), 1,
              number(Lane, 4)   ? undefined()
              : number(Lane, 5) ? zero()
                                : Operand(Lane, 0));
}

/// The first operand's odd rows change places with the second's even ones.
Datum Exchange::swapRows(unsigned Lane, unsigned Row) const {
  Datum Both{Operand(Lane, 0).front(), Operand(Lane, 1).front()};
  const bool IsOdd = Lane & Row;
  Both[!IsOdd] = from(Lane ^ Row, IsOdd, {poison(32)}).front();
  return Both;
}

/// Of the lanes that send to one, the highest wins.
Datum Exchange::push(unsigned Lane) const {
  for (unsigned Other : reverse(seq(Env.HW.WaveSize)))
    if (isActive(Other) &&
        crossbarLane(Env.HW, Other, number(Other, 0)) == Lane)
      return Operand(Other, 1);
  return zero();
}

std::optional<Datum> Exchange::resultOf(unsigned Lane) const {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::amdgcn_ballot:
  case Intrinsic::amdgcn_icmp:
    return ballot();
  case Intrinsic::amdgcn_readfirstlane:
    return Operand(countr_zero(Active), 0);
  case Intrinsic::amdgcn_readlane:
    return from(number(Lane, 1) % Env.HW.WaveSize, 0, undefined());
  case Intrinsic::amdgcn_mbcnt_lo:
  case Intrinsic::amdgcn_mbcnt_hi: {
    const bool IsHigh = Call.getIntrinsicID() == Intrinsic::amdgcn_mbcnt_hi;
    if (!isDefined(Operand(Lane, 0).front()) ||
        !isDefined(Operand(Lane, 1).front()))
      return undefined();
    return Datum{known(32, lanesBefore(Lane, number(Lane, 0), IsHigh) +
                               number(Lane, 1))};
  }
  case Intrinsic::amdgcn_update_dpp:
    return dpp(Lane);
  case Intrinsic::amdgcn_permlane16:
    return permuteRows(Lane, /*Crosses=*/false);
  case Intrinsic::amdgcn_permlanex16:
    return permuteRows(Lane, /*Crosses=*/true);
  case Intrinsic::amdgcn_permlane16_swap:
    return swapRows(Lane, 16);
  case Intrinsic::amdgcn_permlane32_swap:
    return swapRows(Lane, 32);
  case Intrinsic::amdgcn_ds_bpermute:
    return isDefined(Operand(Lane, 0).front())
               ? from(crossbarLane(Env.HW, Lane, number(Lane, 0)), 1, zero())
               : undefined();
  case Intrinsic::amdgcn_ds_permute:
    return push(Lane);
  case Intrinsic::amdgcn_ds_swizzle:
    if (const std::optional<unsigned> Source =
            swizzleSource(number(Lane, 1), Lane))
      return from(*Source, 0, zero());
    return std::nullopt;
  default:
    return std::nullopt;
  }
}

/// Those whose operands after the third, which are modifiers or scales, are
/// zero.
std::optional<std::vector<Datum>> Exchange::multiplyMatrices() const {
  StringRef Name = Intrinsic::getBaseName(Call.getIntrinsicID());
  if (!Name.consume_front("llvm.amdgcn.") ||
      !(Name.starts_with("mfma") || Name.starts_with("wmma")) ||
      Call.arg_size() < 3 || Call.getArgOperand(2)->getType() != Ty ||
      any_of(drop_begin(Call.args(), 3), [](const Value *Modifier) {
        return !isa<Constant>(Modifier) ||
               !cast<Constant>(Modifier)->isNullValue();
      }))
    return std::nullopt;
  std::string Stem = "V_" + Name.upper();
  replace(Stem, '.', '_');
  const unsigned Width = Ty->getPrimitiveSizeInBits();
  const auto Product = MatrixProduct::named(
      Stem, Env.HW, Call.getArgOperand(0)->getType()->getPrimitiveSizeInBits(),
      Width);
  if (!Product)
    return std::nullopt;
  MatrixProduct::Operands In;
  for (auto [Number, Lanes] : enumerate(std::array{&In.A, &In.B, &In.C}))
    for (unsigned Lane : seq(Env.HW.WaveSize)) {
      const Scalar Bits =
          isActive(Lane) ? pack(Operand(Lane, Number),
                                Call.getArgOperand(Number)->getType(), Env.DL)
                         : Scalar(1);
      if (!isDefined(Bits))
        return std::vector(Env.HW.WaveSize, undefined());
      Lanes->push_back(Bits.One);
    }
  MatrixProduct::Lanes Sums = In.C;
  Product->evaluate(In, Sums);
  std::vector<Datum> Results;
  for (const APInt &Own : Sums)
    Results.push_back(unpack(known(Own), Ty, Env.DL));
  return Results;
}

std::optional<std::vector<Datum>>
interpret::computeAcrossLanes(const WaveCall &C) {
  if (!Intrinsic::isTargetIntrinsic(C.Call.getIntrinsicID()))
    return std::nullopt;
  const Exchange E(C);
  std::vector<Datum> Results(C.Env.HW.WaveSize);
  for (auto [Lane, Result] : enumerate(Results)) {
    if (!(C.Active >> Lane & 1))
      continue;
    std::optional<Datum> Own = E.resultOf(Lane);
    if (!Own)
      return E.multiplyMatrices();
    // Callers mark the result noundef, even where it is an old value of poison.
    Result = frozen(std::move(*Own));
  }
  return Results;
}
