//===- Guess.cpp - The invariant that is supposed of a loop ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/Guess.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

unsigned Guess::classOf(const Slot &S) const {
  if (const auto Found = Classes.find(S); Found != Classes.end())
    return Found->second;
  if (Invariants.count(S))
    return Invariant;
  return S.Is >= Part::ActiveBits && !Unsteady.count(S) ? unsigned(Steady) : 0;
}

void Guess::restart() { Classes.clear(); }

bool Guess::assign(const Slot &S, unsigned Class) {
  const bool Changes = classOf(S) != Class;
  Classes[S] = Class;
  return Changes;
}

bool Guess::refine(Lanes &Values, Sightings Wanted, Sightings Actual,
                   bool ByFirst) {
  struct Group {
    const Sighting *Of;
    unsigned Class;
  };
  std::map<std::pair<Part, unsigned>, std::vector<Group>> Groups;
  bool Changes = false;
  auto Place = [&](const Sighting &O) {
    const unsigned Class = classOf(O.Of);
    if (Class >= Invariant)
      return;
    std::vector<Group> &Own = Groups[{O.Of.Is, Class}];
    auto Same = find_if(Own, [&](const Group &Other) {
      const Term &First = Other.Of->First;
      return O.Next.isSame(Other.Of->Next) &&
             (!ByFirst || O.First.isSame(First) ||
              (Values.isUndefined(O.First) &&
               (Values.isUndefined(First) || Joining.count(O.Of))));
    });
    if (Same == Own.end() && Joining.count(O.Of))
      Same = find_if(Own, [&](const Group &Other) {
        return Values.mayCoincide(O.First, Other.Of->First) &&
               Values.mayCoincide(O.Next, Other.Of->Next);
      });
    if (Same == Own.end() && O.Of.InCode)
      Same = find_if(Own, [&](const Group &Other) {
        return (!ByFirst ||
                Values.refines(O.First, Other.Of->First, /*Commits=*/false)) &&
               Values.refines(O.Next, Other.Of->Next, /*Commits=*/false);
      });
    if (Same != Own.end()) {
      Changes |= assign(O.Of, Same->Class);
    } else if (O.Of.InCode) {
      Changes |= assign(O.Of, Alone);
    } else {
      Own.push_back({&O, Own.empty() ? Class : NumClasses++});
      Changes |= assign(O.Of, Own.back().Class);
    }
  };
  for (bool Joins : {false, true})
    for (const Sighting &O : Wanted)
      if (bool(Joining.count(O.Of)) == Joins)
        Place(O);
  for_each(Actual, Place);
  return Changes;
}

bool Guess::explain(Lanes &Values, Sightings Wanted, Sightings Actual) {
  std::set<std::pair<Part, unsigned>> Matched;
  for (const Sighting &O : Actual)
    if (classOf(O.Of) != Alone)
      Matched.emplace(O.Of.Is, classOf(O.Of));
  bool Changes = false;
  for (const Sighting &O : llvm::concat<const Sighting>(Wanted, Actual)) {
    if (classOf(O.Of) == Invariant || Matched.count({O.Of.Is, classOf(O.Of)}))
      continue;
    if (O.Keeps && WereInvariant.insert(O.Of).second)
      Changes |= Invariants.emplace(O.Of, *O.Keeps).second;
    else if (!O.Of.InCode && Values.isOpen(O.First))
      Changes |= Joining.insert(O.Of).second;
  }
  return Changes;
}

bool Guess::commit(Lanes &Values, Sightings Wanted, Sightings Actual) {
  auto Refines = [&](const Sighting &O, const Sighting &Open) {
    return Values.refines(O.First, Open.First, /*Commits=*/true) &&
           Values.refines(O.Next, Open.Next, /*Commits=*/true);
  };
  // Of each class: the most defined member in the reference, and one in the
  // code.
  std::map<std::pair<Part, unsigned>, const Sighting *> Heads, Anchors;
  for (const Sighting &O : Wanted) {
    const Sighting *&Head = Heads[{O.Of.Is, classOf(O.Of)}];
    if (!Head ||
        (Values.isUndefined(Head->First) && !Values.isUndefined(O.First)))
      Head = &O;
  }
  bool Changes = false;
  for (const Sighting &O : Actual)
    if (const std::pair Key(O.Of.Is, classOf(O.Of)); Key.second < Invariant) {
      if (Refines(O, *Heads.at(Key)))
        Anchors.emplace(Key, &O);
      else
        Changes |= assign(O.Of, Alone);
    }
  for (const Sighting &O : Wanted)
    if (const std::pair Key(O.Of.Is, classOf(O.Of));
        Key.second < Invariant &&
        !(O.First.isSame(Heads.at(Key)->First) &&
          O.Next.isSame(Heads.at(Key)->Next)) &&
        !(Anchors.count(Key) && Refines(*Anchors.at(Key), O)))
      Changes |= assign(O.Of, NumClasses++);
  return Changes;
}
