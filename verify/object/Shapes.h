//===- Shapes.h - Giving two programs the same shape ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM merges the equal ends of blocks, and copies small blocks into their
// predecessors. Two accesses may so become one, and a loop may start at another
// block. Copying a block changes nothing that a program does, so either program
// may be changed in that way until the two can be compared.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_SHAPES_H
#define WAVESEL_VERIFY_OBJECT_SHAPES_H

#include "verify/object/Simulation.h"

namespace wavesel::code {

/// How a comparison was won, so that the next one need not search.
struct Plan {
  struct Copy {
    enum Kind { HeaderOfReference, HeaderOfCode, MergedEnd } Of;
    /// A block, or the origin of the last step to copy.
    unsigned At;
  };

  std::vector<Copy> Copies;
  Effort Way = Effort::Plain;
};

/// As simulate(), starting from \p How, which gets the plan that succeeds.
Comparison compare(const Program &Wanted, const Program &Code, const Rules &By,
                   llvm::ArrayRef<Cell> Preserved, Plan &How);

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_SHAPES_H
