//===- Expansions.h - Sequences that stand for one operation ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The hardware has no correctly rounded division or root, and only the base-2
// exponential and logarithm of normal numbers. LLVM expands the rest into the
// sequences recorded here. That a sequence computes its operation is trusted;
// test/unit measures each one's error.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_EXPANSIONS_H
#define WAVESEL_VERIFY_ISA_EXPANSIONS_H

#include "verify/semantics/Float.h"

namespace wavesel {

struct Expansion {
  /// One use of the operation.
  struct Site {
    const Hardware &HW;
    FloatMode Mode;
    llvm::ArrayRef<Term> Operands;
    /// The operation is marked afn.
    bool MayApproximate;
  };

  llvm::StringLiteral Name;
  /// A generic opcode, or else an intrinsic.
  unsigned Opcode, IntrinsicID;
  /// The widths of the first operand and of the result.
  unsigned From, To;
  /// Absent where the sequence would not be right.
  Term (*Build)(const Site &);
};

llvm::ArrayRef<Expansion> expansions();

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_EXPANSIONS_H
