//===- SelectionFaults.h - Faults of LLVM's selector ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_SELECTIONFAULTS_H
#define WAVESEL_GISEL_SELECTIONFAULTS_H

#include "support/host/Target.h"

namespace llvm {
class MachineIRBuilder;
} // namespace llvm

namespace wavesel {

/// Builds machine code for \p MI and returns true, if it is legal generic code
/// that LLVM 22's selector rejects.
bool selectWhereLLVMFails(llvm::MachineInstr &MI, const GCNTarget &T,
                          llvm::MachineIRBuilder &B);

/// Restores exec first in each block where lanes meet. What legalizing a phi
/// has put before that would run without the waiting lanes.
void hoistReconvergence(const GCNTarget &T);

// Before selection.

/// Keeps the constant of an element's index out of the register's number, where
/// the rest may be negative.
void keepIndicesWhole(const GCNTarget &T);

/// Keeps the sign operations on a float out of the modifiers of an integer.
void hideSignsFromIntegers(const GCNTarget &T);

/// Keeps the minima and maxima of a median apart where an operand may be a NaN.
void hideUnsafeMedians(const GCNTarget &T);

/// Keeps the conversions of halves out of v_mad_mix.
void hideHalvesFromMix(const GCNTarget &T);

// After selection.

/// Keeps the sign of a zero product that is narrowed by a mixed multiply-add.
void keepSignOfMixedProducts(const GCNTarget &T);

/// Gives each access to GDS its M0, and an opcode that the chip has.
void completeRegionAccesses(const GCNTarget &T);

/// Copies to a VGPR what LLVM reads over a full constant bus.
void relieveConstantBus(const GCNTarget &T);

/// Keeps each selected kill and demotion to the lanes that run it.
void maskKilledLanes(const GCNTarget &T);

/// Gives each clamp its operand in VGPRs. LLVM's pattern reads it twice, and
/// makes two SGPRs of a negated one.
void copyClampedScalars(const GCNTarget &T);

/// LLVM branches on logic of compares without masking it with exec. A compare
/// that ran with more lanes leaves bits that then take the branch. Nor does it
/// mask a ballot of a compare in the same block, though a kill lies between.
void maskEarlierConditions(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_GISEL_SELECTIONFAULTS_H
