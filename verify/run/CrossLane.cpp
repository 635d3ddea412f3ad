//===- CrossLane.cpp - Moves between lanes and registers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Binders.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

/// The source of \p Lane under the DPP control of \p I; negative if none.
static std::optional<int> dppSource(const DecodedInst &I, int Lane) {
  int Row = Lane & ~15, Column = Lane & 15;
  auto InRow = [Row](int From) {
    return From >= 0 && From < 16 ? Row + From : -1;
  };
  if (I.has("quad_perm"))
    return (Lane & ~3) + I.list("quad_perm")[Lane & 3];
  if (I.has("dpp8"))
    return (Lane & ~7) + I.list("dpp8")[Lane & 7];
  if (I.has("row_shl"))
    return InRow(Column + I.number("row_shl"));
  if (I.has("row_shr"))
    return InRow(Column - I.number("row_shr"));
  if (I.has("row_ror"))
    return InRow((Column - I.number("row_ror")) & 15);
  if (I.has("row_share"))
    return InRow(I.number("row_share"));
  if (I.has("row_xmask"))
    return InRow(Column ^ I.number("row_xmask"));
  if (I.has("row_mirror"))
    return Lane ^ 15;
  if (I.has("row_half_mirror"))
    return Lane ^ 7;
  if (I.has("row_bcast"))
    return I.number("row_bcast") == 15 ? Row - 1 : (Lane & 32) - 1;
  if (I.has("wave_shl"))
    return Lane == 63 ? -1 : Lane + 1;
  if (I.has("wave_shr"))
    return Lane - 1;
  if (I.has("wave_rol"))
    return (Lane + 1) & 63;
  if (I.has("wave_ror"))
    return (Lane - 1) & 63;
  return std::nullopt;
}

std::optional<LanePermutation> LanePermutation::parse(const DecodedInst &I) {
  LanePermutation P;
  P.ReadsZero = I.has("bound_ctrl") || I.has("dpp8");
  P.FetchesInactive = I.has("fi");
  unsigned Rows = I.number("row_mask", 15), Banks = I.number("bank_mask", 15);
  for (unsigned Lane = 0; Lane != 64; ++Lane) {
    std::optional<int> From = dppSource(I, Lane);
    if (!From)
      return std::nullopt;
    P.From[Lane] = *From;
    P.Enabled |= uint64_t(Rows >> Lane / 16 & Banks >> Lane / 4 % 4 & 1)
                 << Lane;
  }
  return P;
}

/// Writes to \p To what \p ValueOf gives for each active lane, after all have
/// read their sources.
static void writeTogether(Wave &W, const Operand &To,
                          function_ref<uint32_t(unsigned Lane)> ValueOf) {
  SmallVector<std::pair<unsigned, uint32_t>, 64> Values;
  for (unsigned Lane : W.activeLanes())
    Values.emplace_back(Lane, ValueOf(Lane));
  for (auto [Lane, Value] : Values)
    W.write(To, 32, Value, Lane);
}

static bool isActive(const Wave &W, unsigned Lane) {
  return W.exec() >> Lane & 1;
}

/// Each lane picks by a nibble of src2:src1 from its own row or the other.
static Action bindRowPermute(ArrayRef<Operand> Ops, unsigned RowFlip) {
  return [=](Wave &W) {
    uint64_t Selectors = W.read(Ops[3], 32) << 32 | W.read(Ops[2], 32);
    bool FetchesInactive = Ops[1].has(Operand::OpSel);
    bool ReadsZero = Ops[2].has(Operand::OpSel);
    writeTogether(W, Ops[0], [&](unsigned Lane) -> uint32_t {
      unsigned From =
          ((Lane & ~15) ^ RowFlip) + (Selectors >> 4 * (Lane & 15) & 15);
      if (FetchesInactive || isActive(W, From))
        return W.read(Ops[1], 32, From);
      return ReadsZero ? 0 : W.read(Ops[0], 32, Lane);
    });
  };
}

