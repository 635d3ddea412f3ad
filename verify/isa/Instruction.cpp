//===- Instruction.cpp - An opcode and its immediates ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Instruction.h"
#include "verify/semantics/Shuffles.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"

using namespace llvm;
using namespace wavesel;

MachineOp::MachineOp(const MCInst &Inst) : Op(&Opcode::get(Inst.getOpcode())) {
  for (const MCOperand &Operand : Inst) {
    int64_t Value = Operand.isImm() ? Operand.getImm() : 0;
    const bool IsKnown =
        Operand.isImm() ||
        (Operand.isExpr() && Operand.getExpr()->evaluateAsAbsolute(Value));
    Immediates.push_back(IsKnown ? std::optional(Value) : std::nullopt);
  }
}

MachineOp::MachineOp(const MachineInstr &MI)
    : Op(&Opcode::get(MI.getOpcode())) {
  for (const MachineOperand &Operand : MI.explicit_operands())
    Immediates.push_back(Operand.isImm() ? std::optional(Operand.getImm())
                                         : std::nullopt);
}

int64_t MachineOp::immediate(Role R, int64_t Default) const {
  const std::optional<unsigned> Index = Op->indexOf(R);
  return Index ? immediateAt(*Index).value_or(Default) : Default;
}

bool MachineOp::hasUnknownOperand() const {
  return any_of(zip(Op->Roles, Immediates), [](const auto &Operand) {
    return std::get<0>(Operand) == Role::Other && std::get<1>(Operand) != 0;
  });
}

//===----------------------------------------------------------------------===//
// Computation
//===----------------------------------------------------------------------===//

bool Computation::findInputs(const MachineOp &I) {
  static constexpr std::pair<Role, Role> Modified[] = {
      {Role::Src0, Role::Src0Mods},
      {Role::Src1, Role::Src1Mods},
      {Role::Src2, Role::Src2Mods}};
  for (auto [Index, R] : enumerate(I->Roles)) {
    // Half of a dual instruction has fewer results than its description.
    if (Index < I->Desc->getNumDefs() && (!Index || R == Role::SDst)) {
      if (R == Role::SDst && I->has(Opcode::PerLane))
        FlagOperand = Index;
      continue;
    }
    if (!is_contained({Role::Src0, Role::Src1, Role::Src2, Role::Literal,
                       Role::SImm16, Role::SDst, Role::SDstIn, Role::TruthTable,
                       Role::Unnamed},
                      R))
      continue;
    Inputs.push_back({Index, 0});
    Modifiers.push_back(0);
    for (auto [Own, Modifier] : Modified)
      if (Own == R)
        Modifiers.back() = I[Modifier];
    if (I.isHighHalf(Index))
      Modifiers.back() |= modifier::TakesHigh;
  }
  // A short encoding leaves out the flag, or the result that it adds to.
  if (Inputs.size() + 1 == Row->Sources.size()) {
    Inputs.push_back(
        {Row->Sources.back() == 1 ? std::nullopt : std::optional(0u), 0});
    Modifiers.push_back(0);
  }
  return Inputs.size() == Row->Sources.size();
}

void Computation::placePlain(const MachineOp &I, const Hardware &HW) {
  Slice &S = Slices.emplace_back();
  for (auto [Width, Bits] : zip(Row->Sources, Modifiers)) {
    const bool IsHigh = Width <= 32 && Bits & modifier::TakesHigh;
    S.Sources.push_back({{IsHigh ? 16u : 0u, IsHigh ? 16u : Width},
                         /*SignExtends=*/false,
                         bool(Bits & modifier::Negate),
                         bool(Bits & modifier::Absolute)});
    if (I->has(Opcode::PicksDwords))
      S.Sources.back().Bits = {IsHigh ? 32u : 0u, 32};
  }
  if (I->indexOf(Role::ByteSel))
    S.Sources[0].Bits = {8 * unsigned(I[Role::ByteSel]), 8};
  // In a conversion that scales, the op_sel of both sources chooses the byte.
  if (Row->Sources.size() == 2 && Row->Sources[0] == 8) {
    auto Bit = [&](unsigned Index) {
      return Modifiers[Index] & modifier::TakesHigh ? 8u : 0u;
    };
    S.Sources[0].Bits = {Bit(0) + 2 * Bit(1), 8};
    S.Sources[1].Bits = {};
  }
  S.Result.Width = Row->Width;
  RegisterWidth = Row->Width ? std::max(Row->Width, 32u) : 0;
  if (Row->Width != 16 || !I->has(Opcode::PerLane))
    return;
  S.Result.Low =
      Modifiers[0] & modifier::HighTakesHigh || I.isHighHalf(0) ? 16 : 0;
  if (HW.Gen > Generation::Gfx9 ||
      (HW.Gen == Generation::Gfx9 && I->has(Opcode::KeepsHalf)))
    Rest = Spare::Kept;
}

