//===- Simulation.cpp - Proving that machine code is its machine IR -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Both programs run on the same symbols, and must give the same terms. A loop
// is run once, from a state in which each cell that it changes is a variable.
// Both programs run again until the Guess of which are equal is an induction.
//
//===----------------------------------------------------------------------===//

#include "verify/object/Simulation.h"
#include "verify/object/Guess.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

static constexpr unsigned MaxRounds = 200;

namespace {
/// One program's run through a loop.
struct Trip {
  Mask Reached, Entering, Repeats = Bdd::False, Staying = Bdd::False;
  unsigned Header, Origin;
  std::vector<Sighting> Slots;
  /// The reference does not enter its loop so. It is run only for what it shows
  /// of the loops around it.
  bool IsOdd = false;
};

/// What one round leaves to the next.
struct Search {
  void restart() {
    for (Guess &G : make_second_range(Guesses))
      G.restart();
    ByFirst = !IsThorough;
  }

  /// It also tries invariants and shared registers. An undefined first value
  /// would fit any class, so it tells slots apart by their next values first.
  const bool IsThorough;
  bool ByFirst = !IsThorough;
  /// By the header in the reference.
  std::map<unsigned, Guess> Guesses;
};

class Round {
public:
  Round(const Program &Wanted, const Program &Code, const Rules &By,
        Search &State)
      : Values(By.HW.WaveSize), State(State), Guesses(State.Guesses),
        KeepsOrder(By.KeepsOrder), Leader(Wanted, By, Values, nullptr),
        Follower(Code, By, Values, &Leader) {
    Values.SplitsCompares = State.IsThorough;
    Values.HasHalves = Wanted.WritesHalves || Code.WritesHalves;
  }

  /// Gives true if the guesses had to change.
  bool run();
  void findFlaws(Comparison &Found);
  void pairEvents(Comparison &Found);
  /// After those two: the problem, if there is one.
  std::string conclude(Comparison &Found, ArrayRef<Cell> Preserved);
  /// Prints the first terms that should be the same, and are not.
  void trace(unsigned Depth);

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
  std::optional<unsigned> partnerOf(Trip &T);
  const Trip *counterpartOf(unsigned Id) const;
  void enter(Flow &F, const Circuit &L, unsigned Id, Trip &T);
  void observe(Flow &F, const Circuit &L, Guess &G, Trip &T);
  bool isSameIn(const Term &A, const Term &B, Mask Care);
  std::optional<Place> invariantOf(Wave &W, const Circuit &L, const Sighting &O,
                                   Mask Care);
  std::string compareReturns(ArrayRef<Cell> Preserved);

  TermScope Terms;
  Lanes Values;
  Search &State;
  std::map<unsigned, Guess> &Guesses;
  const bool KeepsOrder;
  Wave Leader, Follower;
  /// By the header in the reference, in each program.
  MapVector<unsigned, Trip> Trips[2];
  Mask Ends[2], Returns[2];
  bool IsReshaped = false;
  /// The first event of the reference that the code lacks.
  const Event *Lost = nullptr;
  std::vector<std::pair<Guess *, Slot>> Unsteady, Variant;
  /// The header of the first loop of the code that has no counterpart, and the
  /// lanes that enter it.
  std::optional<std::pair<unsigned, Mask>> Unpaired;
};
} // namespace

