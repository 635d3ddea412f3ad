//===- Instructions.cpp - What a symbolic wave executes -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Families.h"
#include "verify/object/Wave.h"
#include "llvm/MC/MCInstrDesc.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

static const Place SccPlace = Place::cells(cell::Scc, 1);

void Wave::execute(const Step &S) {
  if (S.Is == Step::Move)
    return move(S.Arguments[0], S.Arguments[1]);
  if (S.Is == Step::Else) {
    put(S.Arguments[0], Exec);
    return put(waveMask(cell::Exec), Values.either(Exec, mask(S.Arguments[1])));
  }
  if (S.Is == Step::Kill)
    return executeKill(S);
  if (S.Is == Step::Call)
    return executeCall(S);
  if (S.Is == Step::AddHelpers || S.Is == Step::DropHelpers)
    return put(waveMask(cell::Exec), S.Is == Step::AddHelpers
                                         ? Values.quads(Exec)
                                         : Values.both(Exec, Values.Initial));
  if (!executeQuads(S) && !executeAttribute(S) && !executePrivate(S) &&
      !executeFlatSetup(S) && !executeExport(S) && !executeMove(S) &&
      !executeFlow(S) && !executeLogic(S) && !executeAlu(S) &&
      !executeWriteLane(S) && !executeMode(S) && !executeEvent(S) &&
      !executeOpaque(S))
    refuse("is not followed");
}

void Wave::move(const Place &To, const Place &From) {
  if (To.Is != Place::Cells)
    return put(To, Term());
  if (To.First == cell::Scc)
    return put(To, From.Is == Place::Undefined
                       ? Values.unknown(1)
                       : !isZero(value(From, 32 * From.Count, Path)));
  const bool IsVector = Code.isVector(To.First);
  if (!IsVector && From.Is == Place::Cells && Code.isVector(From.First))
    return refuse("copies a VGPR to an SGPR");
  const Mask Care = IsVector ? active() : Path;
  if (To.Half != RegisterHalf::Whole)
    return put(To, value(From, 16, Care));
  // Machine IR widens a half by a copy.
  if (From.Half != RegisterHalf::Whole)
    return put(
        To, concat(value({Place::Undefined}, 16, Care), value(From, 16, Care)));
  put(To, From.Is == Place::Cells && From.First == cell::Scc
              ? ite(read(cell::Scc, Path), Term::constant(32 * To.Count, 1),
                    Term::constant(32 * To.Count, 0))
              : value(From, 32 * To.Count, Care));
}

bool Wave::executeMove(const Step &S) {
  const MachineOp &I = *S.Op;
  StringRef Stem = I->Stem;
  if (I->Does == Effect::Swap) {
    move(S.Arguments[0], S.Arguments[1]);
    move(S.Arguments[1], S.Arguments[0]);
    return true;
  }
  if (Stem == "V_PK_MOV_B32" && !I[Role::Clamp] &&
      !((I[Role::Src0Mods] | I[Role::Src1Mods]) &
        (modifier::Negate | modifier::Absolute))) {
    auto Pick = [&](Role Source, Role Modifiers) {
      const Place &A = S.Arguments[*I->indexOf(Source)];
      const bool IsHigh = I[Modifiers] & modifier::TakesHigh;
      if (IsHigh && A.Is == Place::Constant)
        refuse("takes the high half of a constant");
      return value(A, 64, active()).extract(32 * IsHigh, 32);
    };
    put(S.Arguments[0], concat(Pick(Role::Src1, Role::Src1Mods),
                               Pick(Role::Src0, Role::Src0Mods)));
    return true;
  }
  Stem.consume_back("_PSEUDO");
  Stem.consume_back("_IMM");
  if (S.Arguments.size() != 2 ||
      !is_contained({"S_MOV_B32", "S_MOV_B64", "V_MOV_B32", "V_MOV_B64",
                     "AV_MOV_B32", "AV_MOV_B64", "V_ACCVGPR_READ_B32",
                     "V_ACCVGPR_WRITE_B32", "V_ACCVGPR_MOV_B32"},
                    Stem))
    return false;
  move(S.Arguments[0], S.Arguments[1]);
  return true;
}

