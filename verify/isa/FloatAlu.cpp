//===- FloatAlu.cpp - Floating-point instructions -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Alu.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace wavesel;

using In = const AluInput &;
using Meaning = std::function<AluResult(In)>;

namespace {
/// Adds the rows for one format.
struct Rows {
  /// Sources and result have the format, unless \p Sources says otherwise.
  void add(const Twine &Stem, ArrayRef<unsigned> Sources, AluOp::Sort Kind,
           Meaning Evaluate) {
    Table[("V_" + Stem + "_F" + Twine(W)).str()] = {
        SmallVector<unsigned, 4>(Sources), std::move(Evaluate), Kind};
  }
  void add(const Twine &Stem, unsigned Arity, Meaning Evaluate) {
    add(Stem, SmallVector<unsigned, 4>(Arity, W), AluOp::GivesFloat,
        std::move(Evaluate));
  }

  AluTable &Table;
  unsigned W;
};
} // namespace

/// Direct3D 9 has zero times anything be zero.
static Term hasZeroFactor(In S) {
  auto IsZero = [&](const Term &A) {
    return floats::compare(S.Mode, CmpInst::FCMP_OEQ, A, A.like(0));
  };
  return IsZero(S[0]) | IsZero(S[1]);
}

static void addSumsAndProducts(Rows R) {
  R.add("ADD", 2, [](In S) { return floats::add(S.Mode, S[0], S[1]); });
  R.add("SUB", 2,
        [](In S) { return floats::add(S.Mode, S[0], floats::negate(S[1])); });
  R.add("SUBREV", 2,
        [](In S) { return floats::add(S.Mode, S[1], floats::negate(S[0])); });
  R.add("MUL", 2, [](In S) { return floats::multiply(S.Mode, S[0], S[1]); });
  R.add("MUL_LEGACY", 2, [](In S) {
    return ite(hasZeroFactor(S), S[0].like(0),
               floats::multiply(S.Mode, S[0], S[1]));
  });

  // The forms with a literal or an accumulator list their sources in order. Of
  // 16 bits, "legacy" only means gfx8's treatment of the high half.
  const char *Legacy = R.W == 16 ? "_LEGACY" : "";
  for (StringRef Form : {"", "C", "AK", "MK", Legacy})
    R.add("FMA" + Form, 3, [](In S) {
      return floats::fusedMultiplyAdd(S.Mode, S[0], S[1], S[2]);
    });
  // These round their product, and flush denormals in every mode.
  for (StringRef Form : {"C", "DAK", "DMK", R.W == 16 ? "D_LEGACY" : "D", "D"})
    R.add("MA" + Form, 3, [](In S) {
      const FloatMode M = S.Mode.withDenormals(S[0].width(), /*Keeps=*/false);
      return floats::add(M, floats::multiply(M, S[0], S[1]), S[2]);
    });
}

static void addOrderings(Rows R) {
  using Choice = Term (*)(FloatMode, const Term &, const Term &);
  struct Family {
    StringLiteral Min, Max, Suffix;
    Choice Least, Greatest;
  };
  static constexpr Family Families[] = {
      {"MIN", "MAX", "", floats::minimumNumber, floats::maximumNumber},
      {"MIN", "MAX", "_NUM", floats::minimumNumber, floats::maximumNumber},
      {"MINIMUM", "MAXIMUM", "", floats::minimum, floats::maximum}};
  for (const Family &F : Families)
    for (bool IsMax : {false, true}) {
      const StringRef Own = IsMax ? F.Max : F.Min,
                      Other = IsMax ? F.Min : F.Max;
      const Choice First = IsMax ? F.Greatest : F.Least,
                   Second = IsMax ? F.Least : F.Greatest;
      R.add(Own + F.Suffix, 2, [=](In S) { return First(S.Mode, S[0], S[1]); });
      R.add(Own + "3" + F.Suffix, 3, [=](In S) {
        return First(S.Mode, First(S.Mode, S[0], S[1]), S[2]);
      });
      R.add(Own + Other + F.Suffix, 3, [=](In S) {
        return Second(S.Mode, First(S.Mode, S[0], S[1]), S[2]);
      });
    }
  for (StringRef Stem : {"MED3", "MED3_NUM"})
    R.add(Stem, 3,
          [](In S) { return floats::median(S.Mode, S[0], S[1], S[2]); });
  // gfx6 and gfx7 have a compare and a select in one.
  for (auto [Stem, Predicate] : {std::pair("MIN_LEGACY", CmpInst::FCMP_OLT),
                                 {"MAX_LEGACY", CmpInst::FCMP_OGT}})
    R.add(Stem, 2, [P = Predicate](In S) {
      return ite(floats::compare(S.Mode, P, S[0], S[1]), S[0], S[1]);
    });
}

