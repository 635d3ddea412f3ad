//===- Fences.cpp - The waits and invalidations of fences -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A fence has no instruction. By the memory model of LLVM's AMDGPUUsage, it
// needs a place, between the accesses or barriers around it, where:
//
//  - no access to LDS is pending, if it orders LDS with other memory;
//  - no access to global memory is, if another cache may serve its scope;
//  - if it releases, the stores have left the caches that its scope lacks;
//  - and if it acquires, those caches have been invalidated since.
//
// An access that releases needs such a place before it, and one that acquires
// or is volatile needs one after it, for its own sake.
//
//===----------------------------------------------------------------------===//

#include "verify/object/Fences.h"
#include "verify/object/MemoryModel.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;
using audit::Decoded;
using audit::Is;

namespace {
/// A set of what may be left to do. Each of the audit's counters has a bit too.
using Debts = uint32_t;
enum : Debts {
  Stores = 1u << 26,
  /// To invalidate the caches that a work-group, an agent or the system does
  /// not share.
  StaleInGroup = 1u << 27,
  StaleInAgent = 1u << 28,
  StaleInSystem = 1u << 29,
  Stale = StaleInGroup | StaleInAgent | StaleInSystem,
  /// To write them back.
  DirtyInAgent = 1u << 30,
  DirtyInSystem = 1u << 31,
  Dirty = DirtyInAgent | DirtyInSystem
};

/// Finds the debts before each instruction.
class Ledger {
public:
  Ledger(const audit::Routine &Code, const Hardware &HW);

  void run(Debts &Owed, const audit::Block &B, bool Reports);
  static bool merge(Debts &Into, Debts From, unsigned) {
    return std::exchange(Into, Into | From) != (Into | From);
  }

  /// Those that \p O does not allow: pending accesses, and work on the caches.
  Debts pending(const Ordering &O) const;
  Debts unwritten(const Ordering &O) const;
  Debts uninvalidated(const Ordering &O) const;
  Debts anyPending() const { return Global; }
  bool isClearBefore(unsigned Index, Debts Forbidden) const {
    return !(Before[Index] & Forbidden);
  }
  /// Before the next access or barrier, in the same block.
  bool isClearAfter(unsigned Index, Debts Forbidden) const {
    return settles(Index, Before[Index], Forbidden);
  }
  /// Likewise, if \p Owed is owed before it.
  bool settles(unsigned Index, Debts Owed, Debts Forbidden) const;

private:
  Debts settledBy(const Decoded &I, Debts Owed) const;
  Debts incurredBy(const Decoded &I) const;
  Debts invalidatedBy(const Decoded &I) const;
  Debts writtenBackBy(const Decoded &I) const;

  const audit::Routine &Code;
  const Generation Gen;
  const bool IsCdna2, IsCdna3;
  Debts Local = 0, Global = Stores;
  std::vector<Debts> Before;
};
} // namespace

static Debts bitOf(audit::Counter C) { return 1u << unsigned(C); }

/// A move between lanes goes through the unit of LDS, but not to its memory.
static bool accessesLds(const Decoded &I) {
  return I.is(Is::Lds) &&
         !is_contained({Effect::Push, Effect::Pull, Effect::Swizzle},
                       Opcode::get(I.Machine.getOpcode()).Does);
}

static bool isEvent(const Decoded &I) {
  return I.is(Is::Access) || accessesLds(I) || I.is(Is::Barrier) ||
         I.is(Is::Call);
}

Ledger::Ledger(const audit::Routine &Code, const Hardware &HW)
    : Code(Code), Gen(HW.Gen), IsCdna2(HW.HasSystemCoherenceBit),
      IsCdna3(HW.IsCdna3), Before(Code.Code.size()) {
  for (audit::Counter C : Code.On.Counters)
    if (const StringRef Name = audit::rowOf(C).Name;
        Name == "lgkmcnt" || Name == "dscnt")
      Local |= bitOf(C);
    else if (Name != "kmcnt" && Name != "expcnt")
      Global |= bitOf(C);
  if (Gen < Generation::Gfx10)
    Global &= ~Stores;
  audit::solve(Code, *this,
               Stale | Dirty | (Code.isCallable() ? Local | Global : 0));
}

