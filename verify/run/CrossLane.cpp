//===- CrossLane.cpp - Moves between lanes and registers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Binders.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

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
static Action bindRowPermute(const DecodedInst &I) {
  const MachineOp &Op = *I.Op;
  const unsigned RowFlip = Op->has(Opcode::Upper) ? 16 : 0;
  // These two bits are in the place of op_sel.
  const bool FetchesInactive = Op[Role::Src0Mods] & modifier::TakesHigh,
             ReadsZero = Op[Role::Src1Mods] & modifier::TakesHigh;
  const std::array Ops = {I.Operands[0], I[Role::Src0], I[Role::Src1],
                          I[Role::Src2]};
  return [=](Wave &W) {
    uint64_t Selectors = W.read(Ops[3], 32) << 32 | W.read(Ops[2], 32);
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
  bool Pulls = (*I.Op)->Does == Effect::Pull;
  return [=, &I, Offset = (*I.Op)[Role::Offset]](Wave &W) {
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
  const Opcode &Op = I.Op->opcode();
  const ArrayRef<Operand> Ops = I.Operands;
  switch (Op.Does) {
  case Effect::ReadFirstLane:
    return [Ops](Wave &W) {
      W.write(Ops[0], 32,
              W.read(Ops[1], 32, W.exec() ? countr_zero(W.exec()) : 0));
    };
  // These two ignore EXEC, which is what lets SGPRs spill to lanes.
  case Effect::ReadLane:
    return [Ops](Wave &W) {
      W.write(Ops[0], 32, W.read(Ops[1], 32, W.read(Ops[2], 32) % W.Size));
    };
  case Effect::WriteLane:
    return [Ops](Wave &W) {
      W.write(Ops[0], 32, W.read(Ops[1], 32), W.read(Ops[2], 32) % W.Size);
    };
  case Effect::CountLanes:
    return [Ops, Low = Op.has(Opcode::Upper) ? 32 : 0](Wave &W) {
      writeTogether(W, Ops[0], [&](unsigned Lane) {
        return popcount(W.read(Ops[1], 32, Lane) &
                        maskTrailingOnes<uint64_t>(Lane) >> Low) +
               W.read(Ops[2], 32, Lane);
      });
    };
  case Effect::Swap:
    return [Ops](Wave &W) {
      for (unsigned Lane : W.activeLanes()) {
        uint64_t First = W.read(Ops[0], 32, Lane);
        W.write(Ops[0], 32, W.read(Ops[1], 32, Lane), Lane);
        W.write(Ops[1], 32, First, Lane);
      }
    };
  case Effect::MoveRelative:
    if (!Op.has(Opcode::PerLane) || Ops.size() != 2)
      return nullptr;
    return [Ops, &Op](Wave &W) {
      Operand To = Ops[0], From = Ops[1];
      To.Index += Op.has(Opcode::IndexesResult) ? W.Scalars[sreg::M0] : 0;
      From.Index += Op.has(Opcode::IndexesSource) ? W.Scalars[sreg::M0] : 0;
      writeTogether(W, To,
                    [&](unsigned Lane) { return W.read(From, 32, Lane); });
    };
  case Effect::RowPermute:
    return bindRowPermute(I);
  case Effect::Push:
  case Effect::Pull:
    return bindCrossbar(I, HW);
  case Effect::Swizzle:
    return bindSwizzle(Ops);
  default:
    return nullptr;
  }
}