void Wave::executeKill(const Step &S) {
  const Mask Given = mask(S.Arguments[1]),
             Killed = S.Arguments[2].Value ? Values.both(Exec, Given)
                                           : Values.without(Exec, Given),
             Living = Values.without(mask(S.Arguments[0]), Killed);
  put(S.Arguments[0], Living);
  put(waveMask(cell::Exec), Values.without(Exec, Killed));
  put(SccPlace, !isZero(wordsOf(Living)));
}

bool Wave::executeQuads(const Step &S) {
  if ((*S.Op)->Stem != (By.HW.WaveSize == 64 ? "S_WQM_B64" : "S_WQM_B32"))
    return false;
  put(S.Arguments[0], Values.quads(mask(S.Arguments[1])));
  put(SccPlace, Values.unknown(1));
  return true;
}

/// From gfx11, the lanes of a quad each hold one vertex's part of an attribute.
/// A load writes the whole quad of each active lane, and an interpolation reads
/// it.
bool Wave::executeAttribute(const Step &S) {
  const MachineOp &I = *S.Op;
  const bool Loads = I->Stem == "LDS_PARAM_LOAD" || I->Stem == "DS_PARAM_LOAD",
             IsFirst = I->Stem == "V_INTERP_P10_F32";
  if (By.HW.Gen < Generation::Gfx11 ||
      (!Loads && !IsFirst && I->Stem != "V_INTERP_P2_F32"))
    return false;
  const Mask Quads = Values.both(Path, Values.quads(Exec));
  ArrayRef<Place> A = S.Arguments;
  if (Loads) {
    put(A[0], Term::apply("attribute", 32,
                          {value(A[1], 32, Path), value(A[2], 32, Path),
                           read(cell::M0, Path)}));
    Pending.back().Where = Quads;
    return true;
  }
  SmallVector<Term> Operands{read(cell::Mode, Path)};
  for (auto [Own, R] : drop_begin(zip(A, I->Roles))) {
    const bool IsOfQuad = R == Role::Src0 || (R == Role::Src2 && IsFirst);
    // The last operand says how long to wait.
    if (&Own != &A.back())
      Operands.push_back(value(Own, 32, IsOfQuad ? Quads : active()));
    if (IsOfQuad && !Leader && Values.isOpen(Operands.back()))
      refuse("interpolates what its quad may lack");
  }
  put(A[0], Term::apply(I->Stem, 32, Operands));
  return true;
}

/// LLVM's pseudos for divergent control flow. Their branches end the block.
bool Wave::executeFlow(const Step &S) {
  const Place Own = waveMask(cell::Exec);
  ArrayRef<Place> A = S.Arguments;
  switch ((*S.Op)->Does) {
  case Effect::If:
    put(A[0], Values.without(Exec, mask(A[1])));
    put(Own, Values.both(Exec, mask(A[1])));
    break;
  case Effect::Else:
    put(A[0], Values.both(Exec, mask(A[1])));
    put(Own, Values.without(Exec, mask(A[1])));
    break;
  case Effect::IfBreak:
    put(A[0], Values.either(Values.both(Exec, mask(A[1])), mask(A[2])));
    break;
  case Effect::Loop:
    put(Own, Values.without(Exec, mask(A[0])));
    break;
  case Effect::EndRegion:
    put(Own, Values.either(Exec, mask(A[0])));
    break;
  default:
    return false;
  }
  put(SccPlace, Values.unknown(1));
  return true;
}

