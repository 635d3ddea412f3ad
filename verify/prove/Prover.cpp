//===- Prover.cpp - The cases of each rule --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/prove/Prover.h"
#include "verify/decide/Decider.h"
#include "verify/prove/Explain.h"
#include <set>

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

using Mask = EnumSet<Feature>::Mask;

template <typename Enum> static Mask bitOf(Enum E) {
  return Mask(1) << static_cast<unsigned>(E);
}

/// The features or assumptions that \p P names in the word \p W.
static Mask namedBy(const Pattern &P, Word W) {
  Mask Bits = 0;
  forEachWord(P, [&](Word Used, const Node &N) {
    if (Used == W)
      Bits |= N.NumChildren ? bitOf(N.children()[0].Value) : 1;
  });
  return Bits;
}

/// The assumptions whose being true can make \p N true.
static uint64_t reliedOn(const Node &N, bool IsNegated = false) {
  auto Is = [&](Word W) {
    return N.Kind == NodeKind::Word && static_cast<Word>(N.Value) == W;
  };
  if (Is(Word::Assume))
    return IsNegated ? 0 : bitOf(N.children()[0].Value);
  uint64_t Bits = 0;
  for (const Node &Child : N.children())
    Bits |= reliedOn(Child, IsNegated != Is(Word::Not));
  return Bits;
}

static std::vector<std::string> namesOf(uint64_t Assumed) {
  std::vector<std::string> Names;
  for (auto [Index, Name] : enumerate(assumptionNames()))
    if (Assumed & bitOf(Index))
      Names.push_back(Name);
  return Names;
}

/// The assumptions on which the meaning of \p P's sides can depend.
static uint64_t assumptionsOfUnit(const Rule &R, const Pattern &P) {
  const uint64_t All = maskTrailingOnes<uint64_t>(NumAssumptions);
  const uint64_t Scalar =
      bitOf(Assumption::SMemMasksSum) | bitOf(Assumption::PlainDescriptor);
  const uint64_t Vector =
      bitOf(Assumption::VOffsetWraps) | bitOf(Assumption::InBoundsBuffers);
  if (R.In == Stage::Combine || R.In == Stage::Select ||
      (!R.Bytes && static_cast<View>(P.Match->Value) == View::Segment))
    return 0;
  if (R.In == Stage::Move)
    return All;
  const Unit On = R.Bytes ? R.On
                  : R.In == Stage::Address
                      ? formInfo(static_cast<Form>(P.Emit->Value)).On
                  : static_cast<View>(P.Match->Value) == View::ScalarBuffer
                      ? Unit::ScalarBufferUnit
                      : Unit::VectorBufferUnit;
  return All & ~(On == Unit::ScalarPointerUnit || On == Unit::ScalarBufferUnit
                     ? Vector
                     : Scalar);
}

/// All subsets of \p Bits, the empty one first.
static SmallVector<uint64_t> subsetsOf(uint64_t Bits) {
  SmallVector<uint64_t> Subsets = {0};
  while (Subsets.back() != Bits)
    Subsets.push_back((Subsets.back() - Bits) & Bits);
  return Subsets;
}

/// All that the semantics and the words in \p Features can learn of \p S.
static auto keyOf(const Setting &S, Mask Features) {
  return std::tuple(S.Proc.Class, S.Proc.Features.Bits & Features, S.HW.Gen,
                    S.HW.FlatIgnoresOffset, S.HW.LdsNeedsWholeAlignment,
                    S.HW.HasSystemCoherenceBit, S.HW.AllowsUnalignedAccess);
}

/// Instructions with one key give one obligation: they differ only in what they
/// do with the data, which checkInstruction covers.
static std::vector<unsigned> keyOf(const MemoryInstruction &Inst,
                                   bool ReadsSize) {
  const MemoryOpcode &Op = Inst.Op;
  const InstructionInfo &Row = *Inst.Row;
  // The negation puts the widest first, as its proof covers the others' pieces.
  std::vector<unsigned> Key = {~Op.Bytes,
                               ReadsSize ? Row.Bits : 0u,
                               static_cast<unsigned>(Op.Family),
                               static_cast<unsigned>(Op.Kind),
                               Op.HasImmediate,
                               Op.HasSOffset,
                               Op.HasLiteral,
                               Op.OffEn,
                               Op.IdxEn,
                               Op.Addr64,
                               Op.HasSAddr,
                               Op.PairUnit};
  for (OperandName Name : formInfo(Row.Takes).Operands) {
    const unsigned Index = find(Row.Operands, Name) - Row.Operands.begin();
    const OperandSlot Slot = operandSlot(Row.Opcode, Index);
    Key.insert(Key.end(), {static_cast<unsigned>(Inst.Roles[Index]), Slot.Bits,
                           Slot.IsScalar});
  }
  return Key;
}

