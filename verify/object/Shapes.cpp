//===- Shapes.cpp - Giving two programs the same shape --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/Shapes.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

/// The most copies that a plan may have, and that may seem to lead nowhere.
static constexpr unsigned MaxCopies = 24, MaxIdleCopies = 3;

namespace {
/// Both programs after the copies of a plan, and how they compare.
struct Attempt {
  bool make(Plan::Copy C);
  SmallVector<Plan::Copy, 3> options() const;
  bool succeeds() const { return Found.Problem.empty(); }

  Program Wanted, Code;
  Plan How;
  Comparison Found;
};
} // namespace

bool Attempt::make(Plan::Copy C) {
  How.Copies.push_back(C);
  return C.Of == Plan::Copy::MergedEnd      ? Code.unmerge(C.At)
         : C.Of == Plan::Copy::HeaderOfCode ? Code.peel(C.At)
                                            : Wanted.peel(C.At);
}

SmallVector<Plan::Copy, 3> Attempt::options() const {
  SmallVector<Plan::Copy, 3> Options;
  if (Found.OddLoopOfCode)
    Options.push_back({Plan::Copy::HeaderOfCode, *Found.OddLoopOfCode});
  if (Found.OddLoopOfReference)
    Options.push_back(
        {Plan::Copy::HeaderOfReference, *Found.OddLoopOfReference});
  if (Found.UnpairedEvent)
    Options.push_back({Plan::Copy::MergedEnd, *Found.UnpairedEvent});
  return Options;
}

Comparison code::compare(const Program &Wanted, const Program &Code,
                         const Rules &By, ArrayRef<Cell> Preserved, Plan &How) {
  auto Judge = [&](Attempt &A) {
    A.Found = simulate(A.Wanted, A.Code, By, Preserved, A.How.Way);
  };
  Attempt Best{Wanted, Code};
  if (!all_of(How.Copies, [&](Plan::Copy C) { return Best.make(C); }))
    Best = {Wanted, Code};
  Best.How.Way = How.Way;
  Judge(Best);
  // The first copy that leaves fewer flaws, or else the first that adds none.
  auto Copy = [&](const Attempt &From) {
    std::optional<Attempt> Chosen;
    for (Plan::Copy C : From.options()) {
      Attempt Next = From;
      if (From.How.Copies.size() >= MaxCopies || !Next.make(C))
        continue;
      Judge(Next);
      if (Next.succeeds() || Next.Found.Flaws < From.Found.Flaws)
        return std::optional(std::move(Next));
      if (!Chosen && Next.Found.Flaws == From.Found.Flaws)
        Chosen = std::move(Next);
    }
    return Chosen;
  };
  auto Improves = [&](std::optional<Attempt> &A) {
    if (!A || (!A->succeeds() && A->Found.Flaws >= Best.Found.Flaws))
      return false;
    Best = std::move(*A);
    return true;
  };
  auto Advances = [&] {
    std::optional<Attempt> Next = Copy(Best);
    if (Improves(Next))
      return true;
    for (Effort Way : {Effort::Thorough, Effort::ByCases}) {
      if (Way <= Best.How.Way)
        continue;
      std::optional<Attempt> Harder = Best;
      Harder->How.Way = Way;
      Judge(*Harder);
      if (Improves(Harder))
        return true;
    }
    for (unsigned Idle = 0; Next && Idle < MaxIdleCopies; ++Idle)
      if (Next = Copy(*Next); Improves(Next))
        return true;
    return false;
  };
  while (!Best.succeeds() && Advances())
    continue;
  // A comparison in order tells equal events apart by what came before them.
  for (unsigned Origin : std::vector(Best.Found.Merged)) {
    if (By.KeepsOrder || Best.How.Copies.size() >= MaxCopies)
      break;
    if (Attempt Next = Best; Next.make({Plan::Copy::MergedEnd, Origin}))
      Best = std::move(Next);
  }
  How = Best.How;
  return Best.Found;
}
