//===- Workarounds.h - Steps around faults of LLVM 22 -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The pipeline runs each of these next to the pass of LLVM's that it concerns.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_WORKAROUNDS_WORKAROUNDS_H
#define WAVESEL_WORKAROUNDS_WORKAROUNDS_H

namespace llvm {
class MachineFunction;
class Pass;
} // namespace llvm

namespace wavesel {

/// A pass that runs \p Step, which keeps every analysis up to date.
llvm::Pass *createStepPass(void (*Step)(llvm::MachineFunction &, llvm::Pass &));

// Before amdgpu-prelegalizer-combiner.

/// Keeps a negation outside each median.
void hideMedians(llvm::MachineFunction &MF, llvm::Pass &);

// Before amdgpu-regbank-combiner.

/// Keeps a minimum and a maximum apart where a clamp or a median would differ.
void hideUnsafeClamps(llvm::MachineFunction &MF, llvm::Pass &);

// Before selection.

/// Keeps the sign operations on a float out of the modifiers of an integer.
void hideSignsFromIntegers(llvm::MachineFunction &MF, llvm::Pass &);

/// Keeps the minima and maxima of a median apart where an operand may be a NaN.
void hideUnsafeMedians(llvm::MachineFunction &MF, llvm::Pass &);

// After selection.

/// Keeps the sign of a zero product that is narrowed by a mixed multiply-add.
void keepSignOfMixedProducts(llvm::MachineFunction &MF, llvm::Pass &);

// After si-lower-sgpr-spills.

/// Starts the life of each VGPR that holds spilled SGPRs outside all loops.
void hoistSpillLanes(llvm::MachineFunction &MF, llvm::Pass &Self);

} // namespace wavesel

#endif // WAVESEL_WORKAROUNDS_WORKAROUNDS_H
