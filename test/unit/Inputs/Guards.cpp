//===- Guards.cpp - The matcher against the prover ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//
// Builds each pattern as machine IR with every combination of the flags, banks
// and constants that its guards read. The rule must fire exactly if the premise
// of its proof holds there.
//
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//

#include "support/engine/Matcher.h"
#include "support/mir/Floats.h"
#include "td/Vocabulary.h"
#include "test/unit/Inputs/Function.h"
#include "verify/decide/Samples.h"
#include "verify/prove/Instance.h"
#include "llvm/Support/ScopedPrinter.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

static constexpr int64_t Boundaries[] = {
    0,       1,         4,         31,    32, 4095, 4096,
    1 << 20, INT32_MAX, INT32_MIN, -4096, -4, -1,   int64_t(1) << 32};
static constexpr Word FlagWords[] = {Word::HasNUW,      Word::HasNSW,
                                     Word::HasNUSW,     Word::HasDisjoint,
                                     Word::HasInBounds, Word::HasNonNeg};
static constexpr uint32_t FlagBits[] = {
    MachineInstr::NoUWrap,  MachineInstr::NoSWrap,  MachineInstr::NoUSWrap,
    MachineInstr::Disjoint, MachineInstr::InBounds, MachineInstr::NonNeg};

namespace {
/// One thing that varies: the flags, the bank or the value of a variable.
struct Axis {
  enum { Flags, Bank, Value } Kind;
  unsigned Var, Size, At = 0;
};

class Trial {
public:
  Trial(test::Scratch &S, const GCNTarget &T, const Case &C, const Rule &R,
        const Pattern &P);

  /// Compares the two at the present point, and moves to the next if any.
  bool step();

  unsigned Fired = 0, Refused = 0;

private:
  unsigned at(decltype(Axis::Kind) Kind, unsigned Var) const;
  Register build(const Node &N, unsigned Bits);
  Assignment assignment(Matcher &Rules) const;

  test::Scratch &S;
  const GCNTarget &T;
  const Rule &R;
  const Pattern &P;
  SmallVector<Axis> Axes;
  Term Premise = Term::boolean(true);
  Register Regs[MaxRuleVars];
  Assignment Constants;
};
} // namespace

static unsigned widthOf(const Node &N) { return N.Bits ? N.Bits : 32; }

Trial::Trial(test::Scratch &S, const GCNTarget &T, const Case &C, const Rule &R,
             const Pattern &P)
    : S(S), T(T), R(R), P(P) {
  Obligation O;
  Instance Proof(C, P, /*Absent=*/0, O);
  for (const Node &N : P.Match->Kind == NodeKind::View ? P.Match->children()
                                                       : ArrayRef(*P.Match))
    Proof.match(N);
  auto Vary = [&](Axis New) {
    if (none_of(Axes, [&](const Axis &A) {
          return A.Kind == New.Kind && A.Var == New.Var;
        }))
      Axes.push_back(New);
  };
  for (const Guard &G : P.Guards) {
    if (G.IsPreference)
      continue;
    Premise &= !isZero(evaluate(*G.Condition, Proof));
    walk(*G.Condition, [&](const Node &N) {
      if (N.Kind == NodeKind::Word && is_contained(FlagWords, Word(N.Value)))
        Vary({Axis::Flags, N.children()[0].Var, 1 << std::size(FlagBits)});
      else if (N.Kind == NodeKind::Word && Word(N.Value) == Word::IsScalar)
        Vary({Axis::Bank, N.children()[0].Var, 2});
      else if (N.Kind == NodeKind::Reference)
        walk(*P.Match, [&](const Node &Leaf) {
          if (Leaf.Var == N.Var && Leaf.Kind == NodeKind::Constant)
            Vary({Axis::Value, N.Var, std::size(Boundaries)});
        });
    });
  }
}

unsigned Trial::at(decltype(Axis::Kind) Kind, unsigned Var) const {
  for (const Axis &A : Axes)
    if (A.Kind == Kind && A.Var == Var)
      return A.At;
  return 0;
}

/// \p Bits is the width that a literal takes.
Register Trial::build(const Node &N, unsigned Bits) {
  if (N.Kind == NodeKind::None)
    return {};
  if (N.Var != Node::NoVar && Regs[N.Var])
    return Regs[N.Var];
  const LLT Ty = LLT::scalar(N.Bits ? N.Bits : Bits);
  Register Reg;
  if (N.Kind == NodeKind::Literal || N.Kind == NodeKind::Constant) {
    const APInt Value = APInt(64, N.Kind == NodeKind::Literal
                                      ? N.Value
                                      : Boundaries[at(Axis::Value, N.Var)])
                            .trunc(Ty.getSizeInBits());
    Reg = S.B.buildConstant(Ty, Value).getReg(0);
    Constants[Term::variable(leafName(P, N), Value.getBitWidth()).node()] =
        Value;
  } else if (N.Kind == NodeKind::Generic) {
    MachineInstrBuilder MI = S.B.buildInstrNoInsert(N.Value);
    Reg = T.MRI.createGenericVirtualRegister(
        LLT::scalarOrVector(ElementCount::getFixed(N.Lanes), N.Bits / N.Lanes));
    if (N.Value == TargetOpcode::G_UNMERGE_VALUES)
      MI.addDef(T.MRI.createGenericVirtualRegister(Ty));
    MI.addDef(Reg);
    if (MI->getDesc().getNumDefs() == 2)
      MI.addDef(T.MRI.createGenericVirtualRegister(LLT::scalar(1)));
    for (const Node &Child : N.children())
      if (N.Value == TargetOpcode::G_INTRINSIC && MI->getNumOperands() == 1)
        MI.addIntrinsicID(Child.Value);
      else if (Child.Kind == NodeKind::Literal &&
               !MI->getDesc()
                    .operands()[std::min(MI->getNumOperands(),
                                         MI->getDesc().getNumOperands() - 1)]
                    .isGenericType())
        MI.addImm(Child.Value);
      else
        MI.addUse(build(Child,
                        N.Value == TargetOpcode::G_MERGE_VALUES ? 32 : N.Bits));
    for (auto [Index, Bit] : enumerate(FlagBits))
      if (at(Axis::Flags, N.Var) >> Index & 1)
        MI->setFlags(MI->getFlags() | Bit);
    S.B.insertInstr(MI);
  } else {
    Reg = S.unknown(Ty);
  }
  T.MRI.setRegBank(Reg, at(Axis::Bank, N.Var) ? T.Vgpr : T.Sgpr);
  if (N.Var != Node::NoVar)
    Regs[N.Var] = Reg;
  return Reg;
}

