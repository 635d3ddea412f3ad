//===- Generic.cpp - Generic integer opcodes ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/semantics/Generic.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;
using namespace TargetOpcode;

static Term valueOf(unsigned Opcode, unsigned W, ArrayRef<Term> S) {
  switch (Opcode) {
  case COPY:
  case G_FREEZE:
  case G_BITCAST:
  case G_CONSTANT:
    return S[0];
  case G_ADD:
    return S[0] + S[1];
  case G_PTR_ADD:
    return S[0].insert(0, S[0].trunc(S[1].width()) + S[1]);
  case G_PTRMASK:
    return S[0].insert(0, S[0].trunc(S[1].width()) & S[1]);
  case G_SUB:
    return S[0] - S[1];
  case G_MUL:
    return S[0] * S[1];
  case G_UMULH:
    return (S[0].zext(2 * W) * S[1].zext(2 * W)).extract(W, W);
  case G_SMULH:
    return (S[0].sext(2 * W) * S[1].sext(2 * W)).extract(W, W);
  case G_UDIV:
    return udiv(S[0], S[1]);
  case G_SDIV:
    return sdiv(S[0], S[1]);
  case G_UREM:
    return urem(S[0], S[1]);
  case G_SREM:
    return srem(S[0], S[1]);
  case G_AND:
    return S[0] & S[1];
  case G_OR:
    return S[0] | S[1];
  case G_XOR:
    return S[0] ^ S[1];
  case G_SHL:
    return shl(S[0], S[1]);
  case G_LSHR:
    return lshr(S[0], S[1]);
  case G_ASHR:
    return ashr(S[0], S[1]);
  case G_FSHL:
    return shl(concat(S[0], S[1]), urem(S[2], S[2].like(W))).extract(W, W);
  case G_FSHR:
    return lshr(concat(S[0], S[1]), urem(S[2], S[2].like(W))).trunc(W);
  case G_ROTL:
    return valueOf(G_FSHL, W, {S[0], S[0], S[1]});
  case G_ROTR:
    return valueOf(G_FSHR, W, {S[0], S[0], S[1]});
  case G_TRUNC:
  case G_ZEXT:
  case G_PTRTOINT:
  case G_INTTOPTR:
    return S[0].zextOrTrunc(W);
  case G_SEXT:
    return S[0].sext(W);
  case G_SEXT_INREG:
    return S[0].trunc(S[1].zextValue()).sext(W);
  case G_SELECT:
    return ite(S[0], S[1], S[2]);
  case G_SMIN:
    return smin(S[0], S[1]);
  case G_SMAX:
    return smax(S[0], S[1]);
  case G_UMIN:
    return umin(S[0], S[1]);
  case G_UMAX:
    return umax(S[0], S[1]);
  case G_ABS:
    return abs(S[0]);
  case G_UCMP:
    return ugt(S[0], S[1]).zext(W) - ult(S[0], S[1]).zext(W);
  case G_SCMP:
    return sgt(S[0], S[1]).zext(W) - slt(S[0], S[1]).zext(W);
  case G_UADDSAT:
    return ite(ult(S[0] + S[1], S[0]), S[0].like(-1), S[0] + S[1]);
  case G_USUBSAT:
    return ite(ult(S[0], S[1]), S[0].like(0), S[0] - S[1]);
  case G_SADDSAT:
  case G_SSUBSAT: {
    const Term A = S[0].sext(W + 1), B = S[1].sext(W + 1),
               Exact = Opcode == G_SADDSAT ? A + B : A - B;
    return ite(Exact.signBit() ^ Exact.bit(W - 1),
               ite(Exact.signBit(), APInt::getSignedMinValue(W),
                   APInt::getSignedMaxValue(W)),
               Exact.trunc(W));
  }
  case G_CTPOP:
    return countOnes(S[0]).zextOrTrunc(W);
  case G_CTLZ:
  case G_CTLZ_ZERO_UNDEF:
    return countLeadingZeros(S[0]).zextOrTrunc(W);
  case G_CTTZ:
  case G_CTTZ_ZERO_UNDEF:
    return countTrailingZeros(S[0]).zextOrTrunc(W);
  case G_BITREVERSE:
    return reverseBits(S[0]);
  case G_BSWAP: {
    Term Swapped;
    for (unsigned Low = 0; Low != W; Low += 8)
      Swapped = concat(Swapped, S[0].extract(Low, 8));
    return Swapped;
  }
  case G_MERGE_VALUES: {
    Term Merged;
    for (const Term &Part : S)
      Merged = concat(Part, Merged);
    return Merged;
  }
  default:
    return Term();
  }
}

