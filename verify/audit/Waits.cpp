//===- Waits.cpp - Registers that memory instructions still hold ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An instruction is done after a wait for N if N others that cannot finish
// before it were issued since. So each pending instruction has an age, which is
// the least such number over all paths, and other kinds of work in the same
// counter do not matter.
//
//===----------------------------------------------------------------------===//

#include "verify/audit/Routine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::audit;

namespace {
struct Pending {
  std::pair<uint64_t, unsigned> key() const { return {Digest, unsigned(For)}; }
  bool isWorse(const Pending &Other) const { return Age < Other.Age; }

  /// Null for whatever the caller has left in the counter.
  const QueueRow *In;
  Counter For;
  unsigned Inst = Fault::Nowhere;
  /// Of its queue and its registers, and of whether it orders memory.
  uint64_t Digest = 0;
  unsigned Age = 0;
  unsigned Trail = Trails::Here;
};
using InFlight = std::vector<Pending>;

/// A wait of the current block, and the largest count that would do.
struct Candidate {
  unsigned Inst;
  Counter For;
  unsigned Count, Enough;
};

/// What would still be pending without the wait that retired it.
struct Retired : Pending {
  unsigned By, AgeThen;
};

struct Clash {
  const Operand *Held, *Used;
};

class WaitAudit {
public:
  explicit WaitAudit(Routine &F) : F(F) {}

  void run(InFlight &S, const Block &B, bool Reports);
  bool merge(InFlight &Into, const InFlight &From, unsigned Block) {
    return Paths.merge(Into, From, Block);
  }

private:
  bool isOrdered(const Pending &P) const {
    return !P.In || F.Code[P.Inst].is(Is::Ordered);
  }

  std::optional<Clash> clash(const Pending &P, const Decoded &I) const;
  void wait(InFlight &S, unsigned Index, Counter For, unsigned Count,
            bool Notes);
  void use(InFlight &S, unsigned Index, bool Reports);
  void issue(InFlight &S, unsigned Index);
  void report(const Pending &P, Clash C, unsigned Index);
  template <typename Predicate> void needWaitsOf(Predicate IsNeeded);
  void noteStrongWaits();

  Routine &F;
  Trails Paths;
  std::vector<Candidate> Candidates;
  std::vector<Retired> Ghosts;
  unsigned Reported = 0, Noted = 0;
};
} // namespace

/// A function returns through s[30:31]. Its callee waits for everything first,
/// so a call or a tail call may leave anything pending.
static bool returns(const Decoded &I) {
  return I.is(Is::SetPc) && I.registerAt(0) && I.registerAt(0)->first() == 30;
}

std::optional<Clash> WaitAudit::clash(const Pending &P,
                                      const Decoded &I) const {
  for (const Operand &Used : I.Registers) {
    if (Used.Does == Usage::Passed && !returns(I))
      continue;
    if (!P.In) {
      // Exports only read, and nothing but SMEM loads a scalar.
      const StringRef Name = rowOf(P.For).Name;
      const bool HasScalars = Name == "lgkmcnt" || Name == "kmcnt";
      if ((Used.In == File::Sgpr ? HasScalars
                                 : Used.In == File::Vgpr && Name != "kmcnt") &&
          (Name != "expcnt" || Used.writes()) && Used.Does != Usage::Passed)
        return Clash{&Used, &Used};
      continue;
    }
    if (Used.writes() ? I.is(P.In->MayOverwrite)
                      : P.In->Reads && Used.Does != Usage::Passed)
      continue;
    for (const Operand &Held : F.Code[P.Inst].operands(P.In->Held))
      if (Held.overlaps(Used) ||
          (I.is(Is::WholeRegisters) && Held.In == Used.In &&
           Held.first() <= Used.last() && Used.first() <= Held.last()))
        return Clash{&Held, &Used};
  }
  return std::nullopt;
}

void WaitAudit::wait(InFlight &S, unsigned Index, Counter For, unsigned Count,
                     bool Notes) {
  const unsigned Limit = rowOf(For).Limit;
  auto Ends = [&](const Pending &P) { return P.For == For && P.Age >= Count; };
  if (Notes && Count < Limit) {
    const bool MayOrder = any_of(
        S, [&](const Pending &P) { return P.For == For && isOrdered(P); });
    const unsigned Own = Candidates.size();
    Candidates.push_back({Index, For, Count, MayOrder ? Count : Limit});
    // The last wait before a use is the one that is needed.
    for (Retired &Ghost : make_filter_range(Ghosts, Ends)) {
      Ghost.By = Own;
      Ghost.AgeThen = Ghost.Age;
    }
    for (const Pending &P : make_filter_range(S, Ends))
      if (!MayOrder && F.Code[P.Inst].has(P.In->Held))
        Ghosts.push_back({P, Own, P.Age});
  }
  erase_if(S, Ends);
}

