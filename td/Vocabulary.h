//===- Vocabulary.h - The primitive words of guards -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each word is defined here once. The selector evaluates guards over
// integers, and the prover over solver terms, by giving a different Domain.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TD_VOCABULARY_H
#define WAVESEL_TD_VOCABULARY_H

#include "td/Tables.h"

namespace wavesel {

/// Evaluates the constant expression \p N to 64 bits.
///
/// A Domain has a type Value with the operators + - * & | and these members:
///   literal(int64_t)
///   shl(A, B), lshr(A, B), ashr(A, B)   as in SMT-LIB, for any amount
///   equal(A, B), below(A, B), less(A, B)   0 or 1; unsigned, then signed
///   select(C, A, B)   A if C is not zero
///   isKnown(V, Truth)   true only if V != 0 is certainly equal to Truth
///   constant(Var)   the value of a matched constant
///   fact(Word, Var)   what is known of a matched value
///   opcodeOf(Var)   that of its definition, if that is known
///   flag(FlagInfo, Var)   whether that instruction has the flag
///   trait(Word)   a property of the access
///   processor(), limits(), assumes(Assumption)   the chip
template <typename Domain>
typename Domain::Value evaluate(const Node &N, Domain &D) {
  if (N.Kind == NodeKind::Literal)
    return D.literal(N.Value);
  if (N.Kind == NodeKind::Reference)
    return D.constant(N.Var);

  llvm::ArrayRef<Node> Args = N.children();
  auto Arg = [&](unsigned I) { return evaluate(Args[I], D); };
  const Word W = static_cast<Word>(N.Value);
  switch (W) {
  case Word::Plus:
    return Arg(0) + Arg(1);
  case Word::Minus:
    return Arg(0) - Arg(1);
  case Word::Times:
    return Arg(0) * Arg(1);
  case Word::BitAnd:
    return Arg(0) & Arg(1);
  case Word::BitOr:
    return Arg(0) | Arg(1);
  case Word::ShiftLeft:
    return D.shl(Arg(0), Arg(1));
  case Word::ShiftRight:
    return D.lshr(Arg(0), Arg(1));
  case Word::ShiftRightSigned:
    return D.ashr(Arg(0), Arg(1));
  case Word::Equal:
    return D.equal(Arg(0), Arg(1));
  case Word::Below:
    return D.below(Arg(0), Arg(1));
  case Word::Less:
    return D.less(Arg(0), Arg(1));
  case Word::Not:
    return D.equal(Arg(0), D.literal(0));
  case Word::If:
    return D.select(Arg(0), Arg(1), Arg(2));

  case Word::All:
  case Word::Any: {
    const bool Decisive = W == Word::Any;
    auto Result = D.literal(!Decisive);
    for (unsigned I = 0; I != Args.size() && !D.isKnown(Result, Decisive); ++I)
      Result = Decisive ? D.select(Arg(I), D.literal(1), Result)
                        : D.select(Arg(I), Result, D.literal(0));
    return Result;
  }

  case Word::Has:
    return D.literal(D.processor().has(static_cast<Feature>(Args[0].Value)));
  case Word::Assume:
    return D.literal(D.assumes(static_cast<Assumption>(Args[0].Value)));
  case Word::FieldMin:
    return D.literal(D.limits().Ranges[Args[0].Value].Min);
  case Word::FieldMax:
    return D.literal(D.limits().Ranges[Args[0].Value].Max);
  case Word::FieldShift:
    return D.literal(D.limits().Ranges[Args[0].Value].Shift);
  case Word::ScalarPolicyBits:
    return D.literal(D.limits().ScalarPolicy);
  default:
    break;
  }
  if (Args.empty())
    return D.trait(W);
  bool IsFlag = false;
  for (const FlagInfo &F : flagTable()) {
    IsFlag |= F.Fact == W;
    if (F.Fact == W && D.opcodeOf(Args[0].Var).value_or(F.Opcode) == F.Opcode)
      return D.flag(F, Args[0].Var);
  }
  return IsFlag ? D.literal(0) : D.fact(W, Args[0].Var);
}

} // namespace wavesel

#endif // WAVESEL_TD_VOCABULARY_H