/// These use the crossbar of LDS, which spans 32 lanes from gfx10 on.
static Action bindCrossbar(const DecodedInst &I, const Hardware &HW) {
  unsigned Span = HW.Gen >= Generation::Gfx10 ? 32 : 64;
  bool Pulls = I.Mnemonic == "DS_BPERMUTE_B32";
  return [=, &I, Offset = I.number("offset")](Wave &W) {
    std::array<uint32_t, 64> Values = {};
    for (unsigned Lane : W.activeLanes()) {
      unsigned Other = (Lane & -Span) +
                       (W.read(I.Operands[1], 32, Lane) + Offset) / 4 % Span;
      if (!Pulls)
        Values[Other] = W.read(I.Operands[2], 32, Lane);
      else if (isActive(W, Other))
        Values[Lane] = W.read(I.Operands[2], 32, Other);
    }
    writeTogether(W, I.Operands[0],
                  [&](unsigned Lane) { return Values[Lane]; });
  };
}

static Action bindSwizzle(ArrayRef<Operand> Ops) {
  unsigned Pattern = Ops[2].Value & 0xffff;
  // The patterns from 0xc000 up rotate, or shuffle for a Fourier transform.
  if (Pattern >= 0xc000)
    return nullptr;
  return [=](Wave &W) {
    writeTogether(W, Ops[0], [&](unsigned Lane) -> uint32_t {
      unsigned From =
          Pattern & 0x8000
              ? (Lane & ~3) + (Pattern >> 2 * (Lane & 3) & 3)
              : (Lane & 32) +
                    ((((Lane & Pattern) | Pattern >> 5) ^ Pattern >> 10) & 31);
      return isActive(W, From) ? W.read(Ops[1], 32, From) : 0;
    });
  };
}

Action run::bindCrossLane(const DecodedInst &I, const Hardware &HW) {
  StringRef Name = I.Mnemonic;
  ArrayRef<Operand> Ops = I.Operands;
  if (Name == "V_READFIRSTLANE_B32")
    return [Ops](Wave &W) {
      W.write(Ops[0], 32,
              W.read(Ops[1], 32, W.exec() ? countr_zero(W.exec()) : 0));
    };
  // These two ignore EXEC, which is what lets SGPRs spill to lanes.
  if (Name == "V_READLANE_B32")
    return [Ops](Wave &W) {
      W.write(Ops[0], 32, W.read(Ops[1], 32, W.read(Ops[2], 32) % W.Size));
    };
  if (Name == "V_WRITELANE_B32")
    return [Ops](Wave &W) {
      W.write(Ops[0], 32, W.read(Ops[1], 32), W.read(Ops[2], 32) % W.Size);
    };
  if (Name.starts_with("V_MBCNT_"))
    return [Ops, Low = Name.contains("_HI_") ? 32 : 0](Wave &W) {
      writeTogether(W, Ops[0], [&](unsigned Lane) {
        return popcount(W.read(Ops[1], 32, Lane) &
                        maskTrailingOnes<uint64_t>(Lane) >> Low) +
               W.read(Ops[2], 32, Lane);
      });
    };
  if (Name == "V_SWAP_B32")
    return [Ops](Wave &W) {
      for (unsigned Lane : W.activeLanes()) {
        uint64_t First = W.read(Ops[0], 32, Lane);
        W.write(Ops[0], 32, W.read(Ops[1], 32, Lane), Lane);
        W.write(Ops[1], 32, First, Lane);
      }
    };
  if (is_contained({"V_MOVRELS_B32", "V_MOVRELD_B32", "V_MOVRELSD_B32"},
                   Name) &&
      !I.Opcode.contains("_dpp") && !I.Opcode.contains("_sdwa"))
    return [Ops, Name](Wave &W) {
      Operand To = Ops[0], From = Ops[1];
      To.Index += Name.contains('D') ? W.Scalars[sreg::M0] : 0;
      From.Index += Name.contains('S') ? W.Scalars[sreg::M0] : 0;
      writeTogether(W, To,
                    [&](unsigned Lane) { return W.read(From, 32, Lane); });
    };
  if (Name == "V_PERMLANE16_B32" || Name == "V_PERMLANEX16_B32")
    return bindRowPermute(Ops, Name.contains('X') ? 16 : 0);
  if (Name == "DS_PERMUTE_B32" || Name == "DS_BPERMUTE_B32")
    return bindCrossbar(I, HW);
  return Name == "DS_SWIZZLE_B32" ? bindSwizzle(Ops) : nullptr;
}
