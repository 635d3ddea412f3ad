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
#include "support/mir/Hiding.h"
#include "support/mir/Types.h"
#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

/// A cast between the two formats of 16 bits leaves no instruction.
void wavesel::keepBitsOfBFloats(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (MI.getOpcode() == G_FCONSTANT &&
          MI.getOperand(1).getFPImm()->getType()->isBFloatTy())
        turnIntoBits(MI);
}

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

/// A negation may come through any reader but a sum, which stops it unless the
/// sign of a zero is free.
void wavesel::hideLegacyProducts(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (intrinsicOf(MI) == Intrinsic::amdgcn_fmul_legacy &&
          !MI.getFlag(MachineInstr::FmNsz))
        for (MachineOperand *MO : to_vector(make_pointer_range(
                 T.MRI.use_nodbg_operands(MI.getOperand(0).getReg()))))
          if (!MO->getParent()->isPHI() &&
              MO->getParent()->getOpcode() != G_FADD)
            hideDefinition(*MO, T.MRI);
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
  for (MachineInstr *Constant : Hidden)
    turnIntoBits(*Constant);
}

/// LLVM means to ask whether the last source is the zero. It does so only where
/// the limited value may be a signaling NaN.
void wavesel::hideUnitMedians(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() != GCN::G_AMDGPU_FMED3 ||
          MI.getFlag(MachineInstr::FmNoNans) ||
          all_of(MI.explicit_uses(), [&](const MachineOperand &MO) {
            const Register Source = T.skipCopies(MO.getReg());
            return hasFewPathsToNaN(Source, T.MRI) &&
                   isKnownNeverSNaN(Source, T.MRI);
          }))
        continue;
      for (MachineOperand &MO : MI.explicit_uses())
        if (const auto Known =
                getFConstantVRegValWithLookThrough(MO.getReg(), T.MRI);
            Known && Known->Value.isExactlyValue(1.0)) {
          MO.setReg(T.MRI.cloneVirtualRegister(MO.getReg()));
          MachineIRBuilder(MI).buildConstant(MO.getReg(),
                                             Known->Value.bitcastToAPInt());
        }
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

/// Newton's steps multiply a divisor by its reciprocal, which is 0 times
/// infinity at both ends of the range.
void wavesel::keepInfiniteQuotients(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (MI.getOpcode() == G_FDIV && !MI.getFlag(MachineInstr::FmNoInfs) &&
          T.MRI.getType(MI.getOperand(0).getReg()).getScalarType() == S64)
        MI.clearFlag(MachineInstr::FmAfn);
}

/// The exponent multiplies the error of the logarithm, for which a float has
/// digits to spare.
void wavesel::widenHalfPowers(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.getOpcode() != G_FPOW && MI.getOpcode() != G_FPOWI)
        continue;
      auto [Result, Base, Exponent] = MI.getFirst3Regs();
      if (T.MRI.getType(Result).getScalarSizeInBits() != 16)
        continue;
      const LLT Wide = T.MRI.getType(Result).changeElementSize(32);
      MachineIRBuilder B(MI);
      Base = B.buildFPExt(Wide, Base).getReg(0);
      if (MI.getOpcode() == G_FPOW)
        Exponent = B.buildFPExt(Wide, Exponent).getReg(0);
      B.buildFPTrunc(Result, B.buildInstr(MI.getOpcode(), {Wide},
                                          {Base, Exponent}, MI.getFlags()));
      MI.eraseFromParent();
    }
}

/// LLVM takes the logarithm of the base as it is. `check` knows this sequence
/// as the expansion `signed-power`.
void wavesel::signPowers(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const bool HasInteger = MI.getOpcode() == G_FPOWI;
      if (!HasInteger &&
          (MI.getOpcode() != G_FPOW || MI.getFlag(MachineInstr::FmAfn)))
        continue;
      const auto [Result, Base, Exponent] = MI.getFirst3Regs();
      const LLT Ty = T.MRI.getType(Result), Truth = Ty.changeElementSize(1);
      MachineIRBuilder B(MI);
      const auto Size =
          B.buildInstr(MI.getOpcode(), {Ty}, {B.buildFAbs(Ty, Base), Exponent},
                       MI.getFlags());
      const auto Signed = B.buildFCopysign(Ty, Size, Base);
      if (HasInteger) {
        B.buildSelect(Result, B.buildTrunc(S1, Exponent), Signed, Size);
      } else {
        auto IsWhole = [&](const SrcOp &Value) {
          return B.buildFCmp(CmpInst::FCMP_OEQ, Truth,
                             B.buildIntrinsicTrunc(Ty, Value), Value);
        };
        const auto IsEven =
            IsWhole(B.buildFMul(Ty, Exponent, B.buildFConstant(Ty, 0.5)));
        const auto OfWhole = B.buildSelect(Ty, IsEven, Size, Signed);
        const auto HasNoRoot =
            B.buildIsFPClass(Truth, Base, fcNegNormal | fcNegSubnormal);
        const auto NaN = B.buildFConstant(
            Ty, APFloat::getQNaN(getFltSemanticForLLT(Ty.getScalarType())));
        const auto OfFraction = B.buildSelect(Ty, HasNoRoot, NaN, Size);
        B.buildSelect(Result, IsWhole(Exponent), OfWhole, OfFraction);
      }
      MI.eraseFromParent();
    }
}

/// LLVM sets the mode for such a conversion, and sets it back only before the
/// instructions that it knows to round.
void wavesel::restoreRounding(const GCNTarget &T) {
  // Two bits of the MODE register, from bit 2.
  constexpr int64_t RoundingOfHalves = 1 | 2 << 6 | 1 << 11;
  auto Rounds = [&](const MachineInstr &MI) {
    return MI.isPseudo() &&
           T.TII.getName(MI.getOpcode()).starts_with("FPTRUNC_ROUND_");
  };
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_filter_range(MBB, Rounds))
      if (const auto Next =
              next_nodbg(MachineBasicBlock::iterator(MI), MBB.end());
          Next == MBB.end() || !Rounds(*Next))
        BuildMI(MBB, Next, MI.getDebugLoc(), T.TII.get(GCN::S_SETREG_IMM32_B32))
            .addImm(0)
            .addImm(RoundingOfHalves);
}
