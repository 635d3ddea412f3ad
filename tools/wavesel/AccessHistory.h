//===- AccessHistory.h - How an access came to be ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_ACCESSHISTORY_H
#define WAVESEL_TOOLS_WAVESEL_ACCESSHISTORY_H

#include "tools/wavesel/Listing.h"
#include "tools/wavesel/Origins.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Remarks/Remark.h"

namespace wavesel::explain {

struct RefusedRule {
  llvm::StringRef Rule, Guard, Remedy;
};

/// How one instruction came to be.
struct AccessHistory {
  llvm::SmallSetVector<const Origin *, 2> Origins;
  /// In the order in which they were applied. None if LLVM chose it.
  llvm::SmallSetVector<llvm::StringRef, 4> Rules, Assumptions, Notes;
  llvm::SmallVector<RefusedRule, 2> Refused;
};

/// The rules that rewrote the arithmetic of one line, in order.
struct Combined {
  /// Null for code that has no line.
  const Origin *At;
  llvm::SmallSetVector<llvm::StringRef, 4> Rules;
};

class AccessHistories {
public:
  /// Reads the remarks that llc wrote under -wavesel-label-accesses. Both
  /// arguments must outlive the result.
  static llvm::Expected<AccessHistories> read(llvm::StringRef Bitstream,
                                              llvm::ArrayRef<Origin> Origins);

  /// Nothing if \p R is no access.
  std::optional<AccessHistory> of(const Row &R) const;

  /// In the order of their lines.
  std::vector<Combined> combinesIn(llvm::StringRef Function) const;

private:
  void tell(llvm::StringRef Access, AccessHistory &S) const;
  const Origin *originOf(const llvm::remarks::Remark &R) const;

  llvm::ArrayRef<Origin> Origins;
  llvm::StringMap<std::vector<std::unique_ptr<llvm::remarks::Remark>>> Remarks;
  /// By function.
  llvm::StringMap<std::vector<std::unique_ptr<llvm::remarks::Remark>>> Combines;
};

} // namespace wavesel::explain

#endif // WAVESEL_TOOLS_WAVESEL_ACCESSHISTORY_H