static Term poisonOf(unsigned Opcode, uint32_t Flags, const Term &Value,
                     ArrayRef<Term> S) {
  unsigned W = Value.width();
  Term Poison = Term::boolean(false);
  auto If = [&](uint32_t Flag, function_ref<Term()> Broken) {
    if (Flags & Flag)
      Poison |= Broken();
  };
  switch (Opcode) {
  case G_ADD:
  case G_SUB:
  case G_MUL: {
    unsigned Wide = Opcode == G_MUL ? 2 * W : W + 1;
    If(MachineInstr::NoUWrap, [&] {
      return ne(valueOf(Opcode, Wide, {S[0].zext(Wide), S[1].zext(Wide)}),
                Value.zext(Wide));
    });
    If(MachineInstr::NoSWrap, [&] {
      return ne(valueOf(Opcode, Wide, {S[0].sext(Wide), S[1].sext(Wide)}),
                Value.sext(Wide));
    });
    break;
  }
  case G_PTR_ADD: {
    unsigned Index = S[1].width();
    Term Wrapped = ult(Value.trunc(Index), S[0].trunc(Index));
    If(MachineInstr::NoUWrap, [&] { return Wrapped; });
    If(MachineInstr::NoUSWrap | MachineInstr::InBounds,
       [&] { return ne(Wrapped, S[1].signBit()); });
    break;
  }
  case G_SHL:
    Poison =
        uge(S[1].zext(S[1].width() + 32), Term::constant(S[1].width() + 32, W));
    If(MachineInstr::NoUWrap, [&] { return ne(lshr(Value, S[1]), S[0]); });
    If(MachineInstr::NoSWrap, [&] { return ne(ashr(Value, S[1]), S[0]); });
    break;
  case G_LSHR:
  case G_ASHR:
    Poison =
        uge(S[1].zext(S[1].width() + 32), Term::constant(S[1].width() + 32, W));
    If(MachineInstr::IsExact, [&] { return ne(shl(Value, S[1]), S[0]); });
    break;
  case G_UDIV:
  case G_SDIV:
    Poison = isZero(S[1]);
    If(MachineInstr::IsExact, [&] { return ne(Value * S[1], S[0]); });
    break;
  case G_UREM:
  case G_SREM:
    return isZero(S[1]);
  case G_CTLZ_ZERO_UNDEF:
  case G_CTTZ_ZERO_UNDEF:
    return isZero(S[0]);
  case G_OR:
    If(MachineInstr::Disjoint, [&] { return !isZero(S[0] & S[1]); });
    break;
  case G_ZEXT:
    If(MachineInstr::NonNeg, [&] { return S[0].signBit(); });
    break;
  case G_TRUNC:
    If(MachineInstr::NoUWrap,
       [&] { return ne(Value.zext(S[0].width()), S[0]); });
    If(MachineInstr::NoSWrap,
       [&] { return ne(Value.sext(S[0].width()), S[0]); });
    break;
  default:
    break;
  }
  return Poison;
}

std::optional<GenericResult> wavesel::evaluateGeneric(unsigned Opcode,
                                                      uint32_t Flags,
                                                      unsigned Width,
                                                      ArrayRef<Term> Operands) {
  Term Value = valueOf(Opcode, Width, Operands);
  if (!Value.isValid())
    return std::nullopt;
  return GenericResult{Value, poisonOf(Opcode, Flags, Value, Operands)};
}

GenericResult wavesel::evaluatePointerAdd(const OpenPoints &R,
                                          unsigned AddressSpace, uint32_t Flags,
                                          const Term &Base,
                                          const Term &Offset) {
  GenericResult Sum =
      *evaluateGeneric(G_PTR_ADD, Flags, Base.width(), {Base, Offset});
  if (!(Flags & MachineInstr::InBounds) || Base.width() != 64)
    return Sum;
  if (AddressSpace == AMDGPUAS::FLAT_ADDRESS)
    Sum.Poison |= ne(R.apertureOf(Base), R.apertureOf(Sum.Value));
  if (R.HW.Gen <= Generation::Gfx8)
    Sum.Poison |= !isZero(Offset) & !isZero((Base | Sum.Value).lshr(48));
  return Sum;
}

Term wavesel::evaluateCompare(CmpInst::Predicate Predicate, const Term &A,
                              const Term &B) {
  switch (Predicate) {
  case CmpInst::ICMP_EQ:
    return eq(A, B);
  case CmpInst::ICMP_NE:
    return ne(A, B);
  case CmpInst::ICMP_UGT:
    return ugt(A, B);
  case CmpInst::ICMP_UGE:
    return uge(A, B);
  case CmpInst::ICMP_ULT:
    return ult(A, B);
  case CmpInst::ICMP_ULE:
    return ule(A, B);
  case CmpInst::ICMP_SGT:
    return sgt(A, B);
  case CmpInst::ICMP_SGE:
    return sge(A, B);
  case CmpInst::ICMP_SLT:
    return slt(A, B);
  case CmpInst::ICMP_SLE:
    return sle(A, B);
  default:
    llvm_unreachable("not an integer predicate");
  }
}
