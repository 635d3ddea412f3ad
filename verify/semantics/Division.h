//===- Division.h - Division by a constant ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SEMANTICS_DIVISION_H
#define WAVESEL_VERIFY_SEMANTICS_DIVISION_H

#include "verify/smt/Term.h"

namespace wavesel {

/// Whether floor(x * Multiplier / 2^Shift) is floor(x / Divisor) for each x up
/// to \p Largest. With \p RoundsDown, whether the ceiling of that product is
/// one more, for each such x but 0. The operands are unsigned and equally wide,
/// and their products must fit.
bool isReciprocal(const llvm::APInt &Multiplier, unsigned Shift,
                  const llvm::APInt &Divisor, const llvm::APInt &Largest,
                  bool RoundsDown = false);

/// \p X divided by \p Divisor, as the high half of a product. There is no
/// divider, and a solver cannot follow the code that stands in for one. Of the
/// multipliers that are exact for \p X, which has \p Bits active bits, this
/// takes one that \p IsUsed, so that algebra meets the machine's form. Absent
/// if there is none.
Term divideByMultiplying(const Term &X, unsigned Bits,
                         const llvm::APInt &Divisor, bool IsSigned,
                         llvm::function_ref<bool(const llvm::APInt &)> IsUsed);

} // namespace wavesel

#endif // WAVESEL_VERIFY_SEMANTICS_DIVISION_H
