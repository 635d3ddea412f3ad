//===- Hazards.cpp - Instructions that are too close together -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/audit/Routine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::audit;

namespace {
/// A first instruction whose hazard has not passed yet.
struct Window {
  std::pair<uint64_t, unsigned> key() const {
    return {Digest, 4 * Partner + 2 * IsArmed + HasSeenOne};
  }
  bool isWorse(const Window &Other) const { return Left > Other.Left; }

  const HazardRow *Row;
  unsigned First;
  /// Of all about the first instruction that the row depends on.
  uint64_t Digest;
  /// Wait states to go. Stays 1 if time does not help.
  int Left;
  bool IsArmed, HasSeenOne = false;
  unsigned Partner = Fault::Nowhere;
  unsigned Trail = Trails::Here;
};

using ScalarSet = std::bitset<scalar::Count>;

struct State {
  std::vector<Window> Open;
  std::array<ScalarSet, NumPrimer> Primed;
};

class HazardAudit {
public:
  explicit HazardAudit(Routine &F);

  void run(State &S, const Block &B, bool Reports);
  bool merge(State &Into, const State &From, unsigned Block);
  void primeByCall(State &S) const;

private:
  int shortfall(const Window &W, const Decoded &I) const;
  void check(State &S, unsigned Index, bool Reports);
  void report(const Window &W, unsigned Index, int Missing);
  void advance(State &S, unsigned Index) const;
  void open(State &S, unsigned Index) const;

  Routine &F;
  SmallVector<Primer, 2> Primers;
  Trails Paths;
  unsigned Reported = 0;
};
} // namespace

HazardAudit::HazardAudit(Routine &F) : F(F) {
  for (const HazardRow *Row : F.On.Hazards)
    if (Row->After != Primer::Unprimed && !is_contained(Primers, Row->After))
      Primers.push_back(Row->After);
}

static int statesOf(const HazardRow &Row, const Decoded &First) {
  return Row.States.empty() ? 1
                            : Row.States[First.PassIndex % Row.States.size()];
}

/// The operands in which \p First and \p Second meet as \p Row asks.
static std::optional<std::pair<Operand, Operand>>
meet(const HazardRow &Row, const Decoded &First, const Decoded &Second) {
  for (const Operand &A : First.operands(Row.FirstOperands))
    for (const Operand &B : Second.operands(Row.SecondOperands))
      if (A.overlaps(B) && (Row.Meets == Meeting::Overlapping ||
                            (A.contains(B) && B.contains(A)) ==
                                (Row.Meets == Meeting::Identical)))
        return std::pair(A, B);
  return std::nullopt;
}

/// The wait states that \p I lacks.
int HazardAudit::shortfall(const Window &W, const Decoded &I) const {
  const HazardRow &Row = *W.Row;
  const Decoded &First = F.Code[W.First];
  if (!W.IsArmed || !I.is(Row.Second) ||
      (Row.Meets != Meeting::Unrelated && !meet(Row, First, I)) ||
      (Row.PartnerWithin &&
       (W.Partner == Fault::Nowhere || !meet(Row, F.Code[W.Partner], I))))
    return 0;
  if (Row.Alike == Likeness::OtherPasses
          ? First.PassIndex == I.PassIndex
          : Row.Alike != Likeness::Whichever &&
                (First.Mnemonic == I.Mnemonic) !=
                    (Row.Alike == Likeness::SameOpcode))
    return 0;
  return Row.HasOwnWait ? W.Left - (statesOf(Row, First) - I.OwnWait) : W.Left;
}

void HazardAudit::report(const Window &W, unsigned Index, int Missing) {
  if (++Reported > MaxFaults)
    return;
  const HazardRow &Row = *W.Row;
  const Decoded &First = F.Code[W.First], &Second = F.Code[Index];
  std::string Message, Fix = Row.Fix.str();
  raw_string_ostream OS(Message);
  OS << Second.Mnemonic << " follows " << First.Mnemonic;
  StringRef Doubt = Row.Doubt;
  if (const auto Both = meet(Row, First, Second)) {
    OS << " on " << Both->first.nameWithin(Both->second);
    if (Both->second.Does == Usage::Passed)
      Doubt = "it matters only if the code there reads the register";
  }
  if (Fix.empty()) {
    const int States = statesOf(Row, First);
    OS << formatv(" after {0} of {1} wait state{2}", States - Missing, States,
                  States == 1 ? "" : "s");
    // Every chip has an s_nop for up to 8.
    for (; Missing > 0; Missing -= 8)
      Fix += formatv("{0}s_nop {1}", Fix.empty() ? "" : "; ",
                     std::min(Missing, 8) - 1);
  } else {
    OS << " with nothing between them that ends the hazard";
  }
  if (!Doubt.empty())
    OS << "; " << Doubt;
  F.Faults.push_back({Doubt.empty() ? Severity::Wrong : Severity::Disputed,
                      Row.Name, Message, "put `" + Fix + "` before it", Index,
                      W.First, Paths.blocks(W.Trail), Row.Source});
}