void Computation::placeSubDword(const MachineOp &I) {
  constexpr unsigned FirstWord = 4, Dword = 6;
  auto Selected = [&](Role R) -> Field {
    const unsigned Select = I.immediate(R, Dword);
    if (Select >= Dword)
      return {};
    return Select < FirstWord ? Field{8 * Select, 8}
                              : Field{16 * (Select - FirstWord), 16};
  };
  for (auto [S, Bits, R] : zip(Slices[0].Sources, Modifiers,
                               std::array{Role::Src0Sel, Role::Src1Sel})) {
    S.Bits = Selected(R);
    S.SignExtends = Bits & modifier::SignExtends;
  }
  if (!I->indexOf(Role::DstSel))
    return;
  Slices[0].Result = Selected(Role::DstSel);
  Rest = static_cast<Spare>(std::min<int64_t>(I[Role::DstUnused], 2));
}

void Computation::placePacked(const MachineOp &I) {
  const unsigned Half = Row->Width;
  Slices.push_back(Slice(Slices[0]));
  for (auto [Low, High, Bits] :
       zip(Slices[0].Sources, Slices[1].Sources, Modifiers)) {
    Low.TakesAbs = High.TakesAbs = false;
    High.Negates = Bits & modifier::Absolute;
    Low.Bits = {Bits & modifier::TakesHigh ? Half : 0, Half};
    // The short encoding has no operand selection.
    High.Bits = {Bits & modifier::HighTakesHigh || !I->indexOf(Role::Src0Mods)
                     ? Half
                     : 0,
                 Half};
  }
  Slices[0].Result = {0, Half};
  Slices[1].Result = {Half, Half};
  RegisterWidth = 2 * Half;
  Rest = Spare::Zeroed;
}

void Computation::placeMixed(const MachineOp &I) {
  for (auto [S, In, Bits] : zip(Slices[0].Sources, Inputs, Modifiers)) {
    // The disassembler gives a float constant as a half, whatever its use.
    const int64_t Constant = I.immediateAt(*In.Operand).value_or(0);
    S.Widens = Bits & modifier::HighTakesHigh ||
               (Constant > 64 && isUInt<16>(Constant));
    S.Bits =
        S.Widens ? Field{Bits & modifier::TakesHigh ? 16u : 0u, 16} : Field();
  }
  Narrows = I->has(Opcode::Narrows);
  OnBFloats = I->has(Opcode::OnBFloats);
  FlushesHalves = I->has(Opcode::FlushesHalves);
  if (Narrows) {
    Slices[0].Result = {I->has(Opcode::Upper) ? 16u : 0u, 16};
    Rest = Spare::Kept;
  }
}

void Computation::placePairs() {
  for (auto [S, Bits] :
       zip(MutableArrayRef(Slices[0].Sources).take_front(2), Modifiers)) {
    S.Bits = {Bits & modifier::TakesHigh ? 16u : 0u, 16};
    S.Second = {Bits & modifier::HighTakesHigh ? 16u : 0u, 16};
    S.NegatesSecond = std::exchange(S.TakesAbs, false);
  }
  Slices[0].Sources[2].Bits = {};
}

std::optional<Computation> Computation::of(const MachineOp &I,
                                           const Hardware &HW) {
  Computation C;
  C.Row = I->Alu;
  if (I->Does != Effect::Compute || I.hasUnknownOperand() || !C.findInputs(I))
    return std::nullopt;
  C.Clamps = I[Role::Clamp];
  C.Scale = I[Role::OMod] == 3 ? -1 : I[Role::OMod];
  C.HasUnsignedZeroFp8 = HW.HasUnsignedZeroFp8;
  if (C.Row->Kind == AluOp::Variable) {
    C.Variants = C.Clamps ? AluInput::Saturates : 0;
    for (auto [Bits, Signed] :
         zip(C.Modifiers,
             std::array{AluInput::SignedSrc0, AluInput::SignedSrc1}))
      if (Bits & modifier::Negate) {
        C.Variants |= Signed;
        Bits &= ~modifier::Negate;
      }
  }
  // On a compare of floats or their conversion to an integer, clamp only
  // enables exceptions.
  if (C.Row->Kind == AluOp::OnIntegers && C.Clamps && !C.Row->Saturated)
    return std::nullopt;
  if (C.Row->Kind == AluOp::OnIntegers &&
      any_of(C.Modifiers, [](unsigned Bits) {
        return Bits & (modifier::Negate | modifier::Absolute);
      }))
    return std::nullopt;

  C.placePlain(I, HW);
  if (I->indexOf(Role::Src0Sel))
    C.placeSubDword(I);
  else if (I->has(Opcode::Packed))
    C.placePacked(I);
  else if (I->has(Opcode::Mixed))
    C.placeMixed(I);
  else if (I->has(Opcode::TakesPairs))
    C.placePairs();
  for (const Slice &Part : C.Slices)
    for (auto [In, S] : zip(C.Inputs, Part.Sources))
      In.Width = std::max(In.Width, S.Second ? 32 : S.Bits.Low + S.Bits.Width);
  return C;
}

