//===- Mutation.cpp - Wrong variants of the records -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/prove/Mutation.h"
#include "verify/prove/Instance.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

/// Proves \p R without the guard that reads \p Text; or, if \p Part is given,
/// without that operand of it.
static Report proveWithout(Rule R, StringRef Text, std::optional<unsigned> Part,
                           const Scope &S) {
  std::vector<Pattern> Patterns;
  std::vector<std::vector<Guard>> Guards(R.Patterns.size());
  for (auto [P, Kept] : zip(R.Patterns, Guards)) {
    bool IsChanged = false;
    for (const Guard &G : P.Guards) {
      if (G.IsPreference || G.Text != Text) {
        Kept.push_back(G);
        continue;
      }
      IsChanged = true;
      for (auto [Index, Child] : enumerate(G.Condition->children()))
        if (Part && Index != *Part)
          Kept.push_back({&Child, false, G.Text, G.Hint});
    }
    if (IsChanged)
      Patterns.push_back({P.Match, P.Emit, Kept, P.VarNames, P.Where});
  }
  R.Patterns = Patterns;
  return proveRule(R, S);
}

static void addGuardMutants(const Rule &R, std::vector<Mutant> &Mutants) {
  SetVector<StringRef> Seen;
  for (const Pattern &P : R.Patterns)
    for (const Guard &G : P.Guards) {
      const StringRef Text = G.Text;
      if (G.IsPreference || !Seen.insert(Text))
        continue;
      auto Add = [&](const Twine &What, std::optional<unsigned> Part) {
        Mutants.push_back(
            {R.Name, ("without " + What).str(), [&R, Text, Part](Scope S) {
               return proveWithout(R, Text, Part, S);
             }});
      };
      if (!Text.starts_with("(All "))
        Add(Text, std::nullopt);
      else
        for (unsigned Part : seq<unsigned>(G.Condition->NumChildren))
          Add("part " + Twine(Part + 1) + " of " + Text, Part);
    }
}

/// Whether a proof of \p R reads the range of \p F.
static bool readsRange(const Rule &R, Field F) {
  bool Reads = false;
  for (const Pattern &P : R.Patterns) {
    Reads |= F == Field::BufferOffset && P.Match->Kind == NodeKind::View &&
             static_cast<View>(P.Match->Value) == View::Buffer;
    forEachWord(P, [&](Word W, const Node &N) {
      Reads |= (W == Word::FieldMin || W == Word::FieldMax) &&
               static_cast<Field>(N.children()[0].Value) == F;
    });
  }
  return Reads;
}

static Report proveWithRange(Chip Class, Field F, FieldRange Range, Scope S) {
  std::vector<ChipInfo> Limits = S.Limits;
  Limits[static_cast<unsigned>(Class)].Ranges[static_cast<unsigned>(F)] = Range;
  std::vector<Setting> Settings;
  copy_if(S.Settings, std::back_inserter(Settings),
          [&](const Setting &On) { return On.Proc.Class == Class; });
  S.Limits = Limits;
  S.Settings = Settings;

  Report Out;
  for (Stage In : {Stage::Address, Stage::Fold})
    for (const Rule &R : ruleTable())
      if (Out.Outcome == Verdict::Proved && R.In == In && readsRange(R, F))
        Out = proveRule(R, S);
  // No rule puts a negative constant in an unsigned scalar field.
  const bool IsOutOfReach =
      Range.Min < 0 && Out.Outcome == Verdict::Proved &&
      (F == Field::SLoadOffset || F == Field::SBufferOffset);
  return IsOutOfReach ? checkImmediateRanges(S) : Out;
}

/// Whether \p Class has an instruction with the field, even of no bits.
static bool hasField(const ChipInfo &Class, Field F) {
  return Class.Ranges[static_cast<unsigned>(F)].Max ||
         (F == Field::FlatOffset &&
          cantFail(Hardware::forChip(Class.Processor)).Gen > Generation::Gfx6);
}

