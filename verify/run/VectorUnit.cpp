//===- VectorUnit.cpp - Running VALU instructions -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The tables say what an instruction computes. This adds what its encoding
// does around that: modifiers, parts of registers, packing and lane masks.
//
//===----------------------------------------------------------------------===//

#include "verify/run/Binders.h"
#include "verify/run/Float.h"
#include "verify/semantics/Alu.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

namespace {
/// Bits of a register.
struct Field {
  unsigned Low = 0, Width = 32;

  uint64_t mask() const { return maskTrailingOnes<uint64_t>(Width) << Low; }
};

struct Source {
  Operand Op;
  Field Bits;
  bool SignExtends = false, Negates = false, TakesAbs = false;
  /// A half that a mixed-precision instruction widens.
  bool Widens = false;
};

/// One evaluation for each lane. A packed instruction has two.
struct Slice {
  SmallVector<Source, 4> Sources;
  Field Result;
};

/// What becomes of the bits of a result register outside the result.
enum class Spare { Zeroed, SignExtended, Kept };

class VectorInstruction {
public:
  static std::optional<VectorInstruction> bind(const DecodedInst &I,
                                               const Hardware &HW);
  void operator()(Wave &W) const;

private:
  bool findRow(const DecodedInst &I);
  void bindPlain(const DecodedInst &I, const Hardware &HW);
  void bindSubDword(const DecodedInst &I);
  void bindPacked(const DecodedInst &I);
  void bindMixed(const DecodedInst &I);
  uint64_t finishFloat(uint64_t Bits, FloatMode Mode) const;
  uint64_t merge(uint64_t Register, uint64_t Value, Field Place) const;

  LaneOp Row;
  SmallVector<Slice, 2> Slices;
  Operand Result, Flag;
  Spare Rest = Spare::Zeroed;
  std::optional<LanePermutation> Dpp;
  bool WritesExec = false, Clamps = false, NarrowsResult = false;
  /// The output modifier multiplies by two to this power.
  int Scale = 0;
};
} // namespace

static LaneOp fromShared(const AluOp &Op) {
  auto Evaluate = [&Op](const LaneInput &S) {
    SmallVector<Term, 4> Values;
    for (auto [Width, Bits] : zip(Op.Sources, S.Bits))
      Values.emplace_back(APInt(Width, Bits));
    return Op.Evaluate(Values);
  };
  AluResult Shape = Evaluate({});
  return {Op.Sources, Shape.Value.width(), LaneOp::Integer,
          [Evaluate](const LaneInput &S) {
            AluResult R = Evaluate(S);
            return LaneResult(R.Value.zextValue(), R.Flag.zextValue());
          },
          Shape.Flag.isValid()};
}

/// Makes the integer add or subtract \p Row saturate. False for any other.
static bool saturate(LaneOp &Row, StringRef Name) {
  bool Adds = Name.contains("_ADD_"), Reverses = Name.contains("_SUBREV_");
  if (Row.Sources.size() != 2 || !(Adds || Reverses || Name.contains("_SUB_")))
    return false;
  // Before gfx9 the carrying adds are named I32, but then they cannot clamp.
  bool IsSigned = Name.rsplit('_').second.starts_with("I");
  Row.Evaluate = [=, Wrapping = Row.Evaluate](const LaneInput &S) {
    APInt A(S.Widths[0], S.Bits[Reverses]), B(S.Widths[0], S.Bits[!Reverses]);
    APInt Value = Adds ? (IsSigned ? A.sadd_sat(B) : A.uadd_sat(B))
                       : (IsSigned ? A.ssub_sat(B) : A.usub_sat(B));
    return LaneResult(Value.getZExtValue(), Wrapping(S).Flag);
  };
  return true;
}

bool VectorInstruction::findRow(const DecodedInst &I) {
  std::string Name = I.Opcode.str();
  if (StringRef Rest = I.Opcode; Rest.consume_front("V_CMPX_")) {
    WritesExec = true;
    Name = ("V_CMP_" + Rest).str();
  } else if (Rest.consume_front("V_PK_")) {
    Name = ("V_" + Rest).str();
  } else if (Rest.contains("_MIX")) {
    Name = (Rest.split("_MIX").first + "_F32").str();
  }
  if (const AluOp *Op = findAluOp(Name))
    Row = fromShared(*Op);
  else if (const LaneOp *Op = findFloatOp(baseMnemonic(Name)))
    Row = *Op;
  else
    return false;
  Clamps = I.has("clamp");
  Scale = I.has("div") ? -1 : Log2_32(I.number("mul", 1));
  // On a compare or a conversion to an integer, clamp only enables exceptions.
  return !Clamps || Row.Gives == LaneOp::Float || !findAluOp(Name) ||
         saturate(Row, I.Mnemonic);
}

