//===- EarlyDisassembler.cpp - A disassembler for gfx6 and gfx7 -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/EarlyDisassembler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/Endian.h"
#include <map>

using namespace llvm;
using namespace wavesel;

/// The bits of a first word that give its format and its opcode.
static uint32_t opcodeBits(uint32_t Word) {
  static constexpr struct {
    uint32_t Prefix, Length, Mask;
  } Formats[] = {{0x3e, 7, 0xfffe0000},  // VOPC
                 {0x3f, 7, 0xfe01fe00},  // VOP1
                 {0x0, 1, 0xfe000000},   // VOP2
                 {0x17d, 9, 0xff80ff00}, // SOP1
                 {0xbf, 8, 0xffff0000},  // SOPC and SOPP
                 {0x2, 2, 0xff800000},   // SOP2 and SOPK
                 {0x18, 5, 0xffc00000},  // SMRD
                 {0x32, 6, 0xfc030000},  // VINTRP
                 {0x34, 6, 0xfffe0000},  // VOP3
                 {0x36, 6, 0xfffc0000},  // DS
                 {0x3a, 6, 0xfc070000},  // MTBUF
                 {0x3e, 6, 0xfc000000}}; // EXP
  for (auto [Prefix, Length, Mask] : Formats)
    if (Word >> (32 - Length) == Prefix)
      return Word & Mask;
  return Word & 0xfdfc0000; // FLAT, MUBUF and MIMG
}

namespace {
/// Where an operand lies in the first 64 bits of an instruction.
struct Field {
  uint64_t Mask = 0;
  /// Of a register or a source, by its bits.
  std::map<uint64_t, MCOperand> Choices;
  /// The bits that stand for the literal after the instruction.
  std::optional<uint64_t> Literal;
  /// The literal is then the high half of the value.
  bool IsDouble = false;
  /// Of an immediate: where each of its bits goes.
  SmallVector<uint64_t, 0> Bits;
};

struct Form {
  MCInst Blank;
  /// Empty until an instruction with these opcode bits is met.
  std::vector<Field> Fields;
};

class EarlyDisassembler : public MCDisassembler {
public:
  EarlyDisassembler(const Target &T, const MCInstrInfo &Opcodes,
                    MCContext &Context);

  DecodeStatus getInstruction(MCInst &Inst, uint64_t &Size,
                              ArrayRef<uint8_t> Bytes, uint64_t Address,
                              raw_ostream &) const override;

private:
  bool isOurs(StringRef Name) const;
  ArrayRef<MCRegister> registersOf(const MCOperandInfo &Info) const;
  SmallString<16> encode(const MCInst &Inst) const;
  Field learn(MCInst Inst, unsigned Index) const;
  bool fitsMask(const MCInst &Inst) const;

  const MCInstrInfo &Opcodes;
  const MCRegisterInfo &Registers;
  std::unique_ptr<MCCodeEmitter> Encoder;
  StringMap<MCRegister> ByName;
  mutable std::map<int, std::vector<MCRegister>> Classes;
  mutable std::map<uint32_t, std::vector<Form>> Forms;
};
} // namespace

static uint64_t firstBits(StringRef Bytes) {
  char Padded[8] = {};
  copy(Bytes.take_front(8), Padded);
  return support::endian::read64le(Padded);
}

bool EarlyDisassembler::isOurs(StringRef Name) const {
  const StringRef Suffix = Name.rsplit('_').second;
  if (Name.ends_with("_gfx6_gfx7") || Suffix == "si")
    return true;
  if (Suffix == "gfx7" || Suffix == "ci" || Suffix == "gfx6")
    return STI.checkFeatures("+ci-insts") != (Suffix == "gfx6");
  return Name.starts_with("IMAGE_") && Suffix.starts_with("V");
}

