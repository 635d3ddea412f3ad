//===- Rounding.cpp - Doubles to whole numbers on gfx6 --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Rounding.h"

using namespace llvm;

void wavesel::lowerWholeDouble(MachineInstr &MI, MachineIRBuilder &B) {
  const LLT S1 = LLT::scalar(1), S64 = LLT::scalar(64);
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
