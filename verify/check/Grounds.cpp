//===- Grounds.cpp - What a verdict rests on, besides proofs --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Grounds.h"

using namespace llvm;
using namespace wavesel;

Grounds::Grounds(Symbols &Table) : Table(Table), Guessed(Table.all().size()) {
  auto Expansion = [](const Symbol &S) {
    return S.Op ? S.Op->Chosen.Expansion : "";
  };
  if (all_of(Table.all(), [&](const Symbol &S) {
        return S.Guess.empty() && Expansion(S).empty();
      }))
    return;
  std::vector<SmallVector<unsigned, 2>> Users(Guessed.size());
  for (unsigned User : seq<unsigned>(Users.size()))
    for (const Term &Input : Table[User].Inputs)
      for (unsigned Index : Table.in(Input))
        if (Index < Users.size())
          Users[Index].push_back(User);

  auto Spread = [&](unsigned From, function_ref<bool(unsigned)> Mark) {
    for (SmallVector<unsigned> Pending = {From}; !Pending.empty();)
      if (const unsigned Index = Pending.pop_back_val(); Mark(Index))
        append_range(Pending, Users[Index]);
  };
  for (unsigned From : seq<unsigned>(Users.size())) {
    const Symbol &S = Table[From];
    if (!S.Guess.empty())
      Spread(From, [&](unsigned Index) {
        return !Guessed[Index] && (Guessed[Index] = &S);
      });
    if (!Expansion(S).empty())
      Spread(From, [&Set = Expanded[Expansion(S)]](unsigned Index) {
        return Set.test_and_set(Index);
      });
  }
}

void Grounds::addTo(Finding &F, const Term &T) {
  const SymbolSet &Own = Table.in(T);
  for (unsigned Index : Own)
    if (F.isProved() && Index < Guessed.size() && Guessed[Index])
      F.merge(restingOn(Guessed[Index]->Guess));
  for (const auto &[Name, Set] : Expanded)
    if (Own.intersects(Set) && !is_contained(F.Expansions, Name))
      F.Expansions.push_back(Name.str());
}

Judgement wavesel::restingOn(const Twine &Guess) {
  return {Verdict::Assumed, ("it rests on " + Guess).str()};
}
