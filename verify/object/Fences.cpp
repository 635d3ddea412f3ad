//===- Fences.cpp - The waits and invalidations of fences -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A fence has no instruction. By the memory model of LLVM's AMDGPUUsage, one of
// a work-group needs a place, between the accesses or barriers around it,
// where:
//
//  - no access to LDS is pending, if it orders LDS with other memory;
//  - from gfx10, no access to global memory is, because the waves of a group
//    may then sit behind two caches;
//  - and, if it also acquires, the wave's cache has been invalidated since.
//
//===----------------------------------------------------------------------===//

#include "verify/object/Fences.h"
#include "verify/check/Fence.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;
using audit::Decoded;
using audit::Is;

namespace {
/// A set of what may be left to do. Each of the audit's counters has a bit too.
using Debts = uint32_t;
enum : Debts { Stores = 1u << 30, Invalidation = 1u << 31 };

/// Finds the debts before each instruction.
class Ledger {
public:
  explicit Ledger(const audit::Routine &Code);

  void run(Debts &Owed, const audit::Block &B, bool Reports);
  static bool merge(Debts &Into, Debts From, unsigned) {
    return std::exchange(Into, Into | From) != (Into | From);
  }

  /// Those that \p F does not allow.
  Debts forbiddenBy(const Fence &F) const;
  bool isClearBefore(unsigned Index, Debts Forbidden) const {
    return !(Before[Index] & Forbidden);
  }
  /// Before the next access or barrier, in the same block.
  bool isClearAfter(unsigned Index, Debts Forbidden) const;

private:
  Debts settledBy(const Decoded &I, Debts Owed) const;
  Debts incurredBy(const Decoded &I) const;

  const audit::Routine &Code;
  Debts Local = 0, Global = Stores;
  std::vector<Debts> Before;
};
} // namespace

static Debts bitOf(audit::Counter C) { return 1u << unsigned(C); }

static bool isEvent(const Decoded &I) {
  return I.is(Is::Access) || I.is(Is::Ds) || I.is(Is::SMem) ||
         I.is(Is::Barrier);
}

Ledger::Ledger(const audit::Routine &Code)
    : Code(Code), Before(Code.Code.size()) {
  for (audit::Counter C : Code.On.Counters)
    if (const StringRef Name = audit::rowOf(C).Name;
        Name == "lgkmcnt" || Name == "dscnt")
      Local |= bitOf(C);
    else if (Name != "kmcnt" && Name != "expcnt")
      Global |= bitOf(C);
  audit::solve(Code, *this,
               Invalidation | (Code.isCallable() ? Local | Global : 0));
}

Debts Ledger::settledBy(const Decoded &I, Debts Owed) const {
  Debts Settled = 0;
  for (const audit::WaitRow *W : Code.On.Waits)
    if (I.is(W->By) && !W->countIn(I.Immediate))
      Settled |= bitOf(W->For);
  // No register waits for a store, so the audit has no such counter.
  if ((I.Mnemonic == "s_waitcnt_vscnt" && I.is(Is::NoRegister) &&
       !I.Immediate) ||
      (I.Mnemonic == "s_wait_storecnt" && !I.Immediate) ||
      (I.Mnemonic == "s_wait_storecnt_dscnt" && !(I.Immediate >> 8)))
    Settled |= Stores;
  constexpr unsigned ScopeBits = 0x18;
  if (!(Owed & Global) &&
      (I.Mnemonic == "buffer_gl0_inv" ||
       (I.Mnemonic == "global_inv" && I.Immediate & ScopeBits)))
    Settled |= Invalidation;
  return Settled;
}

Debts Ledger::incurredBy(const Decoded &I) const {
  Debts Incurred = isEvent(I) ? Debts(Invalidation) : 0;
  if (I.is(Is::Lds) || I.is(Is::Flat))
    Incurred |= Local;
  if (!I.is(Is::Access))
    return Incurred;
  for (const audit::QueueRow *Q : Code.On.Queues)
    if (I.is(Q->Members))
      Incurred |= bitOf(Q->For) & Global;
  return Incurred | (I.is(Is::Load) ? 0 : Debts(Stores));
}

void Ledger::run(Debts &Owed, const audit::Block &B, bool) {
  for (unsigned Index : seq(B.Begin, B.End)) {
    const Decoded &I = Code.Code[Index];
    Before[Index] = Owed;
    Owed = (Owed & ~settledBy(I, Owed)) | incurredBy(I);
  }
}

Debts Ledger::forbiddenBy(const Fence &F) const {
  Debts Forbidden = F.OfLocal && F.Scope.CrossesSpaces ? Local : 0;
  if (F.OfGlobal && Code.On.is("+gfx10-insts"))
    Forbidden |=
        Global | (isAcquireOrStronger(F.Ordering) ? Debts(Invalidation) : 0);
  return Forbidden;
}

bool Ledger::isClearAfter(unsigned Index, Debts Forbidden) const {
  const audit::Block &Own = *find_if(Code.Blocks, [&](const audit::Block &B) {
    return B.Begin <= Index && Index < B.End;
  });
  Debts Owed = Before[Index];
  for (unsigned Next : seq(Index, Own.End)) {
    const Decoded &I = Code.Code[Next];
    if (Next != Index && isEvent(I))
      return false;
    Owed = (Owed & ~settledBy(I, Owed)) | incurredBy(I);
    if (!(Owed & Forbidden))
      return true;
  }
  return false;
}

/// A wave makes its accesses in order, so its own fences need nothing.
static bool isWithinWave(const Fence &F) {
  return F.Scope.Name == "singlethread" || F.Scope.Name == "wavefront";
}

bool code::isKnownFence(const MachineInstr &MI) {
  const Fence F(MI);
  return isWithinWave(F) ||
         (F.Scope.Name == "workgroup" &&
          MI.getMF()->getSubtarget().checkFeatures("-tgsplit") &&
          MI.getMF()->getSubtarget().checkFeatures("-gfx1250-insts"));
}

bool code::keepsFences(const Reference &Wanted, const audit::Routine &Code,
                       const Comparison &Found) {
  if (Wanted.Fences.empty())
    return true;
  const Ledger Owed(Code);
  const auto &Descriptor = Code.Own.Descriptor;
  const bool SplitsGroups =
      Descriptor && Code.On.is("+gfx90a-insts") &&
      Descriptor->compute_pgm_rsrc3 & amdhsa::COMPUTE_PGM_RSRC3_GFX90A_TG_SPLIT;
  // The instructions of the code for the first event from a step on, in its
  // block and in one direction.
  auto Nearest = [&](unsigned From, int Step) -> ArrayRef<unsigned> {
    for (unsigned At = From;
         At < Wanted.Origins.size() && Wanted.Origins[At] &&
         Wanted.Origins[At]->getParent() == Wanted.Origins[From]->getParent();
         At += Step)
      if (const auto Own = Found.Alike.find(At); Own != Found.Alike.end())
        return Own->second;
    return {};
  };
  return all_of(Wanted.Fences, [&](unsigned At) {
    const Fence F(*Wanted.Origins[At]);
    if (isWithinWave(F))
      return true;
    const Debts Forbidden = Owed.forbiddenBy(F);
    auto Holds = [&](int Step, auto IsClear) {
      const ArrayRef<unsigned> Events = Nearest(At, Step);
      return !Events.empty() && all_of(Events, [&](unsigned Index) {
        return (Owed.*IsClear)(Index, Forbidden);
      });
    };
    return !SplitsGroups && (!Forbidden || Holds(1, &Ledger::isClearBefore) ||
                             Holds(-1, &Ledger::isClearAfter));
  });
}