/// Small values on which \p O fails, and which meet its wishes where they can.
static Assignment counterexample(Decider &D, const Obligation &O,
                                 Assignment Found) {
  Term Formula = O.Premise & !O.goal();
  for (const Term &Wish : O.Wishes)
    if (Assignment Values = Found;
        Sample(Values).satisfies(Wish) ||
        D.findValues(Formula & Wish, Values, Decider::Search::OverIntegers) ==
            Satisfiable::Yes) {
      Formula &= Wish;
      Found = std::move(Values);
    }
  return shrink(Found, Formula);
}

/// \p Formula for each value of a byte that it takes from a variable. The
/// floats that are computed from that byte alone are then constants.
static Term withByteSpelledOut(const Term &Formula) {
  const TermNode *Byte = nullptr;
  forEachNode(Formula, [&](const TermNode &Node) {
    if (Node.Op == TermOp::Extract && Node.Width == 8 &&
        Node.Operands[0].op() == TermOp::Variable)
      Byte = &Node;
  });
  if (!Byte)
    return Formula;
  const Term Whole = Byte->Operands[0];
  const unsigned Above = Byte->Low + 8;
  Term Cases = Term::boolean(false);
  for (const unsigned Value : seq(256U)) {
    Term Bits = Term::constant(8, Value);
    if (Byte->Low)
      Bits = concat(Bits, Whole.trunc(Byte->Low));
    if (Above != Whole.width())
      Bits = concat(Whole.extract(Above, Whole.width() - Above), Bits);
    TermRewriter Fixed;
    Fixed.replace(Whole, Bits);
    Cases |= eq(Whole, Bits) & Fixed.rewrite(Formula);
  }
  return Cases;
}

/// Sets the verdict of \p Out, and for a wrong one the failing \p Values.
static void decide(Decider &D, const Obligation &O, Assignment &Values,
                   Report &Out) {
  Out.Problem = TermScope::isMalformed() ? "operands that differ in width"
                                         : O.Unsupported;
  Out.Outcome = Verdict::Unsupported;
  if (!Out.Problem.empty())
    return;
  const Outcome Result = D.holds(O.goal(), O.Premise);
  Satisfiable Fails = Result == Outcome::Holds     ? Satisfiable::No
                      : Result == Outcome::Timeout ? Satisfiable::Unknown
                                                   : Satisfiable::OutOfMemory;
  if (Result == Outcome::Fails)
    Fails = D.findValues(O.Premise & !O.goal(), Values, Decider::Search::Fully);
  if (Fails == Satisfiable::Abstractly &&
      trySpecialFloats(Values, O.Premise & !O.goal()))
    Fails = Satisfiable::Yes;
  if (Fails == Satisfiable::Abstractly)
    Fails = D.findValues(withByteSpelledOut(O.Premise & !O.goal()), Values,
                         Decider::Search::Fully);
  switch (Fails) {
  case Satisfiable::No:
    Out.Outcome = Verdict::Proved;
    // A premise that the solver cannot satisfy in time is not shown to be
    // false.
    Out.Applies = Out.Applies ||
                  D.findValues(O.Premise, Values, Decider::Search::Fully) !=
                      Satisfiable::No;
    break;
  case Satisfiable::Yes:
    Out.Outcome = Verdict::Wrong;
    Out.Applies = true;
    break;
  case Satisfiable::Abstractly:
    Out.Problem = "a law of floating point";
    break;
  case Satisfiable::OutOfMemory:
    Out.Problem = "a query that exhausts the solver's memory";
    break;
  case Satisfiable::Unknown:
    Out.Outcome = Verdict::Timeout;
  }
}

/// Records what \p D makes of \p O. Gives values to show if it is wrong.
static std::optional<Sample> record(Decider &D, const Obligation &O,
                                    const Scope &S, Report &Out) {
  const unsigned Before = D.queries();
  Assignment Found;
  decide(D, O, Found, Out);
  ++Out.Cases;
  Out.Queries += D.queries() - Before;
  if (Out.Outcome != Verdict::Wrong || !S.Explains)
    return std::nullopt;
  Sample Values(counterexample(D, O, std::move(Found)));
  explain(O, Values, Out);
  return Values;
}

