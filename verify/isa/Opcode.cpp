//===- Opcode.cpp - The table of instructions -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Opcode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include <atomic>
#include <deque>
#include <mutex>

using namespace llvm;
using namespace wavesel;

namespace {
#include "verify/isa/Roles.inc"

/// A stem that ends in a star stands for all that begin like it.
struct Special {
  StringLiteral Stem;
  Effect Does;
  uint32_t Traits = 0;
};
} // namespace

/// The instructions that are no arithmetic and no plain access. The first row
/// that fits counts.
// clang-format off
static constexpr Special Specials[] = {
  {"S_NOP", Effect::None},            {"V_NOP", Effect::None},
  {"S_WAIT*", Effect::None},          {"S_CLAUSE", Effect::None},
  {"S_SLEEP*", Effect::None},         {"S_SETPRIO", Effect::None},
  {"S_WAKEUP", Effect::None},         {"S_INST_PREFETCH", Effect::None},
  {"S_DCACHE_*", Effect::None},       {"S_ICACHE_INV", Effect::None},
  {"S_GL1_INV", Effect::None},        {"BUFFER_GL*", Effect::None},
  {"BUFFER_WBINV*", Effect::None},    {"S_INCPERFLEVEL", Effect::None},
  {"S_DECPERFLEVEL", Effect::None},   {"S_PREFETCH*", Effect::None},
  {"S_BUFFER_PREFETCH*", Effect::None}, {"FLAT_PREFETCH*", Effect::None},
  {"GLOBAL_PREFETCH*", Effect::None}, {"ADJCALLSTACK*", Effect::None},
  {"SCHED_*", Effect::None},          {"IGLP_OPT", Effect::None},
  {"LIFETIME_*", Effect::None},       {"SI_MASKED_UNREACHABLE", Effect::None},

  {"WAVE_BARRIER", Effect::None},

  {"IMAGE_*", Effect::Image},
  {"ATOMIC_FENCE", Effect::Fence},
  {"S_BARRIER", Effect::Barrier},     {"S_BARRIER_WAIT", Effect::Barrier},

  {"S_ENDPGM", Effect::End},          {"S_TRAP", Effect::Trap},
  {"S_CODE_END", Effect::Trap},       {"V_ILLEGAL", Effect::Trap},
  {"S_BRANCH", Effect::Branch},
  {"S_CBRANCH_SCC0", Effect::Branch, Opcode::OnScc | Opcode::Inverted},
  {"S_CBRANCH_SCC1", Effect::Branch, Opcode::OnScc},
  {"S_CBRANCH_VCCZ", Effect::Branch, Opcode::OnVcc | Opcode::Inverted},
  {"S_CBRANCH_VCCNZ", Effect::Branch, Opcode::OnVcc},
  {"S_CBRANCH_EXECZ", Effect::Branch, Opcode::OnExec | Opcode::Inverted},
  {"S_CBRANCH_EXECNZ", Effect::Branch, Opcode::OnExec},
  {"S_GETPC_B64", Effect::GetPc},     {"S_SETPC_B64", Effect::SetPc},
  {"S_SWAPPC_B64", Effect::SwapPc},   {"S_CALL_B64", Effect::Call},

  {"S_ROUND_MODE", Effect::SetRounding}, {"S_DENORM_MODE", Effect::SetDenormals},
  {"S_GETREG_B32", Effect::GetRegister}, {"S_SETREG_*", Effect::SetRegister},
  {"S_SET_GPR_IDX_ON", Effect::IndexOn}, {"S_SET_GPR_IDX_IDX", Effect::SetIndex},
  {"S_SET_GPR_IDX_OFF", Effect::IndexOff},

  {"S_CMOV_B32", Effect::MoveIfScc},  {"S_CMOVK_I32", Effect::MoveIfScc},
  {"S_CMOV_B64", Effect::MoveIfScc, Opcode::Wide},
  {"S_MOVRELS_B32", Effect::MoveRelative, Opcode::IndexesSource},
  {"S_MOVRELS_B64", Effect::MoveRelative, Opcode::IndexesSource | Opcode::Wide},
  {"S_MOVRELD_B32", Effect::MoveRelative, Opcode::IndexesResult},
  {"S_MOVRELD_B64", Effect::MoveRelative, Opcode::IndexesResult | Opcode::Wide},
  {"V_MOVRELS_B32", Effect::MoveRelative, Opcode::IndexesSource},
  {"V_MOVRELD_B32", Effect::MoveRelative, Opcode::IndexesResult},
  {"V_MOVRELSD_B32", Effect::MoveRelative, Opcode::IndexesSource | Opcode::IndexesResult},
  {"V_SWAP_B32", Effect::Swap},

  {"V_READFIRSTLANE_B32", Effect::ReadFirstLane},
  {"V_READLANE_B32", Effect::ReadLane}, {"V_WRITELANE_B32", Effect::WriteLane},
  {"V_MBCNT_LO_U32_B32", Effect::CountLanes},
  {"V_MBCNT_HI_U32_B32", Effect::CountLanes, Opcode::Upper},
  {"V_PERMLANE16_B32", Effect::RowPermute},
  {"V_PERMLANEX16_B32", Effect::RowPermute, Opcode::Upper},
  {"V_PERMLANE64_B32", Effect::SwapHalves},
  {"DS_PERMUTE_B32", Effect::Push},   {"DS_BPERMUTE_B32", Effect::Pull},
  {"DS_SWIZZLE_B32", Effect::Swizzle},

  {"SI_IF", Effect::If},              {"SI_ELSE", Effect::Else},
  {"SI_IF_BREAK", Effect::IfBreak},   {"SI_LOOP", Effect::Loop},
  {"SI_END_CF", Effect::EndRegion},   {"SI_WATERFALL_LOOP", Effect::WaterfallLoop},
  {"SI_KILL_*", Effect::ChooseLanes}, {"SI_DEMOTE_I1", Effect::ChooseLanes},
  {"SI_INIT_EXEC*", Effect::ChooseLanes}, {"SI_INIT_WHOLE_WAVE", Effect::ChooseLanes},
  {"SI_WHOLE_WAVE_FUNC_SETUP", Effect::ChooseLanes},
  {"SI_PC_ADD_REL_OFFSET", Effect::PcRelative},
  {"SI_PC_ADD_REL_OFFSET64", Effect::PcRelative, Opcode::Wide},
  {"V_INDIRECT_REG_READ_GPR_IDX*", Effect::IndexedRead},
  {"V_INDIRECT_REG_WRITE_GPR_IDX*", Effect::IndexedWrite},
  {"V_INDIRECT_REG_WRITE_MOVREL*", Effect::IndexedWrite, Opcode::ByM0},
  {"S_INDIRECT_REG_WRITE_MOVREL_B32*", Effect::IndexedWrite, Opcode::ByM0},
  {"S_INDIRECT_REG_WRITE_MOVREL_B64*", Effect::IndexedWrite, Opcode::ByM0 | Opcode::Wide}};

