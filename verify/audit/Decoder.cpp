//===- Decoder.cpp - From bytes to classified instructions ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/audit/Decoder.h"
#include "verify/isa/EarlyDisassembler.h"
#include "verify/isa/Opcode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/Support/GlobPattern.h"
#include <map>

using namespace llvm;
using namespace wavesel;
using namespace wavesel::audit;

Decoder &Decoder::get(StringRef Name, unsigned WaveSize, bool HasXnack) {
  thread_local std::map<std::tuple<std::string, unsigned, bool>, Decoder> Made;
  return Made
      .try_emplace({Name.str(), WaveSize, HasXnack}, Name, WaveSize, HasXnack)
      .first->second;
}

Decoder::Decoder(StringRef Name, unsigned WaveSize, bool HasXnack)
    : Chip(Triple("amdgcn-amd-amdhsa"), Name,
           "+wavefrontsize" + utostr(WaveSize) + (HasXnack ? ",+xnack" : "")),
      WaveSize(WaveSize), Context(Subtarget->getTargetTriple(), Syntax.get(),
                                  Registers.get(), Subtarget.get()),
      Printer(Target->createMCInstPrinter(Subtarget->getTargetTriple(), 0,
                                          *Syntax, *Opcodes, *Registers)),
      NopMask(is("+gfx8-insts") ? 15 : 7) {
  if (is("+gfx8-insts"))
    Disassembler.reset(Target->createMCDisassembler(*Subtarget, Context));
  else
    Disassembler = createEarlyDisassembler(*Target, *Opcodes, Context);
  for (unsigned Index : seq(NumCounter))
    if (is(rowOf(Counter(Index)).Chips))
      Counters.push_back(Counter(Index));
  for (const WaitRow &Row : waitTable())
    if (is_contained(Counters, Row.For))
      Waits.push_back(&Row);
  for (const QueueRow &Row : queueTable())
    if (is_contained(Counters, Row.For))
      Queues.push_back(&Row);
  for (const HazardRow &Row : hazardTable())
    if (is(Row.Chips))
      Hazards.push_back(&Row);
}

Decoder::~Decoder() = default;

static bool matches(unsigned Class, StringRef Mnemonic) {
  static const auto Patterns = [] {
    std::vector<SmallVector<GlobPattern, 1>> All(NumIs);
    for (auto [Row, Own] : zip(classTable(), All))
      if (Row.How == Test::ByMnemonic)
        for (StringRef Word : split(Row.Text, ' '))
          Own.push_back(cantFail(GlobPattern::create(Word, 64)));
    return All;
  }();
  return any_of(Patterns[Class],
                [&](const GlobPattern &P) { return P.match(Mnemonic); });
}

/// Evaluates a class that is made of others.
static bool combine(const IsRow &Row, const std::bitset<NumIs> &Classes) {
  auto Holds = [&](Is Part) { return Classes[unsigned(Part)]; };
  return Row.How == Test::ByAll
             ? all_of(Row.Of, Holds)
             : any_of(Row.Of, Holds) == (Row.How == Test::ByAny);
}

uint8_t Decoder::passIndex(const MCInst &Inst) const {
  // These take twice as long if a factor has 8 bits, which the name tells.
  if (StringRef Name = Opcodes->getName(Inst.getOpcode());
      Name.contains("F8F6F4"))
    return 1 + Name.contains("32X32") + Name.contains("_f8");
  const int Passes = Subtarget->getSchedModel().computeInstrLatency(
      *Subtarget, Opcodes->get(Inst.getOpcode()).getSchedClass());
  return Log2_32_Ceil(std::clamp(Passes, 2, 16)) - 1;
}

const Decoder::Shape &Decoder::shapeOf(const MCInst &Inst) {
  auto [Entry, IsNew] = Shapes.try_emplace(Inst.getOpcode());
  Shape &S = Entry->second;
  if (!IsNew)
    return S;
  S.Mnemonic = StringRef(Printer->getMnemonic(Inst).first)
                   .ltrim()
                   .take_until([](char C) { return isSpace(C); });
  std::bitset<NumIs> IsOpen;
  for (auto [Index, Row] : enumerate(classTable())) {
    if (Row.How == Test::ByMnemonic || Row.How == Test::ByChip) {
      S.Classes[Index] =
          Row.How == Test::ByChip ? is(Row.Text) : matches(Index, S.Mnemonic);
      continue;
    }
    const bool IsLeaf = is_contained(
        {Test::ByTrait, Test::ByOperand, Test::ByImmediate}, Row.How);
    // One part that is known may settle the whole.
    const bool Settles = Row.How != Test::ByAll;
    bool HasOpenPart = false, IsSettled = false;
    for (Is Part : Row.Of) {
      HasOpenPart |= IsOpen[unsigned(Part)];
      IsSettled |=
          !IsOpen[unsigned(Part)] && S.Classes[unsigned(Part)] == Settles;
    }
    IsOpen[Index] = IsLeaf || (HasOpenPart && !IsSettled);
    if (IsOpen[Index])
      S.Open.push_back(Index);
    else
      S.Classes[Index] = combine(Row, S.Classes);
  }
  if (S.Classes[unsigned(Is::Matrix)])
    S.PassIndex = passIndex(Inst);
  return S;
}

