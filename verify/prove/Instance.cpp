//===- Instance.cpp - A pattern over symbolic values ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/prove/Instance.h"
#include "support/host/Target.h"
#include "td/Vocabulary.h"
#include "verify/isa/Alu.h"
#include "verify/prove/Operations.h"
#include "verify/semantics/Generic.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/MachineInstr.h"
#include <bitset>

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;
using namespace TargetOpcode;

void prove::walk(const Node &Root, function_ref<void(const Node &)> Visit) {
  Visit(Root);
  for (const Node &Child : Root.children())
    walk(Child, Visit);
}

void prove::forEachWord(const Pattern &P,
                        function_ref<void(Word, const Node &)> Visit) {
  auto VisitWord = [&](const Node &N) {
    if (N.Kind == NodeKind::Word)
      Visit(static_cast<Word>(N.Value), N);
  };
  for (const Guard &G : P.Guards)
    if (!G.IsPreference)
      walk(*G.Condition, VisitWord);
  walk(*P.Emit, VisitWord);
}

static StringRef wordName(Word W) {
  return wordNames()[static_cast<unsigned>(W)];
}

std::string prove::leafName(const Pattern &P, const Node &Leaf) {
  return "$" + (Leaf.Var == Node::NoVar ? itostr(&Leaf - P.Match)
                                        : P.VarNames[Leaf.Var]);
}

Term prove::factVariable(const Pattern &P, Word W, unsigned Var,
                         unsigned Bits) {
  return Term::variable(wordName(W) + "($" + P.VarNames[Var] + ")", Bits);
}

static bool isCondition(Word W) {
  return wordName(W).starts_with("Is") || wordName(W).starts_with("Has");
}

Term prove::contextVariable(Word W) {
  return Term::variable(wordName(W), isCondition(W) ? 1 : 64);
}

bool prove::dependsOnMode(const Pattern &P) {
  bool Depends = false;
  for (const Node *Root : {P.Match, P.Emit})
    walk(*Root, [&](const Node &N) {
      const AluOp *Op =
          N.Kind == NodeKind::Machine ? Opcode::get(N.Value).Alu : nullptr;
      Depends |= Op ? Op->Kind != AluOp::OnIntegers
                    : N.Kind == NodeKind::Generic &&
                          ((opcodeName(N.Value).contains("_F") &&
                            N.Value != G_FCONSTANT) ||
                           N.Value == GCN::G_AMDGPU_CLAMP);
    });
  return Depends;
}

static Datum immediate(const Term &Value) {
  return {Value, Value, Term::boolean(false), /*IsImmediate=*/true};
}

Datum Instance::refuse(const Node &N, const Twine &Reason) {
  O.refuse(Reason);
  const Term Zero = Term::constant(N.Bits ? N.Bits : 64, 0);
  return {Zero, Zero};
}

//===----------------------------------------------------------------------===//
// Words
//===----------------------------------------------------------------------===//

Term Instance::select(const Term &Condition, const Term &A, const Term &B) {
  const Term Holds = !isZero(Condition);
  // Conditions stay single bits, so that a guard remains a conjunction.
  if (A.lshr(1).isZero() && B.lshr(1).isZero())
    return ite(Holds, A.bit(0), B.bit(0)).zext(64);
  return ite(Holds, A, B);
}

Term Instance::fact(Word W, unsigned Var) {
  const Datum &D = Vars[Var];
  const Term V = D.isNone() ? Term::constant(32, 0) : D.Lane;
  auto Bound = [&](const Term &Exact, auto IsTrue) {
    if (D.isNone())
      return Exact;
    const Term Fact = factVariable(P, W, Var, Exact.width());
    O.assume(D.Poison | IsTrue(Fact));
    return Fact;
  };
  if (V.width() > 64 && !isCondition(W)) {
    O.refuse(wordName(W) + " of more than 64 bits");
    return literal(0);
  }
  switch (W) {
  case Word::KnownZeros:
    return Bound(~V, [&](const Term &F) { return isZero(F & V); }).zext(64);
  case Word::UMin:
    return Bound(V, [&](const Term &F) { return ule(F, V); }).zext(64);
  case Word::UMax:
    return Bound(V, [&](const Term &F) { return uge(F, V); }).zext(64);
  case Word::SMin:
    return Bound(V, [&](const Term &F) { return sle(F, V); }).sext(64);
  case Word::SMax:
    return Bound(V, [&](const Term &F) { return sge(F, V); }).sext(64);
  case Word::IsScalar:
    return Bound(Term::boolean(true),
                 [&](const Term &F) { return implies(F, eq(V, D.Leader)); })
        .zext(64);
  case Word::IsQuiet:
    return Bound(Term::boolean(true),
                 [&](const Term &F) {
                   return implies(F, !floats::isInClass(V, fcSNan));
                 })
        .zext(64);
  default:
    break;
  }

  return factVariable(P, W, Var, isCondition(W) ? 1 : 64).zext(64);
}

