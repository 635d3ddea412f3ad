//===- Shuffles.cpp - Moves between fixed lanes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// HIP's __shfl_xor and its kin are a ds_bpermute, whose address is computed
// from the lane's number. Where that fixes each lane's source, DPP, a permute
// of rows or a swizzle needs no address, and the first two no trip to LDS. All
// of them read zero from an inactive lane, as ds_bpermute does.
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "td/Tables.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavesel;

namespace {
/// The values that follow from the lane's number.
class LaneTables {
public:
  /// One constant for each lane, or none.
  using Table = SmallVector<Constant *, 0>;

  explicit LaneTables(unsigned WaveSize) : WaveSize(WaveSize) {}
  Table of(Value *V, unsigned Depth = 16);

private:
  Table compute(Instruction &I, unsigned Depth);

  const unsigned WaveSize;
  DenseMap<Value *, Table> Known;
};

/// The source of each lane, and the instructions that can fetch from there.
class Route {
public:
  Route(SmallVector<unsigned, 64> Sources, const Processor &CPU)
      : Sources(std::move(Sources)), CPU(CPU) {}

  /// What is better than \p Pull, or null.
  Value *replace(CallInst &Pull) const;

private:
  bool follows(function_ref<unsigned(unsigned Lane)> Source) const {
    return all_of(seq(Sources.size()),
                  [&](unsigned Lane) { return Sources[Lane] == Source(Lane); });
  }
  bool flips(unsigned Bits) const {
    return follows([=](unsigned Lane) { return Lane ^ Bits; });
  }
  /// If each group of \p Size lanes reads itself in one way, or else its
  /// \p Neighbour, the places of the sources in their group, packed.
  std::optional<uint64_t> selectors(unsigned Size, bool Neighbour) const;
  std::optional<unsigned> dppControl() const;
  std::optional<unsigned> swizzlePattern() const;

  const SmallVector<unsigned, 64> Sources;
  const Processor &CPU;
};
} // namespace

/// v_mbcnt adds the set bits of a mask that belong to earlier lanes.
static Constant *countLanes(ArrayRef<Constant *> Operands, unsigned Lane,
                            unsigned FirstLane) {
  const auto *Mask = cast<ConstantInt>(Operands[0]),
             *Sum = cast<ConstantInt>(Operands[1]);
  const uint64_t Earlier = maskTrailingOnes<uint64_t>(Lane) >> FirstLane;
  return ConstantInt::get(Sum->getType(),
                          Sum->getValue() +
                              popcount(Mask->getZExtValue() & Earlier));
}

LaneTables::Table LaneTables::compute(Instruction &I, unsigned Depth) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  const bool CountsLow = match(&I, m_Intrinsic<Intrinsic::amdgcn_mbcnt_lo>()),
             CountsHigh = match(&I, m_Intrinsic<Intrinsic::amdgcn_mbcnt_hi>());
  if (!I.getType()->isIntegerTy() ||
      !(CountsLow || CountsHigh ||
        isa<BinaryOperator, CastInst, ICmpInst, SelectInst, FreezeInst,
            MinMaxIntrinsic, SaturatingInst>(I)))
    return {};
  SmallVector<Table, 3> Operands;
  for (Value *Operand : drop_end(I.operand_values(), Call != nullptr))
    if (Operands.emplace_back(of(Operand, Depth)).empty())
      return {};
  Table Own;
  for (const unsigned Lane : seq(WaveSize)) {
    auto Inputs =
        map_to_vector(Operands, [&](const Table &Of) { return Of[Lane]; });
    if (Call)
      Inputs.push_back(Call->getCalledFunction());
    Own.push_back(
        CountsLow || CountsHigh
            ? countLanes(Inputs, Lane, CountsHigh ? 32 : 0)
            : ConstantFoldInstOperands(&I, Inputs, I.getDataLayout()));
    if (!isa_and_present<ConstantInt>(Own.back()))
      return {};
  }
  return Own;
}

LaneTables::Table LaneTables::of(Value *V, unsigned Depth) {
  if (auto *Number = dyn_cast<ConstantInt>(V))
    return Table(WaveSize, Number);
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !Depth)
    return {};
  if (!Known.contains(I)) {
    Table Own = compute(*I, Depth - 1);
    Known[I] = std::move(Own);
  }
  return Known[I];
}

std::optional<uint64_t> Route::selectors(unsigned Size, bool Neighbour) const {
  if (!follows([&](unsigned Lane) {
        return (alignDown(Lane, Size) ^ Neighbour * Size) +
               Sources[Lane % Size] % Size;
      }))
    return std::nullopt;
  uint64_t Packed = 0;
  for (const unsigned Lane : seq(Size))
    Packed |= uint64_t(Sources[Lane] % Size) << Lane * Log2_32(Size);
  return Packed;
}

