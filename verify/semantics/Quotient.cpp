//===- Quotient.cpp - Quotients within 2.5 units in the last place --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/semantics/Quotient.h"

using namespace llvm;
using namespace wavesel;

SmallVector<floats::LooseQuotient, 3>
floats::looseQuotients(FloatMode M, const Term &Dividend, const Term &Divisor,
                       bool IsModerate, bool KeepsDenormals) {
  auto Estimate = [&](const Term &Above, const Term &Below) {
    return multiply(M, Above, approximate(M, Approximation::Reciprocal, Below));
  };
  SmallVector<LooseQuotient, 3> Forms;
  if (Divisor.isConstant())
    if (const Term Reciprocal = divide(M, constant(32, 1), Divisor);
        isInClass(Reciprocal, fcNormal).isTrue())
      Forms.push_back({"constant-quotient", multiply(M, Dividend, Reciprocal)});
  if (IsModerate)
    Forms.push_back({"plain-quotient", Estimate(Dividend, Divisor)});
  if (KeepsDenormals)
    Forms.push_back(
        {"scaled-quotient",
         Estimate(scale(M, Dividend, -exponent(M, Divisor).sext(32)),
                  mantissa(M, Divisor))});
  return Forms;
}

floats::LooseQuotient floats::rootQuotient(FloatMode M, const Term &Dividend,
                                           const Term &Radicand) {
  return {"root-quotient",
          multiply(M, Dividend,
                   approximate(M, Approximation::ReciprocalRoot, Radicand))};
}
