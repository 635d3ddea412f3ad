//===- MachineOpaque.cpp - Functions that are not spelled out -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An image's texel is a function that the source has too. Any other instruction
// without a model gives an opaque value.
//
//===----------------------------------------------------------------------===//

#include "verify/check/MachineReader.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

Term MachineReader::shared(StringRef Function, unsigned Width,
                           ArrayRef<Term> Operands, bool IsUniform) {
  if (Term Known = Pairs.shared(Function, Operands); Known.isValid())
    return Known;
  const Term Result = Table.opaque(
      SymbolKind::MachineOpaque, Function + "#machine", Width,
      map_to_vector(Operands, [&](const Term &T) { return Pairs.resolve(T); }),
      Block->MBB, !IsUniform);
  for (unsigned Index : Table.in(Result))
    Table[Index].Divergent = !IsUniform;
  return Result;
}

bool MachineReader::executeImage(const MachineInstr &MI) {
  const MachineOp I(MI);
  if (I->Does != Effect::Image)
    return false;
  const ImageWrite *Write = nullptr;
  if (MI.mayStore() && ImageWrites++ < Block->ImageWrites.size())
    Write = &Block->ImageWrites[ImageWrites - 1];
  if (MI.mayStore() ? !Write || Write->Function.empty() : I.hasUnknownOperand())
    return false;

  SmallVector<Term, 16> Operands;
  for (Role Wanted : {Role::SRsrc, Role::SSamp, Role::VAddr})
    for (auto [R, Operand] : zip(I->Roles, MI.explicit_operands())) {
      const Term Value = R == Wanted ? word(Operand) : Term();
      for (unsigned Low = 0; Low < Value.width(); Low += 32)
        Operands.push_back(Value.extract(Low, 32));
    }
  const std::string Function =
      imageFunction(Source.Env.R.HW, I->Stem, I[Role::Dim], I[Role::IsArray],
                    I->indexOf(Role::SSamp) && I[Role::Unorm], I[Role::CPol]);
  const unsigned Mask = I[Role::DMask];
  if (!Write) {
    if (!MI.getNumExplicitDefs())
      return false;
    const bool IsUniform =
        !I->indexOf(Role::SSamp) && none_of(Operands, [&](const Term &T) {
          return Table.isDivergent(T, Block->MBB);
        });
    Term Result;
    while (Result.width() < widthOf(MI.getOperand(0))) {
      const std::string Channel =
          channelFunction(Function, Mask, Result.width() / 32, *Block->MBB,
                          ImageWrites + Barriers);
      Result =
          concat(Channel.empty() ? garbage(32)
                                 : shared(Channel, 32, Operands, IsUniform),
                 Result);
    }
    write(MI.getOperand(0), {Result});
    return true;
  }

  const Term Data = word(MI, Role::VData);
  if (I.hasUnknownOperand() ||
      Write->Function != Function + " " + utostr(Mask) ||
      Operands.size() < Write->Operands.size() ||
      Data.width() < Write->Data.width()) {
    report(Write->MI, MI,
           Judgement::unsupported("it is another write to an image"));
    return true;
  }
  for (auto [E, Actual] : zip(Write->Operands, Operands))
    Obligations.push_back({Write->MI, &MI, nullptr, "another texel is written",
                           E.Bits, Actual, Write->Premise & !E.Poison});
  for (auto [Index, E] : enumerate(Write->Data))
    Obligations.push_back({Write->MI, &MI, nullptr, "the texel's value differs",
                           E.Bits, Data.extract(32 * Index, 32),
                           Write->Premise & !E.Poison});
  return true;
}

/// Whether \p MI gives all lanes one result if they have the same operands.
static bool keepsUniformity(const MachineInstr &MI, const Opcode &Op,
                            const TargetInstrInfo &TII) {
  if (MI.isInlineAsm() || MI.isPHI() || (MI.mayLoad() && MI.mayStore()))
    return false;
  // LLVM calls whatever reads a VGPR divergent. Interpolation reads M0.
  const bool IsArithmetic = Op.has(Opcode::PerLane) && !MI.isConvergent() &&
                            !MI.mayLoad() && !LanePermutation::isUsedBy(Op) &&
                            !MachineOp(MI).hasUnknownOperand() &&
                            MI.getDesc().implicit_uses().size() <= 2;
  return IsArithmetic || TII.getInstructionUniformity(MI) !=
                             InstructionUniformity::NeverUniform;
}

void MachineReader::executeOpaque(const MachineInstr &MI) {
  const Opcode &Op = rowOf(MI);
  SmallVector<Term> Inputs;
  bool IsPure = !MI.mayLoadOrStore() && !MI.hasUnmodeledSideEffects() &&
                !MI.isConvergent() && !MI.isPHI();
  for (const MachineOperand &Use : MI.operands()) {
    if (Use.isImm()) {
      Inputs.push_back(Term::constant(64, Use.getImm()));
    } else if (!Use.isReg()) {
      IsPure = false;
    } else if (Use.isUse() && Use.getReg() && !isExec(Use) &&
               (Use.getReg().isPhysical()
                    ? StringRef(TRI.getName(Use.getReg())) != "MODE"
                    : Values.contains(Use.getReg()))) {
      MachineValue Value = read(Use, Current);
      Inputs.push_back(
          Pairs.resolve(Value.Word.isValid() ? Value.Word : Value.Bit));
    }
  }
  for (auto [Index, Def] : enumerate(MI.all_defs())) {
    const bool IsMask = writesMask(MI, Def);
    const Term Value = Table.opaque(
        SymbolKind::MachineOpaque,
        Op.Name + (IsPure ? "#result" + Twine(Index) : "#" + Twine(Names++)),
        IsMask || isSCC(Def) ? 1 : widthOf(Def), Inputs, Block->MBB,
        !keepsUniformity(MI, Op, TII));
    if (!IsMask && isScalar(Def.getReg()) && Waterfall == Phase::Outside)
      for (unsigned Symbol : Table.in(Value))
        Table[Symbol].Divergent = false;
    write(Def, IsMask ? MachineValue{Term(), Value, Block->MBB}
                      : MachineValue{Value});
  }
}
