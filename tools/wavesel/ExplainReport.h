//===- ExplainReport.h - Printing explained listings ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_EXPLAINREPORT_H
#define WAVESEL_TOOLS_WAVESEL_EXPLAINREPORT_H

#include "tools/wavesel/AccessHistory.h"
#include "llvm/Support/JSON.h"

namespace wavesel::explain {

void printListing(llvm::raw_ostream &OS, const Listing &Ours,
                  const AccessHistories &Why);

/// \p Ours on the left, and what \p Selector makes on the right.
void printDiff(llvm::raw_ostream &OS, const Listing &Ours,
               const AccessHistories &Why, const Listing &Theirs,
               llvm::StringRef Selector);

llvm::json::Object listingAsJson(const Listing &L, const AccessHistories &Why);

} // namespace wavesel::explain

#endif // WAVESEL_TOOLS_WAVESEL_EXPLAINREPORT_H
