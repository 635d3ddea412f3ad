//===- Rewrites.h - Validating the passes over IR ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each step of our passes is compared with the function that it was given, so
// that no rewrite stands on both sides of a proof.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_REWRITE_REWRITES_H
#define WAVESEL_VERIFY_REWRITE_REWRITES_H

#include "support/host/Settings.h"
#include "verify/rewrite/Snapshot.h"
#include "verify/smt/Verdict.h"
#include <chrono>

namespace wavesel {

/// A rewrite that is not proved, or only by an expansion that is trusted.
struct RewriteDoubt {
  Verdict Result;
  std::string Reason;
  /// As text. What the instruction became may be missing.
  std::string Before, After;
  std::string Function, Block, Location;
  /// A counterexample: the operands, and what each side makes of them.
  std::vector<std::pair<std::string, std::string>> Inputs;
  std::string ValueBefore, ValueAfter;
  llvm::StringRef Expansion;

  RewriteDoubt(Verdict Result, const llvm::Twine &Reason,
               const llvm::Instruction *Old, const llvm::Value *New = nullptr);
};

using Doubts = std::vector<RewriteDoubt>;

/// For a rewrite that has kept the blocks and their edges.
Doubts compareValues(const Snapshot &Old, const llvm::Function &New,
                     unsigned WaveSize, std::chrono::milliseconds Timeout);

/// For a rewrite that has added blocks, branches and phis, and nothing else.
Doubts compareFlow(const Snapshot &Old, const llvm::Function &New);

/// For a rewrite that has moved blocks into those that lead to them.
Doubts comparePredication(const Snapshot &Old, const llvm::Function &New,
                          std::chrono::milliseconds Timeout);

class RewriteValidator final : public RewriteObserver {
public:
  explicit RewriteValidator(std::chrono::milliseconds Timeout)
      : Timeout(Timeout) {}

  void watch(llvm::Function &F) override;
  void compare(llvm::Function &F, llvm::StringRef Step) override;
  void forget(llvm::Function &F) override;

  Doubts Found;
  bool HasLostBlocks = false;

private:
  const std::chrono::milliseconds Timeout;
  /// By the entry block, which a function with a new signature takes over.
  llvm::DenseMap<const llvm::BasicBlock *, std::unique_ptr<Snapshot>> Watched;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_REWRITE_REWRITES_H
