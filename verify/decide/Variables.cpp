//===- Variables.cpp - The variables of terms, as sets --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/decide/Variables.h"

using namespace llvm;
using namespace wavesel;

unsigned Variables::indexOf(const Term &Variable) {
  auto [It, IsNew] = Indices.try_emplace(Variable.node(), All.size());
  const unsigned Index = It->second;
  if (IsNew)
    added(All.emplace_back(Variable));
  return Index;
}

const VariableSet &Variables::in(const Term &T) {
  SmallVector<const TermNode *> Stack;
  if (T.node())
    Stack.push_back(T.node());
  while (!Stack.empty()) {
    const TermNode *Node = Stack.back();
    if (Contents.count(Node)) {
      Stack.pop_back();
      continue;
    }
    size_t Height = Stack.size();
    for (const Term &Operand : Node->Operands)
      if (Operand.node() && !Contents.count(Operand.node()))
        Stack.push_back(Operand.node());
    if (Stack.size() != Height)
      continue;
    VariableSet &Set = Contents[Node];
    if (Node->Op == TermOp::Variable)
      Set.set(indexOf(Term(Node)));
    for (const Term &Operand : Node->Operands)
      Set |= Contents[Operand.node()];
  }
  return Contents[T.node()];
}

Term Variables::replace(const Term &T,
                        function_ref<Term(unsigned)> Replacement) {
  TermRewriter Rewriter;
  bool Changed = false;
  for (unsigned Index : in(T)) {
    if (Term New = Replacement(Index); New.isValid()) {
      Rewriter.replace(All[Index], New);
      Changed = true;
    }
  }
  return Changed ? Rewriter.rewrite(T) : T;
}
