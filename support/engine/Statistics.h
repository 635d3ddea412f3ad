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
  void addRule(llvm::StringRef Name);
  void addFallback();
  void printJSON(llvm::raw_ostream &OS);

private:
  std::mutex Lock;
  uint64_t Selected = 0, Delegated = 0, Fallbacks = 0;
  std::map<llvm::StringRef, uint64_t> Rules;
};

/// These count only if the settings of \p T ask for it.
void countSelected(const GCNTarget &T);
void countDelegated(const GCNTarget &T);
void countRule(const GCNTarget &T, llvm::StringRef Name);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_ENGINE_STATISTICS_H