/// The prover's variables, as they are in the machine IR.
Assignment Trial::assignment(Matcher &Rules) const {
  Assignment Values = Constants;
  Values[contextVariable(Word::Alignment).node()] = APInt(64, 1);
  Values[contextVariable(Word::IsUnitFinal).node()] = APInt(1, 1);
  Values[contextVariable(Word::IsIEEEMode).node()] = APInt(1, quietsNaNs(T));
  Values[contextVariable(Word::HasNaNClamp).node()] =
      APInt(1, clampsNaNToZero(T));
  // The function has no attribute on denormals.
  for (const Word W : {Word::HasFloatDenormals, Word::HasOtherDenormals})
    Values[contextVariable(W).node()] = APInt(1, 1);
  for (unsigned Var : seq(MaxRuleVars)) {
    const Register Reg = Regs[Var];
    if (!Reg)
      continue;
    auto Set = [&](Word W, const APInt &Value) {
      Values[factVariable(P, W, Var, Value.getBitWidth()).node()] = Value;
    };
    const auto [Bits, Range] = Rules.facts().of(Reg, S.MF.front());
    Set(Word::KnownZeros, Bits.Zero);
    Set(Word::UMin, Range.getUnsignedMin());
    Set(Word::UMax, Range.getUnsignedMax());
    Set(Word::SMin, Range.getSignedMin());
    Set(Word::SMax, Range.getSignedMax());
    Set(Word::IsScalar, APInt(1, T.isSgpr(Reg)));
    for (auto [W, Bit] : zip(FlagWords, FlagBits))
      Set(W, APInt(1, (T.MRI.getVRegDef(Reg)->getFlags() & Bit) != 0));
  }
  return Values;
}

bool Trial::step() {
  S.MF.front().clear();
  fill(Regs, Register());
  Matcher Rules(T);
  std::optional<Match> Found;
  if (P.Match->Kind == NodeKind::View) {
    ViewState State = {View(P.Match->Value), {}};
    for (const Node &N : P.Match->children())
      State.Operands.push_back({build(N, widthOf(N)), {}});
    Rules.focus(S.MF.front().back());
    Found = Rules.find(R.In, State,
                       [&](const Node &Emit) { return &Emit == P.Emit; });
  } else {
    Rules.focus(*T.MRI.getVRegDef(build(*P.Match, 0)));
    Found = Rules.find(R.In);
  }
  ++(Found ? Fired : Refused);
  // Another pattern of the rule may fit the same code.
  if ((!Found || Found->Shape == &P) &&
      Found.has_value() != Sample(assignment(Rules)).satisfies(Premise)) {
    ADD_FAILURE() << R.Name << (Found ? " fires on\n" : " does not fire on\n")
                  << to_string(S.MF.front());
    return false;
  }
  return any_of(Axes,
                [](Axis &A) { return (A.At = (A.At + 1) % A.Size) != 0; });
}

static bool canBuild(const Pattern &P) {
  bool HasSymbol = false;
  walk(*P.Match, [&](const Node &N) {
    HasSymbol |=
        N.Kind == NodeKind::Global || N.Kind == NodeKind::RelocConstant;
  });
  return !HasSymbol;
}

TEST(Guards, MeanTheSameToMatcherAndProver) {
  DenseSet<const Rule *> Tried;
  unsigned Fired = 0, Refused = 0;
  for (StringRef Chip :
       {"gfx1030", "gfx942", "gfx1100", "gfx1250", "bonaire"}) {
    test::Scratch S(Chip);
    Settings Asked;
    Asked.IgnoresPreferences = true;
    const GCNTarget T(S.MF, Asked);
    const Setting On = {T.CPU, Hardware::forSubtarget(S.MF.getSubtarget()),
                        Triple::AMDHSA};
    const Case C = {On, T.CPU.info(), T.Assumed, OpenPoints::open(On.HW, {})};
    for (const Rule &R : ruleTable())
      Asked.DisabledRules.insert(&R);
    for (const Rule &R : ruleTable()) {
      if (R.In == Stage::Split || R.In == Stage::Merge ||
          !R.Where.holdsOn(T.CPU) || !Tried.insert(&R).second)
        continue;
      Asked.DisabledRules.erase(&R);
      for (const Pattern &P : make_filter_range(R.Patterns, canBuild)) {
        if (!P.Where.holdsOn(T.CPU))
          continue;
        Trial Each(S, T, C, R, P);
        while (Each.step())
          ;
        Fired += Each.Fired;
        Refused += Each.Refused;
      }
      Asked.DisabledRules.insert(&R);
    }
  }
  EXPECT_GT(Fired, 10000u);
  EXPECT_GT(Refused, 10000u);
}