std::optional<unsigned> Instance::opcodeOf(unsigned Var) const {
  if (Binders[Var]->Kind != NodeKind::Generic)
    return std::nullopt;
  return Binders[Var]->Value;
}

Term Instance::trait(Word W) {
  auto Found = Fixed.find(W);
  return Found != Fixed.end() ? Found->second : contextVariable(W).zext(64);
}

void Instance::assumeGuards() {
  for (const Guard &G : P.Guards)
    if (!G.IsPreference)
      O.assume(!isZero(evaluate(*G.Condition, *this)));
}

//===----------------------------------------------------------------------===//
// Generic instructions
//===----------------------------------------------------------------------===//

Term Instance::anyExtend(const Term &V, unsigned Bits) {
  if (AnyExtension != Fill::Unknown)
    return AnyExtension == Fill::Sign ? V.sext(Bits) : V.zext(Bits);
  // A source may fill its bits as the result does, so the name is the value's.
  const Term High = Term::variable(
      ".above " + (V.node() ? utostr(V.node()->Id) : V.str()), 128);
  return concat(High.trunc(Bits - V.width()), V);
}

/// Gives each immediate the width of the operands that share its type, and
/// tells whether those agree.
static bool inferWidths(const Node &N, MutableArrayRef<Datum> Operands) {
  const MCInstrDesc &Desc = describe(N.Value);
  ArrayRef<MCOperandInfo> Uses = Desc.operands().drop_front(Desc.getNumDefs());
  if (N.Value == G_MERGE_VALUES) {
    for (Datum &D : Operands)
      if (D.IsImmediate)
        D = D.withWidth(N.Bits / Operands.size());
    return true;
  }
  if (N.Value == G_INTRINSIC || N.Value == G_UNMERGE_VALUES)
    return true;
  if (Uses.size() != Operands.size())
    return false;

  SmallDenseMap<unsigned, unsigned> Widths = {{0, N.Bits}};
  for (bool Immediates : {false, true})
    for (auto [Use, D] : zip(Uses, Operands)) {
      if (!Use.isGenericType() || D.IsImmediate != Immediates)
        continue;
      const unsigned Width =
          Widths
              .try_emplace(Use.getGenericTypeIndex(),
                           Immediates ? N.Bits : D.Lane.width())
              .first->second;
      if (Immediates)
        D = D.withWidth(Width);
      else if (D.Lane.width() != Width)
        return false;
    }
  return true;
}

/// A value is poison as a whole here, so only an element of the pattern's root
/// may become so on its own.
Datum Instance::lanewise(const Node &N, ArrayRef<Datum> Operands) {
  Node Element = N;
  Element.Bits /= N.Lanes;
  Element.Lanes = 1;
  Datum Whole;
  for (unsigned Index : seq<unsigned>(N.Lanes)) {
    SmallVector<Datum, 3> Parts;
    // The predicate is that of every element.
    const bool Compares = N.Value == G_FCMP;
    if (Compares)
      Parts.push_back(Operands.front());
    for (const Datum &Operand : Operands.drop_front(Compares)) {
      const Datum D = Operand.IsImmediate ? Operand.withWidth(N.Bits) : Operand;
      if (D.Lane.width() < N.Lanes)
        return refuse(N, "a vector instruction with a scalar operand");
      const unsigned Width = D.Lane.width() / N.Lanes;
      Parts.push_back({D.Lane.extract(Index * Width, Width),
                       D.Leader.extract(Index * Width, Width)});
      Whole.Poison |= D.Poison;
    }
    const Datum Part = generic(Element, Parts);
    if (&N == P.Match)
      FreeBits = concat(Part.Poison.sext(Element.Bits), FreeBits);
    else
      O.claim(!Part.Poison, "an element is poison");
    Whole.Lane = concat(Part.Lane, Whole.Lane);
    Whole.Leader = concat(Part.Leader, Whole.Leader);
  }
  return Whole;
}

