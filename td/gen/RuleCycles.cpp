//===- RuleCycles.cpp - Rewrites that can go on for ever ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//
// Each pattern is taken as a piece of code, and rewritten in every way.
//
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//

#include "td/gen/RuleOrder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/TableGen/Error.h"
#include <map>

using namespace llvm;
using namespace wavesel;

/// A search that has not ended after this many forms of a pattern is reported.
static constexpr unsigned MaxForms = 200;

using Bindings = std::map<std::string, Tree>;

static bool isConstant(const Tree &Code) {
  return Code.Literal || Code.is("Word") || leafKind(Code) == "Constant" ||
         (Code.is("Generic") &&
          Code.Def->getValueAsString("Opcode") == "G_CONSTANT");
}

/// Whether \p Pattern matches \p Code whatever the leaves of that stand for.
static bool matches(const Tree &Pattern, const Tree &Code, Bindings &Bound) {
  if (Pattern.Bits && Code.Bits && Pattern.Bits != Code.Bits)
    return false;
  if (!Pattern.Name.empty() &&
      print(Bound.try_emplace(Pattern.Name, Code).first->second) != print(Code))
    return false;
  const StringRef Kind = leafKind(Pattern);
  if (Pattern.Literal)
    return Pattern.Literal ==
           (isConstant(Code) && Code.is("Generic") ? Code.Children[0] : Code)
               .Literal;
  if (Pattern.isReference() || Kind == "Register")
    return leafKind(Code) != "None";
  if (Kind == "Optional" || Kind == "Constant")
    return Kind == "Optional" || isConstant(Code);
  return haveSameRoot(Pattern, Code) &&
         all_of(zip(Pattern.Children, Code.Children), [&](const auto &Pair) {
           return matches(std::get<0>(Pair), std::get<1>(Pair), Bound);
         });
}

static Tree build(Tree Emit, const Bindings &Bound) {
  if (Emit.isReference())
    return Bound.at(Emit.Name);
  // All that matters of a computed constant is that it is one.
  if (Emit.is("Word"))
    Emit.Children.clear();
  for (Tree &Child : Emit.Children)
    Child = build(std::move(Child), Bound);
  return Emit;
}

namespace {
class CycleFinder {
public:
  CycleFinder(const Rewrite &Start, ArrayRef<Rewrite> All)
      : Start(Start), All(All) {}

  /// Applies \p By to \p Part of \p Whole if it can, and goes on from there.
  bool step(const Rewrite &By, Tree &Part, Tree &Whole);

  /// The rules of the cycle, once step has returned true.
  SmallVector<StringRef> Path;

private:
  bool search(Tree &Part, Tree &Whole);

  const Rewrite &Start;
  const ArrayRef<Rewrite> All;
  StringSet<> Seen;
};
} // namespace

bool CycleFinder::step(const Rewrite &By, Tree &Part, Tree &Whole) {
  Bindings Bound;
  if (!matches(By.Match, Part, Bound) ||
      !By.Rule->getValueAsString("Ends").empty() ||
      !compete(By.Rule, Start.Rule))
    return false;
  if ((&By == &Start && !Path.empty()) || Seen.size() == MaxForms)
    return true;
  Path.push_back(By.Rule->getName());
  Tree Old = std::exchange(Part, build(By.Emit, Bound));
  Tree Next = Whole;
  Part = std::move(Old);
  if (Seen.insert(print(Next)).second && search(Next, Next))
    return true;
  Path.pop_back();
  return false;
}

bool CycleFinder::search(Tree &Part, Tree &Whole) {
  return !isConstant(Part) && !Part.is("Relocation") &&
         (any_of(All,
                 [&](const Rewrite &By) { return step(By, Part, Whole); }) ||
          any_of(Part.Children,
                 [&](Tree &Child) { return search(Child, Whole); }));
}

void wavesel::checkCycles(ArrayRef<Rewrite> Rewrites) {
  const Record *Reported = nullptr;
  for (const Rewrite &Start : Rewrites) {
    Tree Code = Start.Match;
    // The results of other stages are not matched again.
    if (CycleFinder Finder(Start, Rewrites);
        Start.Rule != Reported &&
        is_contained({"Combine", "Fold", "Select"},
                     Start.Rule->getValueAsString("Stage")) &&
        Finder.step(Start, Code, Code)) {
      Reported = Start.Rule;
      PrintError(Start.Rule,
                 "rule '" + Start.Rule->getName() + "' can apply again after " +
                     join(Finder.Path, ", ") + ": say in Ends why that stops");
    }
  }
}
