//===- VectorAlu.cpp - Integer VALU instructions --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Alu.h"
#include "verify/semantics/Generic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetOpcodes.h"

using namespace llvm;
using namespace wavesel;

using Terms = ArrayRef<Term>;
using Binary = Term (*)(const Term &, const Term &);

static Term u24(const Term &Value, unsigned Width) {
  return Value.trunc(24).zext(Width);
}
static Term i24(const Term &Value, unsigned Width) {
  return Value.trunc(24).sext(Width);
}

static void addSums(AluTable &T) {
  T["V_ADD_U32"] =
      T["V_ADD_I32"] = {{32, 32}, [](Terms S) { return S[0] + S[1]; }};
  T["V_SUB_U32"] =
      T["V_SUB_I32"] = {{32, 32}, [](Terms S) { return S[0] - S[1]; }};
  T["V_SUBREV_U32"] = {{32, 32}, [](Terms S) { return S[1] - S[0]; }};
  T["V_ADD_U16"] =
      T["V_ADD_I16"] = {{16, 16}, [](Terms S) { return S[0] + S[1]; }};
  T["V_SUB_U16"] =
      T["V_SUB_I16"] = {{16, 16}, [](Terms S) { return S[0] - S[1]; }};
  T["V_SUBREV_U16"] = {{16, 16}, [](Terms S) { return S[1] - S[0]; }};
  T["V_ADD_U64"] =
      T["V_ADD_U64_PSEUDO"] = {{64, 64}, [](Terms S) { return S[0] + S[1]; }};
  T["V_SUB_U64"] =
      T["V_SUB_U64_PSEUDO"] = {{64, 64}, [](Terms S) { return S[0] - S[1]; }};
  T["V_ADD_CO_U32"] = {{32, 32},
                       [](Terms S) { return addWithCarry(S[0], S[1]); }};
  T["V_SUB_CO_U32"] = {{32, 32},
                       [](Terms S) { return subWithBorrow(S[0], S[1]); }};
  T["V_SUBREV_CO_U32"] = {{32, 32},
                          [](Terms S) { return subWithBorrow(S[1], S[0]); }};
  T["V_ADDC_U32"] = {{32, 32, 1},
                     [](Terms S) { return addWithCarry(S[0], S[1], S[2]); }};
  T["V_SUBB_U32"] = {{32, 32, 1},
                     [](Terms S) { return subWithBorrow(S[0], S[1], S[2]); }};
  T["V_SUBBREV_U32"] = {
      {32, 32, 1}, [](Terms S) { return subWithBorrow(S[1], S[0], S[2]); }};
  T["V_ADD3_U32"] = {{32, 32, 32}, [](Terms S) { return S[0] + S[1] + S[2]; }};
  T["V_XAD_U32"] = {{32, 32, 32}, [](Terms S) { return (S[0] ^ S[1]) + S[2]; }};
  T["V_LSHL_ADD_U32"] = {
      {32, 32, 32}, [](Terms S) { return shl(S[0], S[1].trunc(5)) + S[2]; }};
  T["V_ADD_LSHL_U32"] = {
      {32, 32, 32}, [](Terms S) { return shl(S[0] + S[1], S[2].trunc(5)); }};
  // The shifter goes up to 4; a larger amount counts as 0.
  T["V_LSHL_ADD_U64"] = {{64, 32, 64}, [](Terms S) {
                           Term Amount = S[1].trunc(3);
                           return shl(S[0], ite(ule(Amount, Amount.like(4)),
                                                Amount, Amount.like(0))) +
                                  S[2];
                         }};
  T["V_SAD_U32"] = {{32, 32, 32}, [](Terms S) {
                      return umax(S[0], S[1]) - umin(S[0], S[1]) + S[2];
                    }};
}

