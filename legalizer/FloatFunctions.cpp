//===- FloatFunctions.cpp - Shorter expansions of float functions ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `check` knows these sequences as the expansions `signed-root`, `bounded-exp`
// and `biased-round`.
//
//===----------------------------------------------------------------------===//

#include "legalizer/FloatFunctions.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

/// Expands each element of the operations with \p Opcode that are on floats of
/// 32 bits and may not be approximate.
static void
expandExact(MachineFunction &MF, unsigned Opcode,
            function_ref<Register(Register, MachineIRBuilder &)> Expand) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.getOpcode() != Opcode || MI.getFlag(MachineInstr::FmAfn))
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
        Element = Expand(Element, B);
      if (Ty.isVector())
        B.buildBuildVector(Result, Elements);
      else
        B.buildCopy(Result, Elements.front());
      MI.eraseFromParent();
    }
}

/// v_sqrt_f32 is off by one in the last place at most. The root lies beyond the
/// midpoint of two floats just if its operand lies beyond their product, so the
/// sign of one fused residue says whether a neighbour is nearer.
///
/// A residue that underflows keeps its sign, so small operands need no scaling.
/// For zero, infinity and NaN, a residue is a NaN or has the sign that keeps
/// the estimate.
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
  if (Inputs == DenormalMode::PreserveSign || Inputs == DenormalMode::IEEE)
    expandExact(T.MF, TargetOpcode::G_FSQRT,
                Inputs == DenormalMode::IEEE ? scaledRoot : signedRoot);
}

/// The base's binary logarithm is \p High + \p Low. Its product with \p X is
/// split into a whole number and a rest for v_exp_f32. Limiting that product
/// leaves the excess in the rest, which then drives the result to zero or
/// infinity, or carries a NaN. So no operand needs a test.
static Register boundedPower(Register X, double High, double Low,
                             MachineIRBuilder &B) {
  constexpr double Limit = 192;
  const auto Factor = B.buildFConstant(S32, High);
  const auto Product = B.buildFMul(S32, X, Factor),
             Least = B.buildFConstant(S32, -Limit);
  const auto Bounded =
      B.buildInstr(GCN::G_AMDGPU_FMED3, {S32},
                   {Product, Least, B.buildFConstant(S32, Limit)});
  const auto Whole = B.buildIntrinsicRoundeven(S32, Bounded);
  auto Lost = B.buildFMA(S32, X, Factor, B.buildFNeg(S32, Bounded));
  Lost = B.buildFMA(S32, X, B.buildFConstant(S32, Low), Lost);
  const auto Rest = B.buildFAdd(S32, B.buildFSub(S32, Bounded, Whole), Lost);
  const auto Power =
      B.buildIntrinsic(Intrinsic::amdgcn_exp2, {S32}).addUse(Rest.getReg(0));
  return B.buildFLdexp(S32, Power, B.buildFPTOSI(S32, Whole)).getReg(0);
}

void wavesel::expandExponentials(const GCNTarget &T) {
  // On some earlier chips a fused product is slow.
  if (!T.CPU.has(Feature::Gfx9Insts))
    return;
  expandExact(T.MF, TargetOpcode::G_FEXP, [](Register X, MachineIRBuilder &B) {
    return boundedPower(X, 0x1.715476p+0, 0x1.4ae0bep-26, B);
  });
  expandExact(T.MF, TargetOpcode::G_FEXP10,
              [](Register X, MachineIRBuilder &B) {
                return boundedPower(X, 0x1.a934f0p+1, 0x1.2f346ep-24, B);
              });
}

/// With a half itself, the sum could round up from the number below a half.
/// With that number as the addend, only the sums of true ties do.
void wavesel::expandRoundings(const GCNTarget &T) {
  if (T.MF.getFunction().hasFnAttribute(Attribute::StrictFP))
    return;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.getOpcode() != TargetOpcode::G_INTRINSIC_ROUND)
        continue;
      const auto [Result, Ty, X, SameTy] = MI.getFirst2RegLLTs();
      if (!is_contained({S16, S32, S64}, Ty.getScalarType()))
        continue;
      APFloat AlmostHalf(getFltSemanticForLLT(Ty.getScalarType()), "0.5");
      AlmostHalf.next(/*nextDown=*/true);
      MachineIRBuilder B(MI);
      const auto Step =
          B.buildFCopysign(Ty, B.buildFConstant(Ty, AlmostHalf), X);
      B.buildIntrinsicTrunc(Result, B.buildFAdd(Ty, X, Step));
      MI.eraseFromParent();
    }
}