std::optional<unsigned> Route::dppControl() const {
  enum {
    RotateRight = 0x120,
    Mirror = 0x140,
    HalfMirror,
    Share = 0x150,
    Flip = 0x160
  };
  if (const std::optional<uint64_t> InQuads = selectors(4, false))
    return *InQuads;
  if (!selectors(16, false))
    return std::nullopt;
  const unsigned First = Sources.front();
  auto InRow = [](unsigned Lane, unsigned Column) {
    return alignDown(Lane, 16) + Column % 16;
  };
  if (follows([&](unsigned Lane) { return InRow(Lane, Lane + First); }))
    return RotateRight + 16 - First;
  if (flips(15) || flips(7))
    return First == 15 ? Mirror : HalfMirror;
  if (!CPU.has(Feature::Gfx10Insts))
    return std::nullopt;
  if (flips(First))
    return Flip + First;
  if (follows([&](unsigned Lane) { return InRow(Lane, First); }))
    return Share + First;
  return std::nullopt;
}

/// Within 32 lanes, each bit of the number is kept or cleared, and then flipped
/// or not.
std::optional<unsigned> Route::swizzlePattern() const {
  const unsigned Flipped = Sources[0] % 32, Kept = (Sources[31] ^ Flipped) % 32;
  if (!follows([&](unsigned Lane) { return (Lane & (Kept | 32)) ^ Flipped; }))
    return std::nullopt;
  return Flipped << 10 | Kept;
}

Value *Route::replace(CallInst &Pull) const {
  using namespace Intrinsic;
  IRBuilder<> B(&Pull);
  Value *Moved = Pull.getArgOperand(1), *All = B.getInt32(-1);
  Type *Ty = Moved->getType();
  Value *Unused = PoisonValue::get(Ty);
  if (const std::optional<unsigned> Control = dppControl())
    return B.CreateIntrinsic(Ty, amdgcn_update_dpp,
                             {Unused, Moved, B.getInt32(*Control),
                              B.getInt32(15), B.getInt32(15), B.getTrue()});
  for (const bool Neighbour : {false, true})
    if (const std::optional<uint64_t> InRows = selectors(16, Neighbour);
        InRows && CPU.has(Feature::Gfx10Insts))
      return B.CreateIntrinsic(
          Ty, Neighbour ? amdgcn_permlanex16 : amdgcn_permlane16,
          {Unused, Moved, B.getInt32(Lo_32(*InRows)),
           B.getInt32(Hi_32(*InRows)), B.getFalse(), B.getTrue()});
  if (const std::optional<unsigned> Pattern = swizzlePattern())
    return B.CreateIntrinsic(amdgcn_ds_swizzle, {Moved, B.getInt32(*Pattern)});
  // Between the halves of a wave only the test for a lane out of range goes.
  if (!flips(Sources.front()) ||
      !match(Pull.getArgOperand(0),
             m_Shl(m_Select(m_Value(), m_Value(), m_Value()), m_Value())))
    return nullptr;
  Value *Lane = B.CreateIntrinsic(
      amdgcn_mbcnt_hi,
      {All, B.CreateIntrinsic(amdgcn_mbcnt_lo, {All, B.getInt32(0)})});
  return B.CreateIntrinsic(
      amdgcn_ds_bpermute,
      {B.CreateShl(B.CreateXor(Lane, Sources.front()), 2), Moved});
}

bool wavesel::routeShuffles(Function &F, const Processor &CPU) {
  if (!CPU.has(Feature::Gfx8Insts))
    return false;
  const unsigned WaveSize = CPU.waveSize();
  LaneTables Tables(WaveSize);
  // They are erased last, as the tables are kept by their addresses.
  SmallVector<WeakTrackingVH> Replaced;
  for (Instruction &I : instructions(F)) {
    Value *Address;
    if (!match(&I,
               m_Intrinsic<Intrinsic::amdgcn_ds_bpermute>(m_Value(Address))) ||
        cast<CallInst>(I).hasOperandBundles())
      continue;
    SmallVector<unsigned, 64> Sources;
    for (const Constant *Own : Tables.of(Address))
      if (const uint64_t Bytes = cast<ConstantInt>(Own)->getZExtValue();
          Bytes % 4 == 0 && Bytes / 4 < WaveSize)
        Sources.push_back(Bytes / 4);
    if (Sources.size() != WaveSize)
      continue;
    if (Value *Better =
            Route(std::move(Sources), CPU).replace(cast<CallInst>(I))) {
      I.replaceAllUsesWith(Better);
      Replaced.push_back(&I);
    }
  }
  return RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
}
