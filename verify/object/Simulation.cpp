//===- Simulation.cpp - Proving that machine code is its machine IR -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Both programs run on the same symbols, and must give the same terms. A loop
// is run once, from a state in which each cell that it changes is a variable.
// The first guess is that all of those are equal. Cells that enter the loop or
// its next trip with different values get different variables, and both
// programs run again, until the guess is an induction.
//
// In a divergent loop the lanes are in three groups: active ones, those that
// are done, and those that never entered. A cell has a guess for each.
//
//===----------------------------------------------------------------------===//

#include "verify/object/Simulation.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

static constexpr unsigned MaxRounds = 100;

namespace {
/// What a guess is about: a scalar, a group's lanes of a VGPR, or their bits of
/// a mask.
enum class Part { Word, Active, Done, ActiveBits, DoneBits, OutsideBits };

struct Slot {
  bool operator<(const Slot &O) const {
    return std::tie(InCode, Of, Is) < std::tie(O.InCode, O.Of, O.Is);
  }

  bool InCode;
  Cell Of;
  Part Is;
};

/// A class of equal slots, or one of these.
enum : unsigned {
  /// It equals no slot of the other program.
  Alone = ~0u,
  /// Bits that keep their first value, but are set in lanes that are done.
  Steady = ~1u
};

/// What is supposed of a loop of the reference, and of its counterpart.
struct Guess {
  unsigned classOf(const Slot &S) const {
    const auto Found = Classes.find(S);
    return Found != Classes.end()     ? Found->second
           : S.Is >= Part::ActiveBits ? Steady
                                      : 0;
  }

  bool IsDivergent = false;
  /// The scalars that are masks, by program, with their halves.
  std::map<std::pair<bool, Cell>, unsigned> Masks;
  std::map<Slot, unsigned> Classes;
  unsigned NumClasses = 1;
};

struct Observation {
  Slot Of;
  /// As the loop starts, and as its next trip does.
  Term First, Next;
};

/// One program's run through a loop.
struct Trip {
  Mask Reached, Entering, Repeats = Bdd::False, Staying = Bdd::False;
  unsigned Origin;
  std::vector<Observation> Slots;
};

class Round {
public:
  Round(const Program &Wanted, const Program &Code, const Rules &By,
        std::map<unsigned, Guess> &Guesses)
      : Values(By.HW.WaveSize), Guesses(Guesses), KeepsOrder(By.KeepsOrder),
        Leader(Wanted, By, Values, nullptr),
        Follower(Code, By, Values, &Leader) {}

  /// Gives true if the guesses had to change.
  bool run();
  Comparison conclude(ArrayRef<Cell> Preserved);

private:
  /// The conditions on which each block is reached.
  struct Flow {
    Wave &W;
    bool InCode;
    std::vector<Mask> Reaches;
    Mask Ends = Bdd::False, Returns = Bdd::False;
  };

  void runBlock(Flow &F, unsigned Index);
  void runBlocks(Flow &F, unsigned First, const Circuit *Within);
  void runLoop(Flow &F, unsigned Header, const Circuit &L);
  std::optional<unsigned> partnerOf(const Trip &T);
  void enter(Flow &F, const Circuit &L, unsigned Id, Trip &T);
  void observe(Flow &F, Guess &G, Trip &T);
  bool refine(Guess &G, Trip &Wanted, Trip &Actual);
  bool commit(Guess &G, const Trip &Wanted, const Trip &Actual);
  std::string compareReturns(ArrayRef<Cell> Preserved);

  TermScope Terms;
  Lanes Values;
  std::map<unsigned, Guess> &Guesses;
  const bool KeepsOrder;
  Wave Leader, Follower;
  /// By the header in the reference, in each program.
  MapVector<unsigned, Trip> Trips[2];
  Mask Ends[2], Returns[2];
  bool IsReshaped = false;
  std::vector<std::pair<Guess *, Slot>> Unsteady;
};
} // namespace

