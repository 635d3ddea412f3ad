//===- Sequence.cpp - Short trees of integer instructions -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/discover/Sequence.h"
#include "verify/isa/Instruction.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::discover;

// Of two results, the earlier one is preferred.
// clang-format off
static constexpr Operation Operations[] = {
  {"V_AND_B32_e64", "G_AND<32> {0}, {1}"},
  {"V_OR_B32_e64", "G_OR<32> {0}, {1}"},
  {"V_XOR_B32_e64", "G_XOR<32> {0}, {1}"},
  {"V_NOT_B32_e32", "G_XOR<32> {0}, -1"},
  {"V_ADD_U32_e64", "G_ADD<32> {0}, {1}", "Gfx9Insts"},
  {"V_SUB_U32_e64", "G_SUB<32> {0}, {1}", "Gfx9Insts"},
  {"V_LSHLREV_B32_e64", "G_SHL<32> {1}, {0}"},
  {"V_LSHRREV_B32_e64", "G_LSHR<32> {1}, {0}"},
  {"V_ASHRREV_I32_e64", "G_ASHR<32> {1}, {0}"},
  {"V_MIN_I32_e64", "Generic<\"G_SMIN\", 32> {0}, {1}"},
  {"V_MAX_I32_e64", "Generic<\"G_SMAX\", 32> {0}, {1}"},
  {"V_MIN_U32_e64", "Generic<\"G_UMIN\", 32> {0}, {1}"},
  {"V_MAX_U32_e64", "Generic<\"G_UMAX\", 32> {0}, {1}"},
  {"V_MUL_U32_U24_e64", "UnsignedProduct24 {0}, {1}"},
  {"V_MUL_I32_I24_e64", "SignedProduct24 {0}, {1}"},
  {"V_BFE_U32_e64", "Generic<\"G_UBFX\", 32> {0}, {1}, {2}"},
  {"V_BFE_I32_e64", "Generic<\"G_SBFX\", 32> {0}, {1}, {2}"},
  {"V_BFI_B32_e64"},
  {"V_BFM_B32_e64"},
  {"V_ADD3_U32_e64", "G_ADD<32> (G_ADD<32> {0}, {1}), {2}", "Gfx9Insts"},
  {"V_LSHL_ADD_U32_e64", "G_ADD<32> (G_SHL<32> {0}, {1}), {2}", "Gfx9Insts"},
  {"V_ADD_LSHL_U32_e64", "G_SHL<32> (G_ADD<32> {0}, {1}), {2}", "Gfx9Insts"},
  {"V_LSHL_OR_B32_e64", "G_OR<32> (G_SHL<32> {0}, {1}), {2}", "Gfx9Insts"},
  {"V_AND_OR_B32_e64", "G_OR<32> (G_AND<32> {0}, {1}), {2}", "Gfx9Insts"},
  {"V_OR3_B32_e64", "G_OR<32> (G_OR<32> {0}, {1}), {2}", "Gfx9Insts"},
  {"V_XAD_U32_e64", "G_ADD<32> (G_XOR<32> {0}, {1}), {2}", "Gfx9Insts"},
  {"V_MAD_U32_U24_e64", "G_ADD<32> (UnsignedProduct24 {0}, {1}), {2}"},
  {"V_MAD_I32_I24_e64", "G_ADD<32> (SignedProduct24 {0}, {1}), {2}"},
  {"V_MED3_I32_e64"},
  {"V_MED3_U32_e64"},
  {"V_SAD_U32_e64"},
  {"V_MUL_LO_U32_e64", "G_MUL<32> {0}, {1}"},
  {"S_AND_B32", "G_AND<32> {0}, {1}"},
  {"S_OR_B32", "G_OR<32> {0}, {1}"},
  {"S_XOR_B32", "G_XOR<32> {0}, {1}"},
  {"S_NOT_B32", "G_XOR<32> {0}, -1"},
  {"S_ADD_I32", "G_ADD<32> {0}, {1}"},
  {"S_SUB_I32", "G_SUB<32> {0}, {1}"},
  {"S_MUL_I32", "G_MUL<32> {0}, {1}"},
  {"S_LSHL_B32", "G_SHL<32> {0}, {1}"},
  {"S_LSHR_B32", "G_LSHR<32> {0}, {1}"},
  {"S_ASHR_I32", "G_ASHR<32> {0}, {1}"},
  {"S_MIN_I32", "Generic<\"G_SMIN\", 32> {0}, {1}"},
  {"S_MAX_I32", "Generic<\"G_SMAX\", 32> {0}, {1}"},
  {"S_MIN_U32", "Generic<\"G_UMIN\", 32> {0}, {1}"},
  {"S_MAX_U32", "Generic<\"G_UMAX\", 32> {0}, {1}"},
  {"S_SEXT_I32_I8", "G_SEXT_INREG<32> {0}, 8"},
  {"S_SEXT_I32_I16", "G_SEXT_INREG<32> {0}, 16"},
  {"S_ANDN2_B32"},
  {"S_ORN2_B32"},
  {"S_ABSDIFF_I32"},
  {"S_BFM_B32"},
  {"S_BFE_U32"},
  {"S_BFE_I32"},
  {"S_PACK_LL_B32_B16", "", "Gfx9Insts"},
  {"S_PACK_LH_B32_B16", "", "Gfx9Insts"},
  {"S_PACK_HH_B32_B16", "", "Gfx9Insts"}};
// clang-format on

