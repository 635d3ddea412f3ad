//===- Instruction.cpp - Decoded instructions -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Instruction.h"
#include "verify/isa/EarlyDisassembler.h"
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
      TT, HW.Name,
      "+wavefrontsize" + utostr(HW.WaveSize) +
          (HW.Gen >= Generation::Gfx11 ? ",+real-true16" : "")));
  Opcodes.reset(T.createMCInstrInfo());
  Context = std::make_unique<MCContext>(TT, Syntax.get(), Registers.get(),
                                        Subtarget.get());
  if (HW.Gen < Generation::Gfx8)
    Disassembler = createEarlyDisassembler(T, *Opcodes, *Context);
  else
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
  if (!Op.getReg() || Name.starts_with("SGPR_NULL"))
    return Operand();

  static constexpr std::tuple<StringLiteral, Operand::Kind, unsigned> Files[] =
      {{"SGPR", Operand::Scalar, 0},
       {"VGPR", Operand::Vector, 0},
       {"AGPR", Operand::Vector, NumVgprs},
       {"TTMP", Operand::Scalar, sreg::Temporaries}};
  unsigned Number;
  for (auto [Prefix, File, First] : Files)
    if (Name.consume_front(Prefix) && !Name.consumeInteger(10, Number))
      return Operand{File, First + Number, 0, unsigned(Name.count(Prefix)) + 1,
                     Name == "_LO16"   ? RegisterHalf::Low
                     : Name == "_HI16" ? RegisterHalf::High
                                       : RegisterHalf::Whole};

  static constexpr std::pair<StringLiteral, unsigned> Special[] = {
      {"VCC", sreg::Vcc},
      {"EXEC", sreg::Exec},
      {"FLAT_SCR", sreg::FlatScratch},
      {"SRC_SHARED_BASE", sreg::SharedBase},
      {"SRC_PRIVATE_BASE", sreg::PrivateBase},
      {"SRC_FLAT_SCRATCH_BASE", sreg::ScratchAperture},
      {"M0", sreg::M0}};
  for (auto [Prefix, Index] : Special)
    if (Name.starts_with(Prefix))
      return Operand{Operand::Scalar, Index + Name.contains("_HI"), 0,
                     Name == "VCC" ? 2u : 1u};
  return std::nullopt;
}

/// Which two bits of s_set_vgpr_msb extend operand \p Index.
static unsigned bankField(const Opcode &Op, unsigned Index) {
  switch (Op.Roles[Index]) {
  case Role::VAddr:
  case Role::Src0:
  case Role::Unnamed:
    return Index < Op.Desc->getNumDefs() ? 3 : 0;
  case Role::Src1:
    return Op.Roles[Index - 1] == Role::Literal ? 2 : 1;
  case Role::VData:
    return Op.Memory.isVectorBuffer() ? 3 : 1;
  case Role::Src2:
  case Role::VData1:
    return 2;
  default:
    return 3;
  }
}

/// The half of its data register that an access uses.
static RegisterHalf halfOf(const MemoryOpcode &Op) {
  return Op.Half == RegisterHalf::Whole && Op.Kind == AccessKind::Store &&
                 !Op.Components && Op.Bytes <= 2
             ? RegisterHalf::Low
             : Op.Half;
}

/// A channel that an export leaves off decodes as v0.
static void dropIdleChannels(MutableArrayRef<Operand> Ops) {
  enum { First = 1, IsPacked = 6, Enabled };
  for (unsigned Index : seq(4))
    if (!isExported(Index, Ops[Enabled].Value, Ops[IsPacked].Value))
      Ops[First + Index] = {};
}

DecodedInst Decoder::decode(ArrayRef<uint8_t> Code, uint64_t Address,
                            unsigned Banks) const {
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

  MachineOp Machine(Inst);
  const MCInstrDesc &Desc = *Machine->Desc;
  for (unsigned Index : seq(Desc.getNumOperands())) {
    // The disassembler leaves some tied operands blank, and drops last ones.
    int Tied = Desc.getOperandConstraint(Index, MCOI::TIED_TO);
    // Scalar encodings do not record that such an operand is the old result.
    const Role R = Machine->Roles[Index];
    if ((Index >= Inst.getNumOperands() && R == Role::Unnamed) ||
        (R == Role::VDstIn && Tied < 0))
      Tied = 0;
    unsigned From = Tied < 0 ? Index : Tied;
    std::optional<Operand> Op = From < Inst.getNumOperands()
                                    ? convert(Inst.getOperand(From))
                                    : Operand();
    if (!Op)
      return I;
    if (Op->File == Operand::Vector)
      Op->Index +=
          (Banks >> 2 * bankField(Machine.opcode(), From) & 3) * NumVgprs;
    if (Op->Half == RegisterHalf::High)
      Machine.setHighHalf(Index);
    if (Machine->Does == Effect::Access &&
        is_contained({Role::VDst, Role::VDstIn, Role::VData}, R))
      Op->Half = halfOf(Machine->Memory);
    I.Operands.push_back(*Op);
  }
  if (Machine->Does == Effect::Export)
    dropIdleChannels(I.Operands);
  I.Op = std::move(Machine);
  return I;
}
