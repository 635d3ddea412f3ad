//===- Guards.h - LLVM's passes over IR, guarded ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each is called in place of a pass, which it runs by way of its last argument.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_WORKAROUNDS_GUARDS_H
#define WAVESEL_WORKAROUNDS_GUARDS_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Function;
} // namespace llvm

namespace wavesel {

// For amdgpu-codegenprepare.

/// Keeps each division as wide as its result needs.
bool guardDivisions(llvm::Function &F, llvm::function_ref<bool()> Run);

/// Keeps v_fract from standing for a minimum that may see an infinity.
bool guardFractions(llvm::Function &F, llvm::function_ref<bool()> Run);

/// Keeps a select by elements behind a cast that changes their size.
bool guardCastSelects(llvm::Function &F, llvm::function_ref<bool()> Run);

/// Skips amdgpu-uniform-intrinsic-combine where inactive lanes have values of
/// their own, or where a ballot's result may reach another from within a loop.
bool guardLaneIntrinsics(llvm::Function &F, llvm::function_ref<bool()> Run);

/// Skips amdgpu-atomic-optimizer where an atomic is volatile.
bool guardVolatileAtomics(llvm::Function &F, llvm::function_ref<bool()> Run);

/// Keeps atomic-expand from seeing that a volatile update changes nothing.
bool guardVolatileUpdates(llvm::Function &F, llvm::function_ref<bool()> Run);

/// Keeps load-store-vectorizer from accesses that may share part of an element.
bool guardOverlaps(llvm::Function &F, llvm::function_ref<bool()> Run);

/// Skips amdgpu-image-intrinsic-opt where loads of samples differ in their
/// channels.
bool guardSampleLoads(llvm::Function &F, llvm::function_ref<bool()> Run);

} // namespace wavesel

#endif // WAVESEL_WORKAROUNDS_GUARDS_H
