//===- RandomTerms.cpp - The simplifier and the solvers agree with APInt --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Builds each random expression twice: on variables, where it is simplified,
// and on their values, where it is plain arithmetic. A solver that denies the
// true value would prove wrong rules.
//
//===----------------------------------------------------------------------===//

#include "verify/smt/Solver.h"
#include "llvm/Support/FormatVariadic.h"
#include <random>

using namespace llvm;
using namespace wavesel;

namespace {
struct Expression {
  Term Symbolic, Concrete;
};

class Generator {
public:
  explicit Generator(unsigned Seed) : Random(Seed) {}
  Expression make(unsigned Width, unsigned Depth);

  /// Gives each variable its value.
  Term Pinned = Term::boolean(true);
  Model Values;

private:
  unsigned below(unsigned Limit) { return Random() % Limit; }
  unsigned anyWidth() { return std::array{1, 3, 8, 32, 33, 64}[below(6)]; }
  APInt number(unsigned Width);
  Expression leaf(unsigned Width);

  std::mt19937_64 Random;
  DenseMap<const TermNode *, Term> Chosen;
};
} // namespace

/// Mostly near a place where a sum wraps.
APInt Generator::number(unsigned Width) {
  const APInt Bits = APInt(64, Random()).sextOrTrunc(Width);
  const APInt Edge = APInt::getAllOnes(Width).shl(below(Width));
  const APInt Kinds[] = {Bits, Edge, ~Edge, -Edge, Bits.lshr(Width - 1)};
  return Kinds[below(std::size(Kinds))];
}

Expression Generator::leaf(unsigned Width) {
  const Term Value = number(Width);
  if (!below(4))
    return {Value, Value};
  const Term Variable = Term::variable("x" + Twine(below(2)), Width);
  const auto [Known, IsNew] = Chosen.try_emplace(Variable.node(), Value);
  if (IsNew) {
    Pinned &= eq(Variable, Value);
    Values.set(Variable, Value.value());
  }
  return {Variable, Known->second};
}

Expression Generator::make(unsigned Width, unsigned Depth) {
  if (!Depth--)
    return leaf(Width);
  using Binary = Term (*)(const Term &, const Term &);
  static constexpr Binary Arithmetic[] = {
      operator+, operator+, operator+, operator-, operator-, operator*,
                                                             operator&, operator|, operator^, shl,       lshr,      ashr,
      udiv,      urem,      umin,      smax};
  static constexpr Binary Comparisons[] = {eq, ne, ult, ule, slt, sle};
  auto Apply = [&](Binary Op, unsigned Left, unsigned Right) -> Expression {
    const Expression A = make(Left, Depth), B = make(Right, below(Depth + 1));
    return {Op(A.Symbolic, B.Symbolic), Op(A.Concrete, B.Concrete)};
  };
  auto Map = [&](unsigned From, auto Op) -> Expression {
    const Expression A = make(From, Depth);
    return {Op(A.Symbolic), Op(A.Concrete)};
  };

  const unsigned Other = anyWidth(), Place = below(Width);
  switch (below(8)) {
  case 0:
    return Map(Width + Other, [&, Low = below(Other + 1)](const Term &T) {
      return T.extract(Low, Width);
    });
  case 1:
    return Map(Other, [&](const Term &T) { return T.sextOrTrunc(Width); });
  case 2:
    return Map(Other, [&](const Term &T) { return ~T.zextOrTrunc(Width); });
  case 3:
    return Place ? Apply(concat, Width - Place, Place) : leaf(Width);
  case 4: {
    const Expression If = Apply(Comparisons[below(6)], Other, Other),
                     Then = make(Width, Depth), Else = leaf(Width);
    return {ite(If.Symbolic, Then.Symbolic, Else.Symbolic),
            ite(If.Concrete, Then.Concrete, Else.Concrete)};
  }
  default:
    return Apply(Arithmetic[below(std::size(Arithmetic))], Width, Width);
  }
}

/// Whether the high half of a product is what a long multiplication gives, in
/// which each bit of \p Dropped loses a carry.
static Term isLongProduct(ArrayRef<Term> Dwords, unsigned Dropped) {
  auto Step = [&](unsigned Left, unsigned Right, const Term &Carry) {
    const Term Product = Dwords[Left].zext(64) * Dwords[Right].zext(64);
    const bool Drops = std::exchange(Dropped, Dropped >> 1) & 1;
    return Drops ? Product.insert(0, Product.trunc(32) + Carry)
                 : Product + Carry.zext(64);
  };
  const Term Low = Step(0, 2, Term::constant(32, 0)),
             First = Step(0, 3, Low.extract(32, 32)),
             Second = Step(1, 2, First.trunc(32)),
             High = Step(1, 3, First.extract(32, 32)) + Second.lshr(32);
  return eq((concat(Dwords[1], Dwords[0]).zext(128) *
             concat(Dwords[3], Dwords[2]).zext(128))
                .extract(64, 64),
            High);
}

/// The integers must allow what some values give, and prove the right product.
static bool decidesLongProduct(unsigned Seed, unsigned Effort) {
  const TermScope Terms;
  Generator G(Seed);
  SmallVector<Term> Symbolic, Concrete;
  while (Symbolic.size() != 4) {
    const Expression E = G.make(32, Seed % 3 == 2);
    Symbolic.push_back(E.Symbolic);
    Concrete.push_back(E.Concrete);
  }
  const unsigned Dropped = Seed % 16 & ~1u;
  const Term Holds = isLongProduct(Symbolic, Dropped);
  if (solveOverIntegers(eq(Holds, isLongProduct(Concrete, Dropped)), Effort)
          .Answer == Satisfiable::No)
    return false;
  for (auto [Index, Dword] : enumerate(Symbolic))
    Dword = Term::variable("dword " + Twine(Index), 32);
  return Seed >= 16 ||
         (solveOverIntegers(!isLongProduct(Symbolic, Dropped), Effort).Answer ==
          Satisfiable::No) == !Dropped;
}

int main() {
  constexpr unsigned Count = 1500, Effort = 100000;
  unsigned Faults = 0, Decided = 0;
  for (unsigned Seed = 0; Seed != Count; ++Seed) {
    const TermScope Terms;
    Generator G(Seed);
    const Expression E = G.make(Seed % 2 ? 32 : 8, 1 + Seed % 4);
    auto Require = [&](bool Holds, StringRef What) {
      Faults += !Holds;
      if (!Holds)
        outs() << formatv("seed {0}: {1}: {2}\n", Seed, What, E.Symbolic.str());
    };
    const Term Same = eq(E.Symbolic, E.Concrete);
    Require(G.Values.evaluate(Same).isTrue(), "simplified wrongly");
    Require(solveOverIntegers(G.Pinned & Same, Effort).Answer !=
                Satisfiable::No,
            "denied over the integers");
    Decided +=
        solveOverIntegers(G.Pinned & !Same, Effort).Answer == Satisfiable::No;
    if (Seed % 5 == 0)
      Require(solve(G.Pinned & !Same, std::chrono::minutes(1)).Answer ==
                  Satisfiable::No,
              "not proved bit by bit");
  }
  for (unsigned Seed = 0; Seed != 200; ++Seed)
    if (!decidesLongProduct(Seed, Effort)) {
      ++Faults;
      outs() << formatv("seed {0}: a long product\n", Seed);
    }
  outs() << formatv("{0} faults; the integers decide {1} of the terms\n",
                    Faults, 2 * Decided > Count ? "most" : "few");
  return Faults != 0;
}
