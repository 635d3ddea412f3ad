//===- Steps.h - Steps that improve selected code ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The pipeline runs each of these next to a pass of LLVM's, under a tuning of
// td/Tunings.td. `wavesel check --stage=object` validates what they leave.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_FINISH_STEPS_H
#define WAVESEL_FINISH_STEPS_H

#include "support/host/Target.h"

namespace llvm {
class LiveIntervals;
} // namespace llvm

namespace wavesel {

/// Whether \p MI does nothing but compute registers from registers, each lane
/// from its own.
inline bool isPlainAlu(const llvm::MachineInstr &MI) {
  return isKind(MI, GCN::SALU_KIND | GCN::VALU_KIND) && !MI.mayLoadOrStore() &&
         !MI.hasUnmodeledSideEffects() && !MI.isConvergent() && !MI.isCall() &&
         !MI.isTerminator();
}

// Before finalize-isel, which cuts a 64-bit add in two.

/// Adds each constant to each pointer once in a block.
void shareAddresses(const GCNTarget &T);

// After si-load-store-opt, which merges no loads with a scalar offset.

/// Makes 32-bit pointers the offsets from one base that holds their high dword.
void shareHighDwords(const GCNTarget &T);

/// Reads dwords where they are computed, and not from a tuple at an odd place.
void bypassOddTuples(const GCNTarget &T);

// After the last pass that folds operands.

/// Lets an operation on a value and its DPP move do the moving.
void fuseReductions(const GCNTarget &T);

// After detect-dead-lanes.

/// Keeps the coalescer from making a tuple of which two would not fit.
void breakTupleChains(const GCNTarget &T);

// After si-lower-control-flow.

/// Spares the xor before a divergent branch that has two sides.
void saveWholeMasks(const GCNTarget &T);

// Before the scheduler.

/// Turns all lanes on again without saving them, where all were on.
void restoreFullMasks(const GCNTarget &T, llvm::LiveIntervals &LIS);

// After the scheduler.

/// Changes the order of instructions where that lets more waves run.
void raiseOccupancy(const GCNTarget &T, llvm::LiveIntervals &LIS);

/// Does so to bring the pressure down towards \p NumVgprs. Returns whether it
/// has fallen.
bool lowerPressure(const GCNTarget &T, llvm::LiveIntervals &LIS,
                   unsigned NumVgprs);

/// Starts loads before the wait for others, with VGPRs that cost no wave.
void overlapLoads(const GCNTarget &T, llvm::LiveIntervals &LIS);

// Before the register allocator.

/// Starts scalar loads before the wait for others, and apart from their
/// registers.
void groupScalarLoads(const GCNTarget &T, llvm::LiveIntervals &LIS);

/// Saves exec before a divergent loop, which then gathers no lanes.
void saveLoopMasks(const GCNTarget &T, llvm::LiveIntervals &LIS);

/// Lets neighbouring branches share a saved mask, and restores a mask by a move
/// where dropIdleRestores gains by that.
void shareSavedMasks(const GCNTarget &T, llvm::LiveIntervals &LIS);

/// Drops the switches to whole quads that find them on already.
void dropIdleQuadRegions(const GCNTarget &T, llvm::LiveIntervals &LIS);

/// Suggests SGPRs on which the chip has no hazard.
void spreadScalars(const GCNTarget &T, llvm::LiveIntervals &LIS);

/// Suggests VGPRs that leave few holes.
void packVectors(const GCNTarget &T, llvm::LiveIntervals &LIS);

// After it, once copies are moves.

/// Lets a compare write exec, if its mask serves for nothing else.
void compareIntoExec(const GCNTarget &T);

/// Drops a restore of exec that the next change of it overrides.
void dropIdleRestores(const GCNTarget &T);

/// Joins pairs of moves, and drops the copies of exec that nothing reads.
void shortenMoves(const GCNTarget &T);

/// Drops a move of a constant to a VGPR that holds it, and moves an inline
/// constant in place of a copy of one.
void reuseConstants(const GCNTarget &T);

// After si-insert-waitcnts.

/// Joins waits that have next to nothing between them.
void joinWaits(const GCNTarget &T);

/// Fills the stalls on an ALU's results with other instructions, and joins
/// those that can issue together.
void interleaveAlu(const GCNTarget &T);

// In place of amdgpu-insert-delay-alu.

/// Announces each stall on the result of an ALU.
void announceStalls(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_FINISH_STEPS_H
