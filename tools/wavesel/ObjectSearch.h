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

/// The first of some made-up launches of \p Kernel that its IR, which is in
/// \p In, defines and that refutes \p Object. There is none if the IR leaves a
/// choice of results, or an argument cannot be made up.
std::optional<std::pair<Experiment, Judgement>>
findCounterexample(const llvm::Function &Kernel, const Input &In,
                   const TemporaryFile &Object);

} // namespace wavesel

#endif // WAVESEL_TOOLS_WAVESEL_OBJECTSEARCH_H
