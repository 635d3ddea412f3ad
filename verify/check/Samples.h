//===- Samples.h - Terms on a few fixed inputs ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_SAMPLES_H
#define WAVESEL_VERIFY_CHECK_SAMPLES_H

#include "verify/check/Symbols.h"
#include <array>

namespace wavesel {

/// Samples suggest which values may be equal. They prove nothing.
class Samples {
public:
  /// The first few are small and aligned, so that most premises hold of them.
  static constexpr unsigned Tame = 4, Count = 16;

  explicit Samples(Symbols &Table);
  llvm::APInt of(const Term &T, unsigned Index) {
    return Points[Index].rewrite(T).value();
  }
  /// On how many of the first \p Limit samples \p A and \p B are equal.
  unsigned agreement(const Term &A, const Term &B, unsigned Limit = Count);

private:
  struct Point : TermRewriter {
    Term visit(const TermNode &Node, llvm::ArrayRef<Term> Operands) override;

    Symbols *Table;
    unsigned Index;
  };
  std::array<Point, Count> Points;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_SAMPLES_H
