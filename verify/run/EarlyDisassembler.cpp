//===- EarlyDisassembler.cpp - Decoding gfx6 and gfx7 ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The numbers of the opcodes come from LLVM's encoder, which is given an
// example of each. Only the places of the operands are written here.
//
//===----------------------------------------------------------------------===//

#include "verify/run/EarlyDisassembler.h"
#include "verify/isa/Opcode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Endian.h"
#include <map>

using namespace llvm;
using namespace wavesel;

namespace {
enum Format {
  Sop1,
  Sopc,
  Sopp,
  Sopk,
  Sop2,
  Smrd,
  Vop1,
  Vopc,
  Vop2,
  Vop3,
  Ds,
  Flat,
  Mubuf,
  Mtbuf,
  Exp
};

struct Encoding {
  Format Is;
  /// The top bits of the first dword.
  unsigned Prefix, PrefixBits, Bytes;
  /// The bits that tell its opcodes apart.
  uint64_t Identity;
};

/// The codes of operands that are no SGPRs.
enum Code : unsigned {
  Zero = 128,
  MinusOne = 193,
  Half = 240,
  Literal = 255,
  Vgpr = 256
};

class EarlyDisassembler : public MCDisassembler {
public:
  EarlyDisassembler(const Target &T, const MCInstrInfo &Opcodes,
                    MCContext &Context, const Hardware &HW);

  DecodeStatus getInstruction(MCInst &Inst, uint64_t &Size,
                              ArrayRef<uint8_t> Bytes, uint64_t,
                              raw_ostream &) const override;

private:
  const MCRegisterClass *classOf(const MCOperandInfo &Info) const;
  MCOperand operandWithCode(unsigned Code, const MCRegisterClass &Class) const;

  const MCInstrInfo &Opcodes;
  const MCRegisterInfo &Registers;
  std::multimap<std::pair<Format, uint64_t>, unsigned> ByIdentity;
};

/// Reads the operands of one instruction.
struct Fields {
  unsigned at(unsigned Low, unsigned Width) const {
    return Word >> Low & maskTrailingOnes<uint64_t>(Width);
  }
  unsigned registerCode(Role R, unsigned Index) const;
  int64_t immediate(Role R, unsigned Index = 0) const;

  Format Is;
  const Opcode &Op;
  /// Two dwords, of which the second may be a literal.
  uint64_t Word;
};
} // namespace

/// The first that fits counts.
static constexpr Encoding Encodings[] = {{Sop1, 0x17d, 9, 4, 0xff00},
                                         {Sopc, 0x17e, 9, 4, 0x7f0000},
                                         {Sopp, 0x17f, 9, 4, 0x7f0000},
                                         {Sopk, 0xb, 4, 4, 0xf800000},
                                         {Sop2, 0x2, 2, 4, 0x3f800000},
                                         {Smrd, 0x18, 5, 4, 0x7c00100},
                                         {Vop1, 0x3f, 7, 4, 0x1fe00},
                                         {Vopc, 0x3e, 7, 4, 0x1fe0000},
                                         {Vop2, 0x0, 1, 4, 0x7e000000},
                                         {Vop3, 0x34, 6, 8, 0x3fe0000},
                                         {Ds, 0x36, 6, 8, 0x3fc0000},
                                         {Flat, 0x37, 6, 8, 0x1fc0000},
                                         {Mubuf, 0x38, 6, 8, 0x80000001fdb000},
                                         {Mtbuf, 0x3a, 6, 8, 0x8000000007b000},
                                         {Exp, 0x3e, 6, 8, 0x800}};

static const Encoding *encodingOf(uint64_t Word) {
  const auto *Found = find_if(Encodings, [&](const Encoding &E) {
    return Lo_32(Word) >> (32 - E.PrefixBits) == E.Prefix;
  });
  return Found == std::end(Encodings) ? nullptr : Found;
}

static uint64_t wordOf(ArrayRef<uint8_t> Bytes) {
  uint8_t Padded[8] = {};
  copy(Bytes.take_front(8), Padded);
  return support::endian::read64le(Padded);
}

static bool existsOn(StringRef Name, const Hardware &HW) {
  if (Name.contains("pad_s_nop") || Name.starts_with("IMAGE"))
    return false;
  if (Name.ends_with("_gfx6_gfx7") || Name.ends_with("_si"))
    return true;
  return HW.Gen == Generation::Gfx6
             ? Name.ends_with("_gfx6")
             : Name.ends_with("_gfx7") || Name.ends_with("_ci");
}

