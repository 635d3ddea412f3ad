//===- Alu.cpp - SALU and VALU instructions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Alu.h"

using namespace llvm;
using namespace wavesel;

const AluOp *wavesel::findAluOp(StringRef Stem) {
  static const AluTable Table = [] {
    AluTable Rows;
    for (auto *Add : {addScalarAlu, addVectorAlu, addFloatAlu, addFloatDivision,
                      addByteFloats, addDotProducts})
      Add(Rows);
    AluTable Concrete;
    addMediaAlu(Concrete);
    addNarrowFloats(Concrete);
    for (auto &[Name, Row] : Concrete)
      (Rows[Name] = Row).NeedsConstants = true;
    for (AluOp &Row : make_second_range(Rows)) {
      const AluResult OfZeros =
          Row.Evaluate({map_to_vector(Row.Sources, [](unsigned Width) {
            return Term::constant(Width, 0);
          })});
      Row.Width = OfZeros.Value.width();
      Row.WritesFlag = OfZeros.Flag.isValid();
    }
    return Rows;
  }();
  auto It = Table.find(Stem);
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
