//===- FloatBits.h - Conversions, bit by bit --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Float.h leaves conversions as symbols. A rewrite that builds one conversion
// out of others needs what they do, in any binary format.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SEMANTICS_FLOATBITS_H
#define WAVESEL_VERIFY_SEMANTICS_FLOATBITS_H

#include "verify/smt/Term.h"
#include "llvm/ADT/APFloat.h"

namespace wavesel::floats {

/// The fields of a float, which keeps its denormals.
class Unpacked {
public:
  Unpacked(const Term &Bits, const llvm::fltSemantics &Format);

  Term isNaN() const { return isZero(~Exponent) & !isZero(Fraction); }
  Term isInfinite() const { return isZero(~Exponent) & isZero(Fraction); }

  /// Rounds to the nearest, ties to even.
  Term converted(const llvm::fltSemantics &To) const;

  struct Integer {
    Term Value, IsInRange;
  };
  /// Rounds toward zero.
  Integer truncated(unsigned Width, bool IsSigned) const;

private:
  Term significand() const { return concat(!isZero(Exponent), Fraction); }
  /// The power of two of the significand's highest bit.
  Term scale() const;

  const llvm::fltSemantics &Format;
  Term Sign, Exponent, Fraction;
};

/// Rounds \p Integer to the nearest float, ties to even.
Term nearestTo(const Term &Integer, bool IsSigned,
               const llvm::fltSemantics &To);

} // namespace wavesel::floats

#endif // WAVESEL_VERIFY_SEMANTICS_FLOATBITS_H
