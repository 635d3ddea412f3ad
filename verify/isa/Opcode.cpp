//===- Opcode.cpp - The table of instructions -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Opcode.h"
#include "verify/isa/Transfers.h"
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
  {"V_PERMLANE16_SWAP_B32", Effect::SwapRows},
  {"V_PERMLANE32_SWAP_B32", Effect::SwapRows, Opcode::Wide},
  {"DS_PERMUTE_B32", Effect::Push},   {"DS_BPERMUTE_B32", Effect::Pull},
  {"DS_SWIZZLE_B32", Effect::Swizzle},

  {"SI_IF", Effect::If},              {"SI_ELSE", Effect::Else},
  {"S_INVERSE_BALLOT_U32", Effect::ToMask},
  {"S_INVERSE_BALLOT_U64", Effect::ToMask},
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

/// The same for real instructions, ahead of the table above. A proof takes their
/// pseudos to do nothing, or something that it does not know.
static constexpr Special RealSpecials[] = {
  {"V_DUAL_*", Effect::Dual},         {"V_MFMA_*", Effect::Matrix},
  {"V_WMMA_*", Effect::Matrix},       {"S_WAIT*", Effect::Wait},
  {"BUFFER_GL*", Effect::Cache},      {"BUFFER_WB*", Effect::Cache},
  {"BUFFER_INV*", Effect::Cache},     {"GLOBAL_INV", Effect::Cache},
  {"GLOBAL_WB*", Effect::None},       {"S_DELAY_ALU", Effect::None},
  {"S_SETPRIO*", Effect::None},       {"S_VERSION", Effect::None},
  {"S_TTRACEDATA*", Effect::None},    {"S_ATC_PROBE*", Effect::None},
  {"DS_NOP", Effect::None},           {"V_PIPEFLUSH", Effect::None},
  {"S_BARRIER_SIGNAL_IMM", Effect::Signal}, {"S_BARRIER_SIGNAL_ISFIRST_IMM", Effect::Signal, Opcode::OnScc},
  {"S_SENDMSG", Effect::Message},     {"S_ADD_PC_I64", Effect::AddPc},
  {"S_MEMTIME", Effect::ReadClock},   {"S_MEMREALTIME", Effect::ReadClock},
  {"S_GET_SHADER_CYCLES_U64", Effect::ReadClock},
  {"S_SET_VGPR_MSB", Effect::SetBanks}, {"V_SWAP_B16", Effect::Swap, Opcode::Narrows},
  {"V_PERMLANE16_VAR_B32", Effect::RowPermute},
  {"V_PERMLANEX16_VAR_B32", Effect::RowPermute, Opcode::Upper},
  {"EXP", Effect::Export},            {"EXP_DONE", Effect::Export},
  {"DS_APPEND", Effect::Append},      {"DS_CONSUME", Effect::Append, Opcode::Inverted}};

