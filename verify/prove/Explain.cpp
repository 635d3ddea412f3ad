//===- Explain.cpp - Counterexamples for people ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/prove/Explain.h"
#include "verify/smt/Solver.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

static std::string show(const APInt &Value) {
  return Value.ult(10) ? utostr(Value.getZExtValue()) : Term(Value).str();
}

/// The first piece in which the sides differ, or else the first of all.
static unsigned pieceToShow(const Obligation &O, Sample &Values) {
  for (auto [Index, Both] : enumerate(zip(O.Source.Pieces, O.Result.Pieces))) {
    const auto &[Old, New] = Both;
    if (Values.satisfies(ne(Old.InBounds, New.InBounds) |
                         (Old.InBounds & ne(Old.Address, New.Address))))
      return Index;
  }
  return 0;
}

static std::string show(const Side &S, unsigned Index, Sample &Values) {
  if (S.Value.isValid())
    return "value " + Term(Values[S.Value]).str();
  if (Index >= S.Pieces.size())
    return "";
  const Extent &P = S.Pieces[Index];
  return "address " + Term(Values[P.Address]).str() +
         (P.Start ? " for byte " + utostr(P.Start) : "") +
         (Values.satisfies(P.InBounds) ? "" : ", out of range");
}

/// A condition matters if the rule would be right with its opposite.
static bool matters(const Term &Variable, Sample &Values, const Term &Wrong) {
  if (Variable.width() != 1)
    return !Values[Variable].isZero();
  Assignment Flipped = Values.values();
  Flipped[Variable.node()] = ~Values[Variable];
  return !Sample(Flipped).satisfies(Wrong);
}

void prove::explain(const Obligation &O, Sample &Values, Report &Out) {
  Counterexample &Example = Out.Example.emplace();
  const Claim &Broken = *find_if(
      O.Claims, [&](const Claim &C) { return !Values.satisfies(C.Holds); });
  Out.Problem = Broken.Otherwise;

  for (const Shown &S : O.Given)
    if (Values.satisfies(S.When))
      Example.Given.emplace_back(S.Name, show(Values[S.Value]));
  const Term Wrong = O.Premise & !Broken.Holds;
  Term Pinned = Wrong;
  for (const Term &V : variablesOf(Wrong)) {
    const std::string Name = V.str();
    Pinned &= eq(V, Values[V]);
    if (Name[0] != '.' &&
        !is_contained(make_first_range(Example.Given), Name) &&
        matters(V, Values, Wrong))
      Example.Given.emplace_back(Name, show(Values[V]));
  }

  const unsigned Index = pieceToShow(O, Values);
  Example.Source = show(O.Source, Index, Values);
  Example.Result = show(O.Result, Index, Values);
  Example.SmtLib = toSmtLib(Pinned);
}

std::string prove::modesOf(const Setting &S) {
  SmallVector<std::string> Modes;
  for (auto [Index, Info] : enumerate(featureTable()))
    if (Info.IsMode && *Info.Name && S.Proc.has(static_cast<Feature>(Index)))
      Modes.push_back(std::string("+") + Info.Name);
  return join(Modes, ",");
}