/// Whether an instruction with a 16-bit result leaves the other half alone.
/// gfx9 does so only in those that can pick a half with op_sel.
static bool keepsOtherHalf(const DecodedInst &I, const Hardware &HW,
                           unsigned NumSources) {
  if (HW.Gen != Generation::Gfx9)
    return HW.Gen > Generation::Gfx9;
  StringRef Name = I.Mnemonic;
  if (NumSources < 3)
    return Name == "V_ADD_I16" || Name == "V_SUB_I16";
  return !Name.contains("LEGACY") &&
         !is_contained({"V_MAC_F16", "V_MADAK_F16", "V_MADMK_F16"}, Name);
}

void VectorInstruction::bindPlain(const DecodedInst &I, const Hardware &HW) {
  Slice &S = Slices.emplace_back();
  // DPP lists the result's old value before the sources, unless it accumulates.
  bool SkipsOld = Dpp && Row.Width && !I.Mnemonic.contains("MAC_");
  for (auto [Index, Width] : enumerate(Row.Sources)) {
    unsigned At = I.NumResults + SkipsOld + Index;
    bool IsListed = At < I.Operands.size() &&
                    (Width > 1 || I.Operands[At].File == Operand::Scalar ||
                     I.Operands[At].File == Operand::Null);
    Operand Op =
        IsListed ? sourceOperand(I, At, Width) : Operand::scalar(sreg::Vcc);
    S.Sources.push_back(
        {Op,
         {Width == 16 && Op.has(Operand::OpSel) ? 16u : 0u, Width},
         /*SignExtends=*/false,
         Op.has(Operand::Neg),
         Op.has(Operand::Abs)});
  }
  S.Result.Width = Row.Width;
  if (Row.Width == 16) {
    S.Result.Low = S.Sources[0].Op.has(Operand::OpSelHigh) ? 16 : 0;
    Rest =
        keepsOtherHalf(I, HW, S.Sources.size()) ? Spare::Kept : Spare::Zeroed;
  }
}

static Field subDword(const DecodedInst &I, const Twine &Name) {
  StringRef Select = I.field(Name.str()).value_or("DWORD");
  if (Select == "DWORD")
    return {};
  unsigned Width = Select.starts_with("BYTE") ? 8 : 16;
  return {Width * (Select.back() - '0'), Width};
}

void VectorInstruction::bindSubDword(const DecodedInst &I) {
  for (auto [Index, S] : enumerate(Slices[0].Sources)) {
    if (Index > 1)
      break;
    S.Bits = subDword(I, "src" + Twine(Index) + "_sel");
    S.SignExtends = S.Op.has(Operand::SignExtend);
  }
  Slices[0].Result = subDword(I, "dst_sel");
  Rest = StringSwitch<Spare>(I.field("dst_unused").value_or(""))
             .Case("UNUSED_SEXT", Spare::SignExtended)
             .Case("UNUSED_PRESERVE", Spare::Kept)
             .Default(Spare::Zeroed);
}

void VectorInstruction::bindPacked(const DecodedInst &I) {
  Slices.push_back(Slice(Slices[0]));
  for (auto [Low, High] : zip(Slices[0].Sources, Slices[1].Sources)) {
    Low.TakesAbs = High.TakesAbs = false;
    High.Negates = High.Op.has(Operand::Abs);
    // v_pk_fmac_f16 has the short encoding, with no operand selection.
    High.Bits.Low =
        High.Op.has(Operand::OpSelHigh) || I.Opcode.contains("_e32") ? 16 : 0;
  }
  Slices[0].Result = {0, 16};
  Slices[1].Result = {16, 16};
  Rest = Spare::Kept;
}

void VectorInstruction::bindMixed(const DecodedInst &I) {
  for (Source &S : Slices[0].Sources) {
    // The disassembler gives a float constant as a half, whatever its use.
    bool IsHalfConstant = S.Op.File == Operand::Constant && S.Op.Value > 64 &&
                          isUInt<16>(S.Op.Value);
    S.Widens = S.Op.has(Operand::OpSelHigh) || IsHalfConstant;
    if (S.Widens)
      S.Bits = {S.Op.has(Operand::OpSel) ? 16u : 0u, 16};
  }
  NarrowsResult = I.Mnemonic.ends_with("F16");
  if (NarrowsResult) {
    Slices[0].Result = {I.Mnemonic.contains("MIXHI") ? 16u : 0u, 16};
    Rest = Spare::Kept;
  }
}

std::optional<VectorInstruction> VectorInstruction::bind(const DecodedInst &I,
                                                         const Hardware &HW) {
  VectorInstruction V;
  if (!V.findRow(I))
    return std::nullopt;
  if (I.Opcode.contains("_dpp") && !(V.Dpp = LanePermutation::parse(I)))
    return std::nullopt;
  V.bindPlain(I, HW);
  if (I.Opcode.contains("_sdwa"))
    V.bindSubDword(I);
  else if (I.Mnemonic.starts_with("V_PK_"))
    V.bindPacked(I);
  else if (I.Mnemonic.contains("_MIX"))
    V.bindMixed(I);

  ArrayRef<Operand> Results = I.results();
  if (V.Row.Width)
    V.Result = Results.consume_front();
  // The short encodings write VCC, except that from gfx10 v_cmpx has only EXEC.
  if (!Results.empty())
    V.Flag = Results.front();
  else if (V.Row.WritesFlag && !(V.WritesExec && HW.Gen >= Generation::Gfx10))
    V.Flag = Operand::scalar(sreg::Vcc);
  return V;
}

