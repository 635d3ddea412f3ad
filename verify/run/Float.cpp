//===- Float.cpp - Floating-point formats and modes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Float.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

const fltSemantics &run::floatFormat(unsigned Width) {
  return Width == 16   ? APFloat::IEEEhalf()
         : Width == 32 ? APFloat::IEEEsingle()
                       : APFloat::IEEEdouble();
}

APFloat run::floatFromBits(unsigned Width, uint64_t Bits) {
  return APFloat(floatFormat(Width), APInt(Width, Bits, /*isSigned=*/false,
                                           /*implicitTrunc=*/true));
}

APFloat run::floatConstant(unsigned Width, double Value) {
  return convertFloat(APFloat(Value), floatFormat(Width));
}

APFloat run::convertFloat(APFloat Value, const fltSemantics &Format,
                          RoundingMode Rounding) {
  bool LosesInfo;
  Value.convert(Format, Rounding, &LosesInfo);
  return Value;
}

APFloat run::flushed(const APFloat &Value) {
  return Value.isDenormal()
             ? APFloat::getZero(Value.getSemantics(), Value.isNegative())
             : Value;
}

APFloat FloatMode::read(unsigned Width, uint64_t Value) const {
  bool Keeps = Bits >> (Width == 32 ? 4 : 6) & 1;
  return Keeps ? floatFromBits(Width, Value)
               : flushed(floatFromBits(Width, Value));
}

uint64_t FloatMode::write(const APFloat &Value) const {
  bool Keeps = Bits >> (&Value.getSemantics() == &floatFormat(32) ? 5 : 7) & 1;
  return Keeps ? bitsOf(Value) : bitsOf(flushed(Value));
}

RoundingMode FloatMode::rounding(unsigned Width) const {
  static constexpr RoundingMode Modes[] = {
      RoundingMode::NearestTiesToEven, RoundingMode::TowardPositive,
      RoundingMode::TowardNegative, RoundingMode::TowardZero};
  return Modes[Bits >> (Width == 32 ? 0 : 2) & 3];
}

LaneOp &run::floatRow(FloatTable &Table, const Twine &Stem, unsigned Width) {
  return Table[("V_" + Stem + "_F" + Twine(Width)).str()];
}

LaneOp run::floatOp(unsigned Width, unsigned NumSources,
                    std::function<APFloat(const LaneInput &)> Compute) {
  return {SmallVector<unsigned, 4>(NumSources, Width), Width, LaneOp::Float,
          [Compute = std::move(Compute)](const LaneInput &S) {
            APFloat Value = Compute(S);
            return S.Mode.write(Value);
          }};
}

const LaneOp *run::findFloatOp(StringRef Mnemonic) {
  static const FloatTable Table = [] {
    FloatTable Rows;
    for (unsigned Width : {16, 32, 64}) {
      addFloatArithmetic(Rows, Width);
      addFloatCompares(Rows, Width);
      addFloatDivision(Rows, Width);
    }
    addFloatConversions(Rows);
    return Rows;
  }();
  auto It = Table.find(Mnemonic);
  return It == Table.end() ? nullptr : &It->second;
}
