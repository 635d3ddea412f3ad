//===- Lowerings.h - What a unit does for what it lacks ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_REGBANK_LOWERINGS_H
#define WAVESEL_REGBANK_LOWERINGS_H

#include "support/host/Target.h"

namespace llvm {
class MachineIRBuilder;
} // namespace llvm

namespace wavesel {

/// Builds instructions without banks that define the results of \p MI.
void lower(BankLowering By, llvm::MachineInstr &MI, const GCNTarget &T,
           llvm::MachineIRBuilder &B);

namespace lowering {
using Signature = void(llvm::MachineInstr &MI, const GCNTarget &T,
                       llvm::MachineIRBuilder &B);

// For the scalar unit, in ScalarLowerings.cpp.

/// A boolean constant as the truncation of a dword.
Signature widenConstant;
/// The operation on dwords, and then a truncation.
Signature widen;
/// s_bfe, which takes offset and width in one operand.
Signature packBitField;
/// s_mul_u64, whatever is known of the factors.
Signature scalarProduct;
/// Two scalar multiplies and a 64-bit add, for a multiply-add.
Signature expandProduct;

// For the vector unit, in VectorLowerings.cpp. Those that split compute 64 bits
// as two dwords.

Signature splitHalves, splitExtension, splitSignExtension, splitBitCount,
    splitBitSearch, splitReversal, splitProduct, splitBitField;
/// A shift, for a field of 32 bits.
Signature shiftOutDword;
/// A multiply-add of the low dwords.
Signature wideningProduct;
/// A select between constants, to extend a lane mask.
Signature selectConstants;
/// The greater of a value and its negation.
Signature negateAndMax;

// For an element at a variable index, in Elements.cpp.

/// A compare and a select for each element.
Signature compareIndex;
/// Two indexed moves for an element of 64 bits.
Signature indexDwords;
} // namespace lowering

} // namespace wavesel

#endif // WAVESEL_REGBANK_LOWERINGS_H
