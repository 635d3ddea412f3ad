//===- Routes.cpp - Moves between fixed lanes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A wave has few lanes, so the source of each one is computed.
//
//===----------------------------------------------------------------------===//

#include "verify/rewrite/Routes.h"
#include "verify/rewrite/Meaning.h"
#include "verify/semantics/Shuffles.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;
using namespace meaning;

namespace {
/// Computes, for one lane, the integers that need nothing but its number.
class LaneValues {
public:
  explicit LaneValues(unsigned Lane) : Lane(Lane) {}
  std::optional<Scalar> of(const Value &V, unsigned Depth = 64);

private:
  std::optional<Scalar> compute(const Instruction &I, unsigned Depth);

  const unsigned Lane;
  DenseMap<const Value *, std::optional<Scalar>> Known;
};
} // namespace

std::optional<Scalar> LaneValues::compute(const Instruction &I,
                                          unsigned Depth) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  SmallVector<Scalars> Operands;
  for (const Value *Operand : drop_end(I.operand_values(), Call != nullptr)) {
    const std::optional<Scalar> Own = of(*Operand, Depth);
    if (!Own)
      return std::nullopt;
    Operands.push_back({*Own});
  }
  const Intrinsic::ID ID = Call ? Call->getIntrinsicID() : 0;
  if (ID != Intrinsic::amdgcn_mbcnt_lo && ID != Intrinsic::amdgcn_mbcnt_hi)
    return evaluate(cast<Operator>(I), Operands, I.getDataLayout()).front();
  const Scalar &Mask = Operands[0][0], &Sum = Operands[1][0];
  return Scalar{
      Sum.Bits + Sum.Bits.like(lanesBefore(Lane, Mask.Bits.zextValue(),
                                           ID == Intrinsic::amdgcn_mbcnt_hi)),
      Mask.Poison | Sum.Poison};
}

std::optional<Scalar> LaneValues::of(const Value &V, unsigned Depth) {
  if (const auto *Number = dyn_cast<ConstantInt>(&V))
    return Scalar{Number->getValue()};
  const auto *I = dyn_cast<Instruction>(&V);
  if (!I || !Depth || !isPure(*I) || !I->getType()->isIntegerTy())
    return std::nullopt;
  if (!Known.contains(I)) {
    const std::optional<Scalar> Own = compute(*I, Depth - 1);
    Known[I] = Own && Own->Bits.isConstant() ? Own : std::nullopt;
  }
  return Known[I];
}

/// Negative if \p Lane has no source, or treats an inactive one in another way.
static int sourceOf(const IntrinsicInst &Call, unsigned Lane) {
  SmallVector<std::optional<uint64_t>, 6> Numbers;
  for (const Value *Operand : Call.args()) {
    const std::optional<Scalar> Own = LaneValues(Lane).of(*Operand);
    Numbers.push_back(Own && Own->Poison.isFalse()
                          ? std::optional(Own->Bits.zextValue())
                          : std::nullopt);
  }
  switch (const Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::amdgcn_ds_bpermute:
    return Numbers[0] && *Numbers[0] % 4 == 0 ? int(*Numbers[0] / 4) : -1;
  case Intrinsic::amdgcn_ds_swizzle:
    return int(swizzleSource(*Numbers[1], Lane).value_or(-1));
  case Intrinsic::amdgcn_update_dpp:
    return Numbers[3] == 15u && Numbers[4] == 15u && Numbers[5] == 1u
               ? dppSource(*Numbers[2], Lane).value_or(-1)
               : -1;
  default:
    return Numbers[2] && Numbers[3] && Numbers[4] == 0u && Numbers[5] == 1u
               ? int(rowPermuteSource(Make_64(*Numbers[3], *Numbers[2]), Lane,
                                      ID == Intrinsic::amdgcn_permlanex16))
               : -1;
  }
}

std::optional<LaneRoute> wavesel::routeOf(const Instruction &I,
                                          unsigned WaveSize) {
  using namespace Intrinsic;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  const ID Kind = Call ? Call->getIntrinsicID() : not_intrinsic;
  if (!I.getType()->isIntegerTy(32) ||
      !is_contained({amdgcn_ds_bpermute, amdgcn_ds_swizzle, amdgcn_update_dpp,
                     amdgcn_permlane16, amdgcn_permlanex16},
                    Kind))
    return std::nullopt;
  LaneRoute Own{Call->getArgOperand(Kind != amdgcn_ds_swizzle), {}};
  for (const unsigned Lane : seq(WaveSize)) {
    const unsigned Source = sourceOf(*Call, Lane);
    // Whether ds_bpermute reaches the other half of a wave depends on the chip,
    // so no other instruction is known to do the same.
    if (Source >= WaveSize ||
        (Source / 32 != Lane / 32 && Kind != amdgcn_ds_bpermute))
      return std::nullopt;
    Own.Sources.push_back(Source);
  }
  return Own;
}