Term Computation::finish(Term Value, const AluInput &From) const {
  const FloatMode Mode = From.Mode;
  if (Scale)
    Value = floats::multiply(
        Mode, Value, floats::constant(Value.width(), std::ldexp(1, Scale)));
  if (Clamps)
    Value = floats::clamp(Mode, Value);
  if (Narrows && OnBFloats)
    return floats::toBFloat(Mode, Value);
  if (Narrows)
    Value = floats::convert(Mode, 16, Value);
  if (Value.width() != 16 || !Mode.has(FloatMode::ClampsOverflow))
    return Value;
  Term Overflows = floats::isInClass(Value, fcInf);
  for (const Term &Source : From)
    if (floats::isFormat(Source.width()))
      Overflows &= !floats::isInClass(Source, fcInf);
  return Value - Overflows.zext(16);
}

AluResult Computation::evaluate(ArrayRef<Term> Values, const Term &Old,
                                FloatMode Mode) const {
  if (FlushesHalves)
    Mode = Mode.withDenormals(16, false);
  AluResult Result(keepsBits() ? Old : Term(APInt::getZero(RegisterWidth)));
  SmallVector<Term, 4> Sources;
  for (const Slice &Part : Slices) {
    Sources.clear();
    for (auto [Whole, S, Width] : zip(Values, Part.Sources, Row->Sources)) {
      Term Value = Whole.extract(S.Bits.Low, S.Bits.Width);
      if (S.Second) {
        const Term High = Whole.extract(S.Second->Low, 16);
        Sources.push_back(concat(S.NegatesSecond ? floats::negate(High) : High,
                                 S.Negates ? floats::negate(Value) : Value));
        continue;
      }
      Value = S.Widens && OnBFloats ? Value.zext(32).shl(16)
              : S.Widens            ? floats::convert(Mode, 32, Value)
              : S.SignExtends       ? Value.sextOrTrunc(Width)
                                    : Value.zextOrTrunc(Width);
      if (S.TakesAbs)
        Value = floats::absolute(Value);
      Sources.push_back(S.Negates ? floats::negate(Value) : Value);
    }
    AluInput In(Sources, Mode);
    In.Variants = Variants;
    In.HasUnsignedZeroFp8 = HasUnsignedZeroFp8;
    auto [Value, Flag] = Row->Evaluate(In);
    Result.Flag = std::move(Flag);
    if (!RegisterWidth)
      break;
    if (Row->Kind == AluOp::GivesFloat)
      Value = finish(Value, In);
    else if (Clamps && Row->Saturated)
      Value = Row->Saturated(Sources);
    const auto [Low, Width] = Part.Result;
    Value = Value.zextOrTrunc(Width);
    Result.Value = Result.Value.insert(
        Low,
        Rest == Spare::SignExtended ? Value.sext(RegisterWidth - Low) : Value);
  }
  return Result;
}

//===----------------------------------------------------------------------===//
// DPP
//===----------------------------------------------------------------------===//

std::optional<LanePermutation> LanePermutation::of(const MachineOp &I) {
  // DPP8 is told from other encodings by one of two values in place of src0.
  constexpr int64_t Dpp8FetchesInactive = 0xea;
  const bool IsDpp8 = I->indexOf(Role::Dpp8).has_value();
  LanePermutation P;
  P.ReadsZero = I[Role::BoundCtrl] || IsDpp8;
  P.FetchesInactive =
      I[Role::FetchInactive] == (IsDpp8 ? Dpp8FetchesInactive : 1);
  const unsigned Rows = I.immediate(Role::RowMask, 15),
                 Banks = I.immediate(Role::BankMask, 15);
  for (unsigned Lane = 0; Lane != 64; ++Lane) {
    const std::optional<int> From =
        IsDpp8 ? (Lane & ~7) + (I[Role::Dpp8] >> 3 * (Lane & 7) & 7)
               : dppSource(I[Role::DppCtrl], Lane);
    if (!From)
      return std::nullopt;
    P.From[Lane] = *From;
    P.Enabled |= uint64_t(Rows >> Lane / 16 & Banks >> Lane / 4 % 4 & 1)
                 << Lane;
  }
  return P;
}
