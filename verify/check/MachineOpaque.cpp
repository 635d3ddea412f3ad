//===- MachineOpaque.cpp - Functions that are not spelled out -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An instruction without a model gives an opaque value.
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
