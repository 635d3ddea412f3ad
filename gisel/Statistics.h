//===- Statistics.h - What -wavesel-stats counts ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The counts cover the whole process, whose threads may all add to them.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_STATISTICS_H
#define WAVESEL_GISEL_STATISTICS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace wavesel {

void countSelected();
void countDelegated();
void countRule(llvm::StringRef Name);

/// Writes the counts so far, or reports to \p Context why it cannot. Leaves the
/// file alone if compilation has failed.
void writeStatistics(llvm::LLVMContext &Context);

} // namespace wavesel

#endif // WAVESEL_GISEL_STATISTICS_H