ArrayRef<MCRegister>
EarlyDisassembler::registersOf(const MCOperandInfo &Info) const {
  const int Class = Opcodes.getOpRegClassID(
      Info, STI.getHwMode(MCSubtargetInfo::HwMode_RegInfo));
  const auto [Entry, IsNew] = Classes.try_emplace(Class);
  if (!IsNew || Class < 0)
    return Entry->second;
  for (MCRegister Reg : Registers.getRegClass(Class)) {
    const StringRef Name = Registers.getName(Reg);
    // Some registers have one number for each generation's encoding.
    for (StringRef Suffix : {"_ci", "_vi", "_gfxpre11"})
      if (ByName.contains((Name + Suffix).str())) {
        Reg = ByName.at((Name + Suffix).str());
        break;
      }
    // The bits of later chips' last four trap registers stand for M0 and EXEC,
    // and those of their last two SGPRs for FLAT_SCRATCH.
    if (none_of(ArrayRef<StringRef>{"AGPR", "NULL", "XNACK", "TTMP12", "TTMP13",
                                    "TTMP14", "TTMP15", "SGPR104", "SGPR105"},
                [&](StringRef Later) { return Name.contains(Later); }))
      Entry->second.push_back(Reg);
  }
  // Where two have the same bits, the first is taken. A result has no room for
  // the top bit of a register that can only be read.
  sort(Entry->second, [&](MCRegister A, MCRegister B) {
    auto Rank = [&](MCRegister Reg) {
      const StringRef Name = Registers.getName(Reg);
      return std::tuple(!Name.contains("GPR"), Name.starts_with("SRC_"),
                        Name.size(), Name);
    };
    return Rank(A) < Rank(B);
  });
  return Entry->second;
}

SmallString<16> EarlyDisassembler::encode(const MCInst &Inst) const {
  SmallString<16> Bytes;
  SmallVector<MCFixup> Fixups;
  Encoder->encodeInstruction(Inst, Bytes, Fixups, STI);
  return Bytes;
}

EarlyDisassembler::EarlyDisassembler(const Target &T,
                                     const MCInstrInfo &Opcodes,
                                     MCContext &Context)
    : MCDisassembler(*Context.getSubtargetInfo(), Context), Opcodes(Opcodes),
      Registers(*Context.getRegisterInfo()),
      Encoder(T.createMCCodeEmitter(Opcodes, Context)) {
  for (unsigned Reg : seq(1u, Registers.getNumRegs()))
    ByName[Registers.getName(Reg)] = Reg;
  for (unsigned Number : seq(Opcodes.getNumOpcodes())) {
    const MCInstrDesc &Desc = Opcodes.get(Number);
    if (Desc.isPseudo() || !isOurs(Opcodes.getName(Number)))
      continue;
    MCInst Blank;
    Blank.setOpcode(Number);
    for (const MCOperandInfo &Info : Desc.operands())
      Blank.addOperand(registersOf(Info).empty()
                           ? MCOperand::createImm(0)
                           : MCOperand::createReg(registersOf(Info).front()));
    Forms[opcodeBits(firstBits(encode(Blank)))].push_back({Blank});
  }
}

Field EarlyDisassembler::learn(MCInst Inst, unsigned Index) const {
  const MCOperandInfo &Info = Opcodes.get(Inst.getOpcode()).operands()[Index];
  const SmallString<16> Blank = encode(Inst);
  const uint64_t Base = firstBits(Blank);
  auto With = [&](MCOperand Op) {
    Inst.getOperand(Index) = Op;
    return encode(Inst);
  };
  Field F;
  if (registersOf(Info).empty()) {
    for (unsigned Bit : seq(32))
      F.Bits.push_back(firstBits(With(MCOperand::createImm(1ull << Bit))) ^
                       Base);
    return F;
  }
  std::vector<MCOperand> Choices;
  for (MCRegister Reg : registersOf(Info))
    Choices.push_back(MCOperand::createReg(Reg));
  if (Info.OperandType >= MCOI::OPERAND_FIRST_TARGET) {
    for (int Value : seq_inclusive(-16, 65))
      Choices.push_back(MCOperand::createImm(Value));
    for (double Value : {0.5, 1.0, 2.0, 4.0, -0.5, -1.0, -2.0, -4.0})
      for (uint64_t Bits : {uint64_t(bit_cast<uint32_t>(float(Value))),
                            bit_cast<uint64_t>(Value)})
        Choices.push_back(MCOperand::createImm(Bits));
  }
  std::vector<std::pair<uint64_t, MCOperand>> Seen;
  std::optional<uint64_t> Literal;
  for (MCOperand Op : Choices) {
    const SmallString<16> Bytes = With(Op);
    const uint64_t Bits = firstBits(Bytes.substr(0, Blank.size()));
    F.Mask |= Bits ^ Base;
    if (Bytes.size() == Blank.size())
      Seen.emplace_back(Bits, Op);
    else
      Literal = Bits;
  }
  for (auto [Bits, Op] : Seen)
    F.Choices.try_emplace(Bits & F.Mask, Op);
  if (Literal) {
    F.Literal = *Literal & F.Mask;
    F.IsDouble =
        firstBits(With(MCOperand::createImm(uint64_t(65) << 32))) >> 32 == 65;
  }
  return F;
}