template <typename Predicate> void WaitAudit::needWaitsOf(Predicate IsNeeded) {
  erase_if(Ghosts, [&](const Retired &Ghost) {
    unsigned &Enough = Candidates[Ghost.By].Enough;
    if (Ghost.AgeThen < Enough && IsNeeded(Ghost))
      Enough = Ghost.AgeThen;
    return Ghost.AgeThen >= Enough;
  });
}

void WaitAudit::report(const Pending &P, Clash C, unsigned Index) {
  if (++Reported > MaxFaults)
    return;
  const std::string Name = C.Held->nameWithin(*C.Used);
  const bool Returns = C.Used->Does == Usage::Passed;
  const std::string Deed = Returns            ? "is left to the caller"
                           : C.Used->writes() ? "is overwritten"
                                              : "is read";
  const StringRef InFlight =
      !P.In         ? "before the caller's loads have been waited for"
      : P.In->Reads ? "before the instruction that reads it has been waited for"
                    : "before its load has been waited for";
  F.Faults.push_back({Severity::Wrong, "wait",
                      formatv("{0} {1} {2}", Name, Deed, InFlight),
                      formatv("put `{0}` before it",
                              formatv(rowOf(P.For).Syntax, P.Age).str()),
                      Index, P.Inst, Paths.blocks(P.Trail)});
}

void WaitAudit::use(InFlight &S, unsigned Index, bool Reports) {
  const Decoded &I = F.Code[Index];
  // The youngest in each counter decides the wait. To go on as if that were
  // there keeps one missing wait from being found at each later use.
  SmallVector<std::pair<Pending, Clash>, 2> Missing;
  for (const Pending &P : S) {
    const std::optional<Clash> C = clash(P, I);
    if (!C)
      continue;
    auto *Same =
        find_if(Missing, [&](const auto &M) { return M.first.For == P.For; });
    if (Same == Missing.end())
      Missing.emplace_back(P, *C);
    else if (P.Age < Same->first.Age)
      *Same = {P, *C};
  }
  for (const auto &[P, C] : Missing) {
    if (Reports)
      report(P, C, Index);
    wait(S, Index, P.For, P.Age, /*Notes=*/false);
  }
  needWaitsOf([&](const Retired &Ghost) {
    return I.is(Is::Ordering) || clash(Ghost, I);
  });
  if (I.is(Is::Call))
    S.clear();
}

template <typename T> static void age(std::vector<T> &Facts, const Decoded &I) {
  erase_if(Facts, [&](T &P) {
    return P.In && I.is(P.In->Followers) && ++P.Age >= rowOf(P.For).Limit;
  });
}

void WaitAudit::issue(InFlight &S, unsigned Index) {
  const Decoded &I = F.Code[Index];
  if (I.is(Is::Valu))
    return;
  age(S, I);
  age(Ghosts, I);
  for (const QueueRow *Q : F.On.Queues)
    if (I.is(Q->Members))
      Trails::add(S, {Q, Q->For, Index,
                      hash_combine(Q, I.digest(Q->Held), I.is(Is::Ordered))});
}

void WaitAudit::noteStrongWaits() {
  for (const Candidate &C : Candidates) {
    const CounterRow &Row = rowOf(C.For);
    if (C.Enough <= C.Count || F.Code[C.Inst].is(Is::WaitIdle) ||
        ++Noted > MaxFaults)
      continue;
    const std::string Wait = formatv(Row.Syntax, C.Count);
    F.Faults.push_back(
        {Severity::Note, "strong_wait",
         "`" + Wait + "` is stronger than any register needs",
         C.Enough == Row.Limit
             ? formatv("leave out the wait for {0}", Row.Name).str()
             : formatv("`{0}` is enough", formatv(Row.Syntax, C.Enough).str())
                   .str(),
         C.Inst});
  }
  Candidates.clear();
  Ghosts.clear();
}

void WaitAudit::run(InFlight &S, const Block &B, bool Reports) {
  for (unsigned Index : seq(B.Begin, B.End)) {
    const Decoded &I = F.Code[Index];
    for (const WaitRow *W : F.On.Waits)
      if (I.is(W->By))
        wait(S, Index, W->For, W->countIn(I.Immediate), Reports);
    use(S, Index, Reports);
    issue(S, Index);
  }
  // A wait is not followed beyond its block.
  needWaitsOf([&](const Retired &) { return !F.Code[B.End - 1].is(Is::End); });
  noteStrongWaits();
}

void audit::auditWaits(Routine &F) {
  InFlight AtEntry;
  if (F.isCallable())
    for (Counter C : F.On.Counters)
      AtEntry.push_back({nullptr, C});
  WaitAudit Audit(F);
  solve(F, Audit, std::move(AtEntry));
}
