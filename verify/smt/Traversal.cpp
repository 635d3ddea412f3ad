//===- Traversal.cpp - Walking and rewriting terms ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/smt/Term.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

/// Visits the nodes under \p Root that are not done, operands first. The
/// stack is explicit because a term is as deep as a kernel is long.
static void walk(const Term &Root, function_ref<bool(const TermNode *)> IsDone,
                 function_ref<void(const TermNode &)> Visit) {
  SmallVector<std::pair<const TermNode *, unsigned>, 32> Stack;
  if (Root.node() && !IsDone(Root.node()))
    Stack.push_back({Root.node(), 0});
  while (!Stack.empty()) {
    auto &[Node, Next] = Stack.back();
    if (Next == Node->Operands.size()) {
      Visit(*Stack.pop_back_val().first);
      continue;
    }
    if (const TermNode *Operand = Node->Operands[Next++].node();
        Operand && !IsDone(Operand))
      Stack.push_back({Operand, 0});
  }
}

void wavesel::forEachNode(ArrayRef<Term> Roots,
                          function_ref<void(const TermNode &)> Visit) {
  DenseSet<const TermNode *> Seen;
  for (const Term &Root : Roots)
    walk(
        Root, [&](const TermNode *N) { return !Seen.insert(N).second; }, Visit);
}

Term TermRewriter::rewrite(const Term &Root) {
  walk(
      Root,
      [&](const TermNode *N) {
        if (Done.contains(N))
          return true;
        return keeps(*N) && Done.try_emplace(N, Term(N)).second;
      },
      [&](const TermNode &Node) {
        SmallVector<Term, 3> Operands;
        for (const Term &T : Node.Operands)
          Operands.push_back(T.node() ? Done.lookup(T.node()) : T);
        Term Result = visit(Node, Operands);
        Done[&Node] = std::move(Result);
      });
  return Root.node() ? Done.lookup(Root.node()) : Root;
}

std::string Term::str(unsigned Depth) const {
  static constexpr const char *Names[] = {
      "",    "",    "",     "not",     "and",    "or",   "xor",  "add",
      "sub", "mul", "udiv", "urem",    "shl",    "lshr", "ashr", "eq",
      "ult", "slt", "ite",  "extract", "concat", "sext"};
  if (!Node)
    return "0x" + StringRef(toString(Value, 16, /*Signed=*/false)).lower();
  if (op() == TermOp::Variable)
    return Node->Name.str();
  if (!Depth)
    return "#" + utostr(Node->Id);
  if (op() == TermOp::Extract)
    return operand(0).str(Depth - 1) + "[" + utostr(Node->Low + width() - 1) +
           ":" + utostr(Node->Low) + "]";
  std::string Text =
      Node->Name.str() + Names[static_cast<unsigned>(op())] + "(";
  ListSeparator Comma;
  for (const Term &T : Node->Operands)
    Text += StringRef(Comma).str() + T.str(Depth - 1);
  return Text + ")";
}

namespace {
class Inliner final : public TermRewriter {
  bool keeps(const TermNode &Node) override { return !Node.HasCall; }
  Term visit(const TermNode &Node, ArrayRef<Term> Operands) override {
    if (Node.Function && Node.Function->Properties & TermFunction::Transparent)
      return Node.Function->Body(Operands, Node.Width);
    return rebuild(Node, Operands);
  }
};
} // namespace

Term wavesel::inlineFunctions(const Term &T) { return Inliner().rewrite(T); }

SmallVector<Term> wavesel::conjunctsOf(const Term &T) {
  SmallVector<Term> Conjuncts, Stack{T};
  DenseSet<const TermNode *> Seen;
  while (!Stack.empty()) {
    Term Next = Stack.pop_back_val();
    if (Next.isFalse())
      return {Next};
    if (Next.isTrue() || !Seen.insert(Next.node()).second)
      continue;
    if (Next.op() == TermOp::And)
      Stack.append({Next.operand(0), Next.operand(1)});
    else if (Next.op() == TermOp::Not && Next.operand(0).op() == TermOp::Or)
      Stack.append({!Next.operand(0).operand(0), !Next.operand(0).operand(1)});
    else
      Conjuncts.push_back(Next);
  }
  auto Age = [](const Term &C) {
    return (C.op() == TermOp::Not ? C.operand(0) : C).node()->Id;
  };
  sort(Conjuncts,
       [&](const Term &A, const Term &B) { return Age(A) < Age(B); });
  return Conjuncts;
}

std::pair<Term, Term> wavesel::firstDifference(Term A, Term B) {
  while (A.op() == B.op() && A.op() >= TermOp::Apply &&
         A.node()->Name == B.node()->Name &&
         A.node()->Operands.size() == B.node()->Operands.size()) {
    const ArrayRef<Term> Own = A.node()->Operands;
    const auto [Left, Right] =
        std::mismatch(Own.begin(), Own.end(), B.node()->Operands.begin(),
                      std::mem_fn(&Term::isSame));
    if (Left == Own.end())
      break;
    A = *Left;
    B = *Right;
  }
  return {A, B};
}

std::pair<Term, int64_t> wavesel::splitConstant(const Term &T) {
  if (T.op() == TermOp::Add && T.operand(1).isConstant() && T.width() <= 64)
    return {T.operand(0), T.operand(1).value().getSExtValue()};
  return {T, 0};
}