static void addProducts(AluTable &T) {
  T["V_MUL_LO_U32"] =
      T["V_MUL_LO_I32"] = {{32, 32}, [](Terms S) { return S[0] * S[1]; }};
  T["V_MUL_LO_U16"] = {{16, 16}, [](Terms S) { return S[0] * S[1]; }};
  T["V_MUL_U64"] = {{64, 64}, [](Terms S) { return S[0] * S[1]; }};
  T["V_MUL_HI_U32"] = {{32, 32}, [](Terms S) {
                         return (S[0].zext(64) * S[1].zext(64)).extract(32, 32);
                       }};
  T["V_MUL_HI_I32"] = {{32, 32}, [](Terms S) {
                         return (S[0].sext(64) * S[1].sext(64)).extract(32, 32);
                       }};
  T["V_MUL_U32_U24"] = {{32, 32},
                        [](Terms S) { return u24(S[0], 32) * u24(S[1], 32); }};
  T["V_MUL_I32_I24"] = {{32, 32},
                        [](Terms S) { return i24(S[0], 32) * i24(S[1], 32); }};
  T["V_MUL_HI_U32_U24"] = {
      {32, 32},
      [](Terms S) { return (u24(S[0], 64) * u24(S[1], 64)).extract(32, 32); }};
  T["V_MUL_HI_I32_I24"] = {
      {32, 32},
      [](Terms S) { return (i24(S[0], 64) * i24(S[1], 64)).extract(32, 32); }};
  T["V_MAD_U32_U24"] = {{32, 32, 32}, [](Terms S) {
                          return u24(S[0], 32) * u24(S[1], 32) + S[2];
                        }};
  T["V_MAD_I32_I24"] = {{32, 32, 32}, [](Terms S) {
                          return i24(S[0], 32) * i24(S[1], 32) + S[2];
                        }};
  T["V_MAD_U32"] = {{32, 32, 32}, [](Terms S) { return S[0] * S[1] + S[2]; }};
  T["V_MAD_U16"] = T["V_MAD_I16"] = T["V_MAD_LEGACY_U16"] =
      T["V_MAD_LEGACY_I16"] = {{16, 16, 16},
                               [](Terms S) { return S[0] * S[1] + S[2]; }};
  T["V_MAD_U32_U16"] = {{16, 16, 32}, [](Terms S) {
                          return S[0].zext(32) * S[1].zext(32) + S[2];
                        }};
  T["V_MAD_I32_I16"] = {{16, 16, 32}, [](Terms S) {
                          return S[0].sext(32) * S[1].sext(32) + S[2];
                        }};
  T["V_MAD_NC_U64_U32"] = {{32, 32, 64}, [](Terms S) {
                             return S[0].zext(64) * S[1].zext(64) + S[2];
                           }};
  T["V_MAD_NC_I64_I32"] = {{32, 32, 64}, [](Terms S) {
                             return S[0].sext(64) * S[1].sext(64) + S[2];
                           }};
  T["V_MAD_U64_U32"] = {{32, 32, 64}, [](Terms S) {
                          return addWithCarry(S[0].zext(64) * S[1].zext(64),
                                              S[2]);
                        }};
  // The flag is bit 64 of the signed sum.
  T["V_MAD_I64_I32"] = {{32, 32, 64}, [](Terms S) {
                          Term Product = S[0].sext(64) * S[1].sext(64);
                          return AluResult(
                              Product + S[2],
                              (Product.sext(65) + S[2].sext(65)).signBit());
                        }};
}

/// One byte of v_perm_b32: a byte or a sign of \p Bytes, or a constant.
static Term permutedByte(const Term &Bytes, const Term &Selector) {
  Term Byte = Term::constant(8, -1);
  for (unsigned I = 0; I <= 12; ++I) {
    Term Choice = I < 8    ? Bytes.extract(8 * I, 8)
                  : I < 12 ? Bytes.bit(16 * (I - 8) + 15).sext(8)
                           : Byte.like(0);
    Byte = ite(eq(Selector, Selector.like(I)), Choice, Byte);
  }
  return Byte;
}

