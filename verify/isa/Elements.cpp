//===- Elements.cpp - The numbers in packed operands ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Elements.h"
#include "verify/semantics/Float.h"
#include "llvm/ADT/StringSwitch.h"
#include <cmath>

using namespace llvm;
using namespace wavesel;

std::optional<ElementFormat> ElementFormat::parse(StringRef Name,
                                                  bool HasUnsignedZeroFp8) {
  const fltSemantics *Float =
      StringSwitch<const fltSemantics *>(Name)
          .Case("F64", &APFloat::IEEEdouble())
          .Cases({"F32", "XF32"}, &APFloat::IEEEsingle())
          .Case("F16", &APFloat::IEEEhalf())
          .Case("BF16", &APFloat::BFloat())
          .Case("FP8", HasUnsignedZeroFp8 ? &APFloat::Float8E4M3FNUZ()
                                          : &APFloat::Float8E4M3FN())
          .Case("BF8", HasUnsignedZeroFp8 ? &APFloat::Float8E5M2FNUZ()
                                          : &APFloat::Float8E5M2())
          .Case("FP6", &APFloat::Float6E2M3FN())
          .Case("BF6", &APFloat::Float6E3M2FN())
          .Case("FP4", &APFloat::Float4E2M1FN())
          .Default(nullptr);
  if (Float)
    return ElementFormat{APFloat::getSizeInBits(*Float), Float};
  // Of IU8, a modifier says whether it is signed.
  const bool IsSigned = Name.consume_front("I") && !Name.starts_with("U");
  unsigned Bits;
  if (!(IsSigned || Name.consume_front("U")) || Name.getAsInteger(10, Bits))
    return std::nullopt;
  return ElementFormat{Bits, nullptr, IsSigned};
}

double ElementFormat::read(const APInt &Packed, unsigned Index) const {
  const APInt Own = Packed.extractBits(Bits, Index * Bits);
  return Float ? APFloat(*Float, Own).convertToDouble()
               : Own.roundToDouble(IsSigned);
}

APInt ElementFormat::write(double Value, bool Saturates) const {
  if (!Float) {
    if (Saturates)
      Value = IsSigned ? std::clamp<double>(Value, minIntN(Bits), maxIntN(Bits))
                       : std::clamp<double>(Value, 0, maxUIntN(Bits));
    return APInt(64, std::isnan(Value) ? 0 : std::llrint(Value), true)
        .trunc(Bits);
  }
  const APFloat Largest = APFloat::getLargest(*Float, std::signbit(Value));
  const bool IsAllNumbers = !APFloat::semanticsHasNaN(*Float);
  if (IsAllNumbers ? !(std::abs(Value) <= std::abs(Largest.convertToDouble()))
                   : Saturates && std::isfinite(Value) &&
                         std::abs(Value) > std::abs(Largest.convertToDouble()))
    return Largest.bitcastToAPInt();
  return floats::converted(APFloat(Value), *Float).bitcastToAPInt();
}
