//===- BFloat.h - bfloat without a bfloat type ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_BFLOAT_H
#define WAVESEL_IR_BFLOAT_H

namespace llvm {
class Function;
class Value;
} // namespace llvm

namespace wavesel {

/// Whether \p V is a bfloat or a vector of them.
bool isBFloat(const llvm::Value *V);

/// LLVM 22's IR translator refuses most instructions on bfloat, which it cannot
/// tell from half. Rewrites those that only move bits to use i16, and
/// arithmetic to use float. With \p HasRounding, a float is still
/// truncated to a bfloat by fptrunc. Returns whether \p F changed.
bool lowerBFloat(llvm::Function &F, bool HasRounding);

} // namespace wavesel

#endif // WAVESEL_IR_BFLOAT_H
