//===- Floats.h - Questions about float operations --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_FLOATS_H
#define WAVESEL_SUPPORT_MIR_FLOATS_H

#include "support/host/Target.h"
#include "llvm/CodeGen/MachineInstr.h"

namespace wavesel {

/// Whether an operand field encodes \p Bits, with no use of the constant bus.
bool isInlineConstant(int32_t Bits);

/// These are the minima and maxima that prefer a number to a NaN.
inline bool isFloatMinimum(const llvm::MachineInstr &MI) {
  return MI.getOpcode() == llvm::TargetOpcode::G_FMINNUM ||
         MI.getOpcode() == llvm::TargetOpcode::G_FMINNUM_IEEE;
}

inline bool isFloatExtremum(const llvm::MachineInstr &MI) {
  return isFloatMinimum(MI) ||
         MI.getOpcode() == llvm::TargetOpcode::G_FMAXNUM ||
         MI.getOpcode() == llvm::TargetOpcode::G_FMAXNUM_IEEE;
}

/// Whether isKnownNeverNaN answers soon for \p Reg. It follows every path
/// through minima and maxima, of which a sorting network has billions.
bool hasFewPathsToNaN(llvm::Register Reg, const llvm::MachineRegisterInfo &MRI);

/// isKnownNeverNaN, in bounded time.
bool isKnownNumber(llvm::Register Reg, const llvm::MachineRegisterInfo &MRI);

/// Whether \p Reg is one float that a sum or a product has computed.
bool isArithmeticResult(llvm::Register Reg,
                        const llvm::MachineRegisterInfo &MRI);

/// Whether a minimum or a maximum gives a quiet NaN for a signaling one, as it
/// does in IEEE mode. gfx12 has no such mode.
bool quietsNaNs(const GCNTarget &T);

/// Whether the clamp bit turns a NaN into zero. gfx12 has no other mode.
bool clampsNaNToZero(const GCNTarget &T);

/// The bits of a source's modifier operand. In a packed instruction the second
/// negates the high element, and the last two choose the low and the high one.
enum SourceModifier : unsigned {
  Negates = 1,
  TakesMagnitude = 2,
  NegatesHigh = 2,
  LowFromHigh = 4,
  HighFromHigh = 8
};

/// Moves \p Reg back over the negation and the absolute value that define it,
/// and returns the modifiers that stand for them.
unsigned stripSigns(llvm::Register &Reg, const GCNTarget &T);

/// Moves \p Pair back to the one register that both of its halves come from, if
/// there is one, and returns the modifiers that choose them. That register may
/// be a half itself. With \p TakesSigns, negations are passed too.
unsigned chooseHalves(llvm::Register &Pair, bool TakesSigns,
                      const GCNTarget &T);

/// Whether one instruction works on two floats, each from either half of a pair
/// of registers.
inline bool hasPackedFloats(const GCNTarget &T) {
  return T.CPU.has(Feature::Gfx90aInsts);
}

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_FLOATS_H