static void addBitwise(AluTable &T) {
  T["V_MOV_B32"] = T["V_ACCVGPR_READ_B32"] = T["V_ACCVGPR_WRITE_B32"] =
      T["V_ACCVGPR_MOV_B32"] =
          T["AV_MOV_B32_IMM_PSEUDO"] = {{32}, [](Terms S) { return S[0]; }};
  T["V_MOV_B64"] = T["V_MOV_B64_PSEUDO"] =
      T["AV_MOV_B64_IMM_PSEUDO"] = {{64}, [](Terms S) { return S[0]; }};
  T["V_MOV_B16"] = {{16}, [](Terms S) { return S[0]; }};
  T["V_CVT_U32_U16"] = {{16}, [](Terms S) { return S[0].zext(32); }};
  T["V_CVT_I32_I16"] = {{16}, [](Terms S) { return S[0].sext(32); }};
  T["V_CNDMASK_B16"] = {{16, 16, 1},
                        [](Terms S) { return ite(S[2], S[1], S[0]); },
                        AluOp::OnFloats};
  T["V_CNDMASK_B32"] = {{32, 32, 1},
                        [](Terms S) { return ite(S[2], S[1], S[0]); },
                        AluOp::OnFloats};
  T["V_CNDMASK_B64_PSEUDO"] = {{64, 64, 1},
                               [](Terms S) { return ite(S[2], S[1], S[0]); }};
  for (unsigned W : {16, 32}) {
    T["V_NOT_B" + utostr(W)] = {{W}, [](Terms S) { return ~S[0]; }};
    T["V_AND_B" + utostr(W)] = {{W, W}, [](Terms S) { return S[0] & S[1]; }};
    T["V_OR_B" + utostr(W)] = {{W, W}, [](Terms S) { return S[0] | S[1]; }};
    T["V_XOR_B" + utostr(W)] = {{W, W}, [](Terms S) { return S[0] ^ S[1]; }};
  }
  for (unsigned W : {16, 32})
    T["V_BITOP3_B" + utostr(W)] = {{W, W, W, 8}, [](Terms S) {
                                     Term Value = S[0].like(0);
                                     for (unsigned Row = 0; Row != 8; ++Row)
                                       Value |=
                                           S[3].bit(Row).sext(Value.width()) &
                                           (Row & 4 ? S[0] : ~S[0]) &
                                           (Row & 2 ? S[1] : ~S[1]) &
                                           (Row & 1 ? S[2] : ~S[2]);
                                     return Value;
                                   }};
  T["V_BITOP2_B32"] = {{32, 32, 8},
                       [Whole = T["V_BITOP3_B32"].Evaluate](Terms S) {
                         return Whole({{S[0], S[1], S[0].like(0), S[2]}});
                       }};
  T["V_XNOR_B32"] = {{32, 32}, [](Terms S) { return ~(S[0] ^ S[1]); }};
  T["V_OR3_B32"] = {{32, 32, 32}, [](Terms S) { return S[0] | S[1] | S[2]; }};
  T["V_XOR3_B32"] = {{32, 32, 32}, [](Terms S) { return S[0] ^ S[1] ^ S[2]; }};
  T["V_AND_OR_B32"] = {{32, 32, 32},
                       [](Terms S) { return (S[0] & S[1]) | S[2]; }};
  T["V_LSHL_OR_B32"] = {
      {32, 32, 32}, [](Terms S) { return shl(S[0], S[1].trunc(5)) | S[2]; }};
  T["V_BFI_B32"] = {{32, 32, 32},
                    [](Terms S) { return (S[0] & S[1]) | (~S[0] & S[2]); }};
  T["V_BFE_U32"] = {{32, 32, 32}, [](Terms S) {
                      return unsignedField(S[0], S[1].trunc(5), S[2].trunc(5));
                    }};
  T["V_BFE_I32"] = {{32, 32, 32}, [](Terms S) {
                      return signedField(S[0], S[1].trunc(5), S[2].trunc(5));
                    }};
  T["V_BFM_B32"] = {{32, 32}, [](Terms S) {
                      return shl(~shl(S[0].like(-1), S[0].trunc(5)),
                                 S[1].trunc(5));
                    }};
  T["V_ALIGNBIT_B32"] = {
      {32, 32, 32}, [](Terms S) {
        return lshr(concat(S[0], S[1]), S[2].trunc(5)).trunc(32);
      }};
  T["V_ALIGNBYTE_B32"] = {
      {32, 32, 32}, [](Terms S) {
        return lshr(concat(S[0], S[1]), S[2].trunc(2).zext(5).shl(3)).trunc(32);
      }};
  T["V_PERM_B32"] = {{32, 32, 32}, [](Terms S) {
                       Term Bytes = concat(S[0], S[1]), Result;
                       for (unsigned Low = 0; Low != 32; Low += 8)
                         Result = concat(
                             permutedByte(Bytes, S[2].extract(Low, 8)), Result);
                       return Result;
                     }};
  T["V_BFREV_B32"] = {{32}, [](Terms S) { return reverseBits(S[0]); }};
  T["V_BCNT_U32_B32"] = {{32, 32},
                         [](Terms S) { return countOnes(S[0]) + S[1]; }};
  T["V_FFBH_U32"] = {{32}, [](Terms S) { return firstOneFromTop(S[0]); }};
  T["V_FFBH_I32"] = {
      {32}, [](Terms S) { return firstOneFromTop(S[0] ^ S[0].ashr(31)); }};
  T["V_FFBL_B32"] = {{32}, [](Terms S) { return firstOneFromBottom(S[0]); }};
}

