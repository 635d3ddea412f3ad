//===- Samples.cpp - Trying terms on values -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/decide/Samples.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace wavesel;

static APInt draw(const TermNode &Variable, unsigned Seed) {
  const unsigned Width = Variable.Width;
  SmallVector<uint64_t, 2> Words{
      xxh3_64bits((Variable.Name + "/" + Twine(Seed)).str())};
  const uint64_t Random = Words[0];
  int64_t Value = Random;
  if (Seed < Samples::Tame && Width > 2) {
    Value = (Random % 251 + 1) * 4;
  } else if (Seed < (Samples::Tame + Samples::Count) / 2) {
    Value >>= 40 + (Random & 0xff) % 23;
  } else if (Seed >= Samples::Count && Seed < Samples::End && Width >= 16) {
    // As a half or a float, or as the top of a double, this is near 1.
    const uint64_t Half =
        0x3e00 + (Random & 0x3ff) + (Random >> 62 ? 0 : 0x8000);
    Value = Half << 16 | (0x3800 + (Random >> 16 & 0xfff)) |
            (Random >> 40 & 3 ? 0 : 0x8000);
    // No sign may stay clear in all of them by chance.
    if (Seed == Samples::End - 1)
      Value |= 0x80008000;
  } else if (Width > 64) {
    while (Words.size() != APInt::getNumWords(Width))
      Words.push_back(xxh3_64bits(Twine(Words.back()).str()));
    return APInt(Width, Words);
  }
  return Term::constant(Width, Value).value();
}

Term Sample::visit(const TermNode &Node, ArrayRef<Term> Operands) {
  if (Node.Op != TermOp::Variable)
    return rebuild(Node, Operands);
  auto [Value, IsNew] = Values.try_emplace(&Node, Node.Width, 0);
  if (IsNew && Seed)
    Value->second = draw(Node, *Seed);
  return Value->second;
}

Samples::Samples() {
  for (unsigned Seed : seq(End))
    Points.emplace_back(Assignment(), Seed);
}

unsigned Samples::agreement(const Term &A, const Term &B, unsigned Limit) {
  return count_if(seq(Limit),
                  [&](unsigned Index) { return of(A, Index) == of(B, Index); });
}

Sample *Samples::satisfying(const Term &T) {
  for (unsigned Index : seq(T.hasCall() ? End : Count))
    if (Points[Index].satisfies(T))
      return &Points[Index];
  return nullptr;
}

SmallVector<Term> wavesel::variablesOf(const Term &T) {
  SmallVector<Term> Variables;
  forEachNode(T, [&](const TermNode &Node) {
    if (Node.Op == TermOp::Variable)
      Variables.emplace_back(&Node);
  });
  return Variables;
}

bool wavesel::trySpecialFloats(Assignment &Values, const Term &Formula) {
  // Zero, the least denormal and normal, 0.5, 2, the greatest, and infinity.
  static constexpr uint32_t Magnitudes[] = {
      0, 1, 0x800000, 0x3f000000, 0x40000000, 0x7f7fffff, 0x7f800000};
  constexpr unsigned Choices = 2 * std::size(Magnitudes), MaxFloats = 3;
  SmallVector<Term> Floats = variablesOf(Formula);
  erase_if(Floats, [](const Term &V) { return V.width() != 32; });
  if (Floats.size() > MaxFloats)
    return false;
  for (unsigned Choice : seq<unsigned>(std::pow(Choices, Floats.size()))) {
    for (const Term &V : Floats) {
      Values[V.node()] =
          APInt(32, Choice << 31 | Magnitudes[Choice % Choices / 2]);
      Choice /= Choices;
    }
    if (Sample(Values).satisfies(Formula))
      return true;
  }
  return false;
}

bool wavesel::tryValue(Assignment &Values, const Term &Variable, APInt New,
                       const Term &Formula) {
  APInt &Slot = Values[Variable.node()];
  if (Slot == New)
    return false;
  std::swap(Slot, New);
  if (Sample(Values).satisfies(Formula))
    return true;
  Slot = New;
  return false;
}

Assignment wavesel::shrink(Assignment Values, const Term &Formula) {
  SmallVector<Term> Variables = variablesOf(Formula);
  Assignment Kept;
  for (const Term &V : Variables)
    Kept[V.node()] = Values.lookup_or(V.node(), APInt(V.width(), 0));
  // Each try evaluates the formula, so a large one gets fewer of them.
  constexpr size_t FewVariables = 40, MaxVariables = 100;
  const bool IsLarge = Variables.size() > FewVariables;
  Variables.truncate(std::min(Variables.size(), MaxVariables));
  if (IsLarge) {
    for (const Term &V : Variables)
      for (unsigned Bits : {0, 4, 16})
        if (tryValue(Kept, V,
                     Kept[V.node()].getLoBits(std::min(Bits, V.width())),
                     Formula))
          break;
    return Kept;
  }
  // Variables that must be equal can only shrink together.
  for (const Term &V : Variables) {
    const APInt Old = Kept[V.node()];
    if (Old.ule(4))
      continue;
    Assignment Together = Kept;
    for (APInt &Value : make_second_range(Together))
      if (APInt::isSameValue(Value, Old))
        Value = 4;
    if (Sample(Together).satisfies(Formula))
      Kept = std::move(Together);
  }
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (unsigned Step : {128, 8, 1})
      for (const Term &V : Variables)
        for (unsigned Low = 0; Low < V.width(); Low += Step) {
          APInt Mask = APInt::getBitsSet(V.width(), Low,
                                         std::min(Low + Step, V.width()));
          Changed |= tryValue(Kept, V, Kept[V.node()] & ~Mask, Formula);
        }
    for (const Term &V : Variables)
      for (unsigned Shift : {32, 16, 8, 4, 2, 1})
        if (Shift < V.width())
          Changed |= tryValue(Kept, V, Kept[V.node()].lshr(Shift), Formula);
  }
  return Kept;
}
