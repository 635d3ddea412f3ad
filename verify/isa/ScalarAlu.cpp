//===- ScalarAlu.cpp - Integer SALU instructions --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Alu.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

using Terms = ArrayRef<Term>;

/// Most scalar instructions set SCC if their result is not zero.
static AluResult nonZero(const Term &Value) { return {Value, !isZero(Value)}; }

static AluResult signedAdd(const Term &A, const Term &B) {
  Term Sum = A + B;
  return {Sum, eq(A.signBit(), B.signBit()) & ne(Sum.signBit(), A.signBit())};
}

static void addArithmetic(AluTable &T) {
  T["S_ADD_U32"] = {{32, 32}, [](Terms S) { return addWithCarry(S[0], S[1]); }};
  T["S_SUB_U32"] = {{32, 32},
                    [](Terms S) { return subWithBorrow(S[0], S[1]); }};
  T["S_ADDC_U32"] = {{32, 32, 1},
                     [](Terms S) { return addWithCarry(S[0], S[1], S[2]); }};
  T["S_SUBB_U32"] = {{32, 32, 1},
                     [](Terms S) { return subWithBorrow(S[0], S[1], S[2]); }};
  T["S_ADD_I32"] = {{32, 32}, [](Terms S) { return signedAdd(S[0], S[1]); }};
  T["S_SUB_I32"] = {{32, 32}, [](Terms S) {
                      Term Difference = S[0] - S[1];
                      return AluResult(
                          Difference,
                          ne(S[0].signBit(), S[1].signBit()) &
                              ne(Difference.signBit(), S[0].signBit()));
                    }};
  T["S_ADDK_I32"] = {{32, 16},
                     [](Terms S) { return signedAdd(S[0], S[1].sext(32)); }};
  T["S_MULK_I32"] = {{32, 16}, [](Terms S) { return S[0] * S[1].sext(32); }};
  T["S_ADD_U64"] =
      T["S_ADD_U64_PSEUDO"] = {{64, 64}, [](Terms S) { return S[0] + S[1]; }};
  T["S_SUB_U64"] =
      T["S_SUB_U64_PSEUDO"] = {{64, 64}, [](Terms S) { return S[0] - S[1]; }};
  T["S_MUL_I32"] = {{32, 32}, [](Terms S) { return S[0] * S[1]; }};
  T["S_MUL_U64"] = T["S_MUL_U64_U32_PSEUDO"] = T["S_MUL_I64_I32_PSEUDO"] = {
      {64, 64}, [](Terms S) { return S[0] * S[1]; }};
  T["S_MUL_HI_U32"] = {{32, 32}, [](Terms S) {
                         return (S[0].zext(64) * S[1].zext(64)).extract(32, 32);
                       }};
  T["S_MUL_HI_I32"] = {{32, 32}, [](Terms S) {
                         return (S[0].sext(64) * S[1].sext(64)).extract(32, 32);
                       }};
  T["S_MIN_I32"] = {{32, 32}, [](Terms S) {
                      return AluResult(smin(S[0], S[1]), slt(S[0], S[1]));
                    }};
  T["S_MIN_U32"] = {{32, 32}, [](Terms S) {
                      return AluResult(umin(S[0], S[1]), ult(S[0], S[1]));
                    }};
  T["S_MAX_I32"] = {{32, 32}, [](Terms S) {
                      return AluResult(smax(S[0], S[1]), sgt(S[0], S[1]));
                    }};
  T["S_MAX_U32"] = {{32, 32}, [](Terms S) {
                      return AluResult(umax(S[0], S[1]), ugt(S[0], S[1]));
                    }};
  T["S_ABS_I32"] = {{32}, [](Terms S) { return nonZero(abs(S[0])); }};
  T["S_ABSDIFF_I32"] = {{32, 32},
                        [](Terms S) { return nonZero(abs(S[0] - S[1])); }};
  for (unsigned N = 1; N <= 4; ++N)
    T["S_LSHL" + utostr(N) + "_ADD_U32"] = {
        {32, 32}, [N](Terms S) {
          return AluResult(
              S[0].shl(N) + S[1],
              !isZero((S[0].zext(64).shl(N) + S[1].zext(64)).lshr(32)));
        }};
}

