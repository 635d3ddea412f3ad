//===- ProveReport.h - The output of wavesel prove --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_PROVEREPORT_H
#define WAVESEL_TOOLS_WAVESEL_PROVEREPORT_H

#include "verify/prove/Prover.h"
#include "llvm/Support/JSON.h"

namespace wavesel::prove {

/// Writes \p R's counterexample into \p Directory, and gives the paths.
llvm::Expected<std::vector<std::string>> writeReplay(const Report &R,
                                                     llvm::StringRef Directory);

/// One line for a proof, and a diagnostic for anything else.
void printReport(llvm::raw_ostream &OS, const Report &R,
                 llvm::ArrayRef<std::string> Replay);

llvm::json::Object reportAsJson(const Report &R,
                                llvm::ArrayRef<std::string> Replay);

/// Reads back a report without a counterexample. \p V must outlive \p R.
bool reportFromJson(const llvm::json::Value &V, Report &R);

/// The immediate ranges of \p Class, by field.
llvm::json::Value chipAsJson(const ChipInfo &Class);

} // namespace wavesel::prove

#endif // WAVESEL_TOOLS_WAVESEL_PROVEREPORT_H
