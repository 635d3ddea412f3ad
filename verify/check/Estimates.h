//===- Estimates.h - Floating point on sample inputs ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Floating point has no model in a proof, and its values are only paired. The
// common operations can still be computed, which exposes most wrong pairings.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_ESTIMATES_H
#define WAVESEL_VERIFY_CHECK_ESTIMATES_H

#include "verify/check/Symbols.h"
#include <array>

namespace wavesel {

class Estimates {
public:
  explicit Estimates(Symbols &Table);
  /// Whether they are seen to differ, by more than contraction or an
  /// approximate reciprocal would explain.
  bool differ(const Term &Source, const Term &Machine);

private:
  struct Point : TermRewriter {
    Term visit(const TermNode &Node, llvm::ArrayRef<Term> Operands) override;

    Symbols *Table;
    unsigned Index, Evaluated = 0;
    /// The opaque variables that could not be computed, and got any value.
    llvm::DenseSet<const Symbol *> Arbitrary;
  };

  Symbols &Table;
  std::array<Point, 12> Points;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_ESTIMATES_H