namespace {
class PatternProver {
public:
  PatternProver(const Rule &R, const Pattern &P, const Scope &S, Report &Out)
      : R(R), P(P), S(S), Out(Out), D(Table, S.Timeout) {}

  /// Whether every case is proved.
  bool run();

private:
  bool findInstructions();
  bool proveOn(const Setting &On, ArrayRef<Variation> Variations);
  bool proveCase(const Case &C, const Variation &V);
  bool proveInMode(const Case &C, const Variation &V, FloatMode Mode);
  void describeCase(const Case &C, const Variation &V, Sample &Values);

  const Rule &R;
  const Pattern &P;
  const Scope &S;
  Report &Out;
  TermScope Terms;
  Variables Table;
  Decider D;
  /// The instructions of an Address rule's form, by their keys.
  std::map<std::vector<unsigned>, std::vector<MemoryInstruction>> Instructions;
};
} // namespace

void PatternProver::describeCase(const Case &C, const Variation &V,
                                 Sample &Values) {
  Counterexample &Example = *Out.Example;
  Example.Chip = C.On.HW.Name;
  if (std::string Modes = modesOf(C.On); !Modes.empty())
    Example.Chip += " " + Modes;
  if (C.On.OS != Triple::AMDHSA)
    Example.Chip += C.On.OS == Triple::AMDPAL ? " under amdpal" : " with no OS";
  if (V.Inst)
    Example.Access = opcodeName(V.Inst->Row->Opcode);
  else if (V.Shape.Bytes)
    Example.Access = utostr(V.Shape.Bytes) + " bytes" +
                     (V.Shape.Kind == AccessKind::Atomic ? ", atomic" : "");
  Example.Assumed = namesOf(C.Assumed.Bits);
  for (const Guard &G : P.Guards)
    if (!G.IsPreference)
      Example.Guards.push_back(G.Text);
  Example.MachineIR = replayFunction(R, P, C, V, Values);
}

bool PatternProver::proveCase(const Case &C, const Variation &V) {
  // Denormals, clamping and quieting. Code without strictfp rounds to nearest.
  return all_of(seq<uint32_t>(dependsOnMode(P) ? 64 : 1),
                [&](uint32_t Bits) { return proveInMode(C, V, {Bits << 4}); });
}

bool PatternProver::proveInMode(const Case &C, const Variation &V,
                                FloatMode Mode) {
  Obligation O;
  for (Word W : {Word::IsFlat, Word::IsAtomic, Word::IsVolatile, Word::IsStore})
    O.Wishes.push_back(!contextVariable(W));
  Instance I(C, P, V.Absent, O);
  I.Mode = Mode;
  I.fix(Word::IsIEEEMode, Mode.has(FloatMode::QuietsNaNs));
  I.fix(Word::HasNaNClamp, Mode.has(FloatMode::ClampsNaNToZero));
  I.fix(Word::HasFloatDenormals, Mode.keepsInputs(32) && Mode.keepsResults(32));
  I.fix(Word::HasFlushedFloats, !Mode.keepsInputs(32));
  I.fix(Word::HasOtherDenormals, Mode.keepsInputs(64) && Mode.keepsResults(64));
  I.HasBanks = R.In == Stage::Select;
  switch (R.In) {
  case Stage::Combine:
  case Stage::Select:
    requireSameValue(I);
    break;
  case Stage::Merge:
    (R.On == Unit::LocalUnit ? requireLocalPair : requireWindow)(I, R);
    break;
  case Stage::Split:
    requirePiece(I, R);
    break;
  case Stage::Move:
  case Stage::Fold:
    requireSameView(I, V.Shape);
    break;
  case Stage::Address:
    requireSameAccess(I, *V.Inst);
    break;
  }
  if (std::optional<Sample> Values = record(D, O, S, Out))
    describeCase(C, V, *Values);
  return Out.Outcome == Verdict::Proved;
}