/// Scalar operations on each bit, whether their words are masks or numbers.
bool Wave::executeLogic(const Step &S) {
  const MachineOp &I = *S.Op;
  SmallVector<Place, 3> Sources(drop_begin(S.Arguments, !S.Arguments.empty()));
  const AluOp *Row = I->Alu;
  const bool ClearsBit = I->Stem == "S_BITSET0_B32",
             IsOneBit = (ClearsBit || I->Stem == "S_BITSET1_B32") &&
                        Sources[0].Is == Place::Constant,
             UsesExec =
                 I->Does == Effect::SaveExec || I->Does == Effect::WriteExec;
  if (IsOneBit) {
    Sources[0].Value = int64_t(1) << (Sources[0].Value & 31);
    Sources = {S.Arguments[0], Sources[0]};
    Row = findAluOp(ClearsBit ? "S_ANDN2_B32" : "S_OR_B32");
  } else if (UsesExec) {
    Sources.insert(Sources.begin() + !I->has(Opcode::Inverted),
                   Place::cells(cell::Exec, Row->Width / 32));
  } else if (!I->has(Opcode::Bitwise) || Row->Sources.size() > 2) {
    return false;
  }
  auto Table = [&](bool A, bool B) -> Mask {
    const Term Bits[] = {Term::constant(Row->Width, A),
                         Term::constant(Row->Width, B)};
    return Row->Evaluate(ArrayRef(Bits).take_front(Sources.size()))
        .Value.bit(0)
        .isTrue();
  };
  Term Result;
  for (unsigned Dword : seq(Row->Width / 32)) {
    const Mask A = mask(Sources.front(), Dword),
               B = mask(Sources.back(), Dword);
    Result = concat(
        Values.wordOf(Values.ite(A, Values.ite(B, Table(1, 1), Table(1, 0)),
                                 Values.ite(B, Table(0, 1), Table(0, 0))),
                      By.HW.WaveSize == 64 ? Dword : 0),
        Result);
  }
  const Place Own = Place::cells(cell::Exec, Row->Width / 32);
  put(S.Arguments[0],
      I->Does == Effect::SaveExec ? value(Own, Row->Width, Path) : Result);
  if (UsesExec)
    put(Own, Result);
  if (!IsOneBit)
    put(SccPlace, !isZero(Result));
  return true;
}

/// Parts of \p Care in each of which the sources of \p S have one case.
SmallVector<Mask> Wave::casesOf(const Step &S, Mask Care) {
  constexpr unsigned MaxParts = 12;
  SmallVector<Mask> Parts{Care};
  for (const Place &A : drop_begin(S.Arguments, (*S.Op)->Desc->getNumDefs())) {
    if (!By.Distributes || !Care || A.Is != Place::Cells)
      continue;
    for (Cell C : seq(A.First, A.First + A.Count)) {
      SmallVector<Mask> Finer;
      for (const auto &[Where, Leaf] : (*this)[C])
        for (Mask Part : Parts)
          if (const Mask Both = Values.both(Part, Where))
            Finer.push_back(Both);
      if (Finer.size() > MaxParts || Finer.empty())
        return {Care};
      Parts = std::move(Finer);
    }
  }
  return Parts;
}

/// It writes its lane whether that is active or not.
bool Wave::executeWriteLane(const Step &S) {
  const MachineOp &I = *S.Op;
  if (I->Does != Effect::WriteLane)
    return false;
  auto Source = [&](Role R, Mask Care) {
    return value(S.Arguments[*I->indexOf(R)], 32, Care);
  };
  const Place &To = S.Arguments[0];
  put(To, Term::apply("writelane", 32,
                      {Source(Role::Src0, Path), Source(Role::Src1, Path),
                       Source(Role::VDstIn, active())}));
  if (Leader && To.Is == Place::Cells)
    Pending.push_back({To.First, Values.without(Path, Exec), Values.unknown(32),
                       /*IgnoresExec=*/true});
  return true;
}

