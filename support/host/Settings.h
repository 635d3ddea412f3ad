//===- Settings.h - What one compilation is asked ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_HOST_SETTINGS_H
#define WAVESEL_SUPPORT_HOST_SETTINGS_H

#include "td/Tables.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class LLVMContext;
} // namespace llvm

namespace wavesel {

class Statistics;

inline llvm::StringRef nameOf(Workaround W) {
  return workaroundNames()[static_cast<unsigned>(W)];
}

inline llvm::StringRef nameOf(Tuning T) {
  return tuningNames()[static_cast<unsigned>(T)];
}

/// Sees a function on its way through our passes over IR.
class RewriteObserver {
public:
  virtual ~RewriteObserver() = default;

  /// \p F is right as it stands.
  virtual void watch(llvm::Function &F) = 0;
  /// \p Step has run since \p F was last seen, and must have kept its meaning.
  virtual void compare(llvm::Function &F, llvm::StringRef Step) = 0;
  virtual void forget(llvm::Function &F) = 0;

  /// Of the function that is in a step.
  unsigned WaveSize = 64;
};

/// Every pass is given these when it is made, and keeps a reference.
struct Settings {
  /// Each takes one name, and fails with the names that exist.
  llvm::Error assume(llvm::StringRef Name);
  llvm::Error disableRule(llvm::StringRef Name);
  llvm::Error disableWorkaround(llvm::StringRef Name);
  llvm::Error disableTuning(llvm::StringRef Name);

  bool has(Workaround W) const { return !DisabledWorkarounds.contains(W); }
  bool has(Tuning T) const { return !DisabledTunings.contains(T); }

  /// Ends one step of a pass over IR. Small steps are easier to validate.
  void endStep(llvm::Function &F, llvm::StringRef Name) const {
    if (Observer)
      Observer->compare(F, Name);
  }

  void endStep(llvm::Function &F, Workaround W) const { endStep(F, nameOf(W)); }

  /// In place of each chip's defaults.
  std::optional<EnumSet<Assumption>> Assumed;
  llvm::SmallPtrSet<const Rule *, 4> DisabledRules;
  llvm::SmallSet<Workaround, 2> DisabledWorkarounds;
  llvm::SmallSet<Tuning, 2> DisabledTunings;
  /// For testing that no Prefer guard is needed for right code.
  bool IgnoresPreferences = false;
  /// Whether SelectionDAG takes what we cannot compile; see driver/Fallback.h.
  bool FallsBack = false;
  /// Whether LLVM's selector has been told to keep matrices out of AGPRs.
  bool MatricesInVgprs = false;
  /// Whether to tie remarks to the final code; see driver/AccessLabels.h.
  bool LabelsAccesses = false;
  /// Where to count accesses and rules, if anywhere.
  Statistics *Counts = nullptr;
  RewriteObserver *Observer = nullptr;
  /// Called when a module has been selected.
  std::function<void(llvm::LLVMContext &)> OnSelected;
};

/// The attribute of a function that is left to SelectionDAG. It says why.
constexpr llvm::StringLiteral FallbackAttribute = "wavesel-fallback";

/// Whether \p F takes LLVM's own passes, and none of ours.
bool isLeftToDAG(const llvm::Function &F, const Settings &Asked);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_HOST_SETTINGS_H