void Decoder::add(Decoded &I, MCRegister Reg, Usage Does, int Index) {
  auto [Entry, IsNew] = Places.try_emplace(Reg.id());
  if (IsNew)
    Entry->second = Operand::named(Registers->getName(Reg));
  if (!Entry->second)
    return;
  Operand O = *Entry->second;
  O.Does = Does;
  O.Index = Index;
  if (O.In == File::Vcc || O.In == File::Exec) {
    if (StringRef(Registers->getName(Reg)).starts_with("SRC_"))
      O.Does = Usage::ZeroFlag;
    if (WaveSize == 32 && (Index < 0 || O.Does == Usage::ZeroFlag))
      O.End = O.Begin + 2;
  }
  // Only the instructions that compute their address from it need this pair,
  // and the descriptor sets it aside for them.
  if (O.In != File::Sgpr || Index >= 0)
    I.Registers.push_back(O);
}

static Usage useOf(Role R) {
  switch (R) {
  case Role::Src0:
    return Usage::Src0;
  case Role::Src1:
    return Usage::Src1;
  case Role::Src2:
    return Usage::Src2;
  case Role::VData:
  case Role::VData1:
  case Role::VDataIn:
    return Usage::Data;
  default:
    return Usage::OtherSource;
  }
}

/// Whether an export reads its operand \p Index. The others decode as v0.
static bool exportsOperand(const Decoded &I, unsigned Index) {
  const unsigned Last = I.Machine.size() - 1;
  return isExported(Index - 1, I.immediateAt(Last).value_or(0),
                    I.immediateAt(Last - 1).value_or(0));
}

void Decoder::findRegisters(Decoded &I) {
  const MCInstrDesc &Desc = Opcodes->get(I.Machine.getOpcode());
  const Opcode &Op = Opcode::get(I.Machine.getOpcode());
  const bool IsMemory = I.is(Is::Memory) || I.is(Is::SMem);
  for (unsigned Index : seq(Desc.getNumOperands())) {
    const int Tied = Desc.getOperandConstraint(Index, MCOI::TIED_TO);
    const unsigned From = Tied < 0 ? Index : Tied;
    if (From >= I.Machine.size() || !I.Machine.getOperand(From).isReg() ||
        (I.is(Is::Export) && !exportsOperand(I, Index)))
      continue;
    // A load that keeps part of its result does not read it.
    if (Tied >= 0 && IsMemory && !I.is(Is::Atomic))
      continue;
    add(I, I.Machine.getOperand(From).getReg(),
        Index < Desc.getNumDefs() ? Usage::Result
        : Tied < 0                ? useOf(Op.Roles[Index])
        : IsMemory                ? Usage::Data
                                  : Usage::Kept,
        Index);
  }
  for (MCRegister Reg : Desc.implicit_uses())
    add(I, Reg, Usage::ImplicitSource, -1);
  for (MCRegister Reg : Desc.implicit_defs())
    add(I, Reg, Usage::ImplicitResult, -1);

  for (Operand &O : I.Registers) {
    if (IsMemory && O.End - O.Begin == 2 &&
        O.isIn({{Usage::Result, Usage::Data}, {File::Vgpr}})) {
      O.Begin += I.is(Is::HighHalf);
      O.End -= I.is(Is::LowHalf);
    }
  }
  if (I.is(Is::SetReg) || I.is(Is::GetReg)) {
    constexpr unsigned Mode = 1;
    const uint16_t Id = I.Mnemonic == "s_setvskip" ? Mode : I.Immediate & 63;
    I.Registers.push_back(
        {I.is(Is::SetReg) ? Usage::ImplicitResult : Usage::ImplicitSource,
         File::HwReg, uint16_t(2 * Id), uint16_t(2 * Id + 2)});
  }
}