/// Loads that transpose, with the plain load of their size.
static constexpr std::tuple<StringLiteral, StringLiteral, unsigned> Transposing[] = {
  {"DS_READ_B64_TR_B16", "DS_READ_B64", 16},   {"DS_READ_B64_TR_B8", "DS_READ_B64", 8},
  {"DS_READ_B64_TR_B4", "DS_READ_B64", 4},     {"DS_READ_B96_TR_B6", "DS_READ_B96", 6},
  {"DS_LOAD_TR16_B128", "DS_READ_B128", 16},
  {"GLOBAL_LOAD_TR_B128_w32", "GLOBAL_LOAD_B128", 16},
  {"GLOBAL_LOAD_TR_B64_w32", "GLOBAL_LOAD_B64", 8}};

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
  {"V_CLZ_I32_U32", "V_FFBH_U32"},     {"V_CTZ_I32_B32", "V_FFBL_B32"},
  {"V_CLS_I32", "V_FFBH_I32"},         {"V_MUL_DX9_ZERO_F32", "V_MUL_LEGACY_F32"},
  {"V_FMA_DX9_ZERO_F32", "V_FMA_LEGACY_F32"}, {"V_FMAC_DX9_ZERO_F32", "V_FMAC_LEGACY_F32"},
  {"V_CVT_FLOOR_I32_F32", "V_CVT_FLR_I32_F32"}, {"V_CVT_NEAREST_I32_F32", "V_CVT_RPI_I32_F32"},
  {"V_CVT_PK_NORM_I16_F32", "V_CVT_PKNORM_I16_F32"},
  {"V_CVT_PK_NORM_U16_F32", "V_CVT_PKNORM_U16_F32"},
  {"V_CVT_PK_RTZ_F16_F32", "V_CVT_PKRTZ_F16_F32"},
  {"V_DOT2ACC_F32_F16", "V_DOT2C_F32_F16"},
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
  if (Stem == "V_PK_MOV_B32") {
    Op.Traits |= Opcode::PicksDwords;
    return Stem.str();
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
      !Type.empty() && !(Type.contains("BF16") && Op.Desc->isPseudo())) {
    if (Type.contains("BF16"))
      Op.Traits |= Opcode::OnBFloats;
    if (Base.ends_with("MAD"))
      Op.Traits |= Opcode::FlushesHalves;
    Op.Traits |= Opcode::Mixed |
                 (Type.starts_with("_F32") ? 0u : Opcode::Narrows) |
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
  if (Op.Alu && Op.Alu->NeedsConstants && Op.Desc->isPseudo())
    Op.Alu = nullptr;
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
  Set(Opcode::TakesPairs, Verb.starts_with("V_DOT2_") && Verb.ends_with("32"));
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

/// \p Name up to its encoding. Some real instructions have their pseudo's name
/// right after their own: V_ADD_NC_I16V_ADD_I16_t16_e64_gfx11.
static StringRef stemOf(StringRef Name) {
  const StringRef Stem = Name.take_until(isLower).rtrim('_');
  const auto *Last = adjacent_find(
      Stem, [](char A, char B) { return isDigit(A) && B == 'V'; });
  return Last == Stem.end() ? Stem : Stem.drop_front(Last + 1 - Stem.begin());
}

/// The operands are both results, the sources of X, and then those of Y.
static void describeDual(Opcode &Op) {
  auto [X, Y] = Op.Name.drop_front(strlen("V_DUAL_")).split("_X_");
  ArrayRef<Role> Rest = ArrayRef(Op.Roles).drop_front(2);
  const Role *OfY =
      std::find(find(Rest, Role::Src0) + 1, Rest.end(), Role::Src0);
  OfY -= OfY[-1] == Role::Src0Mods;
  for (auto [Name, Roles] : {std::pair(X, ArrayRef(Rest.begin(), OfY)),
                             {Y, ArrayRef(OfY, Rest.end())}}) {
    Opcode Half{Op.Number, Op.Name, stemOf(Name), Op.Desc, {Role::VDst}};
    append_range(Half.Roles, Roles);
    Half.Traits = Opcode::PerLane;
    Half.Alu = findAluOp(("V_" + Half.Stem).str());
    Half.Does = Half.Alu ? Effect::Compute : Effect::Unknown;
    Op.Halves.push_back(std::move(Half));
  }
}

static std::optional<MemoryOpcode> accessOf(const Opcode &Op) {
  if (StringRef Rest = Op.Name;
      !Op.Desc->isPseudo() && Rest.consume_front("GLOBAL_LOAD_ASYNC_TO_")) {
    std::optional<MemoryOpcode> Load =
        MemoryOpcode::parse(("GLOBAL_LOAD_" + Rest).str());
    if (Load)
      Load->IsAsync = true;
    return Load;
  }
  for (auto [Name, Plain, Bits] : Transposing)
    if (StringRef Rest = Op.Name;
        !Op.Desc->isPseudo() && Rest.consume_front(Name)) {
      std::optional<MemoryOpcode> Load =
          MemoryOpcode::parse((Plain + Rest).str());
      if (Load)
        Load->TransposedBits = Bits;
      return Load;
    }
  const std::optional<MemoryOpcode> Plain = MemoryOpcode::parse(Op.Name);
  return Plain || !Op.Desc->isPseudo() ? Plain : describeTransfer(Op.Name);
}

static const Special *findSpecial(ArrayRef<Special> Rows, StringRef Wanted) {
  const auto *Row = find_if(Rows, [&](const Special &S) {
    StringRef Stem = S.Stem;
    return Stem.consume_back("*") ? Wanted.starts_with(Stem) : Wanted == Stem;
  });
  return Row == Rows.end() ? nullptr : Row;
}

static Opcode describe(unsigned Number) {
  const MCInstrInfo &Info = instructionInfo();
  const StringRef Name = Info.getName(Number);
  Opcode Op{Number, Name, stemOf(Name), &Info.get(Number)};
  append_range(Op.Roles, ArrayRef(AllRoles).slice(FirstRole[Number],
                                                  Op.Desc->getNumOperands()));
  if (Op.Stem.starts_with("V_") || Op.Stem.starts_with("AV_"))
    Op.Traits |= Opcode::PerLane;
  if (is_contained(
          {"DS", "BUFFER", "TBUFFER", "FLAT", "GLOBAL", "SCRATCH", "IMAGE"},
          Op.Stem.split('_').first))
    Op.Traits |= Opcode::VectorMemory;
  const Special *Row =
      Op.Desc->isPseudo() ? nullptr : findSpecial(RealSpecials, Op.Stem);
  if (Row || (Row = findSpecial(Specials, Op.Stem))) {
    Op.Does = Row->Does;
    Op.Traits |= Row->Traits;
    // The sizes of the data and of the address follow the operation.
    for (StringRef Size : {"_V1", "_V2", "_V3", "_V4", "_V5"})
      if (Op.Does == Effect::Image)
        Op.Stem = Op.Stem.split(Size).first;
    if (Op.Does == Effect::Dual)
      describeDual(Op);
  } else if (std::optional<MemoryOpcode> Memory = accessOf(Op)) {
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

std::vector<const Opcode *> Opcode::startingWith(StringRef Prefix) {
  std::vector<const Opcode *> Found;
  for (const unsigned Number : seq(instructionInfo().getNumOpcodes()))
    if (instructionInfo().getName(Number).starts_with(Prefix))
      Found.push_back(&get(Number));
  return Found;
}
