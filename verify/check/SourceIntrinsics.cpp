//===- SourceIntrinsics.cpp - The source's intrinsics ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/SourceReader.h"
#include "verify/isa/Instruction.h"
#include "verify/isa/Intrinsics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

static Term makeDescriptor(const Hardware &HW, const Term &Base,
                           const Term &Stride, const Term &Records,
                           const Term &Flags) {
  if (HW.Gen != Generation::Gfx1250)
    return concat(concat(Flags, Records.trunc(32)),
                  concat(Stride, Base.trunc(48)));
  return concat(concat(Flags.trunc(4), Stride),
                concat(Records.zextOrTrunc(51), Base.trunc(57)));
}

Term SourceReader::ballot(const Element &Bit) {
  const Term Word =
      Table.shared(acrossLanes("a ballot"), R.HW.WaveSize, Bit.Bits.bit(0),
                   Known & !Bit.Poison, Block->MBB,
                   /*Divergent=*/false);
  for (unsigned Index : Table.in(Word))
    Table[Index].AlwaysUniform = true;
  return Word;
}

Term SourceReader::readFirstLane(const MachineInstr &MI, const Term &Value) {
  Term Result;
  for (unsigned Low = 0; Low < Value.width(); Low += 32) {
    Term Part = Value.extract(Low, std::min(32u, Value.width() - Low));
    Symbol &S = Table.fresh("the result of llvm.amdgcn.readfirstlane",
                            Part.width(), SymbolKind::Unknown);
    S.Block = Block->MBB;
    S.Inputs = {Part};
    S.AlwaysUniform = true;
    Block->FirstLaneReads.push_back({&MI, Part, S.Variable});
    Result = concat(S.Variable, Result);
  }
  return Result;
}

/// Conversions between floats of 32 bits and of 8. The last argument chooses
/// the part of a dword that they read or write.
bool SourceReader::readByteFloats(const GIntrinsic &MI) {
  using namespace Intrinsic;
  if (F.ChangesMode ||
      !is_contained<ID>(
          {amdgcn_cvt_f32_fp8, amdgcn_cvt_f32_bf8, amdgcn_cvt_pk_f32_fp8,
           amdgcn_cvt_pk_f32_bf8, amdgcn_cvt_pk_fp8_f32, amdgcn_cvt_pk_bf8_f32,
           amdgcn_cvt_scalef32_pk_f32_fp8, amdgcn_cvt_scalef32_pk_f32_bf8},
          MI.getIntrinsicID()))
    return false;
  const AluOp &Row = *findAluOp(stemOf(MI.getIntrinsicID()));
  const auto Arguments =
      map_to_vector(drop_begin(MI.explicit_uses()),
                    [&](const MachineOperand &Use) { return scalar(Use); });
  const bool Narrows = Row.Width < Row.Sources[0];
  const unsigned Width = Narrows ? Row.Width : Row.Sources[0],
                 Low = Width * Arguments.back().Bits.zextValue() % 32;
  SmallVector<Term, 2> Sources = {
      Narrows ? Arguments[0].Bits : Arguments[0].Bits.extract(Low, Width)};
  // Another float, or a scale.
  if (Row.Sources.size() == 2)
    Sources.push_back(Arguments[1].Bits);
  AluInput In(Sources, F.LaterMode);
  In.HasUnsignedZeroFp8 = R.HW.HasUnsignedZeroFp8;
  const Term Result = Row.Evaluate(In).Value;
  define(MI.getReg(0),
         {{Narrows ? Arguments[2].Bits.insert(Low, Result) : Result,
           SourceValue(Arguments.begin(), Arguments.end()).poison()}});
  return true;
}

