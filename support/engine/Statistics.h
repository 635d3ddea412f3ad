//===- Statistics.h - Counts of accesses and rules --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_ENGINE_STATISTICS_H
#define WAVESEL_SUPPORT_ENGINE_STATISTICS_H

#include "support/host/Target.h"
#include <map>
#include <mutex>

namespace wavesel {

/// Several threads may add to one.
class Statistics {
public:
  void addAccess(bool IsDelegated);
  void addInstruction(bool IsOurs);
  void addRule(llvm::StringRef Name);
  void addFallback();
  void printJSON(llvm::raw_ostream &OS);

private:
  std::mutex Lock;
  /// Generic instructions, by who selected them.
  uint64_t Ours = 0, LLVMs = 0;
  uint64_t Selected = 0, Delegated = 0, Fallbacks = 0;
  std::map<llvm::StringRef, uint64_t> Rules;
};

/// These count only if the settings of \p T ask for it.
void countSelected(const GCNTarget &T);
void countDelegated(const GCNTarget &T);
void countInstruction(const GCNTarget &T, bool IsOurs);
void countRule(const GCNTarget &T, llvm::StringRef Name);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_ENGINE_STATISTICS_H