Datum Instance::generic(const Node &N, MutableArrayRef<Datum> Operands) {
  const StringRef Name = opcodeName(N.Value);
  if (is_contained({G_CONSTANT, G_FCONSTANT}, N.Value) && Operands.size() == 1)
    return Operands[0].withWidth(N.Bits);
  if (N.Value == G_BUILD_VECTOR) {
    Node Merge = N;
    Merge.Value = G_MERGE_VALUES;
    Merge.Lanes = 1;
    return generic(Merge, Operands);
  }
  // An intrinsic means what its instruction does to the whole register.
  if (N.Lanes > 1 && N.Value != G_INTRINSIC)
    return lanewise(N, Operands);
  if (any_of(Operands, [](const Datum &D) { return D.isNone(); }) ||
      !inferWidths(N, Operands) ||
      (is_contained({G_ZEXT, G_SEXT, G_ANYEXT}, N.Value) &&
       Operands[0].Lane.width() >= N.Bits) ||
      (N.Value == G_TRUNC && Operands[0].Lane.width() <= N.Bits))
    return refuse(N, Name + " on operands of these widths");
  if (N.Value == G_ANYEXT)
    return {anyExtend(Operands[0].Lane, N.Bits),
            anyExtend(Operands[0].Leader, N.Bits), Operands[0].Poison};
  if (N.Value == G_FREEZE) {
    // Poison becomes any value, and not the same one in two places.
    auto Settle = [&](const Term &V) {
      return ite(Operands[0].Poison,
                 Term::variable(".frozen " + utostr(NumFrozen++), N.Bits), V);
    };
    return {Settle(Operands[0].Lane), Settle(Operands[0].Leader)};
  }

  SmallVector<Term, 3> Lane, Leader;
  Term Poison = Term::boolean(false);
  for (const Datum &D : Operands) {
    Lane.push_back(D.Lane);
    Leader.push_back(D.Leader);
    Poison |= D.Poison;
  }
  if (N.Value == G_SELECT)
    Poison = Operands[0].Poison |
             ite(Lane[0].bit(0), Operands[1].Poison, Operands[2].Poison);
  const std::optional<GenericResult> Result =
      evaluateOpcode(N, Lane, C.R.HW, Mode);
  if (!Result)
    return refuse(N, Name);
  if (N.Value == G_FMA)
    O.assume(
        implies(floats::fusesExactly(Mode, Lane[1], Lane[2]),
                eq(Result->Value,
                   floats::add(Mode, floats::multiply(Mode, Lane[0], Lane[1]),
                               Lane[2]))));
  if (Result->Value.width() != N.Bits)
    return refuse(N, Name + " on operands of these widths");
  return {Result->Value, evaluateOpcode(N, Leader, C.R.HW, Mode)->Value,
          Poison | Result->Poison};
}

//===----------------------------------------------------------------------===//
// Patterns and results
//===----------------------------------------------------------------------===//

static Term inSgprs(const Pattern &P, const Node &N) {
  return N.Var == Node::NoVar ? Term::variable(".in SGPRs " + leafName(P, N), 1)
                              : factVariable(P, Word::IsScalar, N.Var);
}

static Term allInSgprs(ArrayRef<Datum> Operands) {
  Term All = Term::boolean(true);
  for (const Datum &D : Operands)
    All &= D.InSgprs;
  return All;
}

Datum Instance::leaf(const Node &N) {
  if (N.Kind == NodeKind::Optional && N.Var != Node::NoVar &&
      Absent >> N.Var & 1)
    return {};
  const std::string Name = leafName(P, N);
  const bool IsSymbol =
      N.Kind == NodeKind::Global || N.Kind == NodeKind::RelocConstant;
  const Term V = Term::variable(Name, IsSymbol ? 64 : N.Bits).trunc(N.Bits);
  O.Given.push_back({Name, V});
  // A small, aligned constant fits every field, so later rules accept a replay.
  if (N.Kind == NodeKind::Constant)
    O.Wishes.push_back(isZero(V & ~V.like(0xfc)));
  if (N.Kind == NodeKind::Constant)
    return {V, V};
  if (IsSymbol)
    return {V, V, Term::boolean(false), false, inSgprs(P, N)};

  Term Difference = Term::variable(".leader " + Name, N.Bits);
  if (N.Var != Node::NoVar)
    Difference =
        ite(factVariable(P, Word::IsScalar, N.Var), V.like(0), Difference);
  O.Given.push_back(
      {Name + " in the first lane", V ^ Difference, !isZero(Difference)});
  const Term Poison = Term::variable(".poison " + Name, 1);
  O.Given.push_back({"poison(" + Name + ")", Poison, Poison});
  return {V, V ^ Difference, Poison, false, inSgprs(P, N)};
}

