//===- Floats.h - Questions about float operations --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_FLOATS_H
#define WAVESEL_SUPPORT_MIR_FLOATS_H

#include "llvm/CodeGen/MachineInstr.h"

namespace wavesel {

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

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_FLOATS_H