bool SourceReader::readIntrinsic(const GIntrinsic &MI) {
  unsigned First = MI.getNumExplicitDefs() + 1;
  auto Argument = [&](unsigned Index) {
    return scalar(MI.getOperand(First + Index));
  };
  auto Bit = [&](unsigned Index) { return Argument(Index).Bits.bit(0); };
  auto Give = [&](const Term &Bits) {
    Term Poison = Term::boolean(false);
    for (const MachineOperand &Use : MI.all_uses())
      if (Use.getReg().isVirtual())
        Poison |= scalar(Use).Poison;
    if (Bits.isValid())
      define(MI.getReg(0), {{Bits, Poison}});
    return Bits.isValid();
  };
  Intrinsic::ID ID = MI.getIntrinsicID();
  switch (ID) {
  // A mask holds the lanes that sit a region out.
  case Intrinsic::amdgcn_if:
  case Intrinsic::amdgcn_else:
    define(MI.getReg(1), !Bit(0));
    return Give(Bit(0));
  case Intrinsic::amdgcn_if_break:
    Known &= !Argument(0).Poison;
    return Give(Bit(0) | Bit(1));
  case Intrinsic::amdgcn_loop:
    return Give(Bit(0));
  case Intrinsic::amdgcn_end_cf:
    Block->Rejoined.push_back(Bit(0));
    return true;
  case Intrinsic::amdgcn_readfirstlane:
    return Give(F.RedundantReads.contains(&MI)
                    ? Argument(0).Bits
                    : readFirstLane(MI, Argument(0).Bits));
  case Intrinsic::amdgcn_ballot:
    return Give(ballot(Argument(0)).zextOrTrunc(widthOf(MI.getReg(0))));
  case Intrinsic::amdgcn_inverse_ballot: {
    const Term Mask = Argument(0).Bits;
    return Give(lshr(Table.isDivergent(Mask, Block->MBB)
                         ? readFirstLane(MI, Mask)
                         : Mask,
                     F.Env.lane())
                    .bit(0));
  }
  case Intrinsic::amdgcn_s_setreg:
    if (F.ChangesMode)
      return false;
    F.LaterMode =
        F.LaterMode.with(countr_zero<uint32_t>(FloatMode::ClampsOverflow), 1,
                         Argument(1).Bits.zextValue());
    F.ClampsOverflow |= F.LaterMode.has(FloatMode::ClampsOverflow);
    return true;
  case Intrinsic::amdgcn_reloc_constant:
    return Give(
        F.Env
            .relocation(cast<MDString>(
                            MI.getOperand(First).getMetadata()->getOperand(0))
                            ->getString())
            .trunc(32));
  case Intrinsic::amdgcn_make_buffer_rsrc:
    if (R.HW.Gen == Generation::Gfx1250)
      Known &=
          isZero(Argument(0).Bits.lshr(57)) & isZero(Argument(2).Bits.lshr(45));
    return Argument(0).Bits.width() == 64 &&
           Give(makeDescriptor(R.HW, Argument(0).Bits, Argument(1).Bits,
                               Argument(2).Bits, Argument(3).Bits));
  case Intrinsic::amdgcn_addrspacecast_nonnull:
    return MRI.getType(MI.getReg(0)).isPointer() &&
           Give(
               castAddressSpace(Argument(0).Bits,
                                MRI.getType(MI.getReg(First)).getAddressSpace(),
                                MRI.getType(MI.getReg(0)).getAddressSpace(),
                                /*MayBeNull=*/false));
  case Intrinsic::amdgcn_is_shared:
  case Intrinsic::amdgcn_is_private:
    // gfx1250 tells scratch by the top 6 bits of the address.
    if (R.HW.Gen == Generation::Gfx1250 && ID == Intrinsic::amdgcn_is_private)
      return Give(ult(Argument(0).Bits.extract(32, 32) ^ R.PrivateAperture,
                      Term::constant(32, 1 << 26)));
    return F.Env.hasApertures() &&
           Give(eq(Argument(0).Bits.extract(32, 32),
                   ID == Intrinsic::amdgcn_is_shared ? R.SharedAperture
                                                     : R.PrivateAperture));
  default:
    break;
  }
  if (readImage(MI) || readAcrossLanes(MI) || readShaderInput(MI) ||
      readShaderOutput(MI) || readByteFloats(MI))
    return true;
  if (First != 2)
    return false;
  if (dotElementBits(ID))
    return Give(evaluateDot(ID, map_to_vector(drop_begin(MI.explicit_uses()),
                                              [&](const MachineOperand &Use) {
                                                return scalar(Use).Bits;
                                              })));
  if (const AluOp *Op = floatDotOf(ID)) {
    const Term Sources[] = {Argument(0).Bits, Argument(1).Bits,
                            Argument(2).Bits};
    AluInput In(Sources);
    In.HasUnsignedZeroFp8 = R.HW.HasUnsignedZeroFp8;
    const Term Sum = Op->Evaluate(In).Value;
    const bool Clamps = MI.getNumExplicitOperands() == First + 4 &&
                        MI.getOperand(First + 3).getImm();
    return Give(Clamps ? floats::clamp(F.Env.Mode, Sum) : Sum);
  }
  unsigned Width = widthOf(MI.getReg(0));
  if (const AluOp *Op = instructionOf(ID, Width, Width);
      Op &&
      (Op->Kind == AluOp::OnIntegers || ID == Intrinsic::amdgcn_cvt_pkrtz)) {
    SmallVector<Term, 3> Sources;
    for (unsigned Index = 0; Index != Op->Sources.size(); ++Index)
      Sources.push_back(Argument(Index).Bits);
    Term Result = Op->Evaluate({Sources, F.Env.Mode}).Value;
    // Some float gives each half, if denormals are kept.
    if (ID == Intrinsic::amdgcn_cvt_pkrtz && F.Env.Mode.keepsResults(16))
      for (auto [Index, Source] : enumerate(Sources))
        if (isUndefined(Source))
          Result = Result.insert(16 * Index, undefined(16));
    return Give(Result);
  }
  if (ID == Intrinsic::amdgcn_mul_u24 || ID == Intrinsic::amdgcn_mul_i24) {
    auto Factor = [&](unsigned Index) {
      Term Low = Argument(Index).Bits.trunc(24);
      return ID == Intrinsic::amdgcn_mul_u24 ? Low.zext(Width)
                                             : Low.sext(Width);
    };
    return Give(Factor(0) * Factor(1));
  }
  return Give(F.Env.preloaded(ID));
}