/// Whether the result reads the matched instruction \p N, with its flags.
static bool isInResult(const Pattern &P, const Node &N) {
  std::bitset<Node::NoVar + 1> Named;
  walk(*P.Emit, [&](const Node &Use) {
    if (Use.Kind == NodeKind::Reference)
      Named.set(Use.Var);
  });
  bool Found = false;
  walk(*P.Match, [&](const Node &Outer) {
    if (Named[Outer.Var])
      walk(Outer, [&](const Node &Inner) { Found |= &Inner == &N; });
  });
  return Found;
}

Datum Instance::matchGeneric(const Node &N) {
  SmallVector<Datum, 3> Operands;
  for (const Node &Child : N.children())
    Operands.push_back(match(Child));
  Datum D = generic(N, Operands);
  if (!O.Unsupported.empty())
    return D;
  D.InSgprs = inSgprs(P, N);
  // So say the rows of td/InstructionBanks.td.
  if (HasBanks)
    O.assume(implies(D.InSgprs, allInSgprs(Operands)));
  if (N.Lanes > 1)
    return D;

  // Any other flag could only make more of the source poison.
  const bool IsKept = isInResult(P, N);
  for (const FlagInfo &F : flagsOf(N.Value)) {
    bool IsRead = false;
    forEachWord(P, [&](Word W, const Node &Use) {
      IsRead |= W == F.Fact && Use.children()[0].Var == N.Var;
    });
    if (!IsRead && !IsKept)
      continue;
    const Term IsSet = N.Var == Node::NoVar
                           ? Term::variable(".flag " + utostr(NumFlags++), 1)
                           : factVariable(P, F.Fact, N.Var);
    const auto Values =
        map_to_vector(Operands, [](const Datum &Op) { return Op.Lane; });
    D.Poison |=
        IsSet & evaluateGeneric(N.Value, F.Flag, N.Bits, Values)->Poison;
    if (F.Fact == Word::HasInBounds && N.Bits == 64)
      MarkedAdds.push_back({IsSet, Values[0], D.Lane});
  }
  return D;
}

Datum Instance::match(const Node &N) {
  const bool IsBound = N.Var != Node::NoVar && Binders[N.Var];
  if (N.Kind == NodeKind::None)
    return {};
  if (N.Kind == NodeKind::Literal)
    return immediate(literal(N.Value));
  if (IsBound && N.Kind != NodeKind::Generic)
    return Vars[N.Var];
  if (N.Kind > NodeKind::RelocConstant && N.Kind != NodeKind::Generic)
    return refuse(N, "a pattern that is not of generic instructions");

  const Datum D = N.Kind == NodeKind::Generic ? matchGeneric(N) : leaf(N);
  if (IsBound) {
    const Datum &Same = Vars[N.Var];
    O.assume(Same.Lane.width() != D.Lane.width()
                 ? Term::boolean(false)
                 : eq(Same.Lane, D.Lane) & eq(Same.Leader, D.Leader) &
                       eq(Same.Poison, D.Poison));
  } else if (N.Var != Node::NoVar) {
    Binders[N.Var] = &N;
    Vars[N.Var] = D;
  }
  return D;
}

Datum Instance::emit(const Node &N) {
  switch (N.Kind) {
  case NodeKind::None:
    return {};
  case NodeKind::Reference:
    if (Binders[N.Var]->Kind != NodeKind::Constant)
      return Vars[N.Var];
    [[fallthrough]];
  case NodeKind::Literal:
  case NodeKind::Word:
    return immediate(evaluate(N, *this));
  case NodeKind::Machine:
    return machine(N);
  case NodeKind::Generic: {
    SmallVector<Datum, 3> Operands;
    for (const Node &Child : N.children())
      Operands.push_back(Child.Kind == NodeKind::Reference ? Vars[Child.Var]
                                                           : emit(Child));
    Datum D = generic(N, Operands);
    D.InSgprs = allInSgprs(Operands);
    return D;
  }
  default:
    return refuse(N, "a result that is not a value");
  }
}
