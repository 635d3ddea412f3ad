//===- Signatures.h - Arguments and results of bfloats ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_SIGNATURES_H
#define WAVESEL_LEGALIZER_SIGNATURES_H

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace wavesel {

/// Passes and returns vectors of more than two bfloats as integers, which use
/// the same registers. LLVM 22 would put one element in each register instead
/// of two, and lose the rest. Returns whether anything changed.
bool passBFloatsAsIntegers(llvm::Module &M, const llvm::TargetMachine &TM);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_SIGNATURES_H