void Round::runBlock(Flow &F, unsigned Index) {
  const Block &B = F.W.Code.Blocks[Index];
  const Mask Path = F.W.Path = std::exchange(F.Reaches[Index], Bdd::False);
  if (!Path)
    return;
  F.W.run(B);
  auto Add = [&](Mask &To, Mask When) { To = Values.either(To, When); };
  if (B.Leaves == Block::End || B.Leaves == Block::Return)
    return Add(B.Leaves == Block::End ? F.Ends : F.Returns, Path);
  const Mask IsSet = B.Leaves == Block::Jump ? Bdd::False : F.W.test(B);
  Add(F.Reaches[B.Successors.front()], Values.without(Path, IsSet));
  Add(F.Reaches[B.Successors.back()], Values.both(Path, IsSet));
}

void Round::runBlocks(Flow &F, unsigned First, const Circuit *Within) {
  const Program &P = F.W.Code;
  for (unsigned Index : seq<unsigned>(First, P.Blocks.size())) {
    if (!F.Reaches[Index] || (Within && !Within->Has[Index]))
      continue;
    const auto Inner = P.Loops.find(Index);
    if (Inner == P.Loops.end() || &Inner->second == Within)
      runBlock(F, Index);
    else
      runLoop(F, Index, Inner->second);
  }
}

std::optional<unsigned> Round::partnerOf(const Trip &T) {
  for (const auto &[Header, Own] : Trips[0])
    if (!Trips[1].contains(Header) && Own.Reached == T.Reached &&
        Own.Entering == T.Entering)
      return Header;
  return std::nullopt;
}

/// Notes the first value of each slot, and puts its variable in its place.
void Round::enter(Flow &F, const Circuit &L, unsigned Id, Trip &T) {
  const Guess &G = Guesses[Id];
  Wave &W = F.W;
  const Mask Entering = Values.both(T.Reached, T.Entering);
  const Mask Running =
      G.IsDivergent ? Values.maskOf(Term::variable("active " + Twine(Id), 1))
                    : Bdd::True;
  auto Variable = [&](const Slot &S, unsigned Width) {
    const unsigned Class = G.classOf(S);
    return Class == Alone
               ? Values.unknown(Width)
               : Term::variable("loop " + Twine(Id) + " " +
                                    Twine(unsigned(S.Is)) + " " + Twine(Class),
                                Width);
  };
  auto Replace = [&](Cell C, Part Is, Mask Before, Mask After) {
    const Slot S{F.InCode, C, Is};
    T.Slots.push_back({S, W.read(C, Before)});
    Values.write(W[C], After, Variable(S, 32));
  };
  for (Cell C : L.Carried) {
    const auto Half = G.Masks.find({F.InCode, C});
    if (W.Code.isVector(C)) {
      Replace(C, Part::Active, Entering, Values.both(Entering, Running));
      continue;
    }
    if (Half == G.Masks.end()) {
      Replace(C, Part::Word, T.Reached, T.Reached);
      continue;
    }
    const Mask First = Values.maskOf(W.read(C, T.Reached), Half->second);
    auto Bits = [&](Part Is, Mask Before, Mask IfSteady) {
      const Slot S{F.InCode, C, Is};
      T.Slots.push_back({S, Values.bitOf(Values.constrain(First, Before))});
      return G.classOf(S) == Steady ? IfSteady : Values.maskOf(Variable(S, 1));
    };
    const Mask Active = Bits(Part::ActiveBits, Entering, First),
               Done = Bits(Part::DoneBits, Bdd::False, Bdd::True),
               Outside = Bits(Part::OutsideBits,
                              Values.without(T.Reached, T.Entering), First);
    Values.write(
        W[C], T.Reached,
        Values.wordOf(
            Values.ite(T.Entering, Values.ite(Running, Active, Done), Outside),
            Half->second));
  }
  if (G.IsDivergent)
    for (Cell C : L.LiveOut)
      Replace(C, Part::Done, Bdd::False, Values.without(Entering, Running));
  for (Cell C : F.InCode ? L.Spoiled : std::vector<Cell>())
    Values.write(W[C], Values.without(T.Reached, T.Entering),
                 Values.unknown(32));
  Values.write(W[cell::Scc], T.Reached, Values.unknown(1));
  W.setMask(cell::Exec, T.Reached, Values.both(T.Entering, Running));
}