bool Wave::executeAlu(const Step &S) {
  const MachineOp &I = *S.Op;
  const std::optional<Computation> Does = Computation::of(I, By.HW);
  if (!Does || I->Alu->NeedsConstants || LanePermutation::isUsedBy(I.opcode()))
    return false;
  const bool PerLane = I->has(Opcode::PerLane);
  const Mask Care = PerLane ? active() : Path;
  // Machine IR leaves the rest of the register open, unless it ties it.
  Place Kept = Leader ? S.Arguments[0] : Place{Place::Undefined};
  if (const std::optional<unsigned> Tied = I->indexOf(Role::VDstIn))
    Kept = S.Arguments[*Tied];
  else if (S.Arguments.size() > I->Roles.size())
    Kept = S.Arguments.back();
  const RegisterHalf Half =
      S.Arguments.empty() ? RegisterHalf::Whole : S.Arguments[0].Half;
  auto Source = [&](const Place &A, unsigned Width, Mask Lanes) {
    return A.Half == RegisterHalf::High && Width == 32
               ? concat(value(A, 16, Lanes), Values.unknown(16))
               : value(A, Width, Lanes);
  };
  auto Old = [&](Mask Lanes) {
    if (Half != RegisterHalf::Whole)
      return Values.unknown(32);
    return Kept.Is == Place::Undefined
               ? concat(value(Kept, 16, Lanes), value(Kept, 16, Lanes))
               : value(Kept, 32, Lanes);
  };
  const FloatMode Mode = mode().value_or(FloatMode());
  Mask Flag = Bdd::False;
  Term Bit;
  for (Mask Lanes : casesOf(S, Care)) {
    SmallVector<Term, 4> Sources;
    for (const Computation::Input &In : Does->inputs())
      if (In.Width == 1 && PerLane)
        Sources.push_back(Values.bitOf(Values.constrain(
            mask(In.Operand ? S.Arguments[*In.Operand] : waveMask(cell::Vcc)),
            Lanes)));
      else
        Sources.push_back(
            In.Operand ? Source(S.Arguments[*In.Operand], In.Width, Lanes)
                       : read(cell::Scc, Lanes));
    const AluResult Result =
        Does->evaluate(Sources, Does->keepsBits() ? Old(Lanes) : Term(), Mode);
    const size_t First = Pending.size();
    if (Result.Value.isValid() && Does->resultWidth())
      put(S.Arguments[0], Half == RegisterHalf::Whole
                              ? Result.Value
                              : Result.Value.extract(offsetOf(Half), 16));
    if (!PerLane &&
        (Result.Flag.isValid() || !I->Desc->implicit_defs().empty()))
      put(SccPlace, Result.Flag.isValid() ? Result.Flag : Values.unknown(1));
    for (Write &W : drop_begin(Pending, First))
      W.Where = Lanes;
    Bit = Result.Flag;
    if (PerLane && Bit.isValid())
      Flag = Values.either(Flag, Values.both(Lanes, Values.maskOf(Bit)));
  }
  if (!PerLane)
    return true;
  if (!Bit.isValid())
    return !Does->flagOperand() && I->Desc->implicit_defs().empty();
  const Mask Set = Values.constrain(Flag, Path);
  const bool WritesExec = I->has(Opcode::WritesExec);
  if (WritesExec)
    put(waveMask(cell::Exec), Set);
  if (Does->flagOperand())
    put(S.Arguments[*Does->flagOperand()], Set);
  else if (I->Desc->implicit_defs().size() > WritesExec)
    put(waveMask(cell::Vcc), Set);
  return true;
}