bool PatternProver::proveOn(const Setting &On, ArrayRef<Variation> Variations) {
  uint64_t Optional = 0;
  walk(*P.Match, [&](const Node &N) {
    if (N.Kind == NodeKind::Optional && N.Var != Node::NoVar)
      Optional |= bitOf(N.Var);
  });
  const SmallVector<uint64_t> Sets =
      S.Assumed ? SmallVector<uint64_t>{S.Assumed->Bits}
                : subsetsOf(assumptionsOfUnit(R, P) | namedBy(P, Word::Assume));
  for (uint64_t Set : Sets) {
    Expected<Assumptions> Assumed =
        Assumptions::parse(Set ? join(namesOf(Set), ",") : "none");
    if (!Assumed) {
      Out.Outcome = Verdict::Unsupported;
      Out.Problem = toString(Assumed.takeError());
      return false;
    }
    const Case C = {On,
                    S.Limits[static_cast<unsigned>(On.Proc.Class)],
                    {Set},
                    OpenPoints::open(On.HW, *Assumed)};
    for (Variation V : Variations)
      for (uint64_t Absent : subsetsOf(Optional)) {
        V.Absent = Absent;
        if (!proveCase(C, V))
          return false;
      }
  }
  return true;
}

bool PatternProver::findInstructions() {
  const bool ReadsSize = namedBy(P, Word::Size);
  for (const InstructionInfo &Row : instructionTable()) {
    if (Row.Takes != static_cast<Form>(P.Emit->Value))
      continue;
    if (std::string Problem = checkInstruction(Row, {}); !Problem.empty()) {
      Out.Problem = (opcodeName(Row.Opcode) + ", which " + Problem).str();
      return false;
    }
    const MemoryInstruction Inst = *MemoryInstruction::of(Row);
    Instructions[keyOf(Inst, ReadsSize)].push_back(Inst);
  }
  return true;
}

bool PatternProver::run() {
  const bool IsAddress = R.In == Stage::Address;
  const bool HasViews = IsAddress || R.In == Stage::Fold || R.In == Stage::Move;
  if (HasViews &&
      (P.Match->Kind != NodeKind::View ||
       P.Emit->Kind != (IsAddress ? NodeKind::Form : NodeKind::View)))
    Out.Problem = "a pattern or a result of another stage";
  if (!Out.Problem.empty() || (IsAddress && !findInstructions())) {
    Out.Outcome = Verdict::Unsupported;
    return false;
  }

  // A setting can differ in what the rule reads, and in its instructions.
  Mask Read = namedBy(P, Word::Has), Needed = 0;
  walk(*P.Emit, [&](const Node &N) {
    if (N.Kind == NodeKind::Relocation)
      Read |= bitOf(Feature::HsaOS);
    if ((N.Kind == NodeKind::Machine &&
         Opcode::get(N.Value).has(Opcode::Bitwise)) ||
        (N.Kind == NodeKind::Form &&
         formInfo(static_cast<Form>(N.Value)).On == Unit::ScratchUnit))
      Read |= bitOf(Feature::Wave32);
  });
  // What an ALU instruction computes depends on nothing but its generation.
  const bool IsArithmetic = (R.In == Stage::Select || R.In == Stage::Combine) &&
                            !namedBy(P, Word::FieldMax) &&
                            !namedBy(P, Word::FieldMin);
  std::set<std::pair<Generation, Mask>> Generations;
  for (const InstructionInfo &Row : instructionTable())
    (R.Bytes && Row.Does <= Action::Store ? Read : Needed) |=
        Row.Where.Needs.Bits | Row.Where.Lacks.Bits;

  using Key = decltype(keyOf(S.Settings[0], 0));
  std::set<Key> Visited;
  std::set<std::pair<Key, const void *>> Tried;
  // A fold shows in a replay only where an instruction takes all the parts.
  const bool NeedsGfx9 =
      R.In == Stage::Fold && static_cast<View>(P.Match->Value) != View::Buffer;
  SmallVector<const Setting *> Order;
  for (bool IsLate : {false, true})
    for (const Setting &On : S.Settings)
      if (IsLate == (NeedsGfx9 && !On.Proc.has(Feature::Gfx9Insts)))
        Order.push_back(&On);
  for (const Setting &On : make_pointee_range(Order)) {
    if (!P.Where.holdsOn(On.Proc) ||
        (IsArithmetic &&
         !Generations.emplace(On.HW.Gen, On.Proc.Features.Bits & Read)
              .second) ||
        !Visited.insert(keyOf(On, Read | (IsAddress ? Needed : 0))).second)
      continue;
    SmallVector<Variation> Variations;
    for (const auto &[Unused, Alike] : Instructions) {
      const auto Inst = find_if(Alike, [&](const MemoryInstruction &Inst) {
        return Inst.Row->Where.holdsOn(On.Proc);
      });
      if (Inst != Alike.end() && Tried.emplace(keyOf(On, Read), &Alike).second)
        Variations.push_back({0, {Inst->Op.Kind, Inst->Op.Bytes}, &*Inst});
    }
    if (!HasViews)
      Variations.emplace_back();
    else if (!IsAddress)
      for (AccessShape Shape : shapesOf(P))
        Variations.push_back({0, Shape});
    if (!proveOn(On, Variations))
      return false;
  }
  return true;
}