/// Real instructions that a generation has renamed, and their pseudos.
static constexpr std::pair<StringLiteral, StringLiteral> Renamed[] = {
  {"V_ADD_NC_U32", "V_ADD_U32"},       {"V_SUB_NC_U32", "V_SUB_U32"},
  {"V_SUBREV_NC_U32", "V_SUBREV_U32"}, {"V_ADD_NC_I32", "V_ADD_I32"},
  {"V_SUB_NC_I32", "V_SUB_I32"},       {"V_ADD_NC_U16", "V_ADD_U16"},
  {"V_SUB_NC_U16", "V_SUB_U16"},       {"V_ADD_NC_I16", "V_ADD_I16"},
  {"V_SUB_NC_I16", "V_SUB_I16"},       {"V_ADD_NC_U64", "V_ADD_U64"},
  {"V_SUB_NC_U64", "V_SUB_U64"},       {"V_ADD_CO_CI_U32", "V_ADDC_U32"},
  {"V_SUB_CO_CI_U32", "V_SUBB_U32"},   {"V_SUBREV_CO_CI_U32", "V_SUBBREV_U32"},
  {"V_ADDC_CO_U32", "V_ADDC_U32"},     {"V_SUBB_CO_U32", "V_SUBB_U32"},
  {"V_SUBBREV_CO_U32", "V_SUBBREV_U32"},
  {"V_MAD_CO_U64_U32", "V_MAD_U64_U32"}, {"V_MAD_CO_I64_I32", "V_MAD_I64_I32"},
  {"S_ADD_CO_U32", "S_ADD_U32"},       {"S_SUB_CO_U32", "S_SUB_U32"},
  {"S_ADD_CO_I32", "S_ADD_I32"},       {"S_SUB_CO_I32", "S_SUB_I32"},
  {"S_ADD_CO_CI_U32", "S_ADDC_U32"},   {"S_SUB_CO_CI_U32", "S_SUBB_U32"},
  {"S_ADD_NC_U64", "S_ADD_U64"},       {"S_SUB_NC_U64", "S_SUB_U64"},
  {"S_CVT_PK_RTZ_F16_F32", "V_CVT_PKRTZ_F16_F32"}};