ArrayRef<Operation> discover::operations() { return Operations; }

const AluOp &discover::meaningOf(const Operation &Op) {
  static const auto Rows = map_to_vector(Operations, [](const Operation &Own) {
    return findAluOp(Own.Opcode.take_until(isLower).rtrim('_'));
  });
  return *Rows[&Op - Operations];
}

unsigned Sequence::length() const {
  return Op ? 1 + sum_of(map_range(Sources, std::mem_fn(&Sequence::length)))
            : 0;
}

Term Sequence::evaluate(ArrayRef<Term> Inputs) const {
  if (!Op)
    return IsInput ? Inputs[Value] : Term::constant(32, Value);
  SmallVector<Term, 3> Values;
  for (const Sequence &Source : Sources)
    Values.push_back(Source.evaluate(Inputs));
  return meaningOf(*Op).Evaluate({Values}).Value;
}

static bool isInline(uint32_t Bits) { return Bits + 16 <= 80; }

static std::string leafText(const Sequence &S) {
  return S.IsInput           ? std::string{'$', char('a' + S.Value)}
         : isInline(S.Value) ? itostr(int32_t(S.Value))
                             : "0x" + utohexstr(S.Value, /*LowerCase=*/true);
}

std::string Sequence::asPattern() const {
  if (!Op)
    return (IsInput ? "s32:" : "") + leafText(*this);
  auto Parts = map_to_vector(Sources, std::mem_fn(&Sequence::asPattern));
  Parts.resize(MaxInputs);
  return "(" +
         formatv(/*Validate=*/false, Op->Pattern.data(), Parts[0], Parts[1],
                 Parts[2])
             .str() +
         ")";
}

std::string Sequence::asResult() const {
  if (!Op)
    return "(Value " + leafText(*this) + ")";
  // Before gfx10 the long encoding has no room for a literal.
  const auto Parts = map_to_vector(Sources, [](const Sequence &Source) {
    return Source.IsInput || isInline(Source.Value)
               ? leafText(Source)
               : "(S_MOV_B32 (Signed32 " + leafText(Source) + "))";
  });
  return formatv("(Machine<\"{0}\", 32> {1})", Op->Opcode, join(Parts, ", "));
}

namespace {
/// Reads the sequence under one instruction.
class SequenceReader {
public:
  explicit SequenceReader(const MachineRegisterInfo &MRI) : MRI(MRI) {}

  /// Takes in no more than \p Length instructions.
  std::optional<Sequence> read(const MachineInstr &Root, unsigned Length) {
    Room = Length;
    Inputs.clear();
    std::optional<Sequence> S = instruction(Root);
    return !Room && Inputs.size() <= MaxInputs ? S : std::nullopt;
  }

private:
  std::optional<Sequence> instruction(const MachineInstr &MI);
  Sequence operand(const MachineOperand &MO, const Operation &User);

  const MachineRegisterInfo &MRI;
  unsigned Room = 0;
  SmallVector<std::pair<Register, unsigned>, 4> Inputs;
};
} // namespace

static const Operation *operationOf(const MachineInstr &MI) {
  const MachineOp I(MI);
  const Operation *Op = find_if(
      Operations, [&](const Operation &Own) { return Own.Opcode == I->Name; });
  const bool FlagIsRead = any_of(MI.implicit_operands(), [](const auto &MO) {
    return MO.isDef() && !MO.isDead();
  });
  return Op == std::end(Operations) || Op->Pattern.empty() || I[Role::Clamp] ||
                 FlagIsRead
             ? nullptr
             : Op;
}

std::optional<Sequence> SequenceReader::instruction(const MachineInstr &MI) {
  Sequence S = {operationOf(MI)};
  if (!S.Op)
    return std::nullopt;
  --Room;
  for (const unsigned Index : seq<unsigned>(meaningOf(*S.Op).Sources.size()))
    S.Sources.push_back(operand(MI.getOperand(1 + Index), *S.Op));
  return S;
}

Sequence SequenceReader::operand(const MachineOperand &MO,
                                 const Operation &User) {
  if (MO.isImm())
    return Sequence::constant(MO.getImm());
  const MachineInstr *Def =
      MO.isReg() && MO.getReg().isVirtual() && !MO.getSubReg()
          ? MRI.getVRegDef(MO.getReg())
          : nullptr;
  if (Def && (Def->isCopy() || Def->isMoveImmediate()) &&
      (Def->getOperand(1).isImm() ||
       (Def->getOperand(1).isReg() && Def->getOperand(1).getReg().isVirtual())))
    return operand(Def->getOperand(1), User);
  if (const Operation *Op = Def ? operationOf(*Def) : nullptr;
      Op && Room && Op->isScalar() == User.isScalar() &&
      MRI.hasOneNonDBGUse(MO.getReg()))
    return *instruction(*Def);

  const std::pair Key(MO.isReg() ? MO.getReg() : Register(),
                      MO.isReg() ? MO.getSubReg() : unsigned(Inputs.size()));
  if (!is_contained(Inputs, Key))
    Inputs.push_back(Key);
  return Sequence::input(find(Inputs, Key) - Inputs.begin());
}

void discover::forEachSequence(const MachineFunction &MF,
                               function_ref<void(const Sequence &)> Visit) {
  SequenceReader Reader(MF.getRegInfo());
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      for (const unsigned Length : seq_inclusive(2u, MaxLength))
        if (const std::optional<Sequence> S = Reader.read(MI, Length))
          Visit(*S);
}