const MCRegisterClass *
EarlyDisassembler::classOf(const MCOperandInfo &Info) const {
  const int Id = Opcodes.getOpRegClassID(
      Info, STI.getHwMode(MCSubtargetInfo::HwMode_RegInfo));
  return Id < 0 ? nullptr : &Registers.getRegClass(Id);
}

EarlyDisassembler::EarlyDisassembler(const Target &T,
                                     const MCInstrInfo &Opcodes,
                                     MCContext &Context, const Hardware &HW)
    : MCDisassembler(*Context.getSubtargetInfo(), Context), Opcodes(Opcodes),
      Registers(*Context.getRegisterInfo()) {
  const std::unique_ptr<MCCodeEmitter> Emitter(
      T.createMCCodeEmitter(Opcodes, Context));
  for (unsigned Number : seq(Opcodes.getNumOpcodes())) {
    if (Opcodes.get(Number).isPseudo() ||
        !existsOn(Opcodes.getName(Number), HW))
      continue;
    MCInst Example;
    Example.setOpcode(Number);
    for (const MCOperandInfo &Info : Opcodes.get(Number).operands()) {
      const MCRegisterClass *Class = classOf(Info);
      Example.addOperand(Class ? MCOperand::createReg(Class->getRegister(0))
                               : MCOperand::createImm(0));
    }
    SmallString<16> Bytes;
    SmallVector<MCFixup> Fixups;
    Emitter->encodeInstruction(Example, Bytes, Fixups, STI);
    const uint64_t Word = wordOf(arrayRefFromStringRef(Bytes.str()));
    if (const Encoding *E = encodingOf(Word))
      ByIdentity.emplace(std::pair(E->Is, Word & E->Identity), Number);
  }
}

unsigned Fields::registerCode(Role R, unsigned Index) const {
  const bool IsLane =
      Op.Does == Effect::ReadLane || Op.Does == Effect::WriteLane;
  const unsigned ResultFile =
      Op.Does == Effect::ReadLane || Op.Does == Effect::ReadFirstLane ? 0u
                                                                      : Vgpr;
  switch (Is) {
  case Sop1:
    // Its operands have no names. A jump has only the source.
    return Index == 1 || Op.Does == Effect::SetPc ? at(0, 8) : at(16, 7);
  case Sopc:
  case Sop2:
    return R == Role::Src0 ? at(0, 8) : R == Role::Src1 ? at(8, 8) : at(16, 7);
  case Sopp:
  case Sopk:
    return at(16, 7);
  case Smrd:
    return R == Role::SBase     ? 2 * at(9, 6)
           : R == Role::SOffset ? at(0, 8)
                                : at(15, 7);
  case Vop1:
  case Vopc:
  case Vop2:
    return R == Role::Src0   ? at(0, 9)
           : R == Role::Src1 ? (IsLane ? 0u : Vgpr) + at(9, 8)
                             : ResultFile + at(17, 8);
  case Vop3:
    if (R == Role::SDst)
      return Index ? at(8, 7) : at(0, 8);
    return R == Role::Src0   ? at(32, 9)
           : R == Role::Src1 ? at(41, 9)
           : R == Role::Src2 ? at(50, 9)
                             : ResultFile + at(0, 8);
  case Ds:
  case Flat:
    return Vgpr + at(R == Role::VAddr    ? 32
                     : R == Role::VData  ? 40
                     : R == Role::VData1 ? 48
                                         : 56,
                     8);
  case Exp:
    return Vgpr + at(24 + 8 * Index, 8);
  case Mubuf:
  case Mtbuf:
    return R == Role::SRsrc     ? 4 * at(48, 5)
           : R == Role::SOffset ? at(56, 8)
                                : Vgpr + at(R == Role::VAddr ? 32 : 40, 8);
  }
  llvm_unreachable("covered switch");
}

int64_t Fields::immediate(Role R, unsigned Index) const {
  // An export has its target, four sources, and then vm, compr and en.
  if (Is == Exp)
    return Index == 0   ? at(4, 6)
           : Index == 7 ? at(0, 4)
                        : at(Index == 5 ? 12 : 10, 1);
  // The forms with a carry have it where the others have abs and clamp.
  const bool HasCarry = Op.Desc->getNumDefs() == 2;
  auto Modifiers = [&](unsigned Source) {
    return at(61 + Source, 1) | (HasCarry ? 0 : at(8 + Source, 1) << 1);
  };
  switch (R) {
  case Role::SImm16:
    return at(0, 16);
  case Role::Literal:
    return at(32, 32);
  case Role::Src0Mods:
    return Modifiers(0);
  case Role::Src1Mods:
    return Modifiers(1);
  case Role::Src2Mods:
    return Modifiers(2);
  case Role::Clamp:
    return !HasCarry && at(11, 1);
  case Role::OMod:
    return at(59, 2);
  case Role::Offset:
    if (Is == Smrd)
      return Op.Memory.HasLiteral ? at(32, 32) : at(0, 8);
    return Is == Ds     ? at(0, Op.indexOf(Role::Offset1) ? 8 : 16)
           : Is == Flat ? 0
                        : at(0, 12);
  case Role::Offset1:
    return at(8, 8);
  case Role::Gds:
    return at(17, 1);
  case Role::Format:
    return at(19, 7);
  case Role::CPol:
    return Is == Smrd ? 0 : Is == Flat ? at(16, 2) : at(14, 1) | at(54, 1) << 1;
  default:
    return 0;
  }
}