static void addChipMutants(Chip Class, std::vector<Mutant> &Mutants) {
  const ChipInfo &Info = chipTable()[static_cast<unsigned>(Class)];
  for (auto [Index, Range] : enumerate(Info.Ranges)) {
    const auto F = static_cast<Field>(Index);
    if (!hasField(Info, F))
      continue;
    const int64_t Step = int64_t(1) << Range.Shift;
    for (FieldRange Wider :
         {FieldRange{Range.Min - Step, Range.Max, Range.Shift},
          FieldRange{Range.Min, Range.Max + Step, Range.Shift}})
      Mutants.push_back(
          {RangesName.str(),
           formatv("with {0} from {1} to {2} on {3}", fieldNames()[Index],
                   Wider.Min, Wider.Max, Info.Name),
           [=](Scope S) { return proveWithRange(Class, F, Wider, S); }});
  }

  static constexpr std::pair<const char *, unsigned ChipInfo::*> Policies[] = {
      {"LoadPolicy", &ChipInfo::LoadPolicy},
      {"StorePolicy", &ChipInfo::StorePolicy},
      {"ScalarPolicy", &ChipInfo::ScalarPolicy}};
  for (const auto &Policy : Policies)
    Mutants.push_back(
        {CachePoliciesName.str(),
         formatv("with one more bit in {0} on {1}", Policy.first, Info.Name),
         [=](Scope S) {
           std::vector<ChipInfo> Limits = S.Limits;
           unsigned &Bits = Limits[static_cast<unsigned>(Class)].*Policy.second;
           Bits |= Bits + 1;
           S.Limits = Limits;
           return checkCachePolicies(S);
         }});
}

/// An instruction with the same operands that does something else.
static const Opcode *otherOpcode(unsigned Number) {
  static constexpr std::pair<StringLiteral, StringLiteral> Swaps[] = {
      {"_EQ_", "_NE_"}, {"S_AND_", "S_OR_"}, {"S_XOR_", "S_AND_"}};
  const StringRef Name = opcodeName(Number);
  if (Name.starts_with("S_MOV_"))
    return Opcode::find(("S_NOT_" + Name.substr(6, 3)).str());
  for (auto [From, To] : Swaps)
    if (auto [Before, After] = Name.split(From); !After.empty())
      return Opcode::find((Before + To + After).str());
  return nullptr;
}

static void addWaterfallMutants(std::vector<Mutant> &Mutants) {
  using Part = ArrayRef<LoopStep> WaterfallLoop::*;
  static constexpr std::pair<const char *, Part> Parts[] = {
      {"Before", &WaterfallLoop::Before},
      {"Read", &WaterfallLoop::Read},
      {"Compare32", &WaterfallLoop::Compare32},
      {"Compare64", &WaterfallLoop::Compare64},
      {"Join", &WaterfallLoop::Join},
      {"Enter", &WaterfallLoop::Enter},
      {"Leave", &WaterfallLoop::Leave},
      {"After", &WaterfallLoop::After}};
  const WaterfallLoop &Loop = waterfallLoop();
  for (const auto &Named : Parts) {
    const Part Member = Named.second;
    for (unsigned Index : seq<unsigned>((Loop.*Member).size())) {
      const LoopStep &Step = (Loop.*Member)[Index];
      auto Add = [&](const Twine &How, std::optional<LoopStep> Changed) {
        std::vector<LoopStep> Steps = Loop.*Member;
        if (Changed)
          Steps[Index] = *Changed;
        else
          Steps.erase(Steps.begin() + Index);
        Mutants.push_back(
            {Loop.Name,
             formatv("with {0} in {1} {2}", opcodeName(Step.Wave64Opcode),
                     Named.first, How.str()),
             [=](Scope S) {
               WaterfallLoop Spoiled = waterfallLoop();
               Spoiled.*Member = Steps;
               return proveWaterfall(Spoiled, S);
             }});
      };
      Add("left out", std::nullopt);
      for (unsigned Operand : seq<unsigned>(Step.NumOperands)) {
        LoopStep Changed = Step;
        LoopValue &V = Changed.Operands[Operand];
        V = V == LoopValue::LoopHeader ? LoopValue::LoopSaved
                                       : LoopValue::LoopHeader;
        Add("given another operand " + Twine(Operand), Changed);
      }
      for (unsigned LoopStep::*Member :
           {&LoopStep::Wave32Opcode, &LoopStep::Wave64Opcode})
        if (const Opcode *Other = otherOpcode(Step.*Member)) {
          LoopStep Changed = Step;
          Changed.*Member = Other->Number;
          Add("changed to " + Other->Name + " in wave" +
                  (Member == &LoopStep::Wave32Opcode ? "32" : "64"),
              Changed);
        }
      if (Step.Wave32Opcode != Step.Wave64Opcode) {
        LoopStep Changed = Step;
        Changed.Wave64Opcode = Step.Wave32Opcode;
        Add("cut to 32 lanes", Changed);
      }
    }
  }
}

