//===- DotProducts.cpp - Sums over the integers of two dwords -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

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