/// Invalid if the code is no constant, and no register of \p Class.
MCOperand
EarlyDisassembler::operandWithCode(unsigned Code,
                                   const MCRegisterClass &Class) const {
  if (Code >= Zero && Code < MinusOne + 16)
    return MCOperand::createImm(Code < MinusOne ? int(Code - Zero)
                                                : int(MinusOne - 1 - Code));
  if (Code >= Half && Code < Half + 8) {
    const double Value = (Code & 1 ? -0.5 : 0.5) * (1 << (Code - Half) / 2);
    return MCOperand::createImm(
        floats::constant(Class.getSizeInBits() == 64 ? 64 : 32, Value)
            .zextValue());
  }
  static constexpr std::pair<unsigned, StringLiteral> Pairs[] = {
      {104, "FLAT_SCR"}, {106, "VCC"}, {124, "M0"}, {126, "EXEC"}};
  std::string Name =
      Code >= Vgpr ? "VGPR" + utostr(Code - Vgpr) : "SGPR" + utostr(Code);
  for (auto [First, Pair] : Pairs)
    if (Code / 2 == First / 2)
      Name = (Pair + (Code & 1 ? "_HI" : "")).str();
  for (MCPhysReg Register : Class)
    if (StringRef Rest = Registers.getName(Register);
        Rest.consume_front(Name) && (Rest.empty() || Rest == "_LO" ||
                                     Rest.drop_front(2).starts_with("GPR")))
      return MCOperand::createReg(Register);
  return {};
}

MCDisassembler::DecodeStatus
EarlyDisassembler::getInstruction(MCInst &Inst, uint64_t &Size,
                                  ArrayRef<uint8_t> Bytes, uint64_t,
                                  raw_ostream &) const {
  const uint64_t Word = wordOf(Bytes);
  const Encoding *E = encodingOf(Word);
  if (!E)
    return Fail;
  for (unsigned Number : make_second_range(
           make_range(ByIdentity.equal_range({E->Is, Word & E->Identity})))) {
    const Opcode &Op = Opcode::get(Number);
    const Fields F{E->Is, Op, Word};
    // What is left to tell them apart lies in operands.
    if (E->Is == Smrd ? Op.Memory.HasLiteral != (F.at(0, 9) == Literal)
                      : E->Is != Ds && Op.Memory.Kind == AccessKind::Atomic &&
                            Op.Memory.Returns != (F.immediate(Role::CPol) & 1))
      continue;
    Size = Op.Desc->getSize();
    Inst.setOpcode(Number);
    for (auto [Index, R, Info] : enumerate(Op.Roles, Op.Desc->operands())) {
      const MCRegisterClass *Class = classOf(Info);
      const int Tied = Op.Desc->getOperandConstraint(Index, MCOI::TIED_TO);
      MCOperand Operand;
      if (Tied >= 0) {
        Operand = Inst.getOperand(Tied);
      } else if (!Class) {
        Operand = MCOperand::createImm(F.immediate(R, Index));
      } else if (F.registerCode(R, Index) != Literal) {
        Operand = operandWithCode(F.registerCode(R, Index), *Class);
      } else if (E->Bytes == 4) {
        // The literal of a double is its high half.
        const bool IsDouble = Class->getSizeInBits() == 64 && Op.Alu &&
                              Op.Alu->Kind != AluOp::OnIntegers;
        Operand =
            MCOperand::createImm(uint64_t(Hi_32(Word)) << (IsDouble ? 32 : 0));
        Size = 8;
      }
      if (!Operand.isValid())
        return Fail;
      Inst.addOperand(Operand);
    }
    return Size <= Bytes.size() ? Success : Fail;
  }
  return Fail;
}

std::unique_ptr<MCDisassembler>
run::createEarlyDisassembler(const Target &T, const MCInstrInfo &Opcodes,
                             MCContext &Context, const Hardware &HW) {
  return std::make_unique<EarlyDisassembler>(T, Opcodes, Context, HW);
}
