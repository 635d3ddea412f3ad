//===- Lanes.cpp - The values of a wave -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/Lanes.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

/// The oldest cases of a register are forgotten beyond this many.
static constexpr unsigned MaxCases = 48;
static constexpr StringLiteral BitOfWord = "the lane's bit of";

Lanes::Lanes(unsigned WaveSize) : WaveSize(WaveSize) {
  if (WaveSize == 64)
    UpperHalf = maskOf(Term::variable("upper half", 1));
  Initial = maskOf(Term::variable("initial exec", 1));
}

Mask Lanes::addAtom(const Term &Bit) {
  const Mask Atom = addVariable();
  Atoms.push_back(Bit);
  if (!IsFollowing && isOpen(Bit))
    OpenAtoms.emplace_back(Atom, Path);
  return Atom;
}

Mask Lanes::maskOf(const Term &Bit) {
  if (Bit.isConstant())
    return Bit.isTrue();
  if (const auto Known = Masks.find(Bit.node()); Known != Masks.end())
    return Known->second;
  if (Bit.op() == TermOp::Not)
    return negate(maskOf(Bit.operand(0)));
  if (Choices.contains(Bit.node())) {
    Mask Set = False;
    for (const auto &[Where, Leaf] : casesOf(Bit))
      Set = either(Set, both(Where, maskOf(Leaf)));
    return Masks[Bit.node()] = Set;
  }
  // A uniform boolean passes through a phi as a number.
  if (is_contained({TermOp::Eq, TermOp::Ult, TermOp::Slt}, Bit.op()))
    for (unsigned Side : seq(2))
      if (Bit.operand(!Side).isConstant() &&
          Choices.contains(Bit.operand(Side).node()) &&
          (SplitsCompares ||
           all_of(casesOf(Bit.operand(Side)),
                  [](const auto &Case) { return Case.second.isConstant(); }))) {
        Term Operands[] = {Bit.operand(0), Bit.operand(1)};
        Mask Holds = False;
        for (const auto &[Where, Leaf] : casesOf(Bit.operand(Side))) {
          Operands[Side] = Leaf;
          Holds = either(Holds,
                         both(Where, maskOf(rebuild(*Bit.node(), Operands))));
        }
        return Masks[Bit.node()] = Holds;
      }
  const auto Same = find_if(OpenAtoms, [&](const auto &Own) {
    return IsFollowing && both(Own.second, Path) &&
           refines(Bit, Atoms[(*this)[Own.first].Variable], /*Commits=*/true);
  });
  const Mask Result = Same == OpenAtoms.end() ? addAtom(Bit) : Same->first;
  return Masks[Bit.node()] = Result;
}

// Only a new atom is noted, so that any() never changes its mind.
Mask Lanes::conditionOf(const Term &Bit) {
  const size_t Variable = Atoms.size();
  const Mask Result = maskOf(Bit);
  const Term Tested = Bit.op() == TermOp::Not ? Bit.operand(0) : Bit;
  if (Atoms.size() == Variable + 1 && Atoms.back().isSame(Tested) &&
      !isOpen(Tested))
    Uniform[Variable] = maskOf(Tested);
  return Result;
}

Term Lanes::bitOf(Mask M) {
  if (M <= True)
    return Term::boolean(M);
  if (const auto Known = Bits.find(M); Known != Bits.end())
    return Known->second;
  const Decision D = (*this)[M];
  const Term Low = bitOf(D.Low), High = bitOf(D.High),
             Result = wavesel::ite(Atoms[D.Variable], High, Low);
  if (!Result.isConstant())
    Masks.try_emplace(Result.node(), M);
  return Bits[M] = Result;
}

Mask Lanes::maskOf(const Term &Word, unsigned Half) {
  if (Word.isZero() || Word.isAllOnes())
    return Word.isAllOnes();
  if (Word.isConstant() && Word.value().isNegative())
    return negate(maskOf(~Word, Half));
  if (const auto Known = Choices.find(Word.node()); Known != Choices.end())
    return maskOf(Cases(Known->second), Half);
  if (halfOf(Word) == Half)
    return Words.at(Word.node()).first;
  // s_cselect chooses between masks, one dword or two at a time.
  const bool IsPart = Word.op() == TermOp::Extract;
  if (const Term &Whole = IsPart ? Word.operand(0) : Word;
      Whole.op() == TermOp::Ite) {
    const Term Yes =
                   Whole.operand(1).extract(IsPart ? Word.node()->Low : 0, 32),
               No = Whole.operand(2).extract(IsPart ? Word.node()->Low : 0, 32);
    auto IsMask = [&](const Term &Own) {
      return Own.isZero() || Own.isAllOnes() || halfOf(Own) == Half;
    };
    if (IsMask(Yes) && IsMask(No))
      return ite(maskOf(Whole.operand(0)), maskOf(Yes, Half), maskOf(No, Half));
  }
  return maskOf(Term::apply(BitOfWord, 1, Word));
}