/// Notes the value of each slot for the next trip.
void Round::observe(Flow &F, Guess &G, Trip &T) {
  Wave &W = F.W;
  T.Staying = Values.both(T.Repeats, W.exec(T.Repeats));
  const Mask Entered = Values.both(T.Repeats, T.Entering),
             Done = Values.without(Entered, T.Staying),
             Outside = Values.without(T.Repeats, Entered);
  if (!G.IsDivergent && Done)
    IsReshaped = G.IsDivergent = true;
  for (Observation &O : T.Slots) {
    const Part Is = O.Of.Is;
    const Mask Care = Is == Part::Word                           ? T.Repeats
                      : Is == Part::OutsideBits                  ? Outside
                      : Is == Part::Done || Is == Part::DoneBits ? Done
                                                                 : T.Staying;
    const std::pair Key(F.InCode, O.Of.Of);
    if (Is < Part::ActiveBits) {
      O.Next = W.read(O.Of.Of, Care);
      if (Is == Part::Word && G.IsDivergent)
        for (const auto &[Where, Word] : W[O.Of.Of])
          if (const std::optional<unsigned> Half = Values.halfOf(Word);
              Half && Values.both(Where, Care))
            IsReshaped |= G.Masks.try_emplace(Key, *Half).second;
      continue;
    }
    const Mask Bits = Values.constrain(
        Values.maskOf(W.read(O.Of.Of, T.Repeats), G.Masks.at(Key)), Care);
    O.Next = Values.bitOf(Bits);
    if (G.classOf(O.Of) == Steady && Care &&
        Bits != (Is == Part::DoneBits
                     ? Bdd::True
                     : Values.constrain(Values.maskOf(O.First), Care)))
      Unsteady.emplace_back(&G, O.Of);
  }
}

void Round::runLoop(Flow &F, unsigned Header, const Circuit &L) {
  Wave &W = F.W;
  const std::vector<Step> &Steps = W.Code.Blocks[Header].Steps;
  Trip T{F.Reaches[Header], W.exec(F.Reaches[Header])};
  T.Origin = Steps.empty() ? 0 : Steps[0].Origin;
  auto Refuse = [&](const char *Why) {
    if (!W.Problem)
      W.Problem = {T.Origin, Why};
  };
  const std::optional<unsigned> Id = F.InCode ? partnerOf(T) : Header;
  if (!Id) {
    F.Reaches[Header] = Bdd::False;
    return Refuse(
        "starts a loop that machine IR does not enter in the same way");
  }
  Trips[F.InCode][*Id] = T;
  enter(F, L, *Id, T);
  const Term Mode = W.read(cell::Mode, T.Reached);
  const size_t FirstWrite = W.Written.size();
  const Mask Outer = std::exchange(W.Bound, Values.both(T.Reached, T.Entering));
  runBlocks(F, Header, &L);
  W.Bound = Outer;
  T.Repeats = std::exchange(F.Reaches[Header], Bdd::False);
  observe(F, Guesses[*Id], T);
  if (T.Repeats && !Mode.isSame(W.read(cell::Mode, T.Repeats)))
    Refuse("starts a loop that changes the floating-point mode");
  if (Values.without(T.Staying, T.Entering))
    Refuse("starts a loop that lanes join");

  // From here on, the variables are those of the last trip.
  const Mask Last = Values.negate(T.Repeats);
  auto Settle = [&](Mask &M) { M = Values.constrain(M, Last); };
  for_each(F.Reaches, Settle);
  for (Cell C : std::set(W.Written.begin() + FirstWrite, W.Written.end())) {
    if (C < cell::FirstVirtual && !is_contained(L.Carried, C) &&
        (C < cell::Exec || C == cell::M0 || C >= cell::Memory))
      Refuse("starts a loop that writes a register which it does not name");
    for_each(make_first_range(W[C]), Settle);
    erase_if(W[C], [](const auto &Case) { return !Case.first; });
    if (W[C].empty())
      Refuse("starts a loop that never ends");
  }
  Trips[F.InCode][*Id] = std::move(T);
}

