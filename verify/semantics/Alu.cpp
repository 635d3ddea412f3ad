//===- Alu.cpp - Integer SALU and VALU instructions -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/semantics/Alu.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

StringRef wavesel::baseMnemonic(StringRef OpcodeName) {
  return OpcodeName.take_until(isLower).rtrim('_');
}

/// The pseudo behind a real instruction that a generation renamed.
static StringRef pseudoMnemonic(StringRef Name) {
  static const StringMap<StringRef> Renamed = {
      {"V_ADD_NC_U32", "V_ADD_U32"},
      {"V_SUB_NC_U32", "V_SUB_U32"},
      {"V_SUBREV_NC_U32", "V_SUBREV_U32"},
      {"V_ADD_NC_I32", "V_ADD_I32"},
      {"V_SUB_NC_I32", "V_SUB_I32"},
      {"V_ADD_NC_U16", "V_ADD_U16"},
      {"V_SUB_NC_U16", "V_SUB_U16"},
      {"V_ADD_NC_I16", "V_ADD_U16"},
      {"V_SUB_NC_I16", "V_SUB_U16"},
      {"V_ADD_NC_U64", "V_ADD_U64"},
      {"V_SUB_NC_U64", "V_SUB_U64"},
      {"V_ADD_CO_CI_U32", "V_ADDC_U32"},
      {"V_SUB_CO_CI_U32", "V_SUBB_U32"},
      {"V_SUBREV_CO_CI_U32", "V_SUBBREV_U32"},
      {"V_ADDC_CO_U32", "V_ADDC_U32"},
      {"V_SUBB_CO_U32", "V_SUBB_U32"},
      {"V_SUBBREV_CO_U32", "V_SUBBREV_U32"},
      {"V_MAD_CO_U64_U32", "V_MAD_U64_U32"},
      {"V_MAD_CO_I64_I32", "V_MAD_I64_I32"},
      {"S_ADD_CO_U32", "S_ADD_U32"},
      {"S_SUB_CO_U32", "S_SUB_U32"},
      {"S_ADD_CO_I32", "S_ADD_I32"},
      {"S_SUB_CO_I32", "S_SUB_I32"},
      {"S_ADD_CO_CI_U32", "S_ADDC_U32"},
      {"S_SUB_CO_CI_U32", "S_SUBB_U32"},
      {"S_ADD_NC_U64", "S_ADD_U64"},
      {"S_SUB_NC_U64", "S_SUB_U64"}};
  // Before gfx9 the adds with these names wrote a carry.
  static const StringMap<StringRef> Carrying = {
      {"V_ADD_U32", "V_ADD_CO_U32"},       {"V_SUB_U32", "V_SUB_CO_U32"},
      {"V_SUBREV_U32", "V_SUBREV_CO_U32"}, {"V_ADD_I32", "V_ADD_CO_U32"},
      {"V_SUB_I32", "V_SUB_CO_U32"},       {"V_SUBREV_I32", "V_SUBREV_CO_U32"}};
  StringRef Base = baseMnemonic(Name);
  bool IsOld = Name.ends_with("_gfx6_gfx7") ||
               (Name.ends_with("_vi") && Base.ends_with("U32"));
  StringRef Pseudo = (IsOld ? Carrying : Renamed).lookup(Base);
  return Pseudo.empty() ? Base : Pseudo;
}

const AluOp *wavesel::findAluOp(StringRef OpcodeName) {
  static const AluTable Table = [] {
    AluTable Rows;
    addScalarAlu(Rows);
    addVectorAlu(Rows);
    return Rows;
  }();
  auto It = Table.find(pseudoMnemonic(OpcodeName));
  return It == Table.end() ? nullptr : &It->second;
}

AluResult wavesel::addWithCarry(const Term &A, const Term &B,
                                const Term &Carry) {
  unsigned Width = A.width();
  Term Wide = A.zext(Width + 1) + B.zext(Width + 1) + Carry.zext(Width + 1);
  return {A + B + Carry.zext(Width), Wide.signBit()};
}

AluResult wavesel::subWithBorrow(const Term &A, const Term &B,
                                 const Term &Borrow) {
  unsigned Width = A.width();
  Term Wide = A.zext(Width + 1) - B.zext(Width + 1) - Borrow.zext(Width + 1);
  return {A - B - Borrow.zext(Width), Wide.signBit()};
}

Term wavesel::unsignedField(const Term &Value, const Term &Offset,
                            const Term &Width) {
  return lshr(Value, Offset) & ~shl(Value.like(-1), Width);
}

Term wavesel::signedField(const Term &Value, const Term &Offset,
                          const Term &Width) {
  Term All = Value.like(Value.width());
  Term Spare = All - umin(Width.zext(Value.width()), All);
  return ashr(shl(ashr(Value, Offset), Spare), Spare);
}

Term wavesel::firstOneFromTop(const Term &Value) {
  return ite(isZero(Value), Term::constant(32, -1),
             countLeadingZeros(Value).trunc(32));
}

Term wavesel::firstOneFromBottom(const Term &Value) {
  return firstOneFromTop(reverseBits(Value));
}
