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

#include "support/host/Target.h"
#include "llvm/CodeGen/LivePhysRegs.h"

namespace wavesel {

/// Adds the registers that the verifier lets an instruction at \p At read.
void addDefinedBefore(const llvm::MachineBasicBlock &MBB,
                      llvm::MachineBasicBlock::const_iterator At,
                      llvm::LivePhysRegs &Defined);

/// The name of the opcode of \p MI, without that of its encoding.
llvm::StringRef stemOf(const llvm::MachineInstr &MI, const GCNTarget &T);

/// Puts a copy between \p MI and the readers of its result, which keeps them
/// from taking it in.
void copyResult(llvm::MachineInstr &MI, const GCNTarget &T);

/// How far \p MI brings a hazard to its end: in vector instructions if \p
/// CountsVectors, and otherwise in wait states.
unsigned waitStatesOf(const llvm::MachineInstr &MI, bool CountsVectors);

// Before amdgpu-prelegalizer-combiner.

/// Makes the load of each signext or zeroext argument extend it.
void extendStackArguments(const GCNTarget &T);

/// Makes an integer of each bfloat constant.
void keepBitsOfBFloats(const GCNTarget &T);

/// Gives a branch to each block that falls through.
void endBlocksWithBranches(const GCNTarget &T);

/// Keeps a negation outside each median.
void hideMedians(const GCNTarget &T);

/// Keeps a negation outside each legacy product.
void hideLegacyProducts(const GCNTarget &T);

/// Keeps a reciprocal out of the rule for divisions that share a divisor.
void keepReciprocalsApart(const GCNTarget &T);

// Before the legalizer.

/// Takes an approximate logarithm from the one to base 2.
void rebaseLogarithms(const GCNTarget &T);

/// Gives a power of a negative base its value.
void signPowers(const GCNTarget &T);

/// Computes each power of halves in floats.
void widenHalfPowers(const GCNTarget &T);

/// Takes the exact division of doubles where an infinity may occur.
void keepInfiniteQuotients(const GCNTarget &T);

/// Takes apart the phis and freezes of the longest vectors, in a function that
/// has few VGPRs and needs none of those whole.
void splitLongPhis(const GCNTarget &T);

// After the combiners, before banks are chosen.

/// Undoes endBlocksWithBranches.
void restoreFallThroughs(const GCNTarget &T);

/// Widens or splits the arithmetic that the combiner has made in illegal types.
void legalizeCombined(const GCNTarget &T);

// Before amdgpu-regbank-combiner.

/// Keeps a median of 0, 1 and what may be a signaling NaN from LLVM's rule.
void hideUnitMedians(const GCNTarget &T);

/// Keeps a minimum and a maximum apart where a clamp or a median would differ.
void hideUnsafeClamps(const GCNTarget &T);

// After finalize-isel.

/// Takes from the expansion of a wave's reduction what the chip lacks.
void replaceNewerScalars(const GCNTarget &T);

// Before si-fold-operands.

/// Keeps the folder from a copy of the low half of a row's second SGPR, for
/// which it would read the first.
void isolateScalarHalves(const GCNTarget &T);

/// Keeps a maximum of a value and its magnitude or negation from being dropped.
void keepSignedMaxima(const GCNTarget &T);

/// Keeps an and that two compares read from becoming a test of one bit.
void keepTwiceTestedBits(const GCNTarget &T);

/// Keeps an instruction that writes a lane mask from being merged with one
/// before the end of a divergent loop, until the labels are taken off.
void labelMasksAfterLoops(const GCNTarget &T);
/// Likewise keeps a combiner from taking reads across lanes in two blocks for
/// equal.
void labelAcrossLanes(const GCNTarget &T);
void unlabelMasks(const GCNTarget &T);

/// Keeps each v_cmp_class with the lanes that it has, until it is unpinned.
void pinClassTests(const GCNTarget &T);
void unpinClassTests(const GCNTarget &T);

/// Makes a move of each or with all ones, as half of a 64-bit one often is.
void foldOrsWithOnes(const GCNTarget &T);

// Before si-peephole-sdwa.

/// Keeps fields and compares from readers that would take them in wrongly.
void isolateFromSdwa(const GCNTarget &T);

// Before gcn-dpp-combine.

/// Keeps each DPP move out of the instructions that would then be wrong.
void isolateLaneMoves(const GCNTarget &T);

// After si-shrink-instructions, the last pass to fold a constant.

/// Converts at compile time each half that would become an inline constant.
void foldInlineHalves(const GCNTarget &T);

/// Puts in a VGPR each float's constant that a 16-bit integer operand holds.
void unfoldInlineFloats(const GCNTarget &T);

/// Takes stack addresses out of the instructions that read SCC.
void moveFrameIndicesOffScc(const GCNTarget &T);

/// Puts the index of an element in an SGPR, if it has become a constant.
void unfoldConstantIndices(const GCNTarget &T);

// After detect-dead-lanes.

/// Gives each operand that reads nothing a register of its own.
void renameUndefinedParts(const GCNTarget &T);

/// Makes a copy of the and, or the or, of a mask with itself.
void foldRepeatedMasks(const GCNTarget &T);

/// Carries SCC from block to block in an SGPR, where lanes may be turned on.
void endSccWithItsBlock(const GCNTarget &T);

/// Erases each query for helper lanes whose result is dead.
void dropUnreadLiveMasks(const GCNTarget &T, llvm::LiveIntervals &LIS);

/// Has all lanes of a quad compute what goes into an SGPR, wherever helper
/// lanes may be on. The second removes the marks that say so.
void markScalarResults(const GCNTarget &T, llvm::LiveIntervals &LIS);
void unmarkScalarResults(const GCNTarget &T, llvm::LiveIntervals &LIS);

/// Makes each waterfall loop end with the lanes that it has begun with.
void saveLanesAfterModeChanges(const GCNTarget &T, llvm::LiveIntervals &LIS);

/// Turns helper lanes off before a branch saves its lanes.
void changeModeBeforeBranches(const GCNTarget &T, llvm::LiveIntervals &LIS);

/// Turns helper lanes off after the lanes of a branch have rejoined.
void changeModeAfterRejoins(const GCNTarget &T, llvm::LiveIntervals &LIS);

/// Makes a move of each copy of exec that is read after exec has changed.
void keepCopiesOfExec(const GCNTarget &T);

// Before machine-scheduler.

/// Copies each result that inline assembly leaves in a named register to a
/// register of its own, and only from there into part of a wider one.
void copyNamedResultsWhole(const GCNTarget &T, llvm::Pass &Self);

// After machine-scheduler.

/// Defines all of a tuple, where a block reads it and then sets only a part.
void defineUndefinedParts(const GCNTarget &T, llvm::LiveIntervals &LIS);

// Before si-post-ra-bundler.

/// Turns the KILL that stands for a copy of nothing into an IMPLICIT_DEF.
void keepUndefinedCopies(const GCNTarget &T);

/// Declares all of a tuple undefined, where a group of stores does so for a
/// part.
void defineWholeTuples(const GCNTarget &T);

// After rename-independent-subregs, and after each allocator.

/// Makes the base of each relative move a part of its vector again.
void rejoinUndefinedBases(const GCNTarget &T);

// Before amdgpu-pre-ra-long-branch-reg.

/// Lets the operands of each waterfall loop live through it, if VGPRs are few.
void keepWaterfallOperands(const GCNTarget &T, llvm::LiveIntervals &LIS);

// After each allocator, and before si-fix-vgpr-copies.

/// Has each spill, reload and move of the allocator act on the lanes of its
/// block, and on no others. The first marks the moves for the second.
void markAllocatorMoves(const GCNTarget &T, llvm::Pass &Self);
void mendAllocatorMoves(const GCNTarget &T);

// Before postra-machine-sink.

/// Lets an SGPR live on that the prologue of a block reads.
void keepSpilledScalars(const GCNTarget &T);

// Before postrapseudos.

/// Moves a constant by halves into a pair of VGPRs that is not aligned.
void splitOddPairs(const GCNTarget &T);

// After prologepilog.

/// Marks the registers as live from which a Mesa shader sets up its scratch.
void markScratchPointerLive(const GCNTarget &T);

/// Turns on all lanes in a whole-wave function.
void enableWholeWave(const GCNTarget &T);

// After si-wqm.

/// Declares that set.inactive reads the mask of the active lanes.
void readActiveLanes(const GCNTarget &T);

/// Lets every instruction read the lanes with which a function was entered.
void constrainEntryLanes(const GCNTarget &T);

// After si-lower-sgpr-spills.

/// Starts the life of each VGPR that holds spilled SGPRs outside all loops.
void hoistSpillLanes(const GCNTarget &T, llvm::Pass &Self);

// After post-RA-hazard-rec.

/// Gives each hazard what it needs on the shortest path to it.
void coverShortestPaths(const GCNTarget &T);

/// Covers hazards of wide stores and matrix products.
void coverLateHazards(const GCNTarget &T);

/// Waits before a write to a mask's SGPRs, also if a load has come between.
void coverLoadedMasks(const GCNTarget &T);

/// Waits for the SGPRs that inline assembly reads or writes.
void awaitAssemblyOperands(const GCNTarget &T);

/// Waits for each write-back of the L2 cache.
void awaitWriteBacks(const GCNTarget &T);

/// Ends each run of memory instructions where a replay would go wrong.
void breakLongClauses(const GCNTarget &T);

// Before phi-node-elimination and postmisched.

/// wavesel-debug-values: keeps -g from changing the code.
llvm::Pass *createDebugValuesPass();

/// Turns off the rules of LLVM's combiners that miscompile, in all combiners
/// that the process makes from now on.
void disableFaultyRules(const Settings &Asked);

// Before and after si-load-store-opt.

/// Keeps tbuffer accesses from being merged unless they are assumed to be in
/// bounds, and then takes the mark off again.
void hideTypedAccesses(const GCNTarget &T);
void showTypedAccesses(const GCNTarget &T);

/// Keeps image loads from being merged if they differ in more than channels.
void separateDimensions(const GCNTarget &T);

// Before and after LLVM forms dual instructions.

/// Keeps apart the neighbours that have a hazard as a pair, and then takes the
/// marks out again.
void separateUnsafePairs(const GCNTarget &T);
void removeSeparators(const GCNTarget &T);

// Before si-insert-waitcnts.

/// Keeps a fence's wait where accesses of other blocks may be pending.
void keepFenceWaits(const GCNTarget &T);

// After si-insert-waitcnts.

/// Waits for scalar loads before a store that may change what they read.
void awaitScalarLoads(const GCNTarget &T);

// Before si-mode-register.

/// Returns to rounding to nearest after each conversion that rounds otherwise.
void restoreRounding(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_WORKAROUNDS_WORKAROUNDS_H