bool Wave::executeMode(const Step &S) {
  const MachineOp &I = *S.Op;
  constexpr unsigned FloatBits = 10;
  const Place Own = Place::cells(cell::Mode, 1);
  if (!is_contained({Effect::SetRounding, Effect::SetDenormals,
                     Effect::SetRegister, Effect::GetRegister},
                    I->Does))
    return false;
  const Term Old = read(cell::Mode, Path);
  if (I->Does == Effect::SetRounding || I->Does == Effect::SetDenormals) {
    put(Own, Old.insert(I->Does == Effect::SetRounding ? 0 : 4,
                        Term::constant(4, I[Role::SImm16])));
    return true;
  }
  const RegisterField Field(I);
  if (Field.Register != RegisterField::Mode ||
      Field.bits() &
          ~(maskTrailingOnes<uint32_t>(FloatBits) | FloatMode::ClampsOverflow))
    return false;
  if (I->Does == Effect::GetRegister)
    put(S.Arguments[0], Old.extract(Field.Low, Field.Width).zext(32));
  else
    put(Own, Old.insert(Field.Low, value(S.Arguments[0], Field.Width, Path)));
  return true;
}

/// \p Name of all that \p S reads, whichever encoding it has. An immediate of
/// zero is the same as none.
Term Wave::application(const Step &S, const Twine &Name, Mask Care,
                       SmallVector<Term> Operands) {
  const MachineOp &I = *S.Op;
  std::map<Role, SmallVector<Term, 4>> ByRole;
  for (auto [Index, A, Own] : enumerate(S.Arguments, I->Roles)) {
    // A barrier's pseudo and its encoding name their one operand differently.
    const Role R = I->Stem.starts_with("S_BARRIER") ? Role::Src0 : Own;
    if (Index < I->Desc->getNumDefs() || R == Role::Swz || R == Role::Echo)
      continue;
    const bool IsNumber = A.Is == Place::Constant || A.Is == Place::Null;
    // Machine IR may set a flag as -1.
    const int64_t Number = R != Own ? int16_t(A.Value)
                           : R == Role::CPol && By.IgnoresCachePolicy
                               ? A.Value & 1 << ScaleOffsetBit
                           : I->Does == Effect::Image || R == Role::BoundCtrl
                               ? std::abs(A.Value)
                               : A.Value;
    const bool IsSource = R == Role::Src0 || R == Role::Src1 || R == Role::Src2;
    if (IsNumber && IsSource && !isInt<32>(A.Value) && !isUInt<32>(A.Value))
      ByRole[R].push_back(Term::constant(64, A.Value));
    else if (IsNumber && (Number || IsSource || R == Role::Other))
      ByRole[R].push_back(Term::constant(32, Number));
    else if (!IsNumber && A.Half != RegisterHalf::Whole)
      ByRole[R].push_back(value(A, 16, Care));
    else if (!IsNumber)
      for (unsigned Dword : seq(A.Count))
        ByRole[R].push_back(
            value(A, 32 * A.Count, Care).extract(32 * Dword, 32));
  }
  std::string Signature = Name.str();
  for (auto &[R, Own] : ByRole) {
    while (R == Role::Other && !Own.empty() && Own.back().isZero())
      Own.pop_back();
    if (!Own.empty())
      Signature += formatv(" {0}:{1}", unsigned(R), Own.size());
    append_range(Operands, Own);
  }
  return Term::apply(Signature, 32, Operands);
}

void Wave::putResults(const Step &S, const Term &Of) {
  unsigned Number = 0;
  for (const Place &To :
       ArrayRef(S.Arguments).take_front((*S.Op)->Desc->getNumDefs())) {
    Term Result;
    for (unsigned Dword = 0; Dword < To.Count; ++Dword)
      Result = concat(Term::apply("result " + Twine(Number++), 32, Of), Result);
    put(To, To.Half == RegisterHalf::Whole ? Result : Result.trunc(16));
  }
}

