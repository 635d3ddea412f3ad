//===- Rounding.cpp - Rounding that gfx6 and gfx7 lack --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Rounding.h"
#include "support/mir/Types.h"

using namespace llvm;

void wavesel::lowerWholeDouble(MachineInstr &MI, MachineIRBuilder &B) {
  const auto [Result, X] = MI.getFirst2Regs();
  if (MI.getOpcode() == TargetOpcode::G_INTRINSIC_ROUNDEVEN) {
    // From 2^52 on, a double has no fraction, so the add rounds it away.
    const auto Limit = B.buildFConstant(S64, 0x1p52);
    const auto Size = B.buildFAbs(S64, X);
    const auto Whole = B.buildFSub(S64, B.buildFAdd(S64, Size, Limit), Limit);
    const auto Signed = B.buildFCopysign(S64, Whole, X);
    B.buildSelect(Result, B.buildFCmp(CmpInst::FCMP_OGE, S1, Size, Limit), X,
                  Signed);
  } else {
    const bool IsFloor = MI.getOpcode() == TargetOpcode::G_FFLOOR;
    const auto Whole = B.buildIntrinsicTrunc(S64, X);
    const auto Next =
        B.buildFAdd(S64, Whole, B.buildFConstant(S64, IsFloor ? -1.0 : 1.0));
    B.buildSelect(Result,
                  B.buildFCmp(IsFloor ? CmpInst::FCMP_OLT : CmpInst::FCMP_OGT,
                              S1, X, Whole),
                  Next, Whole);
  }
  MI.eraseFromParent();
}

void wavesel::lowerOnHalves(MachineInstr &MI, MachineIRBuilder &B) {
  // A fused sum of floats would be rounded twice, and one of doubles is not.
  const bool IsFused = MI.getOpcode() == TargetOpcode::G_FMA;
  const LLT Ty = LLT::scalar(IsFused ? 64 : 32);
  SmallVector<SrcOp, 3> Sources;
  for (const MachineOperand &Half : MI.explicit_uses()) {
    const auto Float = B.buildFPExt(LLT::scalar(32), Half);
    Sources.push_back(IsFused ? B.buildFPExt(Ty, Float) : Float);
  }
  // The two conversions quiet a NaN and flush a denormal. LLVM cancels them,
  // unless something that it cannot fold stands between.
  if (!IsFused)
    Sources.push_back(B.buildFConstant(Ty, 1.0));
  B.buildFPTrunc(
      MI.getOperand(0),
      B.buildInstr(IsFused ? TargetOpcode::G_FMA : TargetOpcode::G_STRICT_FMUL,
                   {Ty}, Sources, MachineInstr::NoFPExcept));
  MI.eraseFromParent();
}
