//===- RuleOrder.h - How rules bear on each other ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TD_GEN_RULEORDER_H
#define WAVESEL_TD_GEN_RULEORDER_H

#include "td/gen/Emitter.h"
#include "td/gen/Tree.h"

namespace wavesel {

/// One pattern of a rule, without shapes or type parameters, and its result.
struct Rewrite {
  const llvm::Record *Rule;
  Tree Match, Emit;
};

/// The rules as they are tried: each after those that an Order puts before it.
std::vector<const llvm::Record *> orderedRules(const Emitter &E);

/// Whether some chip may try both rules at one place.
bool compete(const llvm::Record *A, const llvm::Record *B);
/// Whether the roots of \p A and \p B are one instruction or view, of one type.
bool haveSameRoot(const Tree &A, const Tree &B);
/// A Leaf's kind, and otherwise empty.
llvm::StringRef leafKind(const Tree &T);

/// Reports rules that can match the same code and have no stated order. Guards
/// are not consulted.
void checkOverlaps(const Emitter &E, llvm::ArrayRef<Rewrite> Rewrites);

/// Reports a rule whose pattern can be rewritten to something that contains it
/// again, unless a rule on the way says why that ends. Guards are not
/// consulted.
void checkCycles(llvm::ArrayRef<Rewrite> Rewrites);

} // namespace wavesel

#endif // WAVESEL_TD_GEN_RULEORDER_H
