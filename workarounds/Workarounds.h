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
class Function;
class MachineFunction;
class Pass;
} // namespace llvm

namespace wavesel {

/// A pass that runs \p Step, which keeps every analysis up to date.
llvm::Pass *createStepPass(void (*Step)(llvm::MachineFunction &, llvm::Pass &));

/// A pass that runs \p Step, which says whether it changed the function.
llvm::Pass *createStepPass(bool (*Step)(llvm::Function &));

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

/// Gives each access to GDS its M0, and an opcode that the chip has.
void completeRegionAccesses(llvm::MachineFunction &MF, llvm::Pass &);

/// Reserves as many registers for a packed gather as the hardware counts.
void widenPackedGathers(llvm::MachineFunction &MF, llvm::Pass &);

// After prologepilog.

/// Marks the registers as live from which a Mesa shader sets up its scratch.
void markScratchPointerLive(llvm::MachineFunction &MF, llvm::Pass &);

// After si-lower-sgpr-spills.

/// Starts the life of each VGPR that holds spilled SGPRs outside all loops.
void hoistSpillLanes(llvm::MachineFunction &MF, llvm::Pass &Self);

} // namespace wavesel

#endif // WAVESEL_WORKAROUNDS_WORKAROUNDS_H
