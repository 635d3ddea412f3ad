//===- Floats.cpp - Float folds that change a value -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's combiners and patterns cannot be changed from outside, so each fold
// that would be wrong is given an equal program that it does not match.
//
//===----------------------------------------------------------------------===//

#include "support/mir/Floats.h"
#include "support/host/Target.h"
#include "support/mir/Types.h"
#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

/// With a NaN among its operands v_med3 gives their minimum, so negating the
/// operands does not negate the result. LLVM does that to the intrinsic, but
/// not to the opcode that it legalizes the intrinsic to.
void wavesel::hideMedians(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (intrinsicOf(MI) == Intrinsic::amdgcn_fmed3 &&
          !(MI.getFlag(MachineInstr::FmNoNans) &&
            MI.getFlag(MachineInstr::FmNsz))) {
        MI.removeOperand(1);
        MI.setDesc(T.TII.get(GCN::G_AMDGPU_FMED3));
      }
}

namespace {
/// A minimum or maximum of a value and a constant.
struct Limit {
  MachineInstr *MI;
  Register Limited;
  FPValueAndVReg Constant;

  bool isMinimum() const { return isFloatMinimum(*MI); }
};
} // namespace

static std::optional<Limit> asLimit(MachineInstr &MI,
                                    const MachineRegisterInfo &MRI) {
  if (!isFloatExtremum(MI))
    return std::nullopt;
  for (unsigned Index : {2, 1})
    if (std::optional<FPValueAndVReg> Constant;
        mi_match(MI.getOperand(Index).getReg(), MRI,
                 MIPatternMatch::m_GFCstOrSplat(Constant)))
      return Limit{&MI, MI.getOperand(3 - Index).getReg(), *Constant};
  return std::nullopt;
}

/// Whether one clamp or median gives what \p Inner and then \p Outer do.
static bool mayJoin(const Limit &Inner, const Limit &Outer,
                    const GCNTarget &T) {
  const APFloat &Low = (Outer.isMinimum() ? Inner : Outer).Constant.Value,
                &High = (Outer.isMinimum() ? Outer : Inner).Constant.Value;
  // v_med3 drops the operand that compares equal to the maximum, and zeros of
  // both signs do.
  if (Low.isNaN() || High.isNaN() ||
      (High.isZero() && !Outer.MI->getFlag(MachineInstr::FmNsz)))
    return false;
  if (Inner.MI->getFlag(MachineInstr::FmNoNans) ||
      isKnownNumber(Inner.Limited, T.MRI))
    return true;
  // A NaN takes the inner limit, and both instructions give the low one.
  return Outer.isMinimum() &&
         (clampsNaNToZero(T) || !Low.isZero() || !High.isExactlyValue(1.0));
}

/// LLVM asks whether the result can be a NaN, which it never is, instead of
/// whether the operand can. It matches only limits that are float constants.
void wavesel::hideUnsafeClamps(const GCNTarget &T) {
  SmallSetVector<MachineInstr *, 4> Hidden;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      const std::optional<Limit> Outer = asLimit(MI, T.MRI);
      const std::optional<Limit> Inner =
          Outer ? asLimit(*getDefIgnoringCopies(Outer->Limited, T.MRI), T.MRI)
                : std::nullopt;
      if (Inner && Inner->isMinimum() != Outer->isMinimum() &&
          (!mayJoin(*Inner, *Outer, T) ||
           !hasFewPathsToNaN(Inner->Limited, T.MRI) ||
           (T.has(Workaround::ScalarClamp) &&
            T.isSgpr(MI.getOperand(0).getReg()))))
        Hidden.insert(T.MRI.getVRegDef(Outer->Constant.VReg));
    }
  for (MachineInstr *Constant : Hidden) {
    MachineIRBuilder(*Constant).buildConstant(
        Constant->getOperand(0).getReg(),
        Constant->getOperand(1).getFPImm()->getValueAPF().bitcastToAPInt());
    Constant->eraseFromParent();
  }
}

/// v_log takes a denormal for zero. LLVM scales one up, gives the instruction
/// the unscaled value, and subtracts the logarithm of the scale.
void wavesel::rebaseLogarithms(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if ((MI.getOpcode() != G_FLOG && MI.getOpcode() != G_FLOG10) ||
          !MI.getFlag(MachineInstr::FmAfn))
        continue;
      const auto [Result, Ty, Source, SourceTy] = MI.getFirst2RegLLTs();
      if (Ty.getScalarType() != S32)
        continue;
      MachineIRBuilder B(MI);
      const auto Binary = B.buildFLog2(Ty, Source, MI.getFlags());
      const double Factor = MI.getOpcode() == G_FLOG
                                ? numbers::ln2
                                : numbers::ln2 / numbers::ln10;
      B.buildFMul(Result, Binary, B.buildFConstant(Ty, Factor),
                  MI.getFlags() & ~MachineInstr::FmContract);
      MI.eraseFromParent();
    }
}

/// The rule makes a reciprocal, which may be one of the divisions that it goes
/// on to replace. These two gain nothing from the flag.
void wavesel::keepReciprocalsApart(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() != G_FDIV)
        continue;
      const auto [Result, Dividend, Divisor] = MI.getFirst3Regs();
      if (std::optional<FPValueAndVReg> Known;
          Dividend == Divisor ||
          (mi_match(Dividend, T.MRI, MIPatternMatch::m_GFCstOrSplat(Known)) &&
           Known->Value.isExactlyValue(1)))
        MI.clearFlag(MachineInstr::FmArcp);
    }
}
