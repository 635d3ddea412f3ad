//===- Pipeline.h - Our places in LLVM's pipeline ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// TargetPassConfig::substitutePass does not reach the GlobalISel passes, so
// LLVM is given a pass manager that swaps passes as they are added.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_DRIVER_PIPELINE_H
#define WAVESEL_DRIVER_PIPELINE_H

#include "driver/SharedMatrix.h"
#include "support/host/Settings.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Support/CodeGen.h"

namespace wavesel {

class Pipeline final : public llvm::legacy::PassManagerBase {
public:
  /// Forwards to \p PM, and has added the first of our passes on return.
  Pipeline(llvm::legacy::PassManagerBase &PM, const Settings &Asked,
           llvm::CodeGenOptLevel Level)
      : PM(PM), Asked(Asked), Level(Level) {}

  /// Fails if this LLVM lacks a pass that we drop, replace or run beside.
  static llvm::Error checkPassNames();

  void add(llvm::Pass *P) override;

private:
  void addOurs(llvm::Pass *P);
  /// Keeps a pass of LLVM's only for the functions that SelectionDAG takes.
  void leaveOut(std::unique_ptr<llvm::Pass> Stock);
  /// Adds a pass of ours over IR, for the observer to see.
  void addRewrite(llvm::Pass *P);
  bool isDropped(llvm::StringRef Name) const;

  llvm::legacy::PassManagerBase &PM;
  const Settings &Asked;
  const llvm::CodeGenOptLevel Level;
  llvm::StringSet<> Seen;
  SharedMatrix Matrix;
  bool HasBegun = false;
};

/// The name by which flags know \p P, if it has one.
llvm::StringRef passName(const llvm::Pass &P);

} // namespace wavesel

#endif // WAVESEL_DRIVER_PIPELINE_H
