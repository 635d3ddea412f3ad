//===- Duals.cpp - Two vector instructions in one -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "finish/Duals.h"
#include "support/mir/Floats.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

static constexpr unsigned Leaders[] =
    {GCN::V_MOV_B32_e32, GCN::V_CNDMASK_B32_e32, GCN::V_ADD_F32_e32,
     GCN::V_SUB_F32_e32, GCN::V_SUBREV_F32_e32,  GCN::V_MUL_F32_e32,
     GCN::V_MIN_F32_e32, GCN::V_MAX_F32_e32,     GCN::V_FMAC_F32_e32,
     GCN::V_FMAAK_F32,   GCN::V_FMAMK_F32},
                          Followers[] = {GCN::V_ADD_U32_e32,
                                         GCN::V_LSHLREV_B32_e32,
                                         GCN::V_AND_B32_e32};

std::optional<DualHalf> DualHalf::of(MachineInstr &MI, const GCNTarget &T) {
  DualHalf Result;
  Result.MI = &MI;
  Result.CanLead = is_contained(Leaders, MI.getOpcode());
  Result.ReadsVcc = MI.getOpcode() == GCN::V_CNDMASK_B32_e32;
  // gfx1250 has other halves and limits.
  if ((!Result.CanLead && !is_contained(Followers, MI.getOpcode())) ||
      !T.CPU.has(Feature::Wave32) || T.CPU.has(Feature::Gfx1250Insts))
    return std::nullopt;
  for (const auto [Index, MO] : enumerate(MI.explicit_operands())) {
    if (MO.isImm()) {
      // Only the first source can be an inline constant.
      if (Index != 1 || !isInlineConstant(MO.getImm()))
        Result.Literal = MO.getImm();
    } else if (!MO.isReg()) {
      return std::nullopt;
    } else if (T.isVector(MO.getReg())) {
      // The result and the third source have two banks. The others have four,
      // but gfx11 cannot tell them all apart in time.
      const unsigned NumBanks = Index % 3 && !(hasDualInterlockHazard(T.CPU) &&
                                               T.has(Workaround::DualHazards))
                                    ? 4
                                    : 2;
      Result.Banks[Index] = 1 << T.TRI.getEncodingValue(MO.getReg()) % NumBanks;
    } else {
      Result.Scalar = MO.getReg();
    }
  }
  return Result;
}

/// Whether the first two sources meet in a bank, in their present order.
bool DualHalf::clashes(const DualHalf &Other, const GCNTarget &T) const {
  // From gfx12, the second of two moves reads through the third port.
  if (T.CPU.has(Feature::Gfx12Insts) && MI->isMoveImmediate() &&
      Other.MI->isMoveImmediate())
    return false;
  return Banks[1] & Other.Banks[1] || Banks[2] & Other.Banks[2];
}

bool DualHalf::fits(const DualHalf &Other, const GCNTarget &T) const {
  const unsigned OnBus = (Literal || Other.Literal) + ReadsVcc +
                         Other.ReadsVcc + Scalar.isValid() +
                         (Other.Scalar && Other.Scalar != Scalar);
  if ((!CanLead && !Other.CanLead) || OnBus > 2 || Banks[0] & Other.Banks[0] ||
      Banks[3] & Other.Banks[3] ||
      (Literal && Other.Literal && Literal != Other.Literal))
    return false;
  return !clashes(Other, T) ||
         ((canCommute() || Other.canCommute()) &&
          !(Banks[1] & Other.Banks[2]) && !(Banks[2] & Other.Banks[1]));
}

void DualHalf::join(const DualHalf &Other, const GCNTarget &T) const {
  if (clashes(Other, T) &&
      !T.TII.commuteInstruction(canCommute() ? *MI : *Other.MI))
    return;
  const std::array Halves = {CanLead ? MI : Other.MI, CanLead ? Other.MI : MI};
  auto StemOf = [&](const MachineInstr *Half) {
    return T.TII.getName(Half->getOpcode()).drop_front(strlen("V_"));
  };
  const unsigned Opcode =
      T.findOpcode(("V_DUAL_" + StemOf(Halves[0]) + "_X_" + StemOf(Halves[1]) +
                    (T.CPU.has(Feature::Gfx12Insts) ? "_gfx12" : "_gfx11"))
                       .str());
  const MachineInstrBuilder Dual =
      BuildMI(*MI->getParent(), MI, MI->getDebugLoc(), T.TII.get(Opcode))
          .setMIFlags(MI->getFlags() & Other.MI->getFlags());
  for (const MachineInstr *Half : Halves)
    Dual.add(Half->getOperand(0));
  // The verifier takes a literal for two if its high bits differ.
  for (const MachineInstr *Half : Halves)
    for (const MachineOperand &Source : Half->explicit_uses())
      Source.isImm() ? Dual.addImm(int32_t(Source.getImm())) : Dual.add(Source);
  for (MachineInstr *Half : Halves) {
    Dual.copyImplicitOps(*Half);
    Half->eraseFromParent();
  }
}