/// \p Op as relative addressing moves it. \p Role is its bit in that mode.
static Operand indexed(const Wave &W, Operand Op, unsigned Role) {
  if (W.IndexedOperands >> Role & 1 && Op.File == Operand::Vector)
    Op.Index += W.Scalars[sreg::M0] & 0xff;
  return Op;
}

static uint64_t readSource(const Wave &W, const Source &S, unsigned Role,
                           unsigned Width, unsigned Lane) {
  if (Width == 1)
    return W.readMask(S.Op) >> Lane & 1;
  uint64_t Value =
      W.read(indexed(W, S.Op, Role), S.Bits.Low + S.Bits.Width, Lane) >>
      S.Bits.Low;
  if (S.SignExtends)
    Value = SignExtend64(Value, S.Bits.Width);
  if (S.Widens)
    Value = bitsOf(
        convertFloat(FloatMode{W.Mode}.read(16, Value), floatFormat(32)));
  uint64_t Sign = uint64_t(1) << (Width - 1);
  if (S.TakesAbs)
    Value &= ~Sign;
  if (S.Negates)
    Value ^= Sign;
  return Value & maskTrailingOnes<uint64_t>(Width);
}

uint64_t VectorInstruction::finishFloat(uint64_t Bits, FloatMode Mode) const {
  APFloat Value =
      scalbn(floatFromBits(Row.Width, Bits), Scale, Mode.rounding(Row.Width));
  if (Clamps && !Value.isNaN())
    Value = minimum(maximum(Value, floatConstant(Row.Width, 0)),
                    floatConstant(Row.Width, 1));
  else if (Clamps && Mode.clampsNaNToZero())
    Value = floatConstant(Row.Width, 0);
  if (NarrowsResult)
    Value = convertFloat(Value, floatFormat(16), Mode.rounding(16));
  return Mode.write(Value);
}

uint64_t VectorInstruction::merge(uint64_t Register, uint64_t Value,
                                  Field Place) const {
  Value &= maskTrailingOnes<uint64_t>(Row.Width);
  if (Rest == Spare::SignExtended)
    return uint64_t(SignExtend64(Value, Place.Width)) << Place.Low;
  return (Rest == Spare::Kept ? Register & ~Place.mask() : 0) |
         (Value << Place.Low & Place.mask());
}

void VectorInstruction::operator()(Wave &W) const {
  Operand To = indexed(W, Result, 3);
  unsigned RegisterWidth = std::max(Row.Width, 32u);
  bool Finishes =
      Row.Gives == LaneOp::Float && (Clamps || Scale || NarrowsResult);
  LaneInput Input{{}, Row.Sources, {W.Mode}};
  // DPP reads other lanes, so no lane is written until all are computed.
  SmallVector<std::pair<unsigned, uint64_t>, 64> Written;
  uint64_t Exec = W.exec(), Flags = 0;
  for (unsigned Lane : lanesOf(Dpp ? Exec & Dpp->Enabled : Exec)) {
    int From = Dpp ? Dpp->From[Lane] : Lane;
    bool IsMissing = Dpp && (From < 0 || unsigned(From) >= W.Size ||
                             !(Dpp->FetchesInactive || Exec >> From & 1));
    if (IsMissing && !Dpp->ReadsZero)
      continue;
    uint64_t Register = W.read(To, RegisterWidth, Lane);
    for (const Slice &Part : Slices) {
      for (auto [Index, S] : enumerate(Part.Sources))
        Input.Bits[Index] = Index == 0 && IsMissing
                                ? 0
                                : readSource(W, S, Index, Row.Sources[Index],
                                             Index ? Lane : From);
      LaneResult R = Row.Evaluate(Input);
      Flags |= uint64_t(R.Flag) << Lane;
      Register =
          merge(Register, Finishes ? finishFloat(R.Bits, Input.Mode) : R.Bits,
                Part.Result);
    }
    Written.emplace_back(Lane, Register);
  }
  for (auto [Lane, Register] : Written)
    W.write(To, RegisterWidth, Register, Lane);
  W.writeMask(Flag, Flags);
  if (WritesExec)
    W.writeMask(Operand::scalar(sreg::Exec), Flags);
}

Action run::bindVectorAlu(const DecodedInst &I, const Hardware &HW) {
  if (I.Mnemonic.starts_with("V_"))
    if (std::optional<VectorInstruction> V = VectorInstruction::bind(I, HW))
      return std::move(*V);
  return nullptr;
}
