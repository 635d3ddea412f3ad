//===- Symbols.cpp - The variables of one function's proof ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Symbols.h"

using namespace llvm;
using namespace wavesel;

void Symbols::added(const Term &Variable) {
  Table.push_back({Variable, SymbolKind::Input, Variable.node()->Name.str()});
}

Term Symbols::factOf(unsigned Index, bool Brief) {
  const Symbol &S = Table[Index];
  return Brief && (S.Kind == SymbolKind::Phi || S.Op) ? Term::boolean(true)
                                                      : S.Fact;
}

Symbol &Symbols::named(const Twine &Name, unsigned Width, SymbolKind Kind) {
  size_t Count = Table.size();
  unsigned Index = indexOf(Term::variable(Name, Width));
  Symbol &S = Table[Index];
  if (Index == Count) {
    S.Kind = Kind;
    if (!S.isDerived() && Kind != SymbolKind::Garbage &&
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
    S.Origins = Origins;
    S.Block = Block;
    S.Divergent = Divergent;
    Result = concat(S.Variable, Result);
  }
  return Result;
}

Term Symbols::computed(const Twine &Name, Operation Op, ArrayRef<Term> Inputs,
                       const MachineBasicBlock *Block) {
  SmallVector<Term> Key = {Term::boolean(Op.IgnoresSignOfZero)};
  for (const Operation::Form &F : Op.Forms)
    Key.push_back(F.Value);
  const unsigned Width = Key.back().width();
  Op.Value = opaque(SymbolKind::Computed,
                    Name + "#" + Twine(Term::apply("", 1, Key).node()->Id),
                    Width, Inputs, Block, /*Divergent=*/false);
  Operation *Own = of(Op.Value.trunc(std::min(32u, Width))).Op;
  if (Own)
    Own->Free &= Op.Free;
  else
    Own = &Operations.emplace_back(std::move(Op));
  for (unsigned Index : in(Own->Value))
    Table[Index].Op = Own;
  return Own->Value;
}

Term Symbols::shared(const Twine &Name, unsigned Width, ArrayRef<Term> Operands,
                     const Term &Premise, const MachineBasicBlock *Block,
                     bool Divergent) {
  const Term Result =
      opaque(SymbolKind::Shared, Name, Width, Operands, Block, Divergent);
  std::vector<SharedUse> &Uses = SharedUses[Name.str()];
  const auto Earlier = find_if(
      Uses, [&](const SharedUse &Use) { return Use.Result.isSame(Result); });
  if (Earlier == Uses.end())
    Uses.push_back({SmallVector<Term, 3>(Operands), Premise, Result});
  else
    Earlier->Premise |= Premise;
  return Result;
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
  return replace(T, [&](unsigned Index) { return Replacement(Table[Index]); });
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
