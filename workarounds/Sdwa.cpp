//===- Sdwa.cpp - Fields that LLVM's SDWA pass would get wrong ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"

using namespace llvm;
using namespace wavesel;

namespace {
struct Bits {
  int64_t Low, Width;
};
} // namespace

/// The value of \p MO as the pass finds it, or -1.
static int64_t constantIn(const MachineOperand &MO, const GCNTarget &T) {
  const MachineInstr *Def = MO.isReg() && MO.getReg().isVirtual()
                                ? T.MRI.getUniqueVRegDef(MO.getReg())
                                : nullptr;
  const MachineOperand &Value =
      Def && Def->isMoveImmediate() ? Def->getOperand(1) : MO;
  return Value.isImm() ? Value.getImm() : -1;
}

/// The byte or half that is all of the result of \p MI, if there is one.
static std::optional<Bits> extractedBy(const MachineInstr &MI,
                                       const GCNTarget &T) {
  const StringRef Stem = stemOf(MI, T);
  auto At = [&](unsigned Index) { return constantIn(MI.getOperand(Index), T); };
  Bits Field = {0, 0};
  if (Stem == "V_AND_B32")
    Field.Width = is_contained({At(1), At(2)}, 0xff)     ? 8
                  : is_contained({At(1), At(2)}, 0xffff) ? 16
                                                         : 0;
  else if (Stem.starts_with("V_BFE_"))
    Field = {At(2), At(3)};
  else if (Stem == "V_LSHRREV_B32" || Stem == "V_ASHRREV_I32")
    Field = {At(1), 32 - At(1)};
  else if (Stem.starts_with("V_LSHRREV_B16") || Stem == "V_ASHRREV_I16")
    Field = {8, 8};
  if ((Field.Width == 8 || Field.Width == 16) && Field.Low % Field.Width == 0)
    return Field;
  return std::nullopt;
}

/// The byte or half of the source \p MO that its instruction reads, if only
/// one.
static std::optional<Bits> readOf(const MachineOperand &MO,
                                  const GCNTarget &T) {
  const MachineInstr &MI = *MO.getParent();
  if (!stemOf(MI, T).ends_with("_sdwa"))
    return extractedBy(MI, T);
  // The selectors come last, and each source follows its modifiers.
  enum { First = 2, Second = 4, LowHalf = 4, WholeDword = 6 };
  const bool HasLater = MO.getOperandNo() == First &&
                        MI.getDesc().operands()[Second].RegClass >= 0;
  const int64_t Select =
      MI.getOperand(MI.getNumExplicitOperands() - 1 - HasLater).getImm();
  if (Select == WholeDword)
    return std::nullopt;
  return Select < LowHalf ? Bits{8 * Select, 8}
                          : Bits{16 * (Select - LowHalf), 16};
}

static bool takesFieldWrongly(const MachineOperand &Use, StringRef From,
                              const Bits &Field, const GCNTarget &T) {
  const bool IsSigned = From.starts_with("V_ASHR") || From == "V_BFE_I32";
  // A field of a field keeps the sign of the first, and the same field twice
  // counts as once.
  if (const std::optional<Bits> Read = readOf(Use, T))
    return IsSigned || (Field.Low && Read->Low + Read->Width > Field.Width);
  // A source with the modifiers of a float has no bit for the sign. And a
  // byte's sign would fill the high half, which a shift of 16 bits clears.
  const StringRef Own = stemOf(*Use.getParent(), T);
  return IsSigned && (Own.ends_with("_F16") || Own.ends_with("_F32") ||
                      Own == "V_CNDMASK_B32" ||
                      (From.ends_with("16") && !Own.ends_with("16")));
}

static bool isTakenWrongly(const MachineInstr &MI, const GCNTarget &T) {
  const auto Uses = T.MRI.use_nodbg_operands(MI.getOperand(0).getReg());
  if (const std::optional<Bits> Field = extractedBy(MI, T))
    return any_of(Uses, [&](const MachineOperand &Use) {
      return takesFieldWrongly(Use, stemOf(MI, T), *Field, T);
    });
  // LLVM asks each source of an or which part of a VGPR it writes.
  return MI.isCompare() && any_of(Uses, [&](const MachineOperand &Use) {
           return stemOf(*Use.getParent(), T) == "V_OR_B32";
         });
}

void wavesel::isolateFromSdwa(const GCNTarget &T) {
  if (T.CPU.has(Feature::Gfx11Insts))
    return;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (isKind(MI, GCN::VALU_KIND) && MI.getNumExplicitDefs() &&
          MI.getOperand(0).getReg().isVirtual() && isTakenWrongly(MI, T))
        copyResult(MI, T);
}