void HazardAudit::check(State &S, unsigned Index, bool Reports) {
  // Of those that one fix would end, only the worst is reported.
  SmallVector<std::pair<Window, int>, 2> Worst;
  auto Rank = [](const std::pair<Window, int> &Entry) {
    return std::pair(Entry.first.Row->Doubt.empty(), Entry.second);
  };
  erase_if(S.Open, [&](const Window &W) {
    const std::pair Entry(W, shortfall(W, F.Code[Index]));
    if (Entry.second <= 0)
      return false;
    auto *Same = find_if(Worst, [&](const auto &Other) {
      return Other.first.Row->Fix == W.Row->Fix;
    });
    if (Same == Worst.end())
      Worst.push_back(Entry);
    else if (Rank(Entry) > Rank(*Same))
      *Same = Entry;
    return true;
  });
  if (Reports)
    for (const auto &[W, Missing] : Worst)
      report(W, Index, Missing);
}

/// Whether \p Later overwrites a result of \p Earlier.
static bool replaces(const Decoded &Later, const Decoded &Earlier) {
  constexpr Operands Results{{Usage::Result}, {File::Vgpr}};
  return any_of(Later.operands(Results), [&](const Operand &A) {
    return any_of(Earlier.operands(Results),
                  [&](const Operand &B) { return A.overlaps(B); });
  });
}

void HazardAudit::advance(State &S, unsigned Index) const {
  const Decoded &I = F.Code[Index];
  SmallVector<Window> Partnered;
  erase_if(S.Open, [&](Window &W) {
    const HazardRow &Row = *W.Row;
    if (I.is(Row.EndedBy) ||
        (I.is(Row.EndedByTwo) && std::exchange(W.HasSeenOne, true)))
      return true;
    if (Row.PartnerWithin && I.is(Row.Counted)) {
      const bool IsAlone = W.Partner == Fault::Nowhere;
      if (replaces(I, F.Code[W.First]) ||
          (!IsAlone && replaces(I, F.Code[W.Partner])))
        return true;
      if (W.IsArmed && IsAlone && I.has(Row.FirstOperands))
        Partnered.push_back({W.Row, W.First, W.Digest, statesOf(Row, I),
                             /*IsArmed=*/true,
                             /*HasSeenOne=*/false, Index, W.Trail});
    }
    W.IsArmed |= I.is(Row.Between);
    if (!Row.States.empty() && I.is(Row.Counted))
      W.Left -= I.WaitStates;
    return W.Left <= 0;
  });
  for (const Window &W : Partnered)
    Trails::add(S.Open, W);
}

static ScalarSet scalarsOf(const Decoded &I, Operands Set, bool ByPair) {
  ScalarSet Result;
  for (const Operand &O : I.operands(Set))
    for (unsigned Register :
         seq_inclusive(O.first() & ~unsigned(ByPair), O.last() | ByPair))
      Result.set(Register % scalar::Count);
  return Result;
}

void HazardAudit::primeByCall(State &S) const {
  for (Primer P : Primers)
    if (rowOf(P).CrossesCalls)
      S.Primed[unsigned(P)].set();
}

void HazardAudit::open(State &S, unsigned Index) const {
  const Decoded &I = F.Code[Index];
  for (Primer P : Primers) {
    const PrimerRow &Row = rowOf(P);
    if (I.is(Row.EndedBy))
      S.Primed[unsigned(P)].reset();
    if (I.is(Row.By))
      S.Primed[unsigned(P)] |= scalarsOf(I, Row.Reads, Row.ByPair);
  }
  if (I.is(Is::Call)) {
    S.Open.clear();
    primeByCall(S);
    return;
  }
  for (const HazardRow *Row : F.On.Hazards) {
    if (!I.is(Row->First) ||
        (Row->Meets != Meeting::Unrelated && !I.has(Row->FirstOperands)) ||
        (Row->After != Primer::Unprimed &&
         (S.Primed[unsigned(Row->After)] &
          scalarsOf(I, Row->FirstOperands, /*ByPair=*/false))
             .none()))
      continue;
    const int States =
        Row->PartnerWithin ? Row->PartnerWithin : statesOf(*Row, I);
    if (States)
      Trails::add(
          S.Open,
          {Row, Index,
           hash_combine(Row, I.digest(Row->FirstOperands),
                        Row->Alike == Likeness::Whichever ? "" : I.Mnemonic),
           States, Row->Between == Is::Nothing});
  }
}

void HazardAudit::run(State &S, const Block &B, bool Reports) {
  for (unsigned Index : seq(B.Begin, B.End)) {
    check(S, Index, Reports);
    advance(S, Index);
    open(S, Index);
  }
}

bool HazardAudit::merge(State &Into, const State &From, unsigned Block) {
  bool Grows = Paths.merge(Into.Open, From.Open, Block);
  for (auto [Old, New] : zip(Into.Primed, From.Primed)) {
    Grows |= (New & ~Old).any();
    Old |= New;
  }
  return Grows;
}

void audit::auditHazards(Routine &F) {
  HazardAudit Audit(F);
  State AtEntry;
  if (F.isCallable())
    Audit.primeByCall(AtEntry);
  solve(F, Audit, std::move(AtEntry));
}
