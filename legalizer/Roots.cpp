//===- Roots.cpp - Correctly rounded square roots -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// v_sqrt_f32 is off by one in the last place at most. The root lies beyond the
// midpoint of two floats just if its operand lies beyond their product, so the
// sign of one fused residue says whether a neighbour is nearer.
//
// A residue that underflows keeps its sign, so small operands need no scaling.
// For zero, infinity and NaN, a residue is a NaN or has the sign that keeps the
// estimate. `check` knows this sequence as the expansion `signed-root`.
//
//===----------------------------------------------------------------------===//

#include "legalizer/Roots.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

static Register signedRoot(Register X, MachineIRBuilder &B) {
  const auto Root = B.buildIntrinsic(Intrinsic::amdgcn_sqrt, {S32}).addUse(X);
  const auto Negated = B.buildFNeg(S32, X);
  Register Nearest = Root.getReg(0);
  for (const int Step : {-1, 1}) {
    const auto Neighbour = B.buildAdd(S32, Root, B.buildConstant(S32, Step));
    const auto Residue = B.buildFMA(S32, Neighbour, Root, Negated);
    const auto IsNearer =
        B.buildIsFPClass(S1, Residue, Step < 0 ? fcPositive : fcNegative);
    Nearest = B.buildSelect(S32, IsNearer, Neighbour, Nearest).getReg(0);
  }
  return Nearest;
}

/// The instruction takes a denormal for zero.
static Register scaledRoot(Register X, MachineIRBuilder &B) {
  const auto IsTiny =
      B.buildFCmp(CmpInst::FCMP_OLT, S1, X, B.buildFConstant(S32, 0x1p-126));
  auto Scale = [&](Register Value, int Exponent) {
    const auto Set = B.buildConstant(S32, Exponent),
               Zero = B.buildConstant(S32, 0);
    return B.buildFLdexp(S32, Value, B.buildSelect(S32, IsTiny, Set, Zero))
        .getReg(0);
  };
  return Scale(signedRoot(Scale(X, 32), B), -16);
}

void wavesel::expandRoots(const GCNTarget &T) {
  const DenormalMode::DenormalModeKind Inputs =
      T.MF.getDenormalMode(APFloat::IEEEsingle()).Input;
  if (Inputs != DenormalMode::PreserveSign && Inputs != DenormalMode::IEEE)
    return;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.getOpcode() != TargetOpcode::G_FSQRT ||
          MI.getFlag(MachineInstr::FmAfn))
        continue;
      const auto [Result, Ty, X, SameTy] = MI.getFirst2RegLLTs();
      if (Ty.getScalarType() != S32)
        continue;
      MachineIRBuilder B(MI);
      SmallVector<Register, 4> Elements = {X};
      if (Ty.isVector()) {
        Elements.clear();
        for (const MachineOperand &MO : B.buildUnmerge(S32, X)->defs())
          Elements.push_back(MO.getReg());
      }
      for (Register &Element : Elements)
        Element = (Inputs == DenormalMode::IEEE ? scaledRoot
                                                : signedRoot)(Element, B);
      if (Ty.isVector())
        B.buildBuildVector(Result, Elements);
      else
        B.buildCopy(Result, Elements.front());
      MI.eraseFromParent();
    }
}
