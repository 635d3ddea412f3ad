//===- Search.cpp - One instruction in place of several -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/discover/Search.h"
#include "verify/decide/Decider.h"
#include "llvm/Support/FormatVariadic.h"
#include <random>
#include <set>

using namespace llvm;
using namespace wavesel;
using namespace wavesel::discover;

using Inputs = std::array<Term, MaxInputs>;

static void collectLeaves(const Sequence &S, std::set<uint32_t> &Used,
                          std::set<uint32_t> &Constants) {
  if (!S.Op)
    (S.IsInput ? Used : Constants).insert(S.Value);
  for (const Sequence &Source : S.Sources)
    collectLeaves(Source, Used, Constants);
}

/// The inputs of \p Long, and the constants that could stand beside them.
static std::vector<Sequence> operandsFor(const Sequence &Long) {
  std::set<uint32_t> Used, Given;
  collectLeaves(Long, Used, Given);
  auto ValueAt = [&](uint32_t All) -> uint32_t {
    const Term V = Term::constant(32, All);
    return Long.evaluate({V, V, V}).zextValue();
  };

  std::set<uint32_t> Constants = {0, ~0u, ValueAt(0), ValueAt(~0u),
                                  ValueAt(1) - ValueAt(0)};
  for (const uint32_t A : Given) {
    const uint32_t Width = popcount(A);
    Constants.insert({A, ~A, -A, Width, uint32_t(countr_zero(A))});
    for (const uint32_t B : Given)
      // A scalar bit field has its width above its offset.
      Constants.insert({A + B, A - B, Width << 16 | B % 32,
                        (32 - A) << 16 | (A - B) % 32, 32 - A});
  }

  std::vector<Sequence> Operands;
  append_range(Operands, map_range(Used, Sequence::input));
  append_range(Operands, map_range(Constants, Sequence::constant));
  return Operands;
}

/// Seeded values of every magnitude, on which nearly all guesses fail.
static std::vector<Inputs> samples() {
  std::mt19937 Random(1);
  std::vector<Inputs> All(48);
  for (auto [Index, Sample] : enumerate(All))
    for (Term &Value : Sample) {
      const int32_t Bits = Random();
      Value = Term::constant(32, Bits >> (Index % 2 ? Random() % 32 : 0));
    }
  return All;
}

std::optional<Sequence>
discover::findShorter(const Sequence &Long, std::chrono::milliseconds Timeout) {
  const TermScope Terms;
  Variables Table;
  Decider Proofs(Table, Timeout);
  const Inputs Unknown = {Term::variable("a", 32), Term::variable("b", 32),
                          Term::variable("c", 32)};
  const std::vector<Inputs> Samples = samples();
  const auto Wanted = map_to_vector(
      Samples, [&](const Inputs &Sample) { return Long.evaluate(Sample); });
  auto IsEqual = [&](const Sequence &Short) {
    for (auto [Sample, Value] : zip(Samples, Wanted))
      if (!Short.evaluate(Sample).isSame(Value))
        return false;
    return Proofs.equal(Long.evaluate(Unknown), Short.evaluate(Unknown),
                        Term::boolean(true)) == Outcome::Holds;
  };

  const std::vector<Sequence> Operands = operandsFor(Long);
  for (const Sequence &Operand : Operands)
    if (Operand.IsInput && IsEqual(Operand))
      return Operand;
  for (const Operation &Op : operations()) {
    if (Op.isScalar() != Long.Op->isScalar())
      continue;
    Sequence Short = {&Op, std::vector<Sequence>(meaningOf(Op).Sources.size())};
    for (unsigned Choice = 0;; ++Choice) {
      unsigned Rest = Choice;
      for (Sequence &Source : Short.Sources) {
        Source = Operands[Rest % Operands.size()];
        Rest /= Operands.size();
      }
      if (Rest)
        break;
      if (any_of(Short.Sources, std::mem_fn(&Sequence::IsInput)) &&
          IsEqual(Short))
        return Short;
    }
  }
  return std::nullopt;
}

std::string discover::asRecord(StringRef Name, const Sequence &Long,
                               const Sequence &Short) {
  std::string Match = Long.asPattern();
  // The operator ends at the first blank that is outside its angle brackets.
  const size_t Bracket = Match.find('<'), Blank = Match.find(' ');
  Match.insert(Bracket < Blank ? Match.find('>') + 1 : Blank, ":$r");
  return formatv("def {0} : {1}Form<[\n  Case<{2},\n       {3}{4}>], 0>;\n",
                 Name, Long.Op->isScalar() ? "Scalar" : "Vector", Match,
                 Short.asResult(),
                 Short.Op && !Short.Op->Needs.empty()
                     ? (", [" + Short.Op->Needs + "]").str()
                     : "");
}