/// Splits each class by the values of its slots.
bool Round::refine(Guess &G, Trip &Wanted, Trip &Actual) {
  struct Group {
    const Observation *Of;
    unsigned Class;
  };
  std::map<std::pair<Part, unsigned>, std::vector<Group>> Groups;
  bool Changes = false;
  auto Assign = [&](const Slot &S, unsigned Class) {
    Changes |= G.classOf(S) != Class;
    G.Classes[S] = Class;
  };
  for (const Trip *T : {&Wanted, &Actual})
    for (const Observation &O : T->Slots) {
      const unsigned Class = G.classOf(O.Of);
      if (Class == Alone || Class == Steady)
        continue;
      std::vector<Group> &Own = Groups[{O.Of.Is, Class}];
      auto Same = find_if(Own, [&](const Group &Other) {
        return O.First.isSame(Other.Of->First) && O.Next.isSame(Other.Of->Next);
      });
      if (Same == Own.end() && O.Of.InCode)
        Same = find_if(Own, [&](const Group &Other) {
          return Values.refines(O.First, Other.Of->First, /*Commits=*/false) &&
                 Values.refines(O.Next, Other.Of->Next, /*Commits=*/false);
        });
      if (Same != Own.end()) {
        Assign(O.Of, Same->Class);
      } else if (O.Of.InCode) {
        Assign(O.Of, Alone);
      } else {
        Own.push_back({&O, Own.empty() ? Class : G.NumClasses++});
        Assign(O.Of, Own.back().Class);
      }
    }
  return Changes;
}

/// An undefined value of the reference can stand for only one of the code's.
bool Round::commit(Guess &G, const Trip &Wanted, const Trip &Actual) {
  std::map<std::pair<Part, unsigned>, const Observation *> Members;
  for (const Observation &O : Wanted.Slots)
    Members[{O.Of.Is, G.classOf(O.Of)}] = &O;
  bool Changes = false;
  for (const Observation &O : Actual.Slots) {
    const unsigned Class = G.classOf(O.Of);
    if (Class == Alone || Class == Steady)
      continue;
    const Observation &Own = *Members.at({O.Of.Is, Class});
    if (!Values.refines(O.First, Own.First, /*Commits=*/true) ||
        !Values.refines(O.Next, Own.Next, /*Commits=*/true)) {
      G.Classes[O.Of] = Alone;
      Changes = true;
    }
  }
  return Changes;
}

bool Round::run() {
  for (Wave *W : {&Leader, &Follower}) {
    Flow F{*W, W == &Follower, std::vector<Mask>(W->Code.Blocks.size())};
    Values.IsFollowing = F.InCode;
    F.Reaches[0] = Bdd::True;
    runBlocks(F, 0, nullptr);
    Ends[F.InCode] = F.Ends;
    Returns[F.InCode] = F.Returns;
  }
  if (Values.isExhausted())
    return false;
  // Classes that were split under a guess of another shape may join again.
  if (IsReshaped) {
    for (Guess &G : make_second_range(Guesses))
      G.Classes.clear();
    return true;
  }
  if (!Unsteady.empty()) {
    for (auto [G, Own] : Unsteady)
      G->Classes[Own] = 0;
    for (Guess &G : make_second_range(Guesses))
      for (unsigned &Class : make_second_range(G.Classes))
        Class = 0;
    return true;
  }
  bool Changes = false;
  for (auto &[Id, Wanted] : Trips[0]) {
    // A loop that is not met yet must be in step once it is.
    Trip None;
    Changes |= refine(Guesses[Id], Wanted,
                      Trips[1].contains(Id) ? Trips[1][Id] : None);
  }
  if (!Changes)
    for (auto &[Id, Actual] : Trips[1])
      Changes |= commit(Guesses[Id], Trips[0][Id], Actual);
  return Changes;
}

std::string Round::compareReturns(ArrayRef<Cell> Preserved) {
  const Mask When = Returns[0];
  auto Keeps = [&](Cell C, Cell Source, Mask Care) {
    return !Care || Follower.read(C, Care).isSame(Follower.initial(Source));
  };
  constexpr Cell ReturnAddress = 30;
  for (const Block &B : Follower.Code.Blocks)
    for (const Place &To : B.Returned)
      if (To.Is != Place::Cells || !Keeps(To.First, ReturnAddress, When) ||
          !Keeps(To.First + 1, ReturnAddress + 1, When))
        return "it may not return to its caller";
  for (const Block &B : Leader.Code.Blocks)
    for (const Place &Result : B.Returned)
      for (Cell C : seq(Result.First, Result.First + Result.Count)) {
        const Mask Care = Values.both(
            When, Leader.Code.isVector(C) ? Values.Initial : Bdd::True);
        if (Result.Is == Place::Cells &&
            !Values.refines(Follower.read(C, Care), Leader.read(C, Care),
                            /*Commits=*/true))
          return "it may return another value";
      }
  if (Follower.exec(When) != Values.constrain(Values.Initial, When) ||
      !Keeps(cell::Mode, cell::Mode, When))
    return "it may not restore exec or the floating-point mode";
  for (Cell C : std::set(Follower.Written.begin(), Follower.Written.end()))
    if (is_contained(Preserved, C)
            ? !Keeps(C, C, When)
            : Follower.Code.isVector(C) &&
                  !Keeps(C, C, Values.without(When, Values.Initial)))
      return "it may change a register of its caller";
  return "";
}

