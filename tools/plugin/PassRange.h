//===- PassRange.h - Our passes in debugging flags --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// TargetPassConfig looks for the passes that -start-before, -stop-after and the
// like name among those that it adds, and never sees ours. -print-after sees
// only ours. This makes either name serve in all of them.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_PLUGIN_PASSRANGE_H
#define WAVESEL_TOOLS_PLUGIN_PASSRANGE_H

#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"

namespace wavesel {

/// Forwards to a pass manager the passes that the flags ask to run.
class PassRange final : public llvm::legacy::PassManagerBase {
public:
  PassRange(llvm::legacy::PassManagerBase &PM, llvm::CodeGenOptLevel Level);

  /// Whether the start is ours to find, so that LLVM should add every pass.
  bool awaitsOurPass() const { return !Started; }
  void add(llvm::Pass *P) override;

private:
  /// Adds \p P, and what makes machine IR fit to store and to resume from.
  void run(llvm::Pass *P);

  llvm::legacy::PassManagerBase &PM;
  llvm::TargetPassConfig::StartStopInfo Ends;
  bool Started, Stopped = false, IsInCallOrder = false;
  unsigned NumMachinePasses = 0;
};

} // namespace wavesel

#endif // WAVESEL_TOOLS_PLUGIN_PASSRANGE_H
