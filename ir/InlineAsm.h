//===- InlineAsm.h - Inline assembly in its plain forms ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_INLINEASM_H
#define WAVESEL_IR_INLINEASM_H

namespace llvm {
class Function;
class TargetMachine;
} // namespace llvm

namespace wavesel {

/// Turns each asm goto into a call that says which label it took, and a switch.
/// Returns whether \p F changed.
bool lowerAsmGotos(llvm::Function &F);

/// LLVM's IR translator knows no constraint of AMDGPU's for a constant, and
/// passes only values that fill one register. Rewrites each call to those
/// forms, or reports why it cannot. Returns whether \p F changed.
bool simplifyInlineAsm(llvm::Function &F, const llvm::TargetMachine &TM);

} // namespace wavesel

#endif // WAVESEL_IR_INLINEASM_H