static void addShifts(AluTable &T, unsigned W) {
  static constexpr std::tuple<const char *, const char *, Binary> Rows[] = {
      {"V_LSHL", "_B", shl}, {"V_LSHR", "_B", lshr}, {"V_ASHR", "_I", ashr}};
  unsigned Log = Log2_32(W), AmountWidth = std::min(W, 32u);
  for (auto [Stem, Type, Function] : Rows) {
    Binary Shift = Function;
    std::string Suffix = Type + utostr(W);
    T[Stem + Suffix] = {{W, AmountWidth},
                        [=](Terms S) { return Shift(S[0], S[1].trunc(Log)); }};
    T[Stem + ("REV" + Suffix)] = {{AmountWidth, W}, [=](Terms S) {
                                    return Shift(S[1], S[0].trunc(Log));
                                  }};
  }
}

static void addOrderings(AluTable &T, unsigned W, bool IsSigned) {
  std::string Type = (IsSigned ? "_I" : "_U") + utostr(W);
  Binary Min = IsSigned ? smin : umin, Max = IsSigned ? smax : umax;
  T["V_MIN" + Type] = {{W, W}, [=](Terms S) { return Min(S[0], S[1]); }};
  T["V_MAX" + Type] = {{W, W}, [=](Terms S) { return Max(S[0], S[1]); }};
  T["V_MIN3" + Type] = {{W, W, W},
                        [=](Terms S) { return Min(Min(S[0], S[1]), S[2]); }};
  T["V_MAX3" + Type] = {{W, W, W},
                        [=](Terms S) { return Max(Max(S[0], S[1]), S[2]); }};
  T["V_MINMAX" + Type] = {{W, W, W},
                          [=](Terms S) { return Max(Min(S[0], S[1]), S[2]); }};
  T["V_MAXMIN" + Type] = {{W, W, W},
                          [=](Terms S) { return Min(Max(S[0], S[1]), S[2]); }};
  T["V_MED3" + Type] = {{W, W, W}, [=](Terms S) {
                          return Max(Min(S[0], S[1]),
                                     Min(Max(S[0], S[1]), S[2]));
                        }};

  static constexpr std::tuple<const char *, Binary, Binary> Compares[] = {
      {"EQ", eq, eq},   {"NE", ne, ne},   {"GT", sgt, ugt},
      {"GE", sge, uge}, {"LT", slt, ult}, {"LE", sle, ule}};
  for (auto [Name, Signed, Unsigned] : Compares) {
    Binary Holds = IsSigned ? Signed : Unsigned;
    T["V_CMP_" + (Name + Type)] = {
        {W, W}, [=](Terms S) { return AluResult(Term(), Holds(S[0], S[1])); }};
  }
  for (bool Holds : {false, true})
    T[(Holds ? "V_CMP_T" : "V_CMP_F") + Type] = {
        {W, W}, [=](Terms) { return AluResult(Term(), Term::boolean(Holds)); }};
}

template <unsigned Opcode, bool Reverses = false>
static Term saturated(Terms S) {
  return evaluateGeneric(Opcode, /*Flags=*/0, S[0].width(),
                         {S[Reverses], S[!Reverses]})
      ->Value;
}

static void addSaturation(AluTable &T) {
  using namespace TargetOpcode;
  for (const std::string Type : {"_U16", "_U32", "_CO_U32"}) {
    T["V_ADD" + Type].Saturated = saturated<G_UADDSAT>;
    T["V_SUB" + Type].Saturated = saturated<G_USUBSAT>;
    T["V_SUBREV" + Type].Saturated = saturated<G_USUBSAT, true>;
  }
  for (const std::string Type : {"_I16", "_I32"}) {
    T["V_ADD" + Type].Saturated = saturated<G_SADDSAT>;
    T["V_SUB" + Type].Saturated = saturated<G_SSUBSAT>;
  }
}

void wavesel::addVectorAlu(AluTable &Table) {
  addSums(Table);
  addSaturation(Table);
  addProducts(Table);
  addBitwise(Table);
  for (unsigned Width : {16, 32, 64}) {
    addShifts(Table, Width);
    addOrderings(Table, Width, /*IsSigned=*/false);
    addOrderings(Table, Width, /*IsSigned=*/true);
  }
}