Report prove::proveRule(const Rule &R, const Scope &S) {
  Report Out = {R.Name, R.File, R.Line};
  uint64_t Relied = 0;
  for (const Pattern &P : R.Patterns) {
    if (!PatternProver(R, P, S, Out).run())
      return Out;
    Relied |= reliedOn(*P.Emit);
    for (const Guard &G : P.Guards)
      Relied |= G.IsPreference ? 0 : reliedOn(*G.Condition);
  }
  if (Out.Applies) {
    Out.Assumptions = namesOf(S.Assumed ? Relied & S.Assumed->Bits : Relied);
  } else if (S.IsComplete) {
    Out.Outcome = Verdict::Wrong;
    Out.Problem = "its guards can never hold";
  }
  return Out;
}

Report prove::proveWaterfall(const WaterfallLoop &Loop, const Scope &S) {
  // An soffset, an LDS base and an soffset, a descriptor, and one with soffset.
  static const SmallVector<unsigned, 3> Layouts[] = {
      {1}, {1, 1}, {2, 2}, {2, 2, 1}};
  Report Out = {Loop.Name, Loop.File, Loop.Line};
  TermScope Terms;
  Variables Table;
  Decider D(Table, S.Timeout);
  for (unsigned WaveSize : {32, 64})
    for (ArrayRef<unsigned> Chunks : Layouts) {
      if (record(D, waterfallObligation(Loop, WaveSize, Chunks), S, Out))
        Out.Example->Chip = "wave" + utostr(WaveSize);
      if (Out.Outcome != Verdict::Proved)
        return Out;
    }
  return Out;
}

/// Counts one check of a table, and keeps the first problem.
static void record(const std::string &Problem, Report &Out) {
  ++Out.Cases;
  Out.Applies = true;
  if (Problem.empty() || Out.Outcome == Verdict::Wrong)
    return;
  Out.Outcome = Verdict::Wrong;
  Out.Problem = Problem;
}

Report prove::checkInstructionTable(ArrayRef<InstructionInfo> Rows,
                                    const Scope &S) {
  Mask Needed = 0;
  for (const InstructionInfo &Row : Rows)
    Needed |= Row.Where.Needs.Bits | Row.Where.Lacks.Bits;
  std::set<decltype(keyOf(S.Settings[0], 0))> Visited;
  SmallVector<const Setting *> Distinct;
  for (const Setting &On : S.Settings)
    if (Visited.insert(keyOf(On, Needed)).second)
      Distinct.push_back(&On);

  Report Out = {InstructionTableName, "td"};
  for (const InstructionInfo &Row : Rows) {
    const std::string Problem = checkInstruction(Row, Distinct);
    record(Problem.empty() ? "" : opcodeName(Row.Opcode).str() + " " + Problem,
           Out);
  }
  return Out;
}

Report prove::checkImages(const ImageForm &Form, ArrayRef<ImageShape> Shapes,
                          const Scope &S) {
  Report Out = {Form.Name, Form.File, Form.Line};
  std::set<Chip> Visited;
  for (const Setting &On : S.Settings)
    if (Form.Where.holdsOn(On.Proc) && Visited.insert(On.Proc.Class).second) {
      record(checkImageForm(Form, On.HW), Out);
      for (const ImageShape &Shape : Shapes)
        record(checkImageShape(Shape), Out);
    }
  return Out;
}

static Report checkChips(StringRef Name, const Scope &S,
                         std::string Check(const ChipInfo &,
                                           const Hardware &)) {
  Report Out = {Name, "td/Chips.td"};
  std::set<decltype(keyOf(S.Settings[0], 0))> Visited;
  for (const Setting &On : S.Settings)
    if (Visited.insert(keyOf(On, 0)).second)
      record(Check(S.Limits[static_cast<unsigned>(On.Proc.Class)], On.HW), Out);
  return Out;
}

Report prove::checkImmediateRanges(const Scope &S) {
  return checkChips(RangesName, S, checkRanges);
}

Report prove::checkCachePolicies(const Scope &S) {
  return checkChips(CachePoliciesName, S, checkPolicies);
}
