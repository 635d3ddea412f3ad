//===- ObjectSearch.h - Counterexamples by execution ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_OBJECTSEARCH_H
#define WAVESEL_TOOLS_WAVESEL_OBJECTSEARCH_H

#include "tools/wavesel/Compiler.h"
#include "verify/check/Report.h"

namespace wavesel {

/// A launch of a kernel, and the memory that it must leave.
struct Experiment {
  /// What differs if the kernel of \p Object is launched so, if anything does.
  std::optional<Judgement> refute(const TemporaryFile &Object) const;

  /// For `wavesel run`.
  std::vector<std::string> Words;
  llvm::json::Value Buffers = nullptr;
};

/// Launches of \p Kernel that have no race, and after which both \p Witnesses,
/// which are other builds of it, leave the same. There are none if its result
/// is not fixed by its IR, or an argument cannot be made up. Gives the first
/// that refutes \p Object.
std::optional<std::pair<Experiment, Judgement>> findCounterexample(
    const llvm::Function &Kernel, const TemporaryFile &Object,
    llvm::function_ref<const TemporaryFile *(unsigned)> Witnesses);

} // namespace wavesel

#endif // WAVESEL_TOOLS_WAVESEL_OBJECTSEARCH_H
