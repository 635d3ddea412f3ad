//===- Symbols.cpp - The variables of one function's proof ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Symbols.h"

using namespace llvm;
using namespace wavesel;

unsigned Symbols::indexOf(const Term &Variable) {
  auto [It, IsNew] = Indices.try_emplace(Variable.node(), Table.size());
  if (IsNew)
    Table.push_back({Variable, SymbolKind::Input, Variable.node()->Name.str()});
  return It->second;
}

Symbol &Symbols::named(const Twine &Name, unsigned Width, SymbolKind Kind) {
  size_t Count = Table.size();
  unsigned Index = indexOf(Term::variable(Name, Width));
  Symbol &S = Table[Index];
  if (Index == Count) {
    S.Kind = Kind;
    if (!S.isOpaque() && Kind != SymbolKind::Garbage &&
        Kind != SymbolKind::Undefined)
      S.Origins.set(Index);
  }
  return S;
}

Symbol &Symbols::fresh(const Twine &Description, unsigned Width,
                       SymbolKind Kind) {
  Symbol &S = named(Description + uniqueSuffix(), Width, Kind);
  S.Description = Description.str();
  return S;
}

Term Symbols::opaque(SymbolKind Kind, const Twine &Operation, unsigned Width,
                     ArrayRef<Term> Inputs, const MachineBasicBlock *Block,
                     bool Divergent) {
  std::string Name = Operation.str();
  Term &Result = OpaqueResults[Term::apply(Name, Width, Inputs).node()];
  if (Result.isValid())
    return Result;
  SymbolSet Origins;
  for (const Term &Input : Inputs) {
    Origins |= originsOf(Input);
    // A machine value is made after the source's divergence is complete.
    Divergent = Divergent || (Kind == SymbolKind::MachineOpaque &&
                              isDivergent(Input, Block));
  }
  for (unsigned Low = 0; Low < Width; Low += 32) {
    Symbol &S = fresh(StringRef(Name).split('#').first,
                      std::min(32u, Width - Low), Kind);
    S.Inputs.assign(Inputs.begin(), Inputs.end());
    S.Low = Low;
    S.WholeWidth = Width;
    S.Origins = Origins;
    S.Block = Block;
    S.Divergent = Divergent;
    Result = concat(S.Variable, Result);
  }
  return Result;
}

const SymbolSet &Symbols::in(const Term &T) {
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
    SymbolSet &Set = Contents[Node];
    if (Node->Op == TermOp::Variable)
      Set.set(indexOf(Term(Node)));
    for (const Term &Operand : Node->Operands)
      Set |= Contents[Operand.node()];
  }
  return Contents[T.node()];
}

SymbolSet Symbols::originsOf(const Term &T) {
  SymbolSet Origins;
  for (unsigned Index : in(T))
    Origins |= Table[Index].Origins;
  return Origins;
}

const Symbol *Symbols::find(const Term &T,
                            function_ref<bool(const Symbol &)> Matches) {
  for (unsigned Index : in(T))
    if (Matches(Table[Index]))
      return &Table[Index];
  return nullptr;
}

Term Symbols::substitute(const Term &T,
                         function_ref<Term(Symbol &)> Replacement) {
  TermRewriter Rewriter;
  bool Changed = false;
  for (unsigned Index : in(T)) {
    if (Term New = Replacement(Table[Index]); New.isValid()) {
      Rewriter.replace(Table[Index].Variable, New);
      Changed = true;
    }
  }
  return Changed ? Rewriter.rewrite(T) : T;
}

bool Symbols::isDivergent(const Symbol &S, const MachineBasicBlock *At) const {
  if (S.Divergent)
    return true;
  // After a loop, each lane keeps the value of the trip on which it left.
  for (const MachineLoop *L = Loops.getLoopFor(S.Block); L && !L->contains(At);
       L = L->getParentLoop())
    if (DivergentLoops.contains(L))
      return true;
  return false;
}

bool Symbols::isDivergent(const Term &T, const MachineBasicBlock *At) {
  return find(T, [&](const Symbol &S) { return isDivergent(S, At); });
}

void Symbols::propagateDivergence() {
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (size_t Index = 0; Index != Table.size(); ++Index) {
      Symbol &S = Table[Index];
      if (!S.Divergent && !S.AlwaysUniform &&
          any_of(S.Inputs, [&](const Term &Input) {
            return isDivergent(Input, S.Block);
          }))
        Changed = S.Divergent = true;
    }
  }
}

Term Symbols::inOtherLane(const Term &T, const MachineBasicBlock *At,
                          StringRef Lane, const Term &Reached) {
  SmallVector<Symbol *> Copies;
  auto Copy = [&](Symbol &S) {
    if (!isDivergent(S, At))
      return Term();
    bool IsFree = S.Kind == SymbolKind::Input || S.Kind == SymbolKind::Loaded;
    Symbol &Other = named(S.Variable.node()->Name + " in " + Lane + " of bb." +
                              Twine(At->getNumber()),
                          S.Variable.width(),
                          IsFree ? SymbolKind::OtherLane : SymbolKind::Unknown);
    Other.Description = S.Description + " in " + Lane.str();
    Other.Block = At;

    Copies.push_back(&Other);
    return Other.Variable;
  };
  Term Result = substitute(T, Copy);
  if (Copies.empty())
    return Result;
  Term Facts = Reached;
  for (unsigned Index : in(T))
    Facts &= Table[Index].Fact;
  Symbol *First = Copies.front();
  First->Witness &= substitute(Facts, Copy);
  return Result;
}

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

std::pair<Term, int64_t> wavesel::splitConstant(const Term &T) {
  if (T.op() == TermOp::Add && T.operand(1).isConstant() && T.width() <= 64)
    return {T.operand(0), T.operand(1).value().getSExtValue()};
  return {T, 0};
}
