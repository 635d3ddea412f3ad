//===- NarrowFloats.cpp - Bfloats, and floats of 8 bits or less -----------===//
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

static ElementFormat formatOf(StringRef Name, In S) {
  return *ElementFormat::parse(Name, S.HasUnsignedZeroFp8);
}

namespace {
/// Converts Count elements, which come in Parts sources.
struct Conversion {
  Term operator()(In S) const {
    const ElementFormat Old = formatOf(From, S), New = formatOf(To, S);
    Term Packed, Result;
    for (const Term &Part : S.take_front(Parts))
      Packed = concat(Part, Packed);
    // Of the scale, only the exponent counts. Narrowing divides by it.
    double Factor = 1;
    if (IsScaled) {
      const int Exponent = S.back().extract(23, 8).zextValue();
      Factor = Exponent == 255 ? NAN : std::ldexp(1, Exponent - 127);
    }
    for (unsigned Index : seq(Count)) {
      const double Value = Old.read(Packed.value(), Index);
      Result = concat(
          New.write(New.Bits < Old.Bits ? Value / Factor : Value * Factor,
                    New.Bits <= 16 && S.Mode.has(FloatMode::ClampsOverflow)),
          Result);
    }
    return Result;
  }

  StringRef To, From;
  unsigned Count, Parts;
  bool IsScaled = false;
};
} // namespace

static void addConversion(AluTable &T, StringRef Form, Conversion C) {
  const unsigned Bits = ElementFormat::parse(C.From)->Bits;
  AluOp &Row = T[("V_CVT_" + Form + C.To + "_" + C.From).str()];
  Row = {{}, C, AluOp::OnFloats};
  Row.Sources.assign(C.Parts, Bits * C.Count / C.Parts);
  if (C.IsScaled)
    Row.Sources.push_back(32);
}

static void addConversions(AluTable &T) {
  addConversion(T, "", {"F32", "BF16", 1, 1});
  for (StringRef Wide : {"F32", "F16", "BF16"})
    addConversion(T, "SCALEF32_PK_", {Wide, "FP4", 2, 1, true});
  for (StringRef Byte : {"FP8", "BF8"}) {
    addConversion(T, "SCALEF32_", {"F32", Byte, 1, 1, true});
    addConversion(T, "", {"F16", Byte, 1, 1});
    addConversion(T, "PK_", {"F16", Byte, 2, 1});
    addConversion(T, "PK_", {Byte, "F16", 2, 1});
    for (StringRef Wide : {"F32", "F16", "BF16"}) {
      if (Wide != "F32")
        addConversion(T, "SCALEF32_PK_", {Wide, Byte, 2, 1, true});
      addConversion(T, "SCALEF32_PK_",
                    {Byte, Wide, 2, Wide == "F32" ? 2u : 1u, true});
    }
  }
}

/// The body of a symbol that converts between floats of 32 bits and of 8. Its
/// last arguments are three flags: BF8, gfx942's formats, and saturation.
static Term convertBytes(ArrayRef<Term> All, unsigned Width) {
  const ArrayRef<Term> Flags = All.take_back(3);
  const StringRef Byte = Flags[0].isTrue() ? "BF8" : "FP8";
  AluInput S(All.drop_back(Flags.size()));
  S.HasUnsignedZeroFp8 = Flags[1].isTrue();
  if (Flags[2].isTrue())
    S.Mode.Bits = FloatMode::ClampsOverflow;
  return Width == 16 ? Conversion{Byte, "F32", 2, 2}(S)
                     : Conversion{"F32", Byte, Width / 32, 1,
                                  /*IsScaled=*/S.size() == 2}(S);
}

void wavesel::addByteFloats(AluTable &Table) {
  static constexpr TermFunction F = {"convert bytes", convertBytes};
  for (const std::string Byte : {"FP8", "BF8"}) {
    auto Add = [&](const std::string &Stem, ArrayRef<unsigned> Sources,
                   unsigned Width) {
      Table[Stem] = {
          SmallVector<unsigned, 4>(Sources),
          [Width, IsBf8 = Byte == "BF8"](In S) {
            SmallVector<Term, 5> All(S.begin(), S.end());
            All.append({Term::boolean(IsBf8),
                        Term::boolean(S.HasUnsignedZeroFp8),
                        Term::boolean(Width == 16 &&
                                      S.Mode.has(FloatMode::ClampsOverflow))});
            return Term::call(F, Width, All);
          },
          AluOp::OnFloats};
    };
    Add("V_CVT_F32_" + Byte, {8}, 32);
    Add("V_CVT_PK_F32_" + Byte, {16}, 64);
    Add("V_CVT_SCALEF32_PK_F32_" + Byte, {16, 32}, 64);
    Add("V_CVT_PK_" + Byte + "_F32", {32, 32}, 16);
  }
}

/// gfx1250 computes on bfloats as on the floats that they are the top of.
static void addBFloatArithmetic(AluTable &T) {
  AluTable Singles;
  addFloatAlu(Singles);
  for (const std::string Verb :
       {"ADD", "MUL", "FMA", "MIN_NUM", "MAX_NUM", "RCP", "SQRT", "RSQ", "LOG",
        "EXP", "SIN", "COS"}) {
    const AluOp &Single = Singles["V_" + Verb + "_F32"];
    T["V_" + Verb + "_BF16"] = {
        SmallVector<unsigned, 4>(Single.Sources.size(), 16),
        [Evaluate = Single.Evaluate](In S) {
          const auto Wide = map_to_vector(
              S, [](const Term &Source) { return Source.zext(32).shl(16); });
          // Rounding to odd first makes the second rounding exact.
          const FloatMode M = FloatMode().withDenormals(32, /*Keeps=*/true);
          auto Toward = [&](unsigned Rounding) {
            return Evaluate({Wide, M.with(0, 2, Rounding)}).Value;
          };
          const Term Up = Toward(1), Down = Toward(2);
          const bool IsExact =
              floats::magnitude(Up).isSame(floats::magnitude(Down));
          return floats::toBFloat(M,
                                  IsExact ? Toward(0) : Toward(3) | Up.like(1));
        },
        AluOp::OnFloats};
  }
}

void wavesel::addNarrowFloats(AluTable &Table) {
  addConversions(Table);
  addBFloatArithmetic(Table);
}
