//===- CrossLane.cpp - Moves between lanes and registers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Binders.h"
#include "verify/semantics/Shuffles.h"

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

/// Each lane picks from its own row or the other, by a nibble of src2:src1 or,
/// if there is no src2, by its own src1.
static Action bindRowPermute(const DecodedInst &I) {
  const MachineOp &Op = *I.Op;
  const bool Crosses = Op->has(Opcode::Upper);
  // These two bits are in the place of op_sel.
  const bool FetchesInactive = Op[Role::Src0Mods] & modifier::TakesHigh,
             ReadsZero = Op[Role::Src1Mods] & modifier::TakesHigh;
  const std::array Ops = {I.Operands[0], I[Role::Src0], I[Role::Src1],
                          I[Role::Src2]};
  return [=](Wave &W) {
    uint64_t Selectors = W.read(Ops[3], 32) << 32 | W.read(Ops[2], 32);
    writeTogether(W, Ops[0], [&](unsigned Lane) -> uint32_t {
      const unsigned From =
          rowPermuteSource(Ops[2].File == Operand::Vector
                               ? W.read(Ops[2], 4, Lane) << 4 * (Lane & 15)
                               : Selectors,
                           Lane, Crosses);
      if (FetchesInactive || isActive(W, From))
        return W.read(Ops[1], 32, From);
      return ReadsZero ? 0 : W.read(Ops[0], 32, Lane);
    });
  };
}

static Action bindCrossbar(const DecodedInst &I) {
  bool Pulls = (*I.Op)->Does == Effect::Pull;
  return [=, &I, Offset = (*I.Op)[Role::Offset]](Wave &W) {
    std::array<uint32_t, 64> Values = {};
    for (unsigned Lane : W.activeLanes()) {
      const unsigned Other = crossbarLane(
          W.hardware(), Lane, W.read(I.Operands[1], 32, Lane) + Offset);
      if (!Pulls)
        Values[Other] = W.read(I.Operands[2], 32, Lane);
      else if (isActive(W, Other))
        Values[Lane] = W.read(I.Operands[2], 32, Other);
    }
    writeTogether(W, I.Operands[0],
                  [&](unsigned Lane) { return Values[Lane]; });
    W.Loads.issue(I, Queue::Local);
  };
}

static Action bindSwizzle(const DecodedInst &I) {
  const ArrayRef<Operand> Ops = I.Operands;
  unsigned Pattern = Ops[2].Value & 0xffff;
  if (!swizzleSource(Pattern, 0))
    return nullptr;
  return [=, &I](Wave &W) {
    writeTogether(W, Ops[0], [&](unsigned Lane) -> uint32_t {
      const unsigned From = *swizzleSource(Pattern, Lane);
      return isActive(W, From) ? W.read(Ops[1], 32, From) : 0;
    });
    W.Loads.issue(I, Queue::Local);
  };
}

static Action bindSwap(ArrayRef<Operand> Ops, unsigned Width) {
  return [=](Wave &W) {
    const unsigned A = Ops[0].Half == RegisterHalf::High ? 16 : 0,
                   B = Ops[1].Half == RegisterHalf::High ? 16 : 0;
    for (unsigned Lane : W.activeLanes()) {
      auto Whole = [&](unsigned Index) {
        return W.readTerm(Ops[Index], 32, Lane);
      };
      const Term First = Whole(0).extract(A, Width);
      W.writeTerm(Ops[0], Whole(0).insert(A, Whole(1).extract(B, Width)), Lane);
      W.writeTerm(Ops[1], Whole(1).insert(B, First), Lane);
    }
  };
}

/// The first register's odd rows of \p Row lanes change places with the
/// second's even ones.
static Action bindRowSwap(ArrayRef<Operand> Ops, unsigned Row) {
  return [=](Wave &W) {
    for (unsigned Even = 0; Even + Row < W.Size; ++Even) {
      if (Even & Row)
        continue;
      const uint64_t Odd = W.read(Ops[0], 32, Even + Row);
      if (isActive(W, Even + Row))
        W.write(Ops[0], 32, W.read(Ops[1], 32, Even), Even + Row);
      if (isActive(W, Even))
        W.write(Ops[1], 32, Odd, Even);
    }
  };
}

Action run::bindCrossLane(const DecodedInst &I, const Hardware &) {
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
    return [Ops, IsHigh = Op.has(Opcode::Upper)](Wave &W) {
      writeTogether(W, Ops[0], [&](unsigned Lane) {
        return lanesBefore(Lane, W.read(Ops[1], 32, Lane), IsHigh) +
               W.read(Ops[2], 32, Lane);
      });
    };
  case Effect::Swap:
    return bindSwap(Ops, Op.has(Opcode::Narrows) ? 16 : 32);
  case Effect::SwapRows:
    return bindRowSwap(Ops, Op.has(Opcode::Wide) ? 32 : 16);
  case Effect::SwapHalves:
    return [Ops](Wave &W) {
      if (W.Size == 64)
        writeTogether(W, Ops[0], [&](unsigned Lane) {
          return W.read(Ops[1], 32, Lane ^ 32);
        });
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
    return bindCrossbar(I);
  case Effect::Swizzle:
    return bindSwizzle(I);
  default:
    return nullptr;
  }
}
