//===- FloatConversion.cpp - Conversions to and from floats ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Float.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

using In = const LaneInput &;

/// Saturates, and gives 0 for a NaN.
static uint64_t toInteger(const APFloat &Value, unsigned Width, bool IsSigned,
                          RoundingMode Rounding) {
  APSInt Result(Width, !IsSigned);
  bool IsExact;
  Value.convertToInteger(Result, Rounding, &IsExact);
  return Result.getZExtValue();
}

static uint64_t fromInteger(const APInt &Value, bool IsSigned, unsigned Width,
                            In S) {
  APFloat Result(floatFormat(Width));
  Result.convertFromAPInt(Value, IsSigned, S.Mode.rounding(Width));
  return bitsOf(Result);
}

static void addIntegerConversions(FloatTable &T, unsigned W, bool IsSigned) {
  unsigned IntegerWidth = std::min(W, 32u);
  std::string Integer = (IsSigned ? "_I" : "_U") + utostr(IntegerWidth);
  floatRow(T, "CVT" + Integer,
           W) = {{W}, IntegerWidth, LaneOp::Integer, [=](In S) {
                   return toInteger(S[0], IntegerWidth, IsSigned,
                                    RoundingMode::TowardZero);
                 }};
  T["V_CVT_F" + utostr(W) + Integer] = {
      {IntegerWidth}, W, LaneOp::Float, [=](In S) {
        return fromInteger(APInt(IntegerWidth, S.Bits[0]), IsSigned, W, S);
      }};
}

void run::addFloatConversions(FloatTable &T) {
  for (unsigned Width : {16, 32, 64})
    for (bool IsSigned : {false, true})
      addIntegerConversions(T, Width, IsSigned);
  static constexpr std::pair<unsigned, unsigned> Pairs[] = {
      {16, 32}, {32, 16}, {32, 64}, {64, 32}};
  for (auto [From, To] : Pairs)
    floatRow(T, "CVT_F" + Twine(To),
             From) = {{From}, To, LaneOp::Float, [To = To](In S) {
                        return S.Mode.write(convertFloat(S[0], floatFormat(To),
                                                         S.Mode.rounding(To)));
                      }};
  for (unsigned Byte = 0; Byte != 4; ++Byte)
    T["V_CVT_F32_UBYTE" + utostr(Byte)] = {
        {32}, 32, LaneOp::Float, [Byte](In S) {
          return fromInteger(APInt(8, S.Bits[0] >> 8 * Byte & 0xff),
                             /*IsSigned=*/false, 32, S);
        }};

  T["V_CVT_FLR_I32_F32"] = {{32}, 32, LaneOp::Integer, [](In S) {
                              return toInteger(S[0], 32, /*IsSigned=*/true,
                                               RoundingMode::TowardNegative);
                            }};
  T["V_CVT_RPI_I32_F32"] = {{32}, 32, LaneOp::Integer, [](In S) {
                              return toInteger(S[0] + floatConstant(32, 0.5),
                                               32, /*IsSigned=*/true,
                                               RoundingMode::TowardNegative);
                            }};
  T["V_CVT_PKRTZ_F16_F32"] = {{32, 32}, 32, LaneOp::Integer, [](In S) {
                                auto Half = [&](unsigned Index) {
                                  return S.Mode.write(
                                      convertFloat(S[Index], floatFormat(16),
                                                   RoundingMode::TowardZero));
                                };
                                return Half(1) << 16 | Half(0);
                              }};
  T["V_PACK_B32_F16"] = {{16, 16}, 32, LaneOp::Integer, [](In S) {
                           return bitsOf(S[1]) << 16 | bitsOf(S[0]);
                         }};
}