/// The instructions that come in 32 and in 64 bits.
static void addBitwise(AluTable &T, unsigned W) {
  auto Row = [&](StringRef Stem) -> AluOp & {
    return T[(Stem + Twine(W)).str()];
  };
  unsigned Log = Log2_32(W);
  Row("S_MOV_B") = {{W}, [](Terms S) { return S[0]; }};
  Row("S_CSELECT_B") = {{W, W, 1},
                        [](Terms S) { return ite(S[2], S[0], S[1]); }};
  Row("S_NOT_B") = {{W}, [](Terms S) { return nonZero(~S[0]); }};
  Row("S_AND_B") = {{W, W}, [](Terms S) { return nonZero(S[0] & S[1]); }};
  Row("S_OR_B") = {{W, W}, [](Terms S) { return nonZero(S[0] | S[1]); }};
  Row("S_XOR_B") = {{W, W}, [](Terms S) { return nonZero(S[0] ^ S[1]); }};
  Row("S_ANDN2_B") = {{W, W}, [](Terms S) { return nonZero(S[0] & ~S[1]); }};
  Row("S_ORN2_B") = {{W, W}, [](Terms S) { return nonZero(S[0] | ~S[1]); }};
  Row("S_NAND_B") = {{W, W}, [](Terms S) { return nonZero(~(S[0] & S[1])); }};
  Row("S_NOR_B") = {{W, W}, [](Terms S) { return nonZero(~(S[0] | S[1])); }};
  Row("S_XNOR_B") = {{W, W}, [](Terms S) { return nonZero(~(S[0] ^ S[1])); }};
  Row("S_LSHL_B") = {
      {W, 32}, [Log](Terms S) { return nonZero(shl(S[0], S[1].trunc(Log))); }};
  Row("S_LSHR_B") = {
      {W, 32}, [Log](Terms S) { return nonZero(lshr(S[0], S[1].trunc(Log))); }};
  Row("S_ASHR_I") = {
      {W, 32}, [Log](Terms S) { return nonZero(ashr(S[0], S[1].trunc(Log))); }};
  Row("S_BFE_U") = {{W, 32}, [Log](Terms S) {
                      return nonZero(unsignedField(S[0], S[1].trunc(Log),
                                                   S[1].extract(16, 7)));
                    }};
  Row("S_BFE_I") = {
      {W, 32}, [Log](Terms S) {
        return nonZero(signedField(S[0], S[1].trunc(Log), S[1].extract(16, 7)));
      }};
  Row("S_BFM_B") = {{32, 32}, [W, Log](Terms S) {
                      return shl(~shl(Term::constant(W, -1), S[0].trunc(Log)),
                                 S[1].trunc(Log));
                    }};
  Row("S_BREV_B") = {{W}, [](Terms S) { return reverseBits(S[0]); }};
  Row("S_BCNT1_I32_B") = {
      {W}, [](Terms S) { return nonZero(countOnes(S[0]).trunc(32)); }};
  Row("S_BCNT0_I32_B") = {
      {W}, [](Terms S) { return nonZero(countOnes(~S[0]).trunc(32)); }};
  Row("S_FF1_I32_B") = {{W}, [](Terms S) { return firstOneFromBottom(S[0]); }};
  Row("S_FF0_I32_B") = {{W}, [](Terms S) { return firstOneFromBottom(~S[0]); }};
  Row("S_FLBIT_I32_B") = {{W}, [](Terms S) { return firstOneFromTop(S[0]); }};
  Row("S_BITCMP0_B") = {{W, 32}, [Log](Terms S) {
                          return AluResult(Term(),
                                           !lshr(S[0], S[1].trunc(Log)).bit(0));
                        }};
  Row("S_BITCMP1_B") = {{W, 32}, [Log](Terms S) {
                          return AluResult(Term(),
                                           lshr(S[0], S[1].trunc(Log)).bit(0));
                        }};
  // The second source is the destination's old value.
  Row("S_BITSET0_B") = {{32, W}, [Log](Terms S) {
                          return S[1] & ~shl(S[1].like(1), S[0].trunc(Log));
                        }};
  Row("S_BITSET1_B") = {{32, W}, [Log](Terms S) {
                          return S[1] | shl(S[1].like(1), S[0].trunc(Log));
                        }};
}

static void addMoves(AluTable &T) {
  T["S_MOV_B64_IMM_PSEUDO"] = T["S_MOV_B64"];
  T["S_MOVK_I32"] = {{16}, [](Terms S) { return S[0].sext(32); }};
  T["S_SEXT_I32_I8"] = {{32}, [](Terms S) { return S[0].trunc(8).sext(32); }};
  T["S_SEXT_I32_I16"] = {{32}, [](Terms S) { return S[0].trunc(16).sext(32); }};
  T["S_FLBIT_I32"] = {
      {32}, [](Terms S) { return firstOneFromTop(S[0] ^ S[0].ashr(31)); }};
  T["S_FLBIT_I32_I64"] = {
      {64}, [](Terms S) { return firstOneFromTop(S[0] ^ S[0].ashr(63)); }};
  for (unsigned Low : {0, 16})
    for (unsigned High : {0, 16})
      T[std::string("S_PACK_") + (Low ? "H" : "L") + (High ? "H" : "L") +
        "_B32_B16"] = {{32, 32}, [Low, High](Terms S) {
                         return concat(S[1].extract(High, 16),
                                       S[0].extract(Low, 16));
                       }};
}

static void addCompares(AluTable &T) {
  using Compare = Term (*)(const Term &, const Term &);
  static constexpr std::tuple<const char *, Compare, Compare> Rows[] = {
      {"EQ", eq, eq},   {"LG", ne, ne},   {"GT", sgt, ugt},
      {"GE", sge, uge}, {"LT", slt, ult}, {"LE", sle, ule}};
  for (auto [Name, Signed, Unsigned] : Rows) {
    for (bool IsSigned : {false, true}) {
      Compare Holds = IsSigned ? Signed : Unsigned;
      std::string Suffix = std::string(Name) + (IsSigned ? "_I32" : "_U32");
      T["S_CMP_" + Suffix] = {{32, 32}, [Holds](Terms S) {
                                return AluResult(Term(), Holds(S[0], S[1]));
                              }};
      T["S_CMPK_" + Suffix] = {
          {32, 16}, [Holds, IsSigned](Terms S) {
            return AluResult(
                Term(), Holds(S[0], IsSigned ? S[1].sext(32) : S[1].zext(32)));
          }};
    }
  }
  T["S_CMP_EQ_U64"] = {
      {64, 64}, [](Terms S) { return AluResult(Term(), eq(S[0], S[1])); }};
  T["S_CMP_LG_U64"] = {
      {64, 64}, [](Terms S) { return AluResult(Term(), ne(S[0], S[1])); }};
}

void wavesel::addScalarAlu(AluTable &Table) {
  addArithmetic(Table);
  addBitwise(Table, 32);
  addBitwise(Table, 64);
  addMoves(Table);
  addCompares(Table);
}