/// Changes the first row of each form.
static void addRowMutants(std::vector<Mutant> &Mutants) {
  using Edit = void (*)(InstructionInfo &);
  static constexpr std::pair<const char *, Edit> Edits[] = {
      {"action", [](InstructionInfo &Row) { Row.Does = Action::AtomicXor; }},
      {"size", [](InstructionInfo &Row) { Row.Bits *= 2; }},
      {"variant", [](InstructionInfo &Row) { Row.Kind = Variant::Returning; }},
      {"operand order", [](InstructionInfo &Row) {
         std::swap(Row.Operands.Names[1], Row.Operands.Names[2]);
       }}};
  std::optional<Form> Last;
  for (const InstructionInfo &Row : instructionTable()) {
    if (std::exchange(Last, Row.Takes) == Row.Takes)
      continue;
    for (auto [What, Apply] : Edits) {
      InstructionInfo Changed = Row;
      Apply(Changed);
      Mutants.push_back(
          {InstructionTableName.str(),
           formatv("with another {0} for {1}", What, opcodeName(Row.Opcode)),
           [=](Scope S) { return checkInstructionTable(Changed, S); }});
    }
  }
}

static void addImageMutants(std::vector<Mutant> &Mutants) {
  auto Add = [&](const Twine &How, ImageForm Form, ImageShape Shape) {
    Mutants.push_back({Form.Name, How.str(),
                       [=](Scope S) { return checkImages(Form, Shape, S); }});
  };
  for (auto [Index, Form] : enumerate(imageFormTable())) {
    const ImageShape &Shape =
        imageShapeTable()[Index % imageShapeTable().size()];
    ImageForm Longer = Form, Swapped = Form;
    ++Longer.MaxRegisters;
    std::swap(Swapped.Operands.Names[3], Swapped.Operands.Names[4]);
    ImageShape Wider = Shape;
    ++Wider.Axes;
    Add("with one more register", Longer, Shape);
    Add("with another operand order", Swapped, Shape);
    Add("with one more axis in " + Twine(Shape.Name), Form, Wider);
  }
}

static void addLawMutants(std::vector<Mutant> &Mutants) {
  static constexpr std::pair<const char *, FloatLaw> Laws[] = {
      {"for any factor near a power of two",
       [](FloatMode M, const Term &Factor, const Term &Addend) {
         return floats::fusesExactly(M, Factor & ~Factor.like(1), Addend);
       }},
      {"for smaller and larger addends",
       [](FloatMode M, const Term &Factor, const Term &Addend) {
         return floats::fusesExactly(M, Factor, Addend ^ Addend.like(1 << 30));
       }}};
  for (auto [How, Law] : Laws)
    Mutants.push_back({FloatLawName.str(), How,
                       [Own = Law](Scope S) { return proveFloatLaw(Own, S); }});
}

std::vector<Mutant> prove::allMutants() {
  std::vector<Mutant> Mutants;
  for (const Rule &R : ruleTable())
    addGuardMutants(R, Mutants);
  for (unsigned Class : seq(NumChips))
    addChipMutants(static_cast<Chip>(Class), Mutants);
  addWaterfallMutants(Mutants);
  addRowMutants(Mutants);
  addImageMutants(Mutants);
  addLawMutants(Mutants);
  return Mutants;
}