Mask Lanes::maskOf(const Cases &Value, unsigned Half) {
  Mask Result = False;
  for (const auto &[Where, Word] : Value)
    Result = either(Result, both(Where, maskOf(Word, Half)));
  return Result;
}

std::optional<unsigned> Lanes::halfOf(const Term &Word) const {
  const auto Known = Words.find(Word.node());
  return Known == Words.end() ? std::nullopt
                              : std::optional(Known->second.second);
}

Term Lanes::wordOf(Mask M, unsigned Half) {
  if (WaveSize == 64)
    M = constrain(M, Half ? UpperHalf : negate(UpperHalf));
  if (M <= True)
    return Term::constant(32, -int(M));
  const Term Bit = bitOf(M);
  if (Bit.op() == TermOp::Apply && Bit.node()->Name == BitOfWord)
    return Bit.operand(0);
  const Term Word = Term::apply("mask " + Twine(Half), 32, Bit);
  Words.try_emplace(Word.node(), M, Half);
  return Word;
}

// A mask has a lane if it has this one or another. So the lanes that a branch
// skips know that they were not active, and the others need not know more.
Mask Lanes::any(Mask M) {
  if (M == False || !without(Initial, M))
    return M != False;
  // A condition of the whole wave that all lanes of M meet may stand outside,
  // as it does where LLVM has copied a branch into both sides of an if.
  SmallSetVector<Mask, 16> Nodes;
  Nodes.insert(M);
  for (size_t Next = 0; Next < Nodes.size(); ++Next) {
    const Decision D = (*this)[Nodes[Next]];
    if (const auto Atom = Uniform.find(D.Variable);
        Atom != Uniform.end() && (D.Low == False || D.High == False))
      if (const Mask Met = D.Low == False ? Atom->second : negate(Atom->second);
          !without(M, Met))
        return both(Met, any(constrain(M, Met)));
    Nodes.insert_range(std::array{D.Low, D.High});
  }
  return either(M, maskOf(Term::apply("in another lane", 1, bitOf(M))));
}

Mask Lanes::quads(Mask M) {
  if (M <= True || WholeQuads.contains(M))
    return M;
  const Mask Result =
      either(M, maskOf(Term::apply("in the quad", 1, bitOf(M))));
  WholeQuads.insert(Result);
  return Result;
}

/// Adds \p Where to the case of \p Leaf, which becomes the newest.
static void addCase(Bdd &Sets, Cases &Value, Mask Where, const Term &Leaf) {
  if (Where == Bdd::False)
    return;
  auto *Same = find_if(
      Value, [&](const auto &Case) { return Case.second.isSame(Leaf); });
  if (Same != Value.end()) {
    Where = Sets.either(Where, Same->first);
    Value.erase(Same);
  }
  Value.emplace_back(Where, Leaf);
}

Term Lanes::read(const Cases &Value, Mask Care, unsigned Width, unsigned Low) {
  Cases Seen;
  for (const auto &[Where, Leaf] : Value)
    if (const Mask Own = constrain(Where, Care))
      addCase(*this, Seen, Own, Leaf.extract(Low, Width));
  if (Seen.size() < 2)
    return Seen.empty() ? Term::constant(Width, 0) : Seen[0].second;
  sort(Seen, less_first());
  SmallVector<Term> Parts;
  for (const auto &[Where, Leaf] : Seen)
    Parts.append({bitOf(Where), Leaf});
  const Term Choice = Term::apply("choice", Width, Parts);
  Choices.try_emplace(Choice.node(), std::move(Seen));
  return Choice;
}

Cases Lanes::casesOf(const Term &Value) const {
  const auto Known = Choices.find(Value.node());
  return Known == Choices.end() ? Cases{{True, Value}} : Known->second;
}

/// The cases of the 16 bits of \p Value from \p Low.
Cases Lanes::halvesOf(const Term &Value, unsigned Low) {
  const Term Half = Value.extract(Low, 16);
  if (Half.op() != TermOp::Extract || !Choices.contains(Half.operand(0).node()))
    return casesOf(Half);
  Cases Result;
  for (const auto &[Where, Leaf] : casesOf(Half.operand(0)))
    addCase(*this, Result, Where, Leaf.extract(Half.node()->Low, 16));
  return Result;
}

// No case holds a choice, so it does not matter which half was written first.
void Lanes::write(Cases &Value, Mask Where, const Term &New,
                  RegisterHalf Half) {
  if (Half != RegisterHalf::Whole) {
    for (const auto &[Here, Old] : Cases(Value))
      for (const auto &[There, Leaf] : halvesOf(New, 0))
        if (const Mask Own = both(Where, both(Here, There)))
          write(Value, Own, Old.insert(offsetOf(Half), Leaf));
    return;
  }
  if (!HasHalves || New.width() != 32 || New.op() != TermOp::Concat ||
      New.operand(0).width() != 16)
    return write(Value, Where, New);
  for (const auto &[Here, High] : halvesOf(New, 16))
    for (const auto &[There, Low] : halvesOf(New, 0))
      if (const Mask Own = both(Where, both(Here, There)))
        write(Value, Own, concat(High, Low));
}

