//===- Mutation.h - Wrong variants of the records ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// If a rule is still proved without one of its guards, then either the guard is
// needless or the proof asks too little.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_PROVE_MUTATION_H
#define WAVESEL_VERIFY_PROVE_MUTATION_H

#include "verify/prove/Prover.h"
#include <functional>

namespace wavesel::prove {

struct Mutant {
  /// The rule or table that is changed, and how.
  std::string Of, Change;
  /// Must give the verdict Wrong.
  std::function<Report(Scope)> Prove;
};

/// Each rule without each guard, each range one step wider at each end, each
/// cache policy with one more bit, each step of the waterfall loop spoiled, and
/// instruction rows with one field changed.
std::vector<Mutant> allMutants();

} // namespace wavesel::prove

#endif // WAVESEL_VERIFY_PROVE_MUTATION_H
