//===- MediaAlu.cpp - Instructions for pixels, quads and angles -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Alu.h"
#include "verify/isa/Elements.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>

using namespace llvm;
using namespace wavesel;

using In = const AluInput &;

static double number(In S, unsigned Index) {
  return floats::read(S.Mode, S[Index]).convertToDouble();
}

/// \p Of on each group of \p Bits bits, from the low end.
static Term mapGroups(unsigned Width, unsigned Bits,
                      function_ref<Term(unsigned Low)> Of) {
  Term Result;
  for (unsigned Low = 0; Low != Width; Low += Bits)
    Result = concat(Of(Low), Result);
  return Result;
}

static Term saturated(double Value, unsigned Bits, bool IsSigned) {
  return ElementFormat{Bits, nullptr, IsSigned}.write(Value,
                                                      /*Saturates=*/true);
}

static void addQuads(AluTable &T) {
  for (unsigned W : {32, 64})
    for (bool Spreads : {false, true})
      T[(Spreads ? "S_WQM_B" : "S_QUADMASK_B") + utostr(W)] = {
          {W}, [=](In S) {
            const Term Value = mapGroups(W, 4, [&](unsigned Low) {
              return (!isZero(S[0].extract(Low, 4))).sext(Spreads ? 4 : 1);
            });
            return AluResult(Value.zext(W), !isZero(Value));
          }};
  T["S_BITREPLICATE_B64_B32"] = {{32}, [](In S) {
                                   return mapGroups(32, 1, [&](unsigned Low) {
                                     return S[0].bit(Low).sext(2);
                                   });
                                 }};
}

static void addAverages(AluTable &T) {
  T["V_LERP_U8"] = {{32, 32, 32}, [](In S) {
                      return mapGroups(32, 8, [&](unsigned Low) {
                        return (S[0].extract(Low, 8).zext(9) +
                                S[1].extract(Low, 8).zext(9) +
                                S[2].bit(Low).zext(9))
                            .extract(1, 8);
                      });
                    }};
}

static void addPacking(AluTable &T, bool IsSigned) {
  const std::string Sign = IsSigned ? "I" : "U";
  auto Pair = [](function_ref<Term(unsigned)> Of) {
    return concat(Of(1), Of(0));
  };
  auto Normalized = [=](In S, unsigned Index) {
    return saturated(std::clamp(number(S, Index), -1.0, 1.0) *
                         maxUIntN(16 - IsSigned),
                     16, IsSigned);
  };
  for (unsigned W : {16, 32})
    T["V_CVT_PKNORM_" + Sign + "16_F" + utostr(W)] = {
        {W, W},
        [=](In S) {
          return Pair([&](unsigned I) { return Normalized(S, I); });
        },
        AluOp::OnFloats};
  T["V_CVT_NORM_" + Sign + "16_F16"] = {
      {16}, [=](In S) { return Normalized(S, 0); }, AluOp::OnFloats};
  T["V_CVT_PK_" + Sign + "16_" + Sign + "32"] = {
      {32, 32}, [=](In S) {
        return Pair([&](unsigned I) {
          return saturated(S[I].value().roundToDouble(IsSigned), 16, IsSigned);
        });
      }};
  T["V_CVT_PK_" + Sign + "16_F32"] = {{32, 32},
                                      [=](In S) {
                                        return Pair([&](unsigned I) {
                                          return floats::toInteger(
                                              S.Mode, 16, IsSigned, S[I]);
                                        });
                                      },
                                      AluOp::OnFloats};
  T["V_ASHR_PK_" + Sign + "8_I32"] = {
      {32, 32, 32}, [=](In S) {
        return Pair([&](unsigned I) {
          return saturated(ashr(S[I], S[2].trunc(5)).value().getSExtValue(), 8,
                           IsSigned);
        });
      }};
  // The sum saturates before the comparison.
  for (unsigned W : {16, 32})
    for (bool IsMax : {false, true})
      T[(IsMax ? "V_ADD_MAX_" : "V_ADD_MIN_") + Sign + utostr(W)] = {
          {W, W, W}, [=](In S) {
            auto At = [&](unsigned I) {
              return S[I].value().roundToDouble(IsSigned);
            };
            return saturated(IsMax ? std::max(At(0) + At(1), At(2))
                                   : std::min(At(0) + At(1), At(2)),
                             W, IsSigned);
          }};
}