/// The scope that an instruction for the caches names, on gfx942 and from
/// gfx12.
static Reach reachOf(const Decoded &I, Generation Gen) {
  return Reach(Gen >= Generation::Gfx12
                   ? I.Immediate >> 3 & 3
                   : (I.Immediate >> 3 & 2) | (I.Immediate & 1));
}

Debts Ledger::invalidatedBy(const Decoded &I) const {
  if (I.Mnemonic == "global_inv" || I.Mnemonic == "buffer_inv")
    return (StaleInGroup << unsigned(reachOf(I, Gen))) - StaleInGroup;
  return I.Mnemonic == "buffer_gl0_inv" ? Debts(StaleInGroup)
         : I.Mnemonic == "buffer_gl1_inv" ||
                 I.Mnemonic.starts_with("buffer_wbinvl1")
             ? Debts(StaleInAgent)
         : I.Mnemonic == "buffer_invl2" ? Debts(StaleInSystem)
                                        : 0;
}

Debts Ledger::writtenBackBy(const Decoded &I) const {
  if (I.Mnemonic != "buffer_wbl2" && I.Mnemonic != "global_wb")
    return 0;
  const Reach Scope = IsCdna2 && !IsCdna3 ? Reach::System : reachOf(I, Gen);
  return Scope == Reach::System  ? Debts(Dirty)
         : Scope == Reach::Agent ? Debts(DirtyInAgent)
                                 : 0;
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
  return Settled | writtenBackBy(I) | (Owed & Global ? 0 : invalidatedBy(I));
}

Debts Ledger::incurredBy(const Decoded &I) const {
  if (I.is(Is::Call))
    return Stale | Dirty | Local | Global;
  Debts Incurred = isEvent(I) ? Debts(Stale) : 0;
  if (accessesLds(I) || I.is(Is::Flat))
    Incurred |= Local;
  if (!I.is(Is::Access) && !writtenBackBy(I))
    return Incurred;
  for (const audit::QueueRow *Q : Code.On.Queues)
    if (I.is(Q->Members))
      Incurred |= bitOf(Q->For) & Global;
  // Before gfx10, stores count with the loads.
  if (!I.is(Is::Load) || Gen < Generation::Gfx10)
    Incurred |= Gen < Generation::Gfx10 ? Global : Debts(Stores);
  return Incurred | (I.is(Is::Store) || I.is(Is::Atomic) ? Debts(Dirty) : 0);
}

void Ledger::run(Debts &Owed, const audit::Block &B, bool) {
  for (unsigned Index : seq(B.Begin, B.End)) {
    const Decoded &I = Code.Code[Index];
    Before[Index] = Owed;
    Owed = (Owed & ~settledBy(I, Owed)) | incurredBy(I);
  }
}

/// From gfx10, even the waves of a work-group may sit behind two caches.
Debts Ledger::pending(const Ordering &O) const {
  return (O.OfLocal ? Local : 0) |
         (O.OfGlobal && (O.Scope > Reach::Group || Gen >= Generation::Gfx10)
              ? Global
              : 0);
}

/// Other chips write through to a cache that the system shares.
Debts Ledger::unwritten(const Ordering &O) const {
  if (!O.OfGlobal || !O.Publishes)
    return 0;
  if (O.Scope == Reach::System && (IsCdna2 || Gen >= Generation::Gfx12))
    return Dirty;
  return O.Scope == Reach::Agent && IsCdna3 ? Debts(DirtyInAgent) : 0;
}

Debts Ledger::uninvalidated(const Ordering &O) const {
  if (!O.OfGlobal || !O.Acquires)
    return 0;
  return (Gen >= Generation::Gfx10 ? Debts(StaleInGroup) : 0) |
         (O.Scope >= Reach::Agent ? Debts(StaleInAgent) : 0) |
         (O.Scope == Reach::System && (IsCdna2 || Gen >= Generation::Gfx12)
              ? Debts(StaleInSystem)
              : 0);
}