void Round::runBlock(Flow &F, unsigned Index) {
  const Block &B = F.W.Code.Blocks[Index];
  const Mask Path = F.W.Path = std::exchange(F.Reaches[Index], Bdd::False);
  if (!Path)
    return;
  Values.Path = Path;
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

std::optional<unsigned> Round::partnerOf(Trip &T) {
  for (const auto &[Header, Own] : Trips[0])
    if (!Trips[1].contains(Header) && Own.Reached == T.Reached &&
        Own.Entering == T.Entering)
      return Header;
  T.IsOdd = true;
  for (unsigned Header : make_first_range(Trips[0]))
    if (!Trips[1].contains(Header))
      return Header;
  return std::nullopt;
}

const Trip *Round::counterpartOf(unsigned Id) const {
  const auto *Found = Trips[1].find(Id);
  return Found == Trips[1].end() || Found->second.IsOdd ? nullptr
                                                        : &Found->second;
}

/// Notes the first value of each slot, and puts its variable in its place.
void Round::enter(Flow &F, const Circuit &L, unsigned Id, Trip &T) {
  const Guess &G = Guesses[Id];
  Wave &W = F.W;
  const Mask Entering = Values.both(T.Reached, T.Entering);
  const Mask Running =
      G.IsDivergent ? Values.maskOf(Term::variable("active " + Twine(Id), 1))
                    : Bdd::True;
  std::map<Slot, Term> Kept;
  for (const auto &[S, From] : G.Invariants)
    if (S.InCode == F.InCode)
      Kept[S] = From.Is == Place::Constant
                    ? Term::constant(widthOf(S.Half), From.Value)
                    : W.read(From.First,
                             S.Is == Part::Word ? T.Reached : Entering, S.Half);
  auto Variable = [&](const Slot &S, unsigned Width) {
    const unsigned Class = G.classOf(S);
    if (Class == Invariant)
      return Kept.at(S);
    return Class == Alone
               ? Values.unknown(Width)
               : Term::variable("loop " + Twine(Id) + " " +
                                    Twine(unsigned(S.Is)) + " " + Twine(Class),
                                Width);
  };
  auto Replace = [&](Cell C, Part Is, Mask Before, Mask After) {
    const bool InHalves = Values.HasHalves && W.Code.isVector(C);
    for (RegisterHalf Half :
         {RegisterHalf::Whole, RegisterHalf::Low, RegisterHalf::High}) {
      if (InHalves == (Half == RegisterHalf::Whole) ||
          L.Untouched.count({C, Half}))
        continue;
      const Slot S{F.InCode, C, Is, Half};
      T.Slots.push_back(
          {S, W.read(C, Before, Half), Variable(S, widthOf(Half))});
      Values.write(W[C], After, T.Slots.back().Now, Half);
    }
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

bool Round::isSameIn(const Term &A, const Term &B, Mask Care) {
  Cases Left, Right;
  Values.write(Left, Bdd::True, A);
  Values.write(Right, Bdd::True, B);
  return Values.read(Left, Care, A.width())
      .isSame(Values.read(Right, Care, A.width()));
}

/// A phi may never change, a mask may be saved anew on each trip, and lanes may
/// all leave a loop with what they brought.
std::optional<Place> Round::invariantOf(Wave &W, const Circuit &L,
                                        const Sighting &O, Mask Care) {
  if (O.Of.Is != Part::Done)
    return O.Next.isSame(O.Now) || (O.Of.InCode && O.Of.Is == Part::Word &&
                                    Values.halfOf(O.First))
               ? std::optional(Place::cells(O.Of.Of, 1))
               : std::nullopt;
  Mask Leaving = Bdd::False;
  for (const auto &[Where, Leaf] : W[O.Of.Of])
    if (!Leaf.extract(offsetOf(O.Of.Half), O.Now.width()).isSame(O.Now))
      Leaving = Values.either(Leaving, Values.both(Where, Care));
  const Term Last = W.read(O.Of.Of, Leaving, O.Of.Half);
  if (Last.isConstant())
    return Place{Place::Constant, 0, 0, int64_t(Last.zextValue())};
  for (Cell C : L.Inputs)
    if (C != cell::Scc && W.read(C, Leaving, O.Of.Half).isSame(Last))
      return Place::cells(C, 1);
  return std::nullopt;
}

/// Notes the value of each slot for the next trip.
void Round::observe(Flow &F, const Circuit &L, Guess &G, Trip &T) {
  Wave &W = F.W;
  T.Staying = Values.both(T.Repeats, W.exec(T.Repeats));
  const Mask Entered = Values.both(T.Repeats, T.Entering),
             Done = Values.without(Entered, T.Staying),
             Outside = Values.without(T.Repeats, Entered);
  if (!G.IsDivergent && Done && !F.InCode)
    IsReshaped = G.IsDivergent = true;
  for (Sighting &O : T.Slots) {
    const Part Is = O.Of.Is;
    const Mask Care = Is == Part::Word                           ? T.Repeats
                      : Is == Part::OutsideBits                  ? Outside
                      : Is == Part::Done || Is == Part::DoneBits ? Done
                                                                 : T.Staying;
    const std::pair Key(F.InCode, O.Of.Of);
    if (Is < Part::ActiveBits) {
      O.Next = W.read(O.Of.Of, Care, O.Of.Half);
      if (G.classOf(O.Of) == Invariant && !isSameIn(O.Next, O.Now, Care))
        Variant.emplace_back(&G, O.Of);
      else if (State.IsThorough && Care && O.Of.Of != cell::Memory)
        O.Keeps = invariantOf(W, L, O, Care);
      if (Is == Part::Word && G.IsDivergent)
        for (const auto &[Where, Word] : W[O.Of.Of])
          if (const std::optional<unsigned> Half = Values.halfOf(Word);
              Half && Values.both(Where, Care))
            IsReshaped |= G.Masks.try_emplace(Key, *Half).second;
      // The guard of a cycle with two entries is the same from the second trip.
      if (Is == Part::Word && G.IsDivergent && Care &&
          (O.Next.isZero() || O.Next.isAllOnes()))
        for (const auto &[Where, Word] : Values.casesOf(O.First))
          if (const std::optional<unsigned> Half = Values.halfOf(Word))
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
  T.Header = Header;
  T.Origin = Steps.empty() ? 0 : Steps[0].Origin;
  auto Refuse = [&](const char *Why) {
    if (!W.Problem)
      W.Problem = {T.Origin, Why};
  };
  const std::optional<unsigned> Id = F.InCode ? partnerOf(T) : Header;
  if (T.IsOdd && !W.Problem)
    Unpaired = {Header, Values.both(T.Reached, T.Entering)};
  if (T.IsOdd)
    Refuse("starts a loop that machine IR does not enter in the same way");
  if (!Id) {
    F.Reaches[Header] = Bdd::False;
    return;
  }
  Trips[F.InCode][*Id] = T;
  enter(F, L, *Id, T);
  const Term Mode = W.read(cell::Mode, T.Reached);
  const size_t FirstWrite = W.Written.size();
  const Mask Outer = std::exchange(W.Bound, Values.both(T.Reached, T.Entering));
  runBlocks(F, Header, &L);
  W.Bound = Outer;
  T.Repeats = std::exchange(F.Reaches[Header], Bdd::False);
  observe(F, L, Guesses[*Id], T);
  if (T.Repeats && !Mode.isSame(W.read(cell::Mode, T.Repeats)))
    Refuse("starts a loop that changes the floating-point mode");
  if (Values.without(T.Staying, T.Entering))
    Refuse("starts a loop that lanes join");

  // From here on, the variables are those of the last trip.
  const Mask Last = Values.negate(T.Repeats);
  auto Settle = [&](Mask &M) { M = Values.constrain(M, Last); };
  for_each(F.Reaches, Settle);
  for (Cell C : std::set(W.Written.begin() + FirstWrite, W.Written.end())) {
    if ((C < cell::FirstVirtual || F.InCode) && !binary_search(L.Carried, C) &&
        (C < cell::Exec || C == cell::M0 || C >= cell::Memory))
      Refuse("starts a loop that writes a register which it does not name");
    for_each(make_first_range(W[C]), Settle);
    erase_if(W[C], [](const auto &Case) { return !Case.first; });
    if (W[C].empty())
      Refuse("starts a loop that never ends");
  }
  Trips[F.InCode][*Id] = std::move(T);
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
  if (IsReshaped || !Unsteady.empty() || !Variant.empty()) {
    for (auto [G, Own] : IsReshaped ? decltype(Unsteady)() : Unsteady)
      G->unsteady(Own);
    for (auto [G, Own] : Variant)
      G->Invariants.erase(Own);
    State.restart();
    return true;
  }
  bool Changes = false, IsExplained = false;
  for (auto &[Id, Wanted] : Trips[0]) {
    // A loop that is not met yet must be in step once it is.
    const bool IsMet = counterpartOf(Id);
    const Sightings Actual =
        IsMet ? Sightings(Trips[1][Id].Slots) : Sightings();
    Changes |= Guesses[Id].refine(Values, Wanted.Slots, Actual, State.ByFirst);
    IsExplained |= State.IsThorough && IsMet &&
                   Guesses[Id].explain(Values, Wanted.Slots, Actual);
  }
  if (IsExplained)
    State.restart();
  if (IsExplained || Changes || !std::exchange(State.ByFirst, true))
    return true;
  for (auto &[Id, Wanted] : Trips[0])
    Changes |= Guesses[Id].commit(
        Values, Wanted.Slots,
        counterpartOf(Id) ? Sightings(Trips[1][Id].Slots) : Sightings());
  return Changes;
}

std::string Round::compareReturns(ArrayRef<Cell> Preserved) {
  const Mask When = Returns[0];
  auto Keeps = [&](Cell C, Cell Source, Mask Care) {
    return !Care || Follower.read(C, Care).isSame(Follower.initial(Source));
  };
  for (const Block &B : Follower.Code.Blocks)
    for (const Place &To : B.Returned)
      if (To.Is != Place::Cells ||
          !Keeps(To.First, cell::ReturnAddress, When) ||
          !Keeps(To.First + 1, cell::ReturnAddress + 1, When))
        return "it may not return to its caller";
  for (const Block &B : Leader.Code.Blocks)
    for (const Place &Result : B.Returned)
      for (Cell C : seq(Result.First, Result.First + Result.Count)) {
        const Mask Care = Values.both(
            When, Leader.Code.isVector(C) ? Values.Initial : Bdd::True);
        if (Result.Is == Place::Cells &&
            !Values.refines(Follower.read(C, Care, Result.Half),
                            Leader.read(C, Care, Result.Half),
                            /*Commits=*/true))
          return "it may return another value";
      }
  if (Follower.exec(When) != Values.constrain(Values.Initial, When) ||
      !Keeps(cell::Mode, cell::Mode, When))
    return "it may not restore exec or the floating-point mode";
  for (Cell C : std::set(Follower.Written.begin(), Follower.Written.end()))
    if (C >= cell::FirstVirtual ? false
        : is_contained(Preserved, C)
            ? !Keeps(C, C, When)
            : Follower.Code.isVector(C) &&
                  !Keeps(C, C, Values.without(When, Values.Initial)))
      return "it may change a register of its caller";
  return "";
}

void Round::findFlaws(Comparison &Found) {
  if (Unpaired)
    Found.OddLoopOfCode = Unpaired->first;
  for (const auto &[Id, Wanted] : Trips[0]) {
    const Trip *Actual = counterpartOf(Id);
    if (Actual && Actual->Repeats == Wanted.Repeats)
      continue;
    if (Found.Flaws.first++)
      continue;
    Found.OddLoopOfReference = Id;
    if (Actual)
      Found.OddLoopOfCode = Actual->Header;
  }
  for (const Event &E : reverse(Follower.Events))
    if (!E.IsShared) {
      Found.UnpairedEvent = E.Origin;
      ++Found.Flaws.second;
    }
  if (Values.isExhausted())
    Found.Flaws.first = UINT_MAX;
}

/// Equal events are paired in their order on each path. LLVM may have copied
/// one into several paths, or merged those of several.
void Round::pairEvents(Comparison &Found) {
  DenseMap<const TermNode *, SmallVector<unsigned, 1>> Performed;
  std::vector<Mask> Unpaired;
  for (auto [Rank, E] : enumerate(Follower.Events)) {
    Performed[E.Is.node()].push_back(Rank);
    Unpaired.push_back(E.When);
  }
  for (const Event &E : Leader.Events) {
    const ArrayRef<unsigned> Ranks = Performed[E.Is.node()];
    if (Ranks.empty()) {
      Lost = Lost ? Lost : &E;
      ++Found.Flaws.second;
      continue;
    }
    Mask Left = E.When;
    for (unsigned Rank : Ranks) {
      const Event &Own = Follower.Events[Rank];
      Found.Alike[E.Origin].push_back(Own.Origin);
      const Mask Shared = Values.both(Left, Unpaired[Rank]);
      if (!Shared)
        continue;
      if (Unpaired[Rank] != Own.When)
        Found.Merged.push_back(Own.Origin);
      Found.Ranks.try_emplace(E.Origin, Rank);
      Left = Values.without(Left, Shared);
      Unpaired[Rank] = Values.without(Unpaired[Rank], Shared);
    }
    Found.Ranks.try_emplace(E.Origin, Ranks.back());
  }
}

std::string Round::conclude(Comparison &Found, ArrayRef<Cell> Preserved) {
  auto InReference = [&](unsigned Origin, const Twine &Problem) {
    Found.InReference = Origin;
    return Problem.str();
  };
  auto InCode = [&](unsigned Origin, const Twine &Problem) {
    Found.InCode = Origin;
    return Problem.str();
  };
  if (Values.isExhausted())
    return "its conditions are too many";
  if (TermScope::isMalformed())
    return "an operand has an unexpected width";
  if (Leader.Problem)
    return InReference(Leader.Problem->first,
                       "an instruction of its machine IR " +
                           Leader.Problem->second);
  if (Follower.Problem)
    return InCode(Follower.Problem->first,
                  "an instruction " + Follower.Problem->second);
  if (Found.UnpairedEvent)
    return InCode(*Found.UnpairedEvent,
                  KeepsOrder ? "an access may be out of machine IR's order"
                             : "an access may have other operands or lanes "
                               "than in machine IR");
  if (Lost)
    return InReference(Lost->Origin, "the code may lack an access");
  for (const auto &[Id, Wanted] : Trips[0]) {
    if (!Trips[1].contains(Id))
      return InReference(Wanted.Origin, "the code lacks a loop");
    if (const Trip &Actual = Trips[1][Id];
        Actual.Repeats != Wanted.Repeats || Actual.Staying != Wanted.Staying)
      return InCode(Actual.Origin, "a loop may make other trips");
    if (Guesses[Id].classOf({true, cell::Memory, Part::Word}) !=
        Guesses[Id].classOf({false, cell::Memory, Part::Word}))
      return InReference(Wanted.Origin, "a loop may make other accesses");
  }
  if (Ends[0] != Ends[1] || Returns[0] != Returns[1])
    return "it may end on other conditions";
  const Mask Finishes = Values.either(Ends[0], Returns[0]);
  if (!Leader.read(cell::Memory, Finishes)
           .isSame(Follower.read(cell::Memory, Finishes)))
    return "its accesses may happen on other conditions";
  const std::string Problem = Returns[0] ? compareReturns(Preserved) : "";
  return Values.isExhausted() ? conclude(Found, Preserved) : Problem;
}

void Round::trace(unsigned Depth) {
  auto Differ = [&](StringRef What, const Term &Wanted, const Term &Actual) {
    const auto [A, B] = firstDifference(Wanted, Actual);
    if (!Wanted.isSame(Actual))
      errs() << What << "\n  wanted " << A.str(Depth) << "\n  actual "
             << B.str(Depth) << '\n';
  };
  for (auto &[Id, Wanted] : Trips[0])
    if (counterpartOf(Id)) {
      Differ("repeats", Values.bitOf(Wanted.Repeats),
             Values.bitOf(Trips[1][Id].Repeats));
    } else if (Unpaired) {
      Differ("enters",
             Values.bitOf(Values.both(Wanted.Reached, Wanted.Entering)),
             Values.bitOf(Unpaired->second));
      break;
    }
  const auto Extra =
      find_if(Follower.Events, [](const Event &E) { return !E.IsShared; });
  const auto Missing = find_if(Leader.Events, [&](const Event &E) {
    return Extra != Follower.Events.end() &&
           E.Is.node()->Name == Extra->Is.node()->Name &&
           none_of(Follower.Events,
                   [&](const Event &Own) { return Own.Is.isSame(E.Is); });
  });
  if (Missing != Leader.Events.end())
    Differ("event", Missing->Is, Extra->Is);
  else if (Extra == Follower.Events.end())
    Differ("event", Leader.read(cell::Memory, Ends[0]),
           Follower.read(cell::Memory, Ends[0]));
}

Comparison code::simulate(const Program &Wanted, const Program &Code, Rules By,
                          ArrayRef<Cell> Preserved, Effort Way) {
  By.Distributes = Way == Effort::ByCases;
  By.SplitsCases = Way == Effort::Thorough;
  Search State{Way != Effort::Plain};
  for (unsigned Count = 0; Count < MaxRounds; ++Count) {
    Round R(Wanted, Code, By, State);
    if (R.run())
      continue;
    Comparison Found;
    R.findFlaws(Found);
    R.pairEvents(Found);
    Found.Problem = R.conclude(Found, Preserved);
    if (By.TraceDepth && !Found.Problem.empty()) {
      errs() << (By.KeepsOrder ? "in order, after " : "after ") << Count
             << " rounds, with effort " << int(Way) << ", " << Found.Flaws.first
             << " loops and " << Found.Flaws.second
             << " events differ: " << Found.Problem << '\n';
      R.trace(By.TraceDepth);
    }
    return Found;
  }
  Comparison Found{"no invariant of its loops was found"};
  Found.Flaws.first = UINT_MAX;
  return Found;
}