/// 53 bits of 2/pi, chosen so that their product with src0 has a fraction.
static Term angleSegment(In S) {
  constexpr unsigned Known = 1216;
  static const APInt Bits(
      Known,
      "a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561b7246e3a"
      "424dd2e006492eea09d1921cfe1deb1cb129a73ee88235f52ebb4484e99c7026b45f7e41"
      "3991d639835339f49c845f8bbdf9283b1ff897ffde05980fef2f118b5a0a6d1f6d367ecf"
      "27cb09b74f463f669e5fea2d7527bac7ebe5f17b3d0739f78a5292ea6bfb5fb11f8d5d08"
      "56033046fc7b6bab",
      16);
  const int Exponent = S[0].extract(52, 11).zextValue();
  const int Shift =
      53 * S[1].trunc(5).zextValue() + std::max(0, Exponent - 1077);
  // The hardware has 1201 bits.
  const APInt Kept = Bits & APInt::getHighBitsSet(Known, 1201);
  const uint64_t Segment = Kept.shl(std::min<unsigned>(Shift, Known))
                               .lshr(Known - 53)
                               .getZExtValue();
  return floats::write(S.Mode, scalbn(APFloat(double(Segment)),
                                      (Exponent >= 1968 ? 128 : 0) - 53 - Shift,
                                      RoundingMode::TowardZero));
}

static void addFloats(AluTable &T) {
  T["V_TRIG_PREOP_F64"] = {{64, 32}, angleSegment, AluOp::GivesFloat};
  T["V_CVT_OFF_F32_I4"] = {{32},
                           [](In S) {
                             return floats::constant(
                                 32,
                                 S[0].trunc(4).value().getSExtValue() / 16.0);
                           },
                           AluOp::GivesFloat};
  T["V_CVT_PK_U8_F32"] = {{32, 32, 32},
                          [](In S) {
                            return S[2].insert(
                                8 * S[1].trunc(2).zextValue(),
                                saturated(number(S, 0), 8, /*IsSigned=*/false));
                          },
                          AluOp::OnFloats};
  for (unsigned W : {16, 32})
    T["V_TANH_F" + utostr(W)] = {
        {W},
        [W](In S) { return floats::constant(W, std::tanh(number(S, 0))); },
        AluOp::GivesFloat};

  // In Direct3D 9, zero times anything is zero, and no result is infinite.
  for (StringRef Stem : {"FMA", "FMAC", "MAD", "MAC"})
    T[("V_" + Stem + "_LEGACY_F32").str()] = {
        {32, 32, 32},
        [Fuses = Stem[0] == 'F'](In S) {
          const FloatMode M =
              Fuses ? S.Mode : S.Mode.withDenormals(32, /*Keeps=*/false);
          if (floats::read(M, S[0]).isZero() || floats::read(M, S[1]).isZero())
            return floats::add(M, S[2].like(0), S[2]);
          return Fuses ? floats::fusedMultiplyAdd(M, S[0], S[1], S[2])
                       : floats::add(M, floats::multiply(M, S[0], S[1]), S[2]);
        },
        AluOp::GivesFloat};
  using floats::Approximation;
  for (auto [Stem, Function] : {std::pair("V_RCP", Approximation::Reciprocal),
                                {"V_RSQ", Approximation::ReciprocalRoot},
                                {"V_LOG", Approximation::Log2}})
    for (StringRef Form : {"_CLAMP_F32", "_CLAMP_F64", "_LEGACY_F32"}) {
      const bool Clamps = Form.starts_with("_CLAMP");
      if (!Clamps && Function == Approximation::Log2)
        continue;
      T[Stem + Form.str()] = {
          {Form.ends_with("64") ? 64u : 32u},
          [Clamps, Of = Function](In S) {
            const Term Value = floats::approximate(S.Mode, Of, S[0]);
            return ite(floats::isInClass(Value, fcInf),
                       Clamps ? Value - Value.like(1)
                              : Value ^ floats::absolute(Value),
                       Value);
          },
          AluOp::GivesFloat};
    }
}

void wavesel::addMediaAlu(AluTable &Table) {
  addQuads(Table);
  addAverages(Table);
  addPacking(Table, /*IsSigned=*/false);
  addPacking(Table, /*IsSigned=*/true);
  addFloats(Table);
  Table["V_SAT_PK_U8_I16"] = {
      {32}, [](In S) {
        return mapGroups(32, 16, [&](unsigned Low) {
          return saturated(S[0].extract(Low, 16).value().getSExtValue(), 8,
                           /*IsSigned=*/false);
        });
      }};
  Table["V_PK_MOV_B32"] = {{32, 32}, [](In S) { return concat(S[1], S[0]); }};
}