bool Ledger::settles(unsigned Index, Debts Owed, Debts Forbidden) const {
  const audit::Block &Own = *find_if(Code.Blocks, [&](const audit::Block &B) {
    return B.Begin <= Index && Index < B.End;
  });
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

namespace {
/// Finds the instructions of the code that stand for events of machine IR.
class Neighbours {
public:
  Neighbours(const Reference &Wanted, const audit::Routine &Code,
             const Comparison &Found) {
    for (const auto &[Origin, Indices] : Found.Alike)
      if (isEvent(Code.Code[Indices.front()]))
        Events[Wanted.Origins[Origin]] = Indices;
  }

  ArrayRef<unsigned> of(const MachineInstr &MI) const {
    return Events.lookup(&MI);
  }
  /// The last before \p MI in its block.
  ArrayRef<unsigned> before(const MachineInstr &MI) const {
    const MachineInstr *Own = MI.getPrevNode();
    while (Own && of(*Own).empty())
      Own = Own->getPrevNode();
    return Own ? of(*Own) : ArrayRef<unsigned>();
  }
  /// The first on each path from \p MI. Fails if one returns before it has any.
  std::optional<SmallVector<unsigned>> after(const MachineInstr &MI) const;

private:
  DenseMap<const MachineInstr *, ArrayRef<unsigned>> Events;
};
} // namespace

std::optional<SmallVector<unsigned>>
Neighbours::after(const MachineInstr &MI) const {
  SmallVector<unsigned> Found;
  SmallPtrSet<const MachineBasicBlock *, 8> Seen;
  SmallVector<
      std::pair<const MachineBasicBlock *, MachineBasicBlock::const_iterator>>
      Work{{MI.getParent(), MI}};
  while (!Work.empty()) {
    const auto [MBB, From] = Work.pop_back_val();
    const auto First =
        std::find_if(From, MBB->end(),
                     [&](const MachineInstr &Own) { return !of(Own).empty(); });
    if (First != MBB->end()) {
      append_range(Found, of(*First));
      continue;
    }
    if (MBB->isReturnBlock() &&
        Opcode::get(MBB->back().getOpcode()).Does != Effect::End)
      return std::nullopt;
    for (const MachineBasicBlock *Next : MBB->successors())
      if (Seen.insert(Next).second)
        Work.emplace_back(Next, Next->begin());
  }
  return Found;
}

static bool keepsFence(const Ledger &Owed, const Neighbours &Events,
                       const MachineInstr &MI) {
  const Ordering O(MI);
  const Debts Forbidden =
      Owed.pending(O) | Owed.unwritten(O) | Owed.uninvalidated(O);
  const auto Next = Events.after(MI);
  const ArrayRef<unsigned> Last = Events.before(MI);
  return !Forbidden ||
         (Next && all_of(*Next,
                         [&](unsigned Index) {
                           return Owed.isClearBefore(Index, Forbidden);
                         })) ||
         (!Last.empty() && all_of(Last, [&](unsigned Index) {
           return Owed.isClearAfter(Index, Forbidden);
         }));
}

static bool keepsAccess(const Ledger &Owed, unsigned Index, const Ordering &O) {
  const Debts After = O.IsVolatile ? Owed.anyPending()
                      : O.Acquires ? Owed.pending(O) | Owed.uninvalidated(O)
                                   : 0;
  return (!O.Releases ||
          Owed.isClearBefore(Index, Owed.pending(O) | Owed.unwritten(O))) &&
         Owed.settles(Index, 0, After);
}

const MachineInstr *code::brokenOrdering(const Reference &Wanted,
                                         const audit::Routine &Code,
                                         const Comparison &Found) {
  if (Wanted.Fences.empty())
    return nullptr;
  if (const auto &Descriptor = Code.Own.Descriptor;
      Descriptor && Code.On.is("+gfx90a-insts") &&
      Descriptor->compute_pgm_rsrc3 & amdhsa::COMPUTE_PGM_RSRC3_GFX90A_TG_SPLIT)
    return Wanted.Origins[Wanted.Fences.front()];
  const Ledger Owed(Code, Hardware::forSubtarget(*Code.On.Subtarget));
  const Neighbours Events(Wanted, Code, Found);
  const auto Broken = find_if_not(Wanted.Fences, [&](unsigned At) {
    const MachineInstr &MI = *Wanted.Origins[At];
    if (Opcode::get(MI.getOpcode()).Does != Effect::Access)
      return keepsFence(Owed, Events, MI);
    return all_of(Events.of(MI), [&](unsigned Index) {
      return keepsAccess(Owed, Index, Ordering(MI));
    });
  });
  return Broken == Wanted.Fences.end() ? nullptr : Wanted.Origins[*Broken];
}