void Lanes::write(Cases &Value, Mask Where, const Term &New) {
  for (auto &Case : Value)
    Case.first = without(Case.first, Where);
  erase_if(Value, [](const auto &Case) { return Case.first == False; });
  for (const auto &[Own, Leaf] : casesOf(New))
    addCase(*this, Value, both(Where, Own), Leaf);
  while (Value.size() > MaxCases) {
    Value[1] = {either(Value[0].first, Value[1].first), unknown(New.width())};
    Value.erase(Value.begin());
  }
}

Term Lanes::unknown(unsigned Width) {
  return Term::variable("unknown " + Twine(Names++), Width);
}

bool Lanes::isUndefined(const Term &T) const {
  return T.op() == TermOp::Concat
             ? isUndefined(T.operand(0)) && isUndefined(T.operand(1))
             : Undefined.contains(T.node());
}

Term Lanes::undefined(unsigned Width) {
  if (HasHalves && Width == 32) {
    const Term High = undefined(16);
    return concat(High, undefined(16));
  }
  const Term Result = unknown(Width);
  Undefined.insert(Result.node());
  return Result;
}

bool Lanes::mayCoincide(const Term &A, const Term &B) {
  for (const auto &[Here, Own] : casesOf(A))
    for (const auto &[There, Other] : casesOf(B))
      if (both(Here, There) && !Own.isSame(Other) && !isUndefined(Own) &&
          !isUndefined(Other))
        return false;
  return true;
}

bool Lanes::isOpen(const Term &T) {
  if (T.isConstant())
    return false;
  if (const auto Known = Open.find(T.node()); Known != Open.end())
    return Known->second;
  const bool Result = Undefined.contains(T.node()) ||
                      any_of(T.node()->Operands,
                             [&](const Term &Part) { return isOpen(Part); });
  return Open[T.node()] = Result;
}

void Lanes::undo(size_t Count) {
  for (; Bindings.size() > Count; Bindings.pop_back())
    BindingsOf[Bindings.back().Of].pop_back();
}

bool Lanes::unifyParts(const Term &Actual, const Term &Wanted, Mask Where) {
  if (Choices.contains(Wanted.node())) {
    const Cases Given = casesOf(Actual);
    return all_of(casesOf(Wanted), [&](const auto &W) {
      return all_of(Given, [&](const auto &A) {
        const Mask Shared = both(Where, both(W.first, A.first));
        return !Shared || unify(A.second, W.second, Shared);
      });
    });
  }
  const TermNode &W = *Wanted.node();
  if (W.Op == TermOp::Concat)
    return unify(Actual.extract(W.Operands[1].width(), W.Operands[0].width()),
                 W.Operands[0], Where) &&
           unify(Actual.trunc(W.Operands[1].width()), W.Operands[1], Where);
  if (Actual.op() != W.Op)
    return false;
  const TermNode &A = *Actual.node();
  if (A.Name != W.Name || A.Low != W.Low ||
      A.Operands.size() != W.Operands.size())
    return false;
  // A function that is not spelled out may read other lanes.
  if (W.Op == TermOp::Apply && !W.Function)
    Where = True;
  auto InOrder = [&](bool Swaps) {
    const size_t Mark = Bindings.size();
    if (all_of(seq(W.Operands.size()), [&](size_t Index) {
          return unify(A.Operands[Index ^ (Swaps && Index < 2)],
                       W.Operands[Index], Where);
        }))
      return true;
    undo(Mark);
    return false;
  };
  const bool Commutes =
      W.Function ? W.Function->Properties & TermFunction::Commutes
                 : is_contained({TermOp::And, TermOp::Or, TermOp::Xor,
                                 TermOp::Add, TermOp::Mul, TermOp::Eq},
                                W.Op);
  return InOrder(false) || (Commutes && InOrder(true));
}

bool Lanes::unify(const Term &Actual, const Term &Wanted, Mask Where) {
  if (Actual.isSame(Wanted))
    return true;
  if (Actual.width() != Wanted.width() || !isOpen(Wanted) || !Budget)
    return false;
  --Budget;
  const bool IsFree = Undefined.contains(Wanted.node());
  for (unsigned Index : BindingsOf[Wanted.node()]) {
    const Binding &B = Bindings[Index];
    if (B.Value.isSame(Actual) && !without(Where, B.Where))
      return true;
    if (IsFree && !B.Value.isSame(Actual) && both(Where, B.Where))
      return false;
  }
  if (!IsFree && !unifyParts(Actual, Wanted, Where))
    return false;
  BindingsOf[Wanted.node()].push_back(Bindings.size());
  Bindings.push_back({Wanted.node(), Where, Actual});
  return true;
}

bool Lanes::refines(const Term &Actual, const Term &Wanted, bool Commits) {
  const size_t Mark = Bindings.size();
  Budget = 20000;
  const bool Holds = unify(Actual, Wanted, True);
  if (!Holds || !Commits)
    undo(Mark);
  return Holds;
}
