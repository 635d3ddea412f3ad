//===- Settings.h - What one compilation is asked ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_HOST_SETTINGS_H
#define WAVESEL_SUPPORT_HOST_SETTINGS_H

#include "td/Tables.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Error.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace wavesel {

class Statistics;

/// Every pass is given these when it is made, and keeps a reference.
struct Settings {
  /// Each takes one name, and fails with the names that exist.
  llvm::Error assume(llvm::StringRef Name);
  llvm::Error disableRule(llvm::StringRef Name);
  llvm::Error disableWorkaround(llvm::StringRef Name);
  llvm::Error disableTuning(llvm::StringRef Name);

  bool has(Workaround W) const { return !DisabledWorkarounds.contains(W); }
  bool has(Tuning T) const { return !DisabledTunings.contains(T); }

  /// In place of each chip's defaults.
  std::optional<EnumSet<Assumption>> Assumed;
  llvm::SmallPtrSet<const Rule *, 4> DisabledRules;
  EnumSet<Workaround> DisabledWorkarounds;
  EnumSet<Tuning> DisabledTunings;
  /// For testing that no Prefer guard is needed for right code.
  bool IgnoresPreferences = false;
  /// Whether LLVM's selector has been told to keep matrices out of AGPRs.
  bool MatricesInVgprs = false;
  /// Whether to tie remarks to the final code; see driver/AccessLabels.h.
  bool LabelsAccesses = false;
  /// Where to count accesses and rules, if anywhere.
  Statistics *Counts = nullptr;
  /// Called when a module has been selected.
  std::function<void(llvm::LLVMContext &)> OnSelected;
};

} // namespace wavesel

#endif // WAVESEL_SUPPORT_HOST_SETTINGS_H
