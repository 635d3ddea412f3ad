//===- FloatFunctions.cpp - Shorter expansions of float functions ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `check` knows these sequences as the expansions `signed-root`,
// `bounded-exp`, `stepped-exp` and `biased-round`.
//
//===----------------------------------------------------------------------===//

#include "legalizer/FloatFunctions.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

using Expander = Register (*)(Register X, MachineIRBuilder &B);

/// Expands each element of the operations on floats of 32 bits for which
/// \p Choose has a way.
static void expandEach(MachineFunction &MF,
                       function_ref<Expander(const MachineInstr &)> Choose) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const Expander Expand = Choose(MI);
      if (!Expand)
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
  if (Inputs != DenormalMode::PreserveSign && Inputs != DenormalMode::IEEE)
    return;
  expandEach(T.MF, [&](const MachineInstr &MI) -> Expander {
    if (MI.getOpcode() != TargetOpcode::G_FSQRT ||
        MI.getFlag(MachineInstr::FmAfn))
      return nullptr;
    return Inputs == DenormalMode::IEEE ? scaledRoot : signedRoot;
  });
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

static Register naturalPower(Register X, MachineIRBuilder &B) {
  return boundedPower(X, 0x1.715476p+0, 0x1.4ae0bep-26, B);
}

static Register decimalPower(Register X, MachineIRBuilder &B) {
  return boundedPower(X, 0x1.a934f0p+1, 0x1.2f346ep-24, B);
}

/// v_exp_f32 gives no denormal, so an exponent below -126 is raised by 24. Such
/// floats are 2^-17 apart or more, which makes the clamped step either 0 or 1.
/// Each sum with it is exact, and no lane mask is needed.
static Register steppedPower(Register X, MachineIRBuilder &B) {
  auto Fuse = [&](Register A, double Factor, Register Addend) {
    return B.buildFMA(S32, A, B.buildFConstant(S32, Factor), Addend).getReg(0);
  };
  const Register Slope =
      Fuse(X, -0x1p17, B.buildFConstant(S32, -126 * 0x1p17).getReg(0));
  const Register Step =
      B.buildInstr(GCN::G_AMDGPU_CLAMP, {S32}, {Slope}).getReg(0);
  const Register Scale =
      Fuse(Step, 0x1p-24 - 1, B.buildFConstant(S32, 1).getReg(0));
  const Register Raised = Fuse(Step, 24, X);
  const auto Power =
      B.buildIntrinsic(Intrinsic::amdgcn_exp2, {S32}).addUse(Raised);
  return B.buildFMul(S32, Power, Scale).getReg(0);
}

static Register roughNaturalPower(Register X, MachineIRBuilder &B) {
  return steppedPower(
      B.buildFMul(S32, X, B.buildFConstant(S32, numbers::log2e)).getReg(0), B);
}

void wavesel::expandExponentials(const GCNTarget &T) {
  // On some earlier chips a fused product is slow.
  if (!T.CPU.has(Feature::Gfx9Insts))
    return;
  const bool HasDenormals =
      T.MF.getDenormalMode(APFloat::IEEEsingle()).Input == DenormalMode::IEEE;
  expandEach(T.MF, [&](const MachineInstr &MI) -> Expander {
    const bool IsExact = !MI.getFlag(MachineInstr::FmAfn);
    switch (MI.getOpcode()) {
    case TargetOpcode::G_FEXP:
      if (IsExact)
        return naturalPower;
      // LLVM's form is shorter unless fused products take literals.
      return HasDenormals && (T.CPU.has(Feature::Gfx940Insts) ||
                              T.CPU.has(Feature::Gfx10Insts))
                 ? roughNaturalPower
                 : nullptr;
    case TargetOpcode::G_FEXP10:
      return IsExact ? decimalPower : nullptr;
    case TargetOpcode::G_FEXP2:
      return HasDenormals ? steppedPower : nullptr;
    default:
      return nullptr;
    }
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
