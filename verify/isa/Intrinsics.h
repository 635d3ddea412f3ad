//===- Intrinsics.h - Intrinsics that are one instruction -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_INTRINSICS_H
#define WAVESEL_VERIFY_ISA_INTRINSICS_H

#include "verify/isa/Alu.h"
#include "llvm/IR/Intrinsics.h"

namespace wavesel {

/// The instruction that defines the intrinsic \p ID, for a first operand and a
/// result of these widths. Null if there is none.
const AluOp *instructionOf(llvm::Intrinsic::ID ID, unsigned From, unsigned To);

/// The width of the integers whose dot product \p ID is, or zero.
unsigned dotElementBits(llvm::Intrinsic::ID ID);
/// The result of such an intrinsic. Its flags are constants.
Term evaluateDot(llvm::Intrinsic::ID ID, llvm::ArrayRef<Term> Arguments);
/// The instruction of a dot product of floats, if \p ID is one.
const AluOp *floatDotOf(llvm::Intrinsic::ID ID);

/// The stem of the vector instruction that has the name of this intrinsic.
std::string stemOf(llvm::Intrinsic::ID ID);

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_INTRINSICS_H
