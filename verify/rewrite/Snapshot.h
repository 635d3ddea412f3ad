//===- Snapshot.h - A function before a rewrite -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_REWRITE_SNAPSHOT_H
#define WAVESEL_VERIFY_REWRITE_SNAPSHOT_H

#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"

namespace wavesel {

/// A copy of a function, in a module of its own, that watches what becomes of
/// the original. What it learns of instructions only guides a proof.
class Snapshot {
public:
  explicit Snapshot(llvm::Function &F);

  llvm::Function &before() const { return *Copy; }

  /// What stands for \p Old now, or null if nothing does.
  const llvm::Value *replacementOf(const llvm::Value *Old) const;
  /// The original of \p Old, if that still exists and has not been replaced.
  const llvm::Value *kept(const llvm::Value *Old) const;

  /// Whether \p F is what it was.
  bool matches(const llvm::Function &F) const;
  /// Whether \p F has the same blocks, with the same successors.
  bool hasSameEdges(const llvm::Function &F) const;
  /// Whether \p F has fewer blocks, and no new one.
  bool hasOnlyLostBlocks(const llvm::Function &F) const;

private:
  struct Handles {
    llvm::WeakVH Original;
    llvm::WeakTrackingVH Replacement;
  };

  llvm::Module Scratch;
  llvm::Function *Copy;
  llvm::DenseMap<const llvm::Value *, Handles> Originals;
};

/// Whether \p New has no metadata but that of \p Old. Source positions and the
/// tags of atomics promise nothing.
bool addsNoPromise(const llvm::Instruction &Old, const llvm::Instruction &New);

/// Whether they differ at most in their operands.
bool isSameOperation(const llvm::Instruction &Old,
                     const llvm::Instruction &New);

} // namespace wavesel

#endif // WAVESEL_VERIFY_REWRITE_SNAPSHOT_H
