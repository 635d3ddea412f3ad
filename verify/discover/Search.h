//===- Search.h - One instruction in place of several -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_DISCOVER_SEARCH_H
#define WAVESEL_VERIFY_DISCOVER_SEARCH_H

#include "verify/discover/Sequence.h"
#include <chrono>

namespace wavesel::discover {

/// An instruction of the same unit, or an operand, that is proved to have the
/// value of \p Long for all inputs.
std::optional<Sequence> findShorter(const Sequence &Long,
                                    std::chrono::milliseconds Timeout);

/// The rule that selects \p Short for \p Long, as a record called \p Name.
std::string asRecord(llvm::StringRef Name, const Sequence &Long,
                     const Sequence &Short);

} // namespace wavesel::discover

#endif // WAVESEL_VERIFY_DISCOVER_SEARCH_H