/// \p Value is of an instruction that leaves some lanes undefined. On each path
/// it stands for one instruction of each program, and so for what the code has
/// in those lanes. It gets the form that it has in the reference.
bool Wave::claim(Term &Value) {
  auto IsFree = [&](const Term &Own) {
    return !Values.both(Claimed.lookup(Own.node()), Path);
  };
  if (Leader && !Leader->Claimed.contains(Value.node()))
    for (const auto &[Node, Where] : Leader->Claimed)
      if (Values.both(Where, Path) && IsFree(Term(Node)) &&
          Values.refines(Value, Term(Node), /*Commits=*/true)) {
        Value = Term(Node);
        break;
      }
  if (!IsFree(Value) ||
      (Leader && Values.without(Path, Leader->Claimed.lookup(Value.node()))))
    return false;
  Claimed[Value.node()] = Values.either(Claimed.lookup(Value.node()), Path);
  return true;
}

/// A vector instruction that has no model is a function of its operands in the
/// active lanes. What it reads of other lanes is undefined in machine IR.
bool Wave::executeOpaque(const Step &S) {
  const MachineOp &I = *S.Op;
  const bool CrossesLanes =
      LanePermutation::isUsedBy(I.opcode()) ||
      is_contained({Effect::ReadFirstLane, Effect::ReadLane, Effect::RowPermute,
                    Effect::SwapHalves, Effect::SwapRows, Effect::Push,
                    Effect::Pull, Effect::Swizzle},
                   I->Does);
  const bool IsPure = I->Stem.starts_with("V_") &&
                      !I->Stem.contains("MOVREL") &&
                      !I->Stem.contains("LANE") && !I->Stem.contains("SWAP") &&
                      !I->Desc->isCompare();
  // It may read exec and the mode, and nothing else that it does not name but
  // for M0, which tells an interpolation where the attributes are.
  const bool Interpolates = I->Stem.contains("INTERP");
  if (Interpolates && By.HW.Gen >= Generation::Gfx11)
    return false;
  // A lane that DPP leaves out would keep an old bit of the carry.
  const bool WritesAll = I->indexOf(Role::Old) && I[Role::BoundCtrl] &&
                         (I[Role::RowMask] & I[Role::BankMask]) == 15;
  const bool HasTwo =
      I->Does == Effect::SwapRows || (WritesAll && I->Stem.contains("_CO_"));
  if ((!CrossesLanes && !IsPure) || I->Desc->getNumDefs() != 1 + HasTwo ||
      !I->Desc->implicit_defs().empty() || I->Stem.contains("CNDMASK") ||
      I->Stem.contains("FMAS"))
    return false;
  const bool IsMatrix = I->Stem.contains("MFMA") || I->Stem.contains("WMMA") ||
                        I->Stem.contains("MMAC");
  Step Own = S;
  for (auto [A, R] : zip(Own.Arguments, I->Roles)) {
    // A matrix instruction ignores op_sel_hi, and encodings differ in it.
    if (IsMatrix &&
        is_contained({Role::Src0Mods, Role::Src1Mods, Role::Src2Mods}, R))
      A.Value &= ~modifier::HighTakesHigh;
    if (R == Role::Old && WritesAll)
      A = Place();
  }
  // gfx12 has renamed the minima and maxima, and gfx10 sums without a carry.
  const auto [Verb, Format] =
      I->Stem.split(I->Stem.contains("_NC_") ? "_NC" : "_NUM");
  const std::string Name =
      (Verb + Format + (LanePermutation::isUsedBy(I.opcode()) ? " dpp" : ""))
          .str();
  auto Apply = [&](StringRef Note) {
    return application(
        Own, Name + Note, active(),
        {Values.bitOf(CrossesLanes || IsMatrix ? Exec : Bdd::True),
         read(cell::Mode, Path),
         Interpolates ? read(cell::M0, Path) : Term::boolean(false)});
  };
  Term Result = Apply("");
  if (const std::optional<unsigned> Old = I->indexOf(Role::Old);
      Old && (Leader ? Own.Arguments[*Old].Is == Place::Cells
                     : Own.Arguments[*Old].Is == Place::Undefined)) {
    Own.Arguments[*Old] = Place();
    if (Term Open = Apply(" over anything"); claim(Open))
      Result = Open;
  }
  putResults(S, Result);
  return true;
}
