//===- Quotient.h - Quotients that may be inexact ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each form is a product p * r, where r is within one unit of a reciprocal.
// That makes the product off by less than 2 units, and its rounding adds half a
// unit. In the scaled form 1 < r <= 2, so p overflows only if the quotient
// does. If p is a denormal, its own rounding costs at most 1 unit of the
// result, and the error of r less than 1.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SEMANTICS_QUOTIENT_H
#define WAVESEL_VERIFY_SEMANTICS_QUOTIENT_H

#include "verify/semantics/Float.h"

namespace wavesel::floats {

/// The error, in units in the last place, that a division must allow.
constexpr float LooseError = 2.5F;

struct LooseQuotient {
  llvm::StringLiteral Name;
  Term Value;
};

/// The forms that may stand for a division of 32-bit floats. \p IsModerate says
/// that neither the divisor nor its reciprocal can be a denormal.
llvm::SmallVector<LooseQuotient, 3>
looseQuotients(FloatMode M, const Term &Dividend, const Term &Divisor,
               bool IsModerate, bool KeepsDenormals);

/// The form for a divisor that is an approximate root, where `contract` lets
/// the two fuse.
LooseQuotient rootQuotient(FloatMode M, const Term &Dividend,
                           const Term &Radicand);

} // namespace wavesel::floats

#endif // WAVESEL_VERIFY_SEMANTICS_QUOTIENT_H
