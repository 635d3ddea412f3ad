//===- AcrossLanes.cpp - What reads other lanes, in both programs ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Such a value is a function that is not spelled out. The machine has the
// source's if it has the same operands, in the same block.
//
//===----------------------------------------------------------------------===//

#include "verify/check/MachineReader.h"
#include "verify/check/SourceReader.h"
#include "verify/isa/Intrinsics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

//===----------------------------------------------------------------------===//
// DPP
//===----------------------------------------------------------------------===//

/// Each use of an undefined value may see another. So what one move leaves in
/// the lanes that it skips is whatever one instruction of the machine does.
static constexpr StringLiteral LeftByDpp = "what DPP leaves undefined";

namespace {
/// What a DPP control does for one lane, in parts that an instruction which
/// also computes can use.
struct DppSource {
  /// \p Shared gives the value of a function, from its name, width and
  /// operands.
  DppSource(const Term &Value, uint64_t Control, uint64_t Rows, uint64_t Banks,
            bool ReadsZero,
            function_ref<Term(StringRef, unsigned, ArrayRef<Term>)> Shared) {
    const Term Own = Term::constant(32, Control);
    Exists = Shared("whether DPP has a source", 1, Own);
    Moved = ite(Exists, Shared("DPP", 32, {Value, Own}), Value.like(0));
    Writes = ReadsZero ? Term::boolean(true) : Exists;
    if ((Rows & Banks & 15) != 15)
      Writes &= Shared("whether DPP enables the lane", 1,
                       Term::constant(8, Rows << 4 | (Banks & 15)));
  }

  Term Exists, Moved, Writes;
};
} // namespace

bool SourceReader::readDpp(const GIntrinsic &MI) {
  const bool HasOld = MI.is(Intrinsic::amdgcn_update_dpp);
  if ((!HasOld && !MI.is(Intrinsic::amdgcn_mov_dpp)) ||
      widthOf(MI.getReg(0)) % 32)
    return false;
  auto Field = [&](unsigned Index) {
    return MI.getOperand(3 + HasOld + Index).getImm();
  };
  const Term Old = scalar(MI.getOperand(2)).Bits,
             Value = scalar(MI.getOperand(2 + HasOld)).Bits;
  Term Result;
  for (unsigned Low = 0; Low != Value.width(); Low += 32) {
    const DppSource From(
        Value.extract(Low, 32), Field(0), Field(1), Field(2), Field(3),
        [&](StringRef Name, unsigned Width, ArrayRef<Term> Operands) {
          return Table.shared(acrossLanes(Name), Width, Operands, Known,
                              Block->MBB, /*Divergent=*/true);
        });
    Term Kept = Old.extract(Low, 32);
    if (isUndefined(Kept) && !From.Writes.isTrue())
      Kept = Table.shared(acrossLanes(LeftByDpp), 32, {From.Moved, From.Writes},
                          Known, Block->MBB,
                          /*Divergent=*/true);
    Result = concat(ite(From.Writes, From.Moved, Kept), Result);
  }
  define(MI.getReg(0), Result);
  return true;
}

Term MachineReader::throughDpp(const MachineInstr &MI, Term &Source,
                               Term &Kept) {
  const MachineOp I(MI);
  const DppSource From(
      word(MI, Role::Src0), I[Role::DppCtrl], I[Role::RowMask],
      I[Role::BankMask], I[Role::BoundCtrl],
      [&](StringRef Name, unsigned Width, ArrayRef<Term> Operands) {
        return shared(acrossLanes(Name), Width, Operands,
                      /*IsUniform=*/false);
      });
  Term Moved = From.Moved;
  // Or it fills those lanes with zeros.
  if (From.Writes.isTrue())
    if (const Term Open =
            Pairs.takeOnce(acrossLanes(LeftByDpp), {From.Moved, From.Exists});
        Open.isValid())
      Moved = ite(From.Exists, From.Moved, Open);
  Source = Moved.trunc(Source.width());
  Kept = word(MI, Role::Old);
  if (Kept.op() == TermOp::Variable &&
      Table.of(Kept).Kind == SymbolKind::Garbage)
    if (const Term Open =
            Pairs.takeOnce(acrossLanes(LeftByDpp), {From.Moved, From.Writes});
        Open.isValid())
      Kept = Open;
  return From.Writes;
}

//===----------------------------------------------------------------------===//
// Matrices
//===----------------------------------------------------------------------===//

static bool isMatrixProduct(StringRef Stem) {
  return Stem.starts_with("V_MFMA_") ||
         (Stem.starts_with("V_WMMA_") && !Stem.contains("F8F6F4"));
}

static void appendDwords(const Term &Value, SmallVectorImpl<Term> &To) {
  for (unsigned Low = 0; Low < Value.width(); Low += 32)
    To.push_back(Value.extract(Low, 32));
}

