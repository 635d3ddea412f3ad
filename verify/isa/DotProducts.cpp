//===- DotProducts.cpp - Sums over the elements of two dwords -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Elements.h"
#include "verify/isa/Intrinsics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

/// \p S holds two dwords of elements, and the addend. Only the whole sum
/// saturates.
static Term dot(ArrayRef<Term> S, unsigned Bits, bool HasSignedSum,
                unsigned Variants) {
  const bool Saturates = Variants & AluInput::Saturates;
  auto Widen = [&](const Term &Value, bool IsSigned) {
    const unsigned Width = Saturates ? 40 : 32;
    return IsSigned ? Value.sext(Width) : Value.zext(Width);
  };
  Term Sum = Widen(S[2], HasSignedSum);
  for (unsigned Low = 0; Low != 32; Low += Bits)
    Sum = Sum +
          Widen(S[0].extract(Low, Bits), Variants & AluInput::SignedSrc0) *
              Widen(S[1].extract(Low, Bits), Variants & AluInput::SignedSrc1);
  if (!Saturates)
    return Sum;
  return smax(smin(Sum,
                   Sum.like(HasSignedSum ? INT32_MAX : int64_t(UINT32_MAX))),
              Sum.like(HasSignedSum ? INT32_MIN : 0))
      .trunc(32);
}

/// A masked sum leaves out the bytes whose reference is zero.
static Term sumOfDistances(ArrayRef<Term> S, unsigned Bits,
                           bool IsMasked = false) {
  Term Sum = S[0].like(0);
  for (unsigned Low = 0; Low != 32; Low += Bits) {
    const Term Reference = S[1].extract(Low, Bits).zext(32);
    Sum = Sum + ite(Term::boolean(IsMasked) & isZero(Reference), Reference,
                    abs(S[0].extract(Low, Bits).zext(32) - Reference));
  }
  return Sum;
}

static constexpr StringLiteral Formats[] = {"F32", "F16", "BF16", "FP8", "BF8"};

/// The body of a symbol whose arguments are the three sources, the index of the
/// format of each, and whether bytes have gfx942's formats. The manuals leave
/// the order of the sum open. This one is rounded once.
static Term sumOfFloats(ArrayRef<Term> All, unsigned) {
  auto FormatOf = [&](unsigned Source) {
    return *ElementFormat::parse(Formats[All[3 + Source].zextValue()],
                                 All.back().isTrue());
  };
  const ElementFormat Left = FormatOf(0), Right = FormatOf(1),
                      Sum = FormatOf(2);
  double Total = Sum.read(All[2].value());
  for (unsigned Index : seq(32 / Left.Bits))
    Total +=
        Left.read(All[0].value(), Index) * Right.read(All[1].value(), Index);
  return Sum.write(Total);
}

static AluOp floatDot(StringRef A, StringRef B, StringRef Sum) {
  static constexpr TermFunction F = {"dot product", sumOfFloats,
                                     TermFunction::Approximate};
  return {{32, 32, ElementFormat::parse(Sum)->Bits},
          [=](const AluInput &S) -> Term {
            SmallVector<Term, 7> All(S.begin(), S.end());
            for (const StringRef Format : {A, B, Sum})
              All.push_back(Term::constant(3, find(Formats, Format) - Formats));
            All.push_back(
                Term::boolean(S.HasUnsignedZeroFp8 && A.ends_with("8")));
            return Term::call(F, S[2].width(), All);
          },
          Sum == "BF16" ? AluOp::OnFloats : AluOp::GivesFloat};
}

constexpr unsigned BothSigned = AluInput::SignedSrc0 | AluInput::SignedSrc1;

void wavesel::addDotProducts(AluTable &Table) {
  for (const unsigned Bits : {4, 8, 16})
    for (const StringRef Type : {"_I32_I", "_U32_U", "_I32_IU", "C_I32_I"})
      Table["V_DOT" + utostr(32 / Bits) + Type.str() + utostr(Bits)] = {
          {32, 32, 32},
          [=](const AluInput &S) {
            return dot(S, Bits, Type.contains('I'),
                       S.Variants | (Type.ends_with("I") ? BothSigned : 0));
          },
          AluOp::Variable};
  for (const StringRef Half : {"F16", "BF16"})
    for (const StringRef Sum : {StringRef("F32"), Half})
      for (const StringRef Form : {"V_DOT2_", "V_DOT2C_"})
        Table[(Form + Sum + "_" + Half).str()] = floatDot(Half, Half, Sum);
  for (const StringRef A : {"FP8", "BF8"})
    for (const StringRef B : {"FP8", "BF8"})
      Table[("V_DOT4_F32_" + A + "_" + B).str()] = floatDot(A, B, "F32");
  using In = const AluInput &;
  Table["V_SAD_U8"] = {{32, 32, 32},
                       [](In S) { return sumOfDistances(S, 8) + S[2]; }};
  Table["V_SAD_U16"] = {{32, 32, 32},
                        [](In S) { return sumOfDistances(S, 16) + S[2]; }};
  Table["V_SAD_HI_U8"] = {
      {32, 32, 32}, [](In S) { return sumOfDistances(S, 8).shl(16) + S[2]; }};
  Table["V_MSAD_U8"] = {{32, 32, 32}, [](In S) {
                          return sumOfDistances(S, 8, /*IsMasked=*/true) + S[2];
                        }};
}

unsigned wavesel::dotElementBits(Intrinsic::ID ID) {
  using namespace Intrinsic;
  return ID == amdgcn_sdot2 || ID == amdgcn_udot2                          ? 16
         : ID == amdgcn_sdot4 || ID == amdgcn_udot4 || ID == amdgcn_sudot4 ? 8
         : ID == amdgcn_sdot8 || ID == amdgcn_udot8 || ID == amdgcn_sudot8 ? 4
                                                                           : 0;
}

Term wavesel::evaluateDot(Intrinsic::ID ID, ArrayRef<Term> Arguments) {
  const unsigned Bits = dotElementBits(ID);
  auto If = [&](unsigned Index, unsigned Variant) {
    return Arguments[Index].isZero() ? 0 : Variant;
  };
  // The mixed forms have a flag before each factor.
  if (Arguments.size() == 6)
    return dot({Arguments[1], Arguments[3], Arguments[4]}, Bits,
               /*HasSignedSum=*/true,
               If(0, AluInput::SignedSrc0) | If(2, AluInput::SignedSrc1) |
                   If(5, AluInput::Saturates));
  const bool IsSigned = Intrinsic::getBaseName(ID).contains("sdot");
  return dot(Arguments, Bits, IsSigned,
             (IsSigned ? BothSigned : 0) | If(3, AluInput::Saturates));
}

const AluOp *wavesel::floatDotOf(Intrinsic::ID ID) {
  const std::string Stem = stemOf(ID);
  StringRef Rest = Stem;
  if (Rest.consume_front("V_FDOT"))
    return findAluOp(("V_DOT" + Rest + (Rest == "2" ? "_F32_F16" : "")).str());
  return Rest.starts_with("V_DOT4_F32_") ? findAluOp(Rest) : nullptr;
}
