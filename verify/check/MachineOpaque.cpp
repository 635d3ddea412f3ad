//===- MachineOpaque.cpp - Instructions without a model -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/MachineReader.h"

using namespace llvm;
using namespace wavesel;

/// Whether \p Name is a floating-point compare that a NaN makes true.
static bool holdsIfUnordered(StringRef Name) {
  return (Name.consume_front("V_CMP_") || Name.consume_front("S_CMP_")) &&
         Name.contains("_F") && (Name[0] == 'N' || Name[0] == 'U');
}

/// How a narrow load from LDS or scratch fills its register, if \p Name is one.
static std::optional<MemoryOpcode> narrowLoad(StringRef Name) {
  static constexpr std::tuple<StringLiteral, StringLiteral, unsigned, bool>
      Rows[] = {{"DS_READ_U8", "_LOAD_UBYTE", 1, false},
                {"DS_READ_I8", "_LOAD_SBYTE", 1, true},
                {"DS_READ_U16", "_LOAD_USHORT", 2, false},
                {"DS_READ_U16", "_LOAD_SHORT_D16", 2, false},
                {"DS_READ_I16", "_LOAD_SSHORT", 2, true}};
  for (auto [Local, Scratch, Bytes, IsSigned] : Rows) {
    if (!Name.starts_with(Local) && !Name.contains(Scratch))
      continue;
    MemoryOpcode Op;
    Op.Bytes = Bytes;
    Op.SignExtends = IsSigned;
    Op.True16 = Name.contains("_t16");
    if (Name.contains("_D16") && !Op.True16)
      Op.Half =
          Name.contains("_D16_HI") ? RegisterHalf::High : RegisterHalf::Low;
    return Op;
  }
  return std::nullopt;
}

/// Whether \p MI gives all lanes one result if they have the same operands.
static bool keepsUniformity(const MachineInstr &MI, StringRef Name,
                            const TargetInstrInfo &TII) {
  if (MI.isInlineAsm() || MI.isPHI() || (MI.mayLoad() && MI.mayStore()))
    return false;
  // LLVM calls whatever reads a VGPR divergent.
  bool IsArithmetic = Name.starts_with("V_") && !MI.isConvergent() &&
                      !MI.mayLoad() && !Name.contains("INTERP") &&
                      !Name.contains("_dpp") && !Name.contains("PERMLANE");
  return IsArithmetic ||
         (Name.starts_with("DS_READ") && !Name.contains("ADDTID") &&
          !Name.contains("_TR_")) ||
         TII.getInstructionUniformity(MI) !=
             InstructionUniformity::NeverUniform;
}

void MachineReader::executeOpaque(const MachineInstr &MI) {
  StringRef Name = nameOf(MI);
  SmallVector<Term> Inputs;
  bool IsPure = !MI.mayLoadOrStore() && !MI.hasUnmodeledSideEffects() &&
                !MI.isConvergent() && !MI.isPHI();
  std::optional<MemoryOpcode> Narrow = narrowLoad(Name);
  Term OtherHalf = Narrow ? garbage(32) : Term();
  for (const MachineOperand &Use : MI.operands()) {
    if (Narrow && Use.isReg() && Use.isUse() && Use.isTied()) {
      OtherHalf = word(Use);
    } else if (Use.isImm()) {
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
    bool IsMask = writesMask(MI, Def);
    std::string Operation =
        (Name + (IsPure ? "#result" + Twine(Index) : "#" + Twine(Names++)))
            .str();
    unsigned Width = IsMask || isSCC(Def) ? 1 : widthOf(Def);
    Term Value =
        Table.opaque(SymbolKind::MachineOpaque, Operation,
                     Narrow && !Index ? 8 * Narrow->Bytes : Width, Inputs,
                     Block->MBB, !keepsUniformity(MI, Name, TII));
    if (!IsMask && isScalar(Def.getReg()) && Waterfall == Phase::Outside)
      for (unsigned Symbol : Table.in(Value))
        Table[Symbol].Divergent = false;
    if (Narrow && !Index)
      Value = loadedRegister(*Narrow, Value, OtherHalf);
    if (holdsIfUnordered(Name))
      Value = !Value;
    write(Def, IsMask ? MachineValue{Term(), Value, Block->MBB}
                      : MachineValue{Value});
  }
}
