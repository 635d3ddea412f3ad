//===- Samples.cpp - Terms on a few fixed inputs --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Samples.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace wavesel;

Samples::Samples(Symbols &Table) {
  for (unsigned Index = 0; Index != Count; ++Index) {
    Points[Index].Table = &Table;
    Points[Index].Index = Index;
  }
}

unsigned Samples::agreement(const Term &A, const Term &B, unsigned Limit) {
  return count_if(seq(Limit),
                  [&](unsigned Index) { return of(A, Index) == of(B, Index); });
}

Term Samples::Point::visit(const TermNode &Node, ArrayRef<Term> Operands) {
  if (Node.Op != TermOp::Variable)
    return rebuild(Node, Operands);
  if (Term Meaning = Table->of(Term(&Node)).Meaning; Meaning.isValid())
    return rewrite(Meaning);
  uint64_t Random = xxh3_64bits((Node.Name + "/" + Twine(Index)).str());
  int64_t Value = Random;
  if (Index < Tame && Node.Width > 2)
    Value = (Random % 251 + 1) * 4;
  else if (Index < (Tame + Count) / 2)
    Value >>= 40 + (Random & 0xff) % 23;
  return Term::constant(Node.Width, Value);
}
