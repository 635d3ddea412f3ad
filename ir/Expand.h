//===- Expand.h - Intrinsics that only SelectionDAG expands -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_EXPAND_H
#define WAVESEL_IR_EXPAND_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm {
class MCSubtargetInfo;
class TargetTransformInfo;
} // namespace llvm

namespace wavesel {

struct Processor;
struct Settings;

/// Rewrites to plainer IR the operations that LLVM 22's GlobalISel cannot
/// translate or legalize for AMDGPU. Returns whether \p F changed.
bool expandOperations(llvm::Function &F);

/// Likewise for the intrinsics on the floating-point mode and the frame, and
/// for annotations.
bool expandEnvironment(llvm::Function &F, const llvm::MCSubtargetInfo &STI);

/// Rewrites the target's intrinsics to the types for which they are selected.
/// Returns whether \p F changed.
bool normalizeIntrinsics(llvm::Function &F, const llvm::MCSubtargetInfo &STI);

/// Removes the casts of a fat pointer to its own type, which CodeGenPrepare
/// makes of an offset of zero. Returns whether \p F changed.
bool dropFatPointerCasts(llvm::Function &F);

/// Puts atomics through fat pointers, and stores of them, in the forms that
/// LLVM lowers rightly. Returns whether \p F changed.
bool readyFatAccesses(llvm::Function &F);

/// The replacement for \p Call if it makes or follows a mask of elements.
llvm::Value *expandMaskOperation(llvm::IntrinsicInst &Call,
                                 llvm::IRBuilder<> &B);

/// Replaces each instruction for which \p Replacement gives a value, and tries
/// that value again. Returns whether \p F changed.
bool replaceEach(
    llvm::Function &F,
    llvm::function_ref<llvm::Value *(llvm::Instruction &)> Replacement);

/// Expands the divisions of floats that may be inexact, where that is shorter
/// than what LLVM makes of them.
bool expandLooseQuotients(llvm::Function &F, const Processor &CPU);

/// Replaces each ds_bpermute whose lanes have fixed sources by a cheaper move.
bool routeShuffles(llvm::Function &F, const Processor &CPU);

/// Keeps LLVM from taking a work item's number under a variable mask for the
/// same in all lanes.
bool exposeMaskedLaneIndices(llvm::Function &F);

/// Takes the alias scope of a variable in LDS off each instruction that touches
/// other memory too.
bool dropFalseScopes(llvm::Function &F);

/// Readies the divisions whose type has no room for the width that they must
/// seem to have.
bool widenDivisions(llvm::Function &F);

/// Expands the divisions and remainders of 32 and 64 bits by a variable.
bool expandLongDivisions(llvm::Function &F);
/// Only those of an extended dword, which need no branch for small operands.
bool expandShortDividends(llvm::Function &F);

/// Saturates each exponent of llvm.ldexp to 32 bits.
bool narrowExponents(llvm::Function &F);

/// Gives each constant string that printf prints a length that LLVM stores with
/// its terminator.
bool padPrintedStrings(llvm::Module &M);

/// Makes declarations of the functions that are defined elsewhere, and of those
/// with a computed goto, which is an error.
bool dropUnusableBodies(llvm::Module &M, const Settings &Asked);

/// Turns short regions into selects. \p MayTake says whether a block, its
/// second argument, may move into the head of a region.
bool flattenRegions(
    llvm::Function &F, const llvm::TargetTransformInfo &TTI,
    llvm::function_ref<bool(const llvm::BasicBlock &, const llvm::BasicBlock &)>
        MayTake);

/// Turns the short copies from and to variables into loads and stores.
bool openCopies(llvm::Function &F);

/// Gives an address to each variable that LLVM has just moved to LDS.
bool placeLocalVariables(llvm::Function &F);

/// Marks the constant offsets within an argument's object as not wrapping.
bool markOffsetsInArguments(llvm::Function &F);

/// Puts a fraction in the form for which LLVM has an instruction.
bool exposeFractions(llvm::Function &F);

} // namespace wavesel

#endif // WAVESEL_IR_EXPAND_H