/// An image instruction has an opcode of LLVM's for each size of its data.
bool EarlyDisassembler::fitsMask(const MCInst &Inst) const {
  const StringRef Name = Opcodes.getName(Inst.getOpcode());
  if (!Name.starts_with("IMAGE_"))
    return true;
  const uint64_t Bits = firstBits(encode(Inst));
  const unsigned Channels =
      Name.contains("GATHER4") ? 4 : std::max(popcount(Bits >> 8 & 15), 1);
  const unsigned Status = (Bits >> 16 & 3) != 0;
  return StringRef(Registers.getName(Inst.getOperand(0).getReg()))
             .count("VGPR") == Channels + Status;
}

MCDisassembler::DecodeStatus
EarlyDisassembler::getInstruction(MCInst &Inst, uint64_t &Size,
                                  ArrayRef<uint8_t> Code, uint64_t,
                                  raw_ostream &) const {
  const StringRef Bytes = toStringRef(Code);
  const uint64_t Bits = firstBits(Bytes);
  const auto Candidates = Forms.find(opcodeBits(Bits));
  if (Candidates == Forms.end())
    return Fail;
  for (Form &F : Candidates->second) {
    while (F.Fields.size() < F.Blank.size())
      F.Fields.push_back(learn(F.Blank, F.Fields.size()));
    Inst = F.Blank;
    for (auto [Op, Own] : zip(Inst, F.Fields)) {
      if (Own.Literal == (Bits & Own.Mask))
        Op = MCOperand::createImm(Bits >> 32 << (Own.IsDouble ? 32 : 0));
      else if (const auto Found = Own.Choices.find(Bits & Own.Mask);
               Found != Own.Choices.end())
        Op = Found->second;
      for (auto [Bit, Place] : enumerate(Own.Bits))
        Op.setImm(Op.getImm() | uint64_t((Bits & Place) != 0) << Bit);
    }
    // A result's old value has no bits of its own. Not every encoding ties it.
    const MCInstrDesc &Desc = Opcodes.get(Inst.getOpcode());
    for (auto [Op, Own, Info] : zip(Inst, F.Fields, Desc.operands()))
      if (Op.isReg() && !Own.Mask && Desc.getNumDefs() &&
          Info.RegClass == Desc.operands().front().RegClass)
        Op = Inst.getOperand(0);
    // A literal that a relocation fills is zero, which would be encoded inline.
    MCInst Encoded = Inst;
    bool HasLiteral = false;
    for (auto [Op, Own] : zip(Encoded, F.Fields))
      if (Own.Literal == (Bits & Own.Mask)) {
        Op = MCOperand::createImm(65);
        HasLiteral = true;
      }
    const SmallString<16> Again = encode(Encoded);
    Size = Again.size();
    if (Size <= Bytes.size() &&
        Bytes.starts_with(Again.substr(0, Size - 4 * HasLiteral)) &&
        fitsMask(Inst))
      return Success;
  }
  return Fail;
}

std::unique_ptr<MCDisassembler>
wavesel::createEarlyDisassembler(const Target &T, const MCInstrInfo &Opcodes,
                                 MCContext &Context) {
  return std::make_unique<EarlyDisassembler>(T, Opcodes, Context);
}