/// An intrinsic of three matrices, and for MFMA three fields, is the
/// instruction of its name. A scaled one has two fields, and then a choice of
/// byte and a scale for each factor. Scales of constant zero stand for none.
bool SourceReader::readMatrixProduct(const GIntrinsic &MI) {
  std::string Stem = stemOf(MI.getIntrinsicID());
  const auto Arguments = drop_begin(MI.explicit_uses());
  const bool IsScaled = StringRef(Stem).starts_with("V_MFMA_SCALE_");
  if (!isMatrixProduct(Stem) ||
      (!IsScaled && size(Arguments) != (Stem[2] == 'M' ? 6 : 3)))
    return false;
  SmallVector<Term> Operands;
  for (const MachineOperand &Use : Arguments)
    appendDwords(Use.isImm() ? Term::constant(32, Use.getImm())
                             : valueOf(Use.getReg()).bits(),
                 Operands);
  if (IsScaled) {
    const Term ScaleB = Operands.pop_back_val(),
               ByteB = Operands.pop_back_val(),
               ScaleA = Operands.pop_back_val(),
               ByteA = Operands.pop_back_val();
    if (ScaleA.isZero() && ScaleB.isZero())
      Stem.erase(Stem.find("SCALE_"), strlen("SCALE_"));
    else
      Operands.append({ScaleA, ScaleB, ByteA.shl(2), ByteB.shl(2)});
  }
  define(MI.getReg(0),
         Table.shared(acrossLanes(Stem), widthOf(MI.getReg(0)), Operands, Known,
                      Block->MBB, /*Divergent=*/true));
  return true;
}

bool MachineReader::executeMatrixProduct(const MachineInstr &MI) {
  const MachineOp I(MI);
  if (!isMatrixProduct(I->Stem))
    return false;
  const unsigned Width = widthOf(MI.getOperand(0));
  SmallVector<Term> Operands;
  for (auto [R, Use] : drop_begin(zip(I->Roles, MI.explicit_operands()))) {
    if (Use.isReg())
      appendDwords(word(Use), Operands);
    else if (is_contained({Role::Cbsz, Role::Abid, Role::Blgp, Role::ScaleA,
                           Role::ScaleB},
                          R) ||
             (I->indexOf(Role::ScaleA) &&
              is_contained({Role::Src0Mods, Role::Src1Mods}, R)))
      Operands.push_back(Term::constant(32, Use.getImm()));
    // A constant stands for each element of the sum.
    else if (R == Role::Src2 && (I->Stem.contains("MA_F32") ||
                                 I->Stem.contains("MA_I32") || !Use.getImm()))
      Operands.append(Width / 32, Term::constant(32, Use.getImm()));
    else if (R == Role::Src0 || R == Role::Src1 || R == Role::Src2 ||
             (Use.getImm() &&
              (!is_contained({Role::Src0Mods, Role::Src1Mods, Role::Src2Mods},
                             R) ||
               Use.getImm() != modifier::HighTakesHigh)))
      return false;
  }
  write(MI.getOperand(0),
        {shared(acrossLanes(I->Stem), Width, Operands, /*IsUniform=*/false)});
  return true;
}

//===----------------------------------------------------------------------===//
// Moves between lanes
//===----------------------------------------------------------------------===//

namespace {
struct LaneIntrinsic {
  Intrinsic::ID ID;
  StringLiteral Stem;
  /// A digit for each operand of the instruction: the argument that it takes.
  StringLiteral Order;
  /// A bit for each argument of which the instruction takes a dword at a time.
  unsigned Wide;
};
} // namespace

/// \p Sum, which is \p Addend and a count of earlier lanes. A wave of 32 has at
/// most 31 of those.
static Term countOfLanes(const Hardware &HW, const Term &Sum,
                         const Term &Addend) {
  return HW.WaveSize == 32 && Addend.isZero() ? Sum.trunc(5).zext(32) : Sum;
}

/// Two registers exchange rows of lanes, under two flags.
bool SourceReader::readRowSwap(const GIntrinsic &MI) {
  if (!MI.is(Intrinsic::amdgcn_permlane16_swap) &&
      !MI.is(Intrinsic::amdgcn_permlane32_swap))
    return false;
  const auto Operands = map_to_vector(
      drop_begin(MI.explicit_uses()), [&](const MachineOperand &Use) {
        return Use.isImm() ? Term::boolean(Use.getImm()) : scalar(Use).Bits;
      });
  const Term Both =
      Table.shared(acrossLanes(stemOf(MI.getIntrinsicID()) + "_B32"), 64,
                   Operands, Known, Block->MBB, /*Divergent=*/true);
  for (unsigned Index : {0, 1})
    define(MI.getReg(Index), Both.extract(32 * Index, 32));
  return true;
}

void MachineReader::executeRowSwap(const MachineInstr &MI) {
  auto Operands =
      map_to_vector(MI.explicit_uses(), [&](const MachineOperand &Use) {
        return Use.isImm() ? Term::boolean(Use.getImm()) : word(Use);
      });
  // The short encoding has no flags.
  Operands.resize(4, Term::boolean(false));
  const Term Both = shared(acrossLanes(rowOf(MI).Stem), 64, Operands,
                           /*IsUniform=*/false);
  for (unsigned Index : {0, 1})
    write(MI.getOperand(Index), {Both.extract(32 * Index, 32)});
}

