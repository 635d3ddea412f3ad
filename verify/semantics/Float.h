//===- Float.h - Floating point ---------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One model for the source, the machine and the interpreter. A float is its 16,
// 32 or 64 bits. On constants each operation computes its result. Otherwise it
// is a function symbol, one for each operation, format and mode, and the signs
// that it passes through stay outside. Which NaN comes out of a symbol is not
// modelled, as LLVM IR leaves that open too.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SEMANTICS_FLOAT_H
#define WAVESEL_VERIFY_SEMANTICS_FLOAT_H

#include "verify/semantics/Hardware.h"
#include "verify/smt/Term.h"
#include "llvm/ADT/APFloat.h"

namespace llvm {
class Function;
} // namespace llvm

namespace wavesel {

/// The MODE register. Its rules for 64 bits also apply to 16.
struct FloatMode {
  enum Bit : uint32_t {
    ClampsNaNToZero = 1 << 8,
    QuietsNaNs = 1 << 9,
    /// A result of 16 or 8 bits that overflows becomes the largest number.
    ClampsOverflow = 1 << 23
  };

  /// The mode in which \p F starts.
  static FloatMode of(const llvm::Function &F, const Hardware &HW);

  bool has(Bit B) const { return Bits & B; }
  bool keepsInputs(unsigned Width) const { return denormals(Width) & 1; }
  bool keepsResults(unsigned Width) const { return denormals(Width) & 2; }
  llvm::RoundingMode rounding(unsigned Width) const;

  /// This mode, but keeping or flushing all denormals of \p Width bits.
  FloatMode withDenormals(unsigned Width, bool Keeps) const;
  FloatMode roundingToZero() const { return {Bits | 15}; }
  /// This mode with \p Count bits from \p Low up set to \p Value.
  FloatMode with(unsigned Low, unsigned Count, uint64_t Value) const;

  /// The bits that matter to \p Width, as the argument of a function symbol.
  Term argumentFor(unsigned Width, uint32_t Others = 0) const;
  static FloatMode fromArgument(const Term &T) {
    return {uint32_t(T.zextValue())};
  }

  uint32_t Bits = 0;

private:
  unsigned denormals(unsigned Width) const {
    return Bits >> (Width == 32 ? 4 : 6) & 3;
  }
};

namespace floats {

inline bool isFormat(unsigned Width) {
  return Width == 16 || Width == 32 || Width == 64;
}
const llvm::fltSemantics &format(unsigned Width);
Term constant(unsigned Width, double Value);

//===----------------------------------------------------------------------===//
// Exact on symbolic values too
//===----------------------------------------------------------------------===//

/// All bits but the sign.
inline Term magnitude(const Term &A) { return A.trunc(A.width() - 1); }
inline Term negate(const Term &A) { return concat(!A.signBit(), magnitude(A)); }
inline Term absolute(const Term &A) { return magnitude(A).zext(A.width()); }

/// Whether \p A is in one of \p Classes, which has the bits of FPClassTest.
Term isInClass(const Term &A, const Term &Classes);
inline Term isInClass(const Term &A, llvm::FPClassTest Classes) {
  return isInClass(A, Term::constant(10, Classes));
}
inline Term isNaN(const Term &A) { return isInClass(A, llvm::fcNan); }

/// \p Predicate is one of llvm::FCmpInst.
Term compare(FloatMode M, unsigned Predicate, const Term &A, const Term &B);
/// Makes a NaN quiet, and flushes a denormal if the mode does.
Term canonicalize(FloatMode M, const Term &A);

/// These take -0 to be below +0. The first two ignore a NaN, unless it signals
/// and the mode quiets it; the others propagate it.
Term maximumNumber(FloatMode M, const Term &A, const Term &B);
Term minimumNumber(FloatMode M, const Term &A, const Term &B);
Term maximum(FloatMode M, const Term &A, const Term &B);
Term minimum(FloatMode M, const Term &A, const Term &B);
/// With a NaN among the three, their minimum.
Term median(FloatMode M, const Term &A, const Term &B, const Term &C);
/// The nearest value from +0 to 1.
Term clamp(FloatMode M, const Term &A);

//===----------------------------------------------------------------------===//
// Symbols that a solver cannot look into
//===----------------------------------------------------------------------===//

Term add(FloatMode M, const Term &A, const Term &B);
Term multiply(FloatMode M, const Term &A, const Term &B);
Term fusedMultiplyAdd(FloatMode M, const Term &A, const Term &B, const Term &C);
Term divide(FloatMode M, const Term &A, const Term &B);

/// Whether, for any x, fusing x * \p Factor + \p Addend changes nothing but the
/// choice of a NaN. `wavesel prove` proves this law for floats of 32 bits.
Term fusesExactly(FloatMode M, const Term &Factor, const Term &Addend);

Term roundToIntegral(FloatMode M, llvm::RoundingMode Toward, const Term &A);
/// \p A times 2 to the signed \p Exponent.
Term scale(FloatMode M, const Term &A, const Term &Exponent);
/// The results of frexp. For a NaN or an infinity, itself and 0.
Term mantissa(FloatMode M, const Term &A);
Term exponent(FloatMode M, const Term &A);

Term convert(FloatMode M, unsigned Width, const Term &A);
/// Rounds a float to the nearest bfloat, ties to even.
Term toBFloat(FloatMode M, const Term &A);
/// Rounds toward zero and saturates. A NaN gives 0.
Term toInteger(FloatMode M, unsigned Width, bool IsSigned, const Term &A);
Term fromInteger(FloatMode M, unsigned Width, bool IsSigned, const Term &A);

/// The hardware comes within about one unit in the last place of these. On
/// constants they are the host's double-precision result, rounded.
enum class Approximation {
  Reciprocal,
  SquareRoot,
  ReciprocalRoot,
  Exp2,
  Log2,
  /// The angle is in whole turns.
  Sine,
  Cosine
};
Term approximate(FloatMode M, Approximation Of, const Term &A);

//===----------------------------------------------------------------------===//
// For the bodies of function symbols
//===----------------------------------------------------------------------===//

/// A constant as an operand, and a result as a constant, flushed as \p M says.
llvm::APFloat read(FloatMode M, const Term &A);
Term write(FloatMode M, const llvm::APFloat &Value);
llvm::APFloat
converted(llvm::APFloat Value, const llvm::fltSemantics &Format,
          llvm::RoundingMode Rounding = llvm::RoundingMode::NearestTiesToEven);

} // namespace floats
} // namespace wavesel

#endif // WAVESEL_VERIFY_SEMANTICS_FLOAT_H
