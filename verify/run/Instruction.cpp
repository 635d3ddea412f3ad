//===- Instruction.cpp - Decoded instructions -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Instruction.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

Operand DecodedInst::operator[](Role R) const {
  const std::optional<unsigned> Index = (*Op)->indexOf(R);
  return Index ? Operands[*Index] : Operand();
}

Decoder::Decoder(const Hardware &HW) {
  Triple TT("amdgcn-amd-amdhsa");
  std::string Unused;
  const Target &T = *TargetRegistry::lookupTarget(TT, Unused);
  Registers.reset(T.createMCRegInfo(TT));
  Syntax.reset(T.createMCAsmInfo(*Registers, TT, MCTargetOptions()));
  Subtarget.reset(T.createMCSubtargetInfo(
      TT, HW.Name, "+wavefrontsize" + utostr(HW.WaveSize)));
  Opcodes.reset(T.createMCInstrInfo());
  Context = std::make_unique<MCContext>(TT, Syntax.get(), Registers.get(),
                                        Subtarget.get());
  Disassembler.reset(T.createMCDisassembler(*Subtarget, *Context));
  Printer.reset(T.createMCInstPrinter(TT, 0, *Syntax, *Opcodes, *Registers));
}

Decoder::~Decoder() = default;

std::optional<Operand> Decoder::convert(const MCOperand &Op) const {
  if (!Op.isReg()) {
    int64_t Value = Op.isImm() ? Op.getImm() : 0;
    if (!Op.isImm() &&
        !(Op.isExpr() && Op.getExpr()->evaluateAsAbsolute(Value)))
      return std::nullopt;
    return Operand{Operand::Constant, 0, static_cast<uint64_t>(Value)};
  }
  StringRef Name = Registers->getName(Op.getReg());
  if (Name.starts_with("SGPR_NULL"))
    return Operand();

  static constexpr std::tuple<StringLiteral, Operand::Kind, unsigned> Files[] =
      {{"SGPR", Operand::Scalar, 0},
       {"VGPR", Operand::Vector, 0},
       {"AGPR", Operand::Vector, NumVgprs}};
  unsigned Number;
  for (auto [Prefix, File, First] : Files)
    if (Name.consume_front(Prefix) && !Name.consumeInteger(10, Number))
      return Operand{File, First + Number};

  static constexpr std::pair<StringLiteral, unsigned> Special[] = {
      {"VCC", sreg::Vcc},
      {"EXEC", sreg::Exec},
      {"FLAT_SCR", sreg::FlatScratch},
      {"SRC_SHARED_BASE", sreg::SharedBase},
      {"SRC_PRIVATE_BASE", sreg::PrivateBase},
      {"M0", sreg::M0}};
  for (auto [Prefix, Index] : Special)
    if (Name.starts_with(Prefix))
      return Operand::scalar(Index + Name.contains("_HI"));
  return std::nullopt;
}

DecodedInst Decoder::decode(ArrayRef<uint8_t> Code, uint64_t Address) const {
  DecodedInst I;
  I.Address = Address;
  MCInst Inst;
  uint64_t Size;
  if (Disassembler->getInstruction(Inst, Size, Code, Address, nulls()) !=
      MCDisassembler::Success) {
    I.Text = "bytes " + toHex(Code.take_front(4), /*LowerCase=*/true);
    return I;
  }
  I.Bytes = Size;
  raw_string_ostream OS(I.Text);
  Printer->printInst(&Inst, Address, "", *Subtarget, OS);
  I.Text = StringRef(I.Text).trim().str();

  const MCInstrDesc &Desc = Opcodes->get(Inst.getOpcode());
  for (unsigned Index : seq(Desc.getNumOperands())) {
    // The disassembler leaves some tied operands blank, and drops last ones.
    int Tied = Desc.getOperandConstraint(Index, MCOI::TIED_TO);
    // Scalar encodings do not record that such an operand is the old result.
    if (Index >= Inst.getNumOperands() &&
        Opcode::get(Inst.getOpcode()).Roles[Index] == Role::Unnamed)
      Tied = 0;
    unsigned From = Tied < 0 ? Index : Tied;
    std::optional<Operand> Op = From < Inst.getNumOperands()
                                    ? convert(Inst.getOperand(From))
                                    : Operand();
    if (!Op)
      return I;
    I.Operands.push_back(*Op);
  }
  I.Op.emplace(Inst);
  return I;
}