/// Before gfx9 the adds with these names wrote a carry.
static constexpr std::pair<StringLiteral, StringLiteral> Carrying[] = {
  {"V_ADD_U32", "V_ADD_CO_U32"},       {"V_SUB_U32", "V_SUB_CO_U32"},
  {"V_SUBREV_U32", "V_SUBREV_CO_U32"}, {"V_ADD_I32", "V_ADD_CO_U32"},
  {"V_SUB_I32", "V_SUB_CO_U32"},       {"V_SUBREV_I32", "V_SUBREV_CO_U32"}};
// clang-format on

static StringRef pseudoStem(const Opcode &Op) {
  const bool IsOld = Op.Name.ends_with("_gfx6_gfx7") ||
                     (Op.Name.ends_with("_vi") && Op.Stem.ends_with("U32"));
  for (auto [Real, Pseudo] : IsOld ? ArrayRef(Carrying) : ArrayRef(Renamed))
    if (Real == Op.Stem)
      return Pseudo;
  return Op.Stem;
}

/// The stem of the row that says what \p Op computes. Sets the traits by which
/// \p Op differs from that row.
static std::string arithmeticStem(Opcode &Op) {
  StringRef Stem = pseudoStem(Op);
  if (Stem.consume_front("V_CMPX_")) {
    Op.Traits |= Opcode::WritesExec;
    return ("V_CMP_" + Stem).str();
  }
  if (Stem.consume_front("V_PK_")) {
    Op.Traits |= Opcode::Packed;
    return ("V_" + Stem).str();
  }
  if (Stem.consume_front("V_S_")) {
    Op.Traits &= ~Opcode::PerLane;
    return ("V_" + Stem).str();
  }
  if (auto [Base, Type] = Stem.split("_MIX");
      !Type.empty() && !Type.contains("BF16")) {
    Op.Traits |= Opcode::Mixed | (Type.ends_with("16") ? Opcode::Narrows : 0u) |
                 (Type.starts_with("HI") ? Opcode::Upper : 0u);
    return (Base + "_F32").str();
  }
  for (auto [Infix, Does] : {std::pair("_SAVEEXEC", Effect::SaveExec),
                             {"_WREXEC", Effect::WriteExec}})
    if (auto [Base, Type] = Stem.split(Infix); !Type.empty()) {
      Op.Does = Does;
      // ANDN1 and ORN1 negate the source, where ANDN2 and ORN2 negate exec.
      if (!Base.consume_back("N1"))
        return (Base + Type).str();
      Op.Traits |= Opcode::Inverted;
      return (Base + "N2" + Type).str();
    }
  // The scalar unit computes on floats as the vector unit does.
  if (Stem.starts_with("S_") && !findAluOp(Stem) && Stem.contains("_F"))
    return ("V" + Stem.drop_front()).str();
  return Stem.str();
}

static void describeArithmetic(Opcode &Op) {
  Op.Alu = findAluOp(arithmeticStem(Op));
  if (!Op.Alu) {
    Op.Does = Effect::Unknown;
    return;
  }
  if (Op.Does == Effect::Unknown)
    Op.Does = Effect::Compute;
  auto Set = [&](uint32_t Traits, bool Holds) {
    Op.Traits |= Holds ? Traits : 0;
  };
  const auto [Verb, Type] = Op.Stem.rsplit('_');
  const bool IsWord = Type == "B32" || Type == "B64";
  Set(Opcode::SignedLiteral, Op.Stem.contains("_I64"));
  Set(Opcode::Moves, IsWord && Verb == "S_MOV");
  Set(Opcode::Bitwise,
      IsWord &&
          is_contained({"S_AND", "S_OR", "S_XOR", "S_ANDN2", "S_ORN2", "S_NAND",
                        "S_NOR", "S_XNOR", "S_NOT", "S_MOV", "S_CSELECT"},
                       Verb));
  Set(Opcode::Equates, Type.starts_with("U") && Verb == "S_CMP_EQ");
  Set(Opcode::Equates | Opcode::Inverted,
      Type.starts_with("U") && Verb == "S_CMP_LG");
  Set(Opcode::Counts,
      is_contained({"S_FF1_I32", "S_FLBIT_I32", "S_BCNT0_I32", "S_BCNT1_I32"},
                   Verb));
  // Those that can pick a half with op_sel.
  Set(Opcode::KeepsHalf, is_contained(Op.Roles, Role::Echo));
}

