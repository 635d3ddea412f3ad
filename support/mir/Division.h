//===- Division.h - How far a division may be narrowed ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_DIVISION_H
#define WAVESEL_SUPPORT_MIR_DIVISION_H

#include "llvm/IR/Instruction.h"

namespace wavesel {

inline bool isSignedDivision(const llvm::Instruction &I) {
  return I.getOpcode() == llvm::Instruction::SDiv ||
         I.getOpcode() == llvm::Instruction::SRem;
}

/// The width that the operands of \p I must seem to have, if it is a division
/// or a remainder for which LLVM would choose too few bits.
std::optional<unsigned> safeWidthOf(const llvm::Instruction &I);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_DIVISION_H