bool SourceReader::readAcrossLanes(const GIntrinsic &MI) {
  using namespace Intrinsic;
  if (readDpp(MI) || readMatrixProduct(MI) || readRowSwap(MI))
    return true;
  static constexpr LaneIntrinsic Rows[] = {
      {amdgcn_readlane, "V_READLANE_B32", "01", 0b1},
      {amdgcn_writelane, "V_WRITELANE_B32", "012", 0b101},
      {amdgcn_mbcnt_lo, "V_MBCNT_LO_U32_B32", "01", 0},
      {amdgcn_mbcnt_hi, "V_MBCNT_HI_U32_B32", "01", 0},
      {amdgcn_permlane16, "V_PERMLANE16_B32", "123045", 0b11},
      {amdgcn_permlanex16, "V_PERMLANEX16_B32", "123045", 0b11},
      {amdgcn_permlane64, "V_PERMLANE64_B32", "0", 0b1},
      {amdgcn_ds_permute, "DS_PERMUTE_B32", "01", 0},
      {amdgcn_ds_bpermute, "DS_BPERMUTE_B32", "01", 0},
      {amdgcn_ds_swizzle, "DS_SWIZZLE_B32", "01", 0}};
  const LaneIntrinsic *Row =
      find_if(Rows, [&](const LaneIntrinsic &Own) { return MI.is(Own.ID); });
  if (Row == std::end(Rows) || widthOf(MI.getReg(0)) % 32)
    return false;
  Term Result, Premise = Known;
  // The lane's number is the same in all lanes.
  if (MI.is(amdgcn_readlane) || MI.is(amdgcn_writelane))
    Premise &= !scalar(MI.getOperand(3)).Poison;
  while (Result.width() != widthOf(MI.getReg(0))) {
    SmallVector<Term, 6> Operands;
    // A lane's result does not depend on what else that lane passes in.
    for (unsigned Index : map_range(Row->Order, hexDigitValue)) {
      const MachineOperand &Use = MI.getOperand(2 + Index);
      const Term Bits = scalar(Use).Bits;
      // An immediate of type i1 is -1.
      Operands.push_back(Use.isImm() && Bits.isAllOnes() ? Bits.like(1)
                         : Row->Wide >> Index & 1
                             ? Bits.extract(Result.width(), 32)
                             : Bits);
    }
    const Term Dword =
        Table.shared(acrossLanes(Row->Stem), 32, Operands, Premise, Block->MBB,
                     /*Divergent=*/!MI.is(amdgcn_readlane));
    Symbol &S = Table.of(Dword);
    S.AlwaysUniform = MI.is(amdgcn_readlane);
    if (MI.is(amdgcn_mbcnt_lo) || MI.is(amdgcn_mbcnt_hi))
      S.Fact =
          ule(Dword - Operands[1], Dword.like(R.HW.WaveSize == 64 ? 32 : 31));
    Result = concat(
        MI.is(amdgcn_mbcnt_lo) ? countOfLanes(R.HW, Dword, Operands[1]) : Dword,
        Result);
  }
  define(MI.getReg(0), Result);
  return true;
}

bool MachineReader::executeAcrossLanes(const MachineInstr &MI) {
  const MachineOp I(MI);
  SmallVector<Term, 6> Operands;
  auto Take = [&](std::initializer_list<Role> Roles) {
    for (Role R : Roles)
      if (I->indexOf(R))
        Operands.push_back(word(MI, R));
  };
  switch (I->Does) {
  case Effect::ReadLane:
  case Effect::WriteLane:
  case Effect::CountLanes:
  case Effect::SwapHalves:
  case Effect::RowPermute:
    Take({Role::Src0, Role::Src1, Role::Src2, Role::VDstIn});
    // These two bits are in the place of op_sel.
    for (Role R : {Role::Src0Mods, Role::Src1Mods})
      if (I->Does == Effect::RowPermute)
        Operands.push_back(Term::constant(32, I[R] / modifier::TakesHigh));
    break;
  case Effect::Push:
  case Effect::Pull:
    Operands = {word(MI, Role::VAddr) + word(MI, Role::Offset),
                word(MI, Role::VData)};
    break;
  case Effect::Swizzle:
    Operands = {word(MI, Role::VAddr),
                Term::constant(32, I[Role::Offset] & 0xffff)};
    break;
  case Effect::SwapRows:
    executeRowSwap(MI);
    return true;
  default:
    return executeMatrixProduct(MI);
  }
  const Term Result =
      shared(acrossLanes(I->Stem), 32, Operands, I->Does == Effect::ReadLane);
  write(MI.getOperand(0),
        {I->Stem == "V_MBCNT_LO_U32_B32"
             ? countOfLanes(Source.Env.R.HW, Result, Operands[1])
             : Result});
  return true;
}
