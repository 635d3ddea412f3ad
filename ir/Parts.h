//===- Parts.h - Replacing values by their parts ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_PARTS_H
#define WAVESEL_IR_PARTS_H

#include "support/host/Settings.h"
#include "llvm/IR/IRBuilder.h"

namespace wavesel {

using Parts = llvm::SmallVector<llvm::Value *, 8>;

/// Rewrites instructions to work on the parts of their values. Each result is
/// put together again for its users. Those that are rewritten too read the
/// parts instead, and so most of what was put together dies.
class PartRewriter {
public:
  explicit PartRewriter(llvm::Function &F)
      : F(F), DL(F.getDataLayout()), B(F.getContext()) {}
  virtual ~PartRewriter() = default;

  /// Returns whether the function changed.
  bool run(const Settings &Asked, llvm::StringRef Name);

protected:
  virtual bool applies(const llvm::Instruction &I) const = 0;
  /// What replaces \p I, which is no phi, or null if it stays.
  virtual llvm::Value *rewrite(llvm::Instruction &I) = 0;
  virtual Parts takeApart(llvm::Value *V) = 0;
  virtual llvm::Value *putTogether(llvm::Type *Ty,
                                   llvm::ArrayRef<llvm::Value *> Own) = 0;

  Parts split(llvm::Value *V);
  llvm::Value *join(llvm::Type *Ty, llvm::ArrayRef<llvm::Value *> Own);

  /// Accesses the piece of the load or store \p I that starts \p Offset bytes
  /// in. Only a store takes \p Stored.
  llvm::Value *accessPiece(llvm::Instruction &I, unsigned Offset,
                           llvm::Type *Ty, llvm::Value *Stored);

  /// The elements of the \p Ty that has the bits of \p Own, and zeros beyond.
  Parts repack(llvm::ArrayRef<llvm::Value *> Own, llvm::Type *Ty);
  Parts elementsOf(llvm::Value *V);
  llvm::Value *buildVector(llvm::Type *Ty, llvm::ArrayRef<llvm::Value *> Own);

  llvm::Function &F;
  const llvm::DataLayout &DL;
  llvm::IRBuilder<> B;

private:
  llvm::DenseMap<llvm::Value *, Parts> Joined;
  llvm::SmallVector<llvm::WeakTrackingVH> MayDie;
};

/// The number of elements of a vector, and one for any other type.
unsigned countOf(const llvm::Type *Ty);

/// The number of members of a structure or an array.
unsigned countFields(const llvm::Type *Ty);

} // namespace wavesel

#endif // WAVESEL_IR_PARTS_H