static void addCompares(Rows R) {
  // In the order of LLVM's predicates.
  static constexpr StringLiteral Names[] = {
      "F", "EQ",  "GT",  "GE",  "LT",  "LE",  "LG",  "O",
      "U", "NLG", "NLE", "NLT", "NGE", "NGT", "NEQ", "TRU"};
  for (auto [Predicate, Name] : enumerate(Names))
    R.add("CMP_" + Name, {R.W, R.W}, AluOp::OnFloats, [P = Predicate](In S) {
      return AluResult(Term(), floats::compare(S.Mode, P, S[0], S[1]));
    });
  R.Table["V_CMP_T_F" + utostr(R.W)] =
      R.Table.lookup("V_CMP_TRU_F" + utostr(R.W));
  // LLVM's FPClassTest has the hardware's bit order.
  R.add("CMP_CLASS", {R.W, 16}, AluOp::OnFloats,
        [](In S) { return AluResult(Term(), floats::isInClass(S[0], S[1])); });
}

static void addParts(Rows R) {
  static constexpr std::pair<StringLiteral, RoundingMode> Roundings[] = {
      {"TRUNC", RoundingMode::TowardZero},
      {"CEIL", RoundingMode::TowardPositive},
      {"FLOOR", RoundingMode::TowardNegative},
      {"RNDNE", RoundingMode::NearestTiesToEven}};
  for (auto [Stem, Rounding] : Roundings)
    R.add(Stem, 1, [Toward = Rounding](In S) {
      return floats::roundToIntegral(S.Mode, Toward, S[0]);
    });
  R.add("FRACT", 1, [](In S) {
    const Term Floor =
        floats::roundToIntegral(S.Mode, RoundingMode::TowardNegative, S[0]);
    const Term BelowOne = floats::constant(S[0].width(), 1) - S[0].like(1);
    return floats::minimum(
        S.Mode, floats::add(S.Mode, S[0], floats::negate(Floor)), BelowOne);
  });

  const unsigned Integer = std::min(R.W, 32u);
  R.add("LDEXP", {R.W, Integer}, AluOp::GivesFloat,
        [](In S) { return floats::scale(S.Mode, S[0], S[1]); });
  R.add("FREXP_MANT", 1, [](In S) { return floats::mantissa(S.Mode, S[0]); });
  R.add("FREXP_EXP_I" + Twine(Integer), R.W, AluOp::OnFloats,
        [=](In S) { return floats::exponent(S.Mode, S[0]).sext(Integer); });

  using floats::Approximation;
  static constexpr std::pair<StringLiteral, Approximation> Functions[] = {
      {"RCP", Approximation::Reciprocal},
      {"RCP_IFLAG", Approximation::Reciprocal},
      {"SQRT", Approximation::SquareRoot},
      {"RSQ", Approximation::ReciprocalRoot},
      {"EXP", Approximation::Exp2},
      {"LOG", Approximation::Log2},
      {"SIN", Approximation::Sine},
      {"COS", Approximation::Cosine}};
  for (auto [Stem, Function] : Functions)
    R.add(Stem, 1, [Of = Function](In S) {
      return floats::approximate(S.Mode, Of, S[0]);
    });
}

static void addConversions(Rows R) {
  const unsigned W = R.W, Integer = std::min(W, 32u);
  for (bool IsSigned : {false, true}) {
    const std::string Type = (IsSigned ? "_I" : "_U") + utostr(Integer);
    R.add("CVT" + Type, W, AluOp::OnFloats, [=](In S) {
      return floats::toInteger(S.Mode, Integer, IsSigned, S[0]);
    });
    R.Table["V_CVT_F" + utostr(W) + Type] = {
        {Integer},
        [=](In S) { return floats::fromInteger(S.Mode, W, IsSigned, S[0]); },
        AluOp::GivesFloat};
  }
  for (unsigned To : {W / 2, 2 * W})
    if (floats::isFormat(To))
      R.add("CVT_F" + Twine(To), W, AluOp::GivesFloat,
            [=](In S) { return floats::convert(S.Mode, To, S[0]); });
}

