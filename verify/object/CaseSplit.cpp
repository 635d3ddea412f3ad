//===- CaseSplit.cpp - Equality on each side of a join --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/CaseSplit.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

namespace {
/// Gives terms that have the same values in some lanes, and fewer choices.
class Narrowing final : public TermRewriter {
public:
  Narrowing(Lanes &Values, Mask Care) : Values(Values), Care(Care) {}

  /// Those that it has left.
  DenseSet<const TermNode *> Choices;

private:
  bool isChoice(const Term &T) const { return Values.casesOf(T).size() > 1; }
  // A function that is not spelled out may read other lanes.
  bool keeps(const TermNode &Node) override {
    return Node.Op == TermOp::Apply && !Node.Function && !isChoice(Term(&Node));
  }
  Term visit(const TermNode &Node, ArrayRef<Term> Operands) override {
    if (!isChoice(Term(&Node)))
      return rebuild(Node, Operands);
    Cases Own;
    for (auto [Index, Case] : enumerate(Values.casesOf(Term(&Node))))
      Values.write(Own, Case.first, Operands[2 * Index + 1]);
    const Term Result = Values.read(Own, Care, Node.Width);
    if (isChoice(Result))
      Choices.insert(Result.node());
    return Result;
  }

  Lanes &Values;
  const Mask Care;
};
} // namespace

static bool areEqualIn(Lanes &Values, Mask Care, const Term &A, const Term &B,
                       unsigned &Splits) {
  Narrowing Left(Values, Care), Right(Values, Care);
  const Term Own = Left.rewrite(A), Other = Right.rewrite(B);
  if (Own.isSame(Other))
    return true;
  const TermNode *Oldest = nullptr;
  for (auto [Side, Opposite] : {std::pair(&Left, &Right), {&Right, &Left}})
    for (const TermNode *Choice : Side->Choices)
      if (!Opposite->Choices.contains(Choice) &&
          (!Oldest || Choice->Id < Oldest->Id))
        Oldest = Choice;
  if (!Oldest || !Splits)
    return false;
  --Splits;
  return all_of(Values.casesOf(Term(Oldest)), [&](const auto &Case) {
    const Mask Part = Values.both(Care, Case.first);
    return !Part || areEqualIn(Values, Part, Own, Other, Splits);
  });
}

bool code::areEqualByCases(Lanes &Values, const Term &A, const Term &B) {
  unsigned Splits = 24;
  return A.isSame(B) || (A.width() == B.width() &&
                         areEqualIn(Values, Bdd::True, A, B, Splits));
}
