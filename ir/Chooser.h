//===- Chooser.h - Selects in place of branches -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_CHOOSER_H
#define WAVESEL_IR_CHOOSER_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"

namespace wavesel {

/// The registers that a value takes in each lane.
int dwordsOf(const llvm::Value &V, const llvm::DataLayout &DL);

/// What \p V is the negation of, if a Chooser has made it so.
llvm::Value *negationIn(llvm::Value *V);

/// Builds selects on trial, and counts the instructions that they will take.
/// What has no reader in the end is erased, so a trial leaves no trace.
class Chooser {
public:
  explicit Chooser(llvm::Instruction &Before);
  ~Chooser();

  /// A null or undefined operand stands for any value, even poison.
  llvm::Value *choose(llvm::Value *Condition, llvm::Value *Then,
                      llvm::Value *Else);
  llvm::Value *compare(llvm::CmpInst::Predicate Is, llvm::Value *V,
                       const llvm::APInt &Constant);
  llvm::Value *freeze(llvm::Value *V);

  /// That of what was built, less that of the selects that it makes needless.
  int cost() const { return Cost; }

private:
  llvm::Value *joinRanges(llvm::Value *Condition, bool Holds,
                          llvm::Value *Inner, bool Otherwise);
  llvm::Value *join(llvm::Value *Condition, bool Holds, llvm::Value *Inner,
                    llvm::Value *Other);
  llvm::Value *build(llvm::Value *Condition, llvm::Value *Then,
                     llvm::Value *Else);

  llvm::SmallVector<llvm::WeakTrackingVH> Made;
  llvm::IRBuilder<llvm::NoFolder> B;
  llvm::DenseMap<std::tuple<llvm::Value *, llvm::Value *, llvm::Value *>,
                 llvm::Value *>
      Chosen;
  llvm::DenseMap<std::tuple<unsigned, llvm::Value *, llvm::APInt>,
                 llvm::Value *>
      Compared;
  int Cost = 0;
};

} // namespace wavesel

#endif // WAVESEL_IR_CHOOSER_H
