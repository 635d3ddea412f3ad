//===- Division.cpp - How far a division may be narrowed ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/Division.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace wavesel;

/// LLVM divides integers of up to 24 bits as floats, and corrects only a
/// quotient that is too small. Beyond 22 bits of magnitude it can be too large.
constexpr unsigned FloatBits = 24, ExactFloatBits = 22;

std::optional<unsigned> wavesel::safeWidthOf(const Instruction &I) {
  const unsigned Width = I.getType()->getScalarSizeInBits();
  // Up to 32 bits, LLVM multiplies by a constant's inverse instead.
  if (!I.isIntDivRem() || (isa<Constant>(I.getOperand(1)) && Width <= 32))
    return std::nullopt;
  const DataLayout &DL = I.getDataLayout();
  const bool IsSigned = isSignedDivision(I);
  auto Known = [&](unsigned Index) {
    return computeKnownBits(I.getOperand(Index), DL, nullptr, &I);
  };
  auto BitsOf = [&](unsigned Index) {
    return IsSigned
               ? ComputeMaxSignificantBits(I.getOperand(Index), DL, nullptr, &I)
               : Known(Index).countMaxActiveBits();
  };
  const unsigned Given = std::max(BitsOf(0), BitsOf(1));
  // The quotient of the least dividend and -1 needs another bit.
  unsigned Bits = Given + (I.getOpcode() == Instruction::SDiv &&
                           Given < Width && Given <= 32 && BitsOf(0) == Given &&
                           !Known(0).isNonNegative() && Known(1).Zero.isZero());
  if (Bits > ExactFloatBits + IsSigned && Bits <= FloatBits)
    Bits = FloatBits + 1;
  return Bits == Given ? std::nullopt : std::optional(Bits);
}