static void addSingleConversions(AluTable &T) {
  for (unsigned Byte = 0; Byte != 4; ++Byte)
    T["V_CVT_F32_UBYTE" + utostr(Byte)] = {{32},
                                           [Byte](In S) {
                                             return floats::fromInteger(
                                                 S.Mode, 32, /*IsSigned=*/false,
                                                 S[0].extract(8 * Byte, 8));
                                           },
                                           AluOp::GivesFloat};
  T["S_CVT_HI_F32_F16"] = {
      {32},
      [](In S) { return floats::convert(S.Mode, 32, S[0].extract(16, 16)); },
      AluOp::GivesFloat};

  auto Floor = [](FloatMode M, const Term &A) {
    return floats::toInteger(
        M, 32, /*IsSigned=*/true,
        floats::roundToIntegral(M, RoundingMode::TowardNegative, A));
  };
  Rows Single{T, 32};
  Single.add("CVT_FLR_I32", 32u, AluOp::OnFloats,
             [=](In S) { return Floor(S.Mode, S[0]); });
  Single.add("CVT_RPI_I32", 32u, AluOp::OnFloats, [=](In S) {
    return Floor(S.Mode, floats::add(S.Mode, S[0], floats::constant(32, 0.5)));
  });
  for (bool Truncates : {false, true})
    Single.add(Truncates ? "CVT_PKRTZ_F16" : "CVT_PK_F16", {32, 32},
               AluOp::OnFloats, [=](In S) {
                 const FloatMode M =
                     Truncates ? S.Mode.roundingToZero() : S.Mode;
                 return concat(floats::convert(M, 16, S[1]),
                               floats::convert(M, 16, S[0]));
               });
  Single.add("CVT_PK_BF16", {32, 32}, AluOp::OnFloats, [](In S) {
    return concat(floats::toBFloat(S.Mode, S[1]),
                  floats::toBFloat(S.Mode, S[0]));
  });
  Rows{T, 16}.add("PACK_B32", {16, 16}, AluOp::OnFloats, [](In S) {
    auto Half = [&](const Term &A) {
      return S.Mode.keepsInputs(16) ? A
                                    : ite(floats::isInClass(A, fcSubnormal),
                                          A & A.like(0x8000), A);
    };
    return concat(Half(S[1]), Half(S[0]));
  });
}

/// The face of a cube that a direction meets, the place on it, and twice the
/// longest coordinate.
static Term meetCube(In S, unsigned Part) {
  using namespace floats;
  auto OnFace = [&](unsigned Axis) {
    const Term &X = S[0], &Y = S[1], &Z = S[2];
    const Term IsBack =
        compare(S.Mode, CmpInst::FCMP_OLT, S[Axis], constant(32, 0));
    auto Mirrored = [&](const Term &A) { return ite(IsBack, negate(A), A); };
    const Term Parts[] = {
        ite(IsBack, constant(32, 2 * Axis + 1), constant(32, 2 * Axis)),
        Axis == 1 ? X : Mirrored(Axis ? X : negate(Z)),
        Axis == 1 ? Mirrored(Z) : negate(Y),
        multiply(S.Mode, S[Axis], constant(32, 2))};
    return Parts[Part];
  };
  auto Reaches = [&](unsigned Axis, unsigned Other) {
    return compare(S.Mode, CmpInst::FCMP_OGE, absolute(S[Axis]),
                   absolute(S[Other]));
  };
  return canonicalize(S.Mode, ite(Reaches(2, 0) & Reaches(2, 1), OnFace(2),
                                  ite(Reaches(1, 0), OnFace(1), OnFace(0))));
}

void wavesel::addFloatAlu(AluTable &Table) {
  for (unsigned Width : {16, 32, 64})
    for (auto *Add : {addSumsAndProducts, addOrderings, addCompares, addParts,
                      addConversions})
      Add({Table, Width});
  addSingleConversions(Table);
  for (auto [Index, Name] : enumerate(std::array{"ID", "SC", "TC", "MA"}))
    Rows{Table, 32}.add(Twine("CUBE") + Name, 3,
                        [Part = Index](In S) { return meetCube(S, Part); });
}
