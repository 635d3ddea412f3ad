//===- RuleOrder.cpp - Rules that overlap ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "td/gen/RuleOrder.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/TableGen/Error.h"
#include <set>

using namespace llvm;
using namespace wavesel;

using RuleList = std::vector<const Record *>;

/// The rules that some Order puts directly before \p Rule.
static RuleList predecessors(const Emitter &E, const Record *Rule) {
  RuleList Found;
  for (const Record *Order : E.all("Order")) {
    const RuleList List = Order->getValueAsListOfDefs("Rules");
    for (auto [Earlier, Later] : zip(List, drop_begin(List)))
      if (Later == Rule)
        Found.push_back(Earlier);
  }
  return Found;
}

static SetVector<const Record *> allBefore(const Emitter &E,
                                           const Record *Rule) {
  SetVector<const Record *> Found;
  Found.insert_range(predecessors(E, Rule));
  for (size_t Next = 0; Next != Found.size(); ++Next)
    Found.insert_range(predecessors(E, Found[Next]));
  if (Found.contains(Rule))
    PrintFatalError(Rule,
                    "rule '" + Rule->getName() + "' is ordered before itself");
  return Found;
}

static void place(const Emitter &E, const Record *Rule,
                  SetVector<const Record *> &Placed) {
  if (Placed.contains(Rule))
    return;
  for (const Record *Earlier : allBefore(E, Rule))
    place(E, Earlier, Placed);
  Placed.insert(Rule);
}

static int64_t rankOf(const Record *Rule) {
  return Rule->getValueAsInt("Rank");
}

RuleList wavesel::orderedRules(const Emitter &E) {
  SetVector<const Record *> Placed;
  for (const Record *Rule : E.all("Rule"))
    place(E, Rule, Placed);
  std::multimap<int64_t, const Record *> ByRank;
  for (const Record *Rule : Placed)
    ByRank.emplace(rankOf(Rule), Rule);
  const auto Rules = make_second_range(ByRank);
  return {Rules.begin(), Rules.end()};
}

bool wavesel::compete(const Record *A, const Record *B) {
  auto Meet = [&](StringRef Own, StringRef Other) {
    const RuleList List = B->getValueAsListOfDefs(Other);
    return any_of(A->getValueAsListOfDefs(Own),
                  [&](const Record *R) { return is_contained(List, R); });
  };
  auto Agree = [&](StringRef Field) {
    return A->getValueInit(Field) == B->getValueInit(Field);
  };
  // A window is asked for by its size.
  if (!Agree("Stage") || (A->getValue("On") && !Agree("On")) ||
      (A->isSubClassOf("Merge") && !Agree("Bytes")))
    return false;
  return !Meet("Needs", "Lacks") && !Meet("Lacks", "Needs") &&
         (A->getValueAsListInit("Chips")->empty() ||
          B->getValueAsListInit("Chips")->empty() || Meet("Chips", "Chips"));
}

StringRef wavesel::leafKind(const Tree &T) {
  return T.is("Leaf") ? T.Def->getValueAsString("Kind") : "";
}

bool wavesel::haveSameRoot(const Tree &A, const Tree &B) {
  return A.Bits == B.Bits && A.Lanes == B.Lanes &&
         A.Children.size() == B.Children.size() &&
         (A.is("Generic") && B.is("Generic")
              ? A.Def->getValueAsString("Opcode") ==
                    B.Def->getValueAsString("Opcode")
              : A.Def == B.Def);
}

static bool overlap(const Tree &A, const Tree &B) {
  if (A.Bits && B.Bits && A.Bits != B.Bits)
    return false;
  for (auto [Own, Other] : {std::pair(&A, &B), {&B, &A}}) {
    const StringRef Kind = leafKind(*Own);
    if (Own->isReference() || Kind == "Register")
      return leafKind(*Other) != "None";
    if (Kind == "Optional" ||
        (Kind == "Constant" && (Other->Literal || leafKind(*Other) == Kind)))
      return true;
  }
  return A.Literal == B.Literal && haveSameRoot(A, B) &&
         all_of(zip(A.Children, B.Children),
                [](const auto &Pair) { return std::apply(overlap, Pair); });
}

void wavesel::checkOverlaps(const Emitter &E, ArrayRef<Rewrite> Rewrites) {
  std::set<std::pair<const Record *, const Record *>> Seen;
  for (const Rewrite &Later : Rewrites)
    for (const Rewrite &Earlier : make_range(Rewrites.begin(), &Later))
      if (Earlier.Rule != Later.Rule && overlap(Earlier.Match, Later.Match) &&
          Seen.emplace(Earlier.Rule, Later.Rule).second &&
          rankOf(Earlier.Rule) == rankOf(Later.Rule) &&
          compete(Earlier.Rule, Later.Rule) &&
          !allBefore(E, Later.Rule).contains(Earlier.Rule)) {
        PrintError(Later.Rule,
                   "rules '" + Earlier.Rule->getName() + "' and '" +
                       Later.Rule->getName() +
                       "' can match the same code: list them in an Order");
        PrintNote(Earlier.Rule->getLoc(),
                  "the other pattern is " + print(Earlier.Match));
      }
}