static void describeAccess(Opcode &Op) {
  Op.Does = Effect::Access;
  for (auto [Index, R] : enumerate(Op.Roles)) {
    if (R == Role::VData && Index < Op.Desc->getNumDefs())
      R = Role::VDst;
    else if (R == Role::VDataIn)
      R = Op.Memory.Kind == AccessKind::Load ? Role::VDstIn : Role::VData;
  }
}

static const MCInstrInfo &instructionInfo() {
  static const std::unique_ptr<MCInstrInfo> Info = [] {
    std::string Problem;
    return std::unique_ptr<MCInstrInfo>(
        TargetRegistry::lookupTarget(Triple("amdgcn--"), Problem)
            ->createMCInstrInfo());
  }();
  return *Info;
}

static Opcode describe(unsigned Number) {
  const MCInstrInfo &Info = instructionInfo();
  const StringRef Name = Info.getName(Number);
  Opcode Op{Number, Name, Name.take_until(isLower).rtrim('_'),
            &Info.get(Number)};
  append_range(Op.Roles, ArrayRef(AllRoles).slice(FirstRole[Number],
                                                  Op.Desc->getNumOperands()));
  if (Op.Stem.starts_with("V_") || Op.Stem.starts_with("AV_"))
    Op.Traits |= Opcode::PerLane;
  if (is_contained(
          {"DS", "BUFFER", "TBUFFER", "FLAT", "GLOBAL", "SCRATCH", "IMAGE"},
          Op.Stem.split('_').first))
    Op.Traits |= Opcode::VectorMemory;
  const auto *Row = find_if(Specials, [&](const Special &S) {
    StringRef Stem = S.Stem;
    return Stem.consume_back("*") ? Op.Stem.starts_with(Stem) : Op.Stem == Stem;
  });
  if (Row != std::end(Specials)) {
    Op.Does = Row->Does;
    Op.Traits |= Row->Traits;
    // The sizes of the data and of the address follow the operation.
    for (StringRef Size : {"_V1", "_V2", "_V3", "_V4", "_V5"})
      if (Op.Does == Effect::Image)
        Op.Stem = Op.Stem.split(Size).first;
  } else if (std::optional<MemoryOpcode> Memory = MemoryOpcode::parse(Name)) {
    Op.Memory = *Memory;
    describeAccess(Op);
  } else if (StringRef Rest = Name; Rest.consume_front("G_AMDGPU_")) {
    // A generic opcode that stands for one instruction.
    Op.Alu = findAluOp(("V_" + Rest).str());
  } else {
    describeArithmetic(Op);
  }
  return Op;
}

const Opcode &Opcode::get(unsigned Number) {
  // A program meets few of the opcodes, so a row is made on first use.
  static std::atomic<const Opcode *> Index[std::size(FirstRole)];
  static std::deque<Opcode> Rows;
  static std::mutex Lock;
  if (const Opcode *Known = Index[Number])
    return *Known;
  const std::scoped_lock Guard(Lock);
  if (!Index[Number])
    Index[Number] = &Rows.emplace_back(describe(Number));
  return *Index[Number];
}

const Opcode *Opcode::find(StringRef Name) {
  for (unsigned Number : seq(instructionInfo().getNumOpcodes()))
    if (instructionInfo().getName(Number) == Name)
      return &get(Number);
  return nullptr;
}

Error Opcode::checkHost() {
  if (instructionInfo().getNumOpcodes() == std::size(FirstRole))
    return Error::success();
  return createStringError("wavesel was built for LLVM " LLVM_VERSION_STRING
                           ", and this LLVM has other AMDGPU instructions: "
                           "rebuild wavesel against it");
}

std::optional<unsigned> Opcode::indexOf(Role R) const {
  const auto *Found = llvm::find(Roles, R);
  if (Found == Roles.end())
    return std::nullopt;
  return Found - Roles.begin();
}