Comparison Round::conclude(ArrayRef<Cell> Preserved) {
  if (Values.isExhausted() || TermScope::isMalformed())
    return {Values.isExhausted() ? "its conditions are too many"
                                 : "an operand has an unexpected width"};
  if (Leader.Problem)
    return {"an instruction of its machine IR " + Leader.Problem->second,
            Leader.Problem->first};
  if (Follower.Problem)
    return {"an instruction " + Follower.Problem->second, std::nullopt,
            Follower.Problem->first};
  for (const Event &E : Follower.Events)
    if (!E.IsShared)
      return {KeepsOrder ? "an access may be out of machine IR's order"
                         : "an access may have other operands or lanes than in "
                           "machine IR",
              std::nullopt, E.Origin};
  Comparison Result;
  DenseMap<const TermNode *, SmallVector<const Event *, 1>> Performed;
  for (const Event &E : reverse(Follower.Events))
    Performed[E.Is.node()].push_back(&E);
  for (const Event &E : Leader.Events)
    for (const Event *Same : Performed[E.Is.node()])
      Result.Alike[E.Origin].push_back(Same->Origin);
  for (const Event &E : Leader.Events) {
    auto &Own = Performed[E.Is.node()];
    if (Own.empty())
      return {"the code may lack an access", E.Origin};
    auto Same = find_if(reverse(Own), [&](const Event *Other) {
      return Values.both(Other->When, E.When);
    });
    const Event *Found = Same == Own.rend() ? Own.back() : *Same;
    Result.Counterparts[E.Origin] = Found->Origin;
    if (Own.size() > 1)
      erase(Own, Found);
  }
  for (const auto &[Id, Wanted] : Trips[0]) {
    if (!Trips[1].contains(Id))
      return {"the code lacks a loop", Wanted.Origin};
    if (const Trip &Actual = Trips[1][Id];
        Actual.Repeats != Wanted.Repeats || Actual.Staying != Wanted.Staying)
      return {"a loop may make other trips", std::nullopt, Actual.Origin};
    if (Guesses[Id].classOf({true, cell::Memory, Part::Word}) !=
        Guesses[Id].classOf({false, cell::Memory, Part::Word}))
      return {"a loop may make other accesses", Wanted.Origin};
  }
  if (Ends[0] != Ends[1] || Returns[0] != Returns[1])
    return {"it may end on other conditions"};
  const Mask Finishes = Values.either(Ends[0], Returns[0]);
  if (!Leader.read(cell::Memory, Finishes)
           .isSame(Follower.read(cell::Memory, Finishes)))
    return {"its accesses may happen on other conditions"};
  if (Returns[0])
    Result.Problem = compareReturns(Preserved);
  return Values.isExhausted() ? conclude(Preserved) : Result;
}

static Comparison compareBy(const Program &Wanted, const Program &Code,
                            const Rules &By, ArrayRef<Cell> Preserved) {
  std::map<unsigned, Guess> Guesses;
  for (unsigned Count = 0; Count < MaxRounds; ++Count)
    if (Round R(Wanted, Code, By, Guesses); !R.run())
      return R.conclude(Preserved);
  return {"no invariant of its loops was found"};
}

Comparison code::compare(const Program &Wanted, const Program &Code, Rules By,
                         ArrayRef<Cell> Preserved) {
  Comparison Plain = compareBy(Wanted, Code, By, Preserved);
  if (Plain.Problem.empty())
    return Plain;
  By.Distributes = true;
  Comparison ByCases = compareBy(Wanted, Code, By, Preserved);
  return ByCases.Problem.empty() ? ByCases : Plain;
}