SetOf<Trait> Decoder::findTraits(Decoded &I) const {
  const Opcode &Op = Opcode::get(I.Machine.getOpcode());
  const StringRef Name = Opcodes->getName(I.Machine.getOpcode());
  auto Field = [&](Role R, int64_t Default = 0) {
    const std::optional<unsigned> Index = Op.indexOf(R);
    return Index ? I.immediateAt(*Index).value_or(Default) : Default;
  };
  SetOf<Trait> Traits;
  if (I.is(Is::Valu)) {
    constexpr int64_t WholeDword = 6, SourceIsHigh = 4, ResultIsHigh = 8;
    const bool IsPacked = I.Mnemonic.starts_with("v_pk_") || I.is(Is::Dot) ||
                          I.Mnemonic.contains("_mix") || I.is(Is::Matrix);
    const bool PacksBytes =
        I.Mnemonic.starts_with("v_cvt_") && !I.Mnemonic.ends_with("8");
    Traits.insert(Trait::IsDpp, Name.contains("_dpp"));
    Traits.insert(Trait::ShiftsResult,
                  Field(Role::DstSel, WholeDword) != WholeDword ||
                      I.Mnemonic.contains("_mixhi") ||
                      (!IsPacked && Field(Role::Src0Mods) & ResultIsHigh) ||
                      (PacksBytes && Field(Role::Src2Mods) & SourceIsHigh));
    Traits.insert(Trait::HasLiteral,
                  I.Bytes > Opcodes->get(I.Machine.getOpcode()).getSize() ||
                      Op.indexOf(Role::Literal));
    return Traits;
  }
  const std::optional<unsigned> SOffset = Op.indexOf(Role::SOffset);
  I.Offset = Field(Role::Offset);
  if (Op.indexOf(Role::Offset1))
    I.Offset = std::max<unsigned>(I.Offset, Field(Role::Offset1));
  Traits.insert(Trait::HasScalarOffset, SOffset && I.registerAt(*SOffset));
  Traits.insert(Trait::HasOddOffset, I.Offset & 6);
  Traits.insert(Trait::IsLong, I.Bytes >= 16);
  Traits.insert(Trait::UsesGds, Field(Role::Gds));
  Traits.insert(Trait::UsesLds, I.is(Is::VMem) && Name.contains("_LDS"));
  Traits.insert(Trait::HasCachePolicy, Field(Role::CPol));
  for (const Operand &O : I.Registers) {
    Traits.insert(Trait::HasWideData,
                  O.Does == Usage::Data && O.End - O.Begin > 4);
    Traits.insert(Trait::OverwritesSource,
                  O.writes() && any_of(I.Registers, [&](const Operand &Read) {
                    return !Read.writes() && Read.overlaps(O);
                  }));
  }
  return Traits;
}

std::optional<Decoded> Decoder::decode(ArrayRef<uint8_t> Code, uint64_t Address,
                                       const MCInst *Written) {
  Decoded I;
  uint64_t Size;
  // A soft failure is about bits that the hardware ignores.
  if (Disassembler->getInstruction(I.Machine, Size, Code, Address, nulls()) ==
      MCDisassembler::Fail)
    return std::nullopt;
  if (Written)
    I.Machine = *Written;
  I.Address = Address;
  I.Bytes = Size;
  const Shape &S = shapeOf(I.Machine);
  I.Mnemonic = S.Mnemonic;
  I.Classes = S.Classes;
  I.PassIndex = S.PassIndex;
  const unsigned Last = I.Machine.size() - 1;
  I.Immediate = I.immediateAt(I.is(Is::Export) ? 0 : Last).value_or(0);
  if (I.is(Is::Nop))
    I.WaitStates = (I.Immediate & NopMask) + 1;
  if (I.is(Is::LdsDirect))
    I.OwnWait = I.immediateAt(Last - is("+gfx12-insts")).value_or(0);

  findRegisters(I);
  const SetOf<Trait> Traits = findTraits(I);
  if (I.is(Is::Call) || I.is(Is::SetPc))
    for (File In : {File::Vgpr, File::Agpr, File::Sgpr, File::Vcc})
      I.Registers.push_back({Usage::Passed, In, 0, 2048});
  const ArrayRef<IsRow> Rows = classTable();
  for (unsigned Index : S.Open) {
    const IsRow &Row = Rows[Index];
    I.Classes[Index] = Row.How == Test::ByTrait ? Traits.Bits & Row.Traits.Bits
                       : Row.How == Test::ByOperand ? I.has(Row.With)
                       : Row.How == Test::ByImmediate
                           ? (I.Immediate & Row.Mask) == Row.Value
                           : combine(Row, I.Classes);
  }
  return I;
}

std::string Decoder::text(const Decoded &I) const {
  std::string Text;
  raw_string_ostream OS(Text);
  Printer->printInst(&I.Machine, I.Address, "", *Subtarget, OS);
  return StringRef(Text).trim().str();
}
