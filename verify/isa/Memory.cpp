//===- Memory.cpp - What memory instructions do ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Families.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace wavesel;

void MemoryOperands::set(Role Name, const Term &Value) {
  static constexpr std::pair<Role, Term MemoryOperands::*> Members[] = {
      {Role::SBase, &MemoryOperands::SBase},
      {Role::SRsrc, &MemoryOperands::SRsrc},
      {Role::SAddr, &MemoryOperands::SAddr},
      {Role::VAddr, &MemoryOperands::VAddr},
      {Role::SOffset, &MemoryOperands::SOffset},
      {Role::Offset, &MemoryOperands::Offset},
      {Role::CPol, &MemoryOperands::CPol}};
  for (auto [Key, Member] : Members)
    if (Key == Name)
      this->*Member = Value;
}

Term wavesel::valueOrZero(const Term &Value, unsigned Width) {
  return Value.isValid() ? Value.zextOrTrunc(Width) : Term::constant(Width, 0);
}

Term wavesel::decodeImmediate(const Term &Immediate, ImmediateField Field) {
  if (!Field.Bits || !Immediate.isValid())
    return Term::constant(64, 0);
  Term Encoded = Immediate.sextOrTrunc(Field.Bits);
  return Field.IsSigned ? Encoded.sext(64) : Encoded.zext(64);
}

Term wavesel::wrapIf(const Term &Wraps, const Term &Sum) {
  return concat(ite(Wraps, Term::constant(32, 0), Sum.extract(32, 32)),
                Sum.trunc(32));
}

SmallVector<Extent, 4> wavesel::cutIntoPieces(unsigned Bytes, AccessKind Kind,
                                              const Term &Address) {
  SmallVector<Extent, 4> Pieces;
  unsigned Start = 0;
  do {
    unsigned Size = Kind == AccessKind::Atomic
                        ? Bytes
                        : std::min(4u, bit_floor(Bytes - Start));
    Pieces.push_back(
        {Start, Size,
         Address.isValid() ? Address + Address.like(Start) : Address,
         Term::boolean(true)});
    Start += Size;
  } while (Start != Bytes);
  return Pieces;
}

Term wavesel::vectorAddress(const OpenPoints &R, const Term &Address,
                            unsigned Bytes) {
  if (Bytes < 2 || R.VectorMasksAddress.isFalse())
    return Address;
  Term Low = Address.trunc(Bytes == 2 ? 1 : 2);
  return Address.insert(0, ite(R.VectorMasksAddress, Low.like(0), Low));
}

void wavesel::setVectorPolicy(Footprint &A, const Hardware &HW, AccessKind Kind,
                              const Term &Bits) {
  if (HW.Gen >= Generation::Gfx12)
    A.PolicyMask = HW.Gen == Generation::Gfx1250 ? 0x3f : 0x1f;
  else if (HW.Gen == Generation::Gfx11 ||
           (HW.Gen == Generation::Gfx10 && Kind == AccessKind::Load))
    A.PolicyMask = 0x7;
  else
    A.PolicyMask = HW.HasSystemCoherenceBit ? 0x13 : 0x3;
  // On an atomic, bit 0 asks for the old value and is no cache policy.
  if (Kind == AccessKind::Atomic)
    A.PolicyMask &= ~1u;
  A.Policy = valueOrZero(Bits, 32);
}

Footprint wavesel::machineAccess(const OpenPoints &R, const MemoryOpcode &Op,
                                 const MemoryOperands &Operands) {
  if (Op.isScalar())
    return scalarMachineAccess(R, Op, Operands);
  if (Op.isVectorBuffer())
    return bufferMachineAccess(R, Op, Operands);
  if (Op.Family == MemoryFamily::Local)
    return localMachineAccess(R, Op, Operands);
  if (Op.Family == MemoryFamily::Scratch)
    return scratchMachineAccess(R, Op, Operands);
  return flatMachineAccess(R, Op, Operands);
}

unsigned wavesel::addressWidth(const MemoryOpcode &Op, Role R) {
  const bool IsSegment = Op.Family >= MemoryFamily::Local;
  switch (R) {
  case Role::SBase:
    return Op.Family == MemoryFamily::ScalarBuffer ? 128 : 64;
  case Role::SRsrc:
    return 128;
  case Role::SAddr:
    return IsSegment ? 32 : 64;
  case Role::VAddr:
    if (Op.isVectorBuffer())
      return Op.Addr64 || (Op.OffEn && Op.IdxEn) ? 64 : 32;
    return Op.HasSAddr || IsSegment ? 32 : 64;
  case Role::SOffset:
  case Role::CPol:
    return 32;
  default:
    return 0;
  }
}

SmallVector<AccessElement, 2> wavesel::elementsOf(const MachineOp &I) {
  const MemoryOpcode &Op = I->Memory;
  SmallVector<unsigned, 2> Data;
  for (Role R : {Role::VData, Role::VData1})
    if (const std::optional<unsigned> Index = I->indexOf(R))
      Data.push_back(*Index);
  if (Op.ExpectedComesFirst)
    std::swap(Data[0], Data[1]);
  if (!Op.PairUnit)
    return {{I[Role::Offset], Data}};
  SmallVector<AccessElement, 2> Both = {{I[Role::Offset] * Op.PairUnit, {}},
                                        {I[Role::Offset1] * Op.PairUnit, {}}};
  for (auto [Element, Operand] : zip(Both, Data))
    Element.Data = {Operand};
  return Both;
}

unsigned wavesel::dataWidth(const MemoryOpcode &Op) {
  const bool Compares =
      Op.Atomic == AtomicOp::CmpSwap || Op.Atomic == AtomicOp::FCmpSwap;
  return std::max(32u, 8 * Op.Bytes) * (Compares ? 2 : 1);
}

Footprint wavesel::pointerAccess(const OpenPoints &R, const Term &Address,
                                 unsigned Bytes, uint64_t Alignment,
                                 AccessKind Kind) {
  Footprint A;
  A.Pieces = cutIntoPieces(Bytes, Kind, Address);
  A.Undefined = !isAligned(Address, Alignment);
  // U8: where pointers go into descriptors, no object lies beyond their 48
  // bits.
  if (R.HW.Gen <= Generation::Gfx8)
    A.Undefined |= !isZero(Address.lshr(48)) |
                   !isZero((Address + Address.like(Bytes - 1)).lshr(48));
  setVectorPolicy(A, R.HW, Kind, Term());
  return A;
}

Term wavesel::samePolicy(const Footprint &A, const Footprint &B) {
  return isZero((A.Policy ^ B.Policy) &
                Term::constant(32, A.PolicyMask & B.PolicyMask));
}

Term wavesel::sameAccess(const Footprint &A, const Footprint &B) {
  if (A.Pieces.size() != B.Pieces.size())
    return Term::boolean(false);
  Term Same = samePolicy(A, B);
  for (auto [P, Q] : zip(A.Pieces, B.Pieces))
    Same &= Term::boolean(P.Bytes == Q.Bytes) & eq(P.InBounds, Q.InBounds) &
            implies(P.InBounds, eq(P.Address, Q.Address));
  return Same;
}

Term wavesel::loadedRegister(const MemoryOpcode &Op, const Term &Data,
                             const Term &Previous) {
  bool IsHalf = Op.Half != RegisterHalf::Whole;
  unsigned Width = std::max(Data.width(), IsHalf || Op.True16 ? 16u : 32u);
  Term Extended = Op.SignExtends ? Data.sext(Width) : Data.zext(Width);
  return IsHalf
             ? Previous.insert(Op.Half == RegisterHalf::High ? 16 : 0, Extended)
             : Extended;
}

Term wavesel::storedData(const MemoryOpcode &Op, const Term &Register) {
  return Register.extract(Op.Half == RegisterHalf::High ? 16 : 0, 8 * Op.Bytes);
}

Term wavesel::atomicResult(AtomicOp Op, const Term &Old, const Term &Data) {
  const unsigned Width = Old.width();
  const FloatMode Mode = FloatMode().withDenormals(Width, /*Keeps=*/true);
  switch (Op) {
  case AtomicOp::FAdd:
    return floats::add(Mode, Old, Data);
  case AtomicOp::FMin:
    return floats::minimumNumber(Mode, Old, Data);
  case AtomicOp::FMax:
    return floats::maximumNumber(Mode, Old, Data);
  case AtomicOp::FCmpSwap:
    return ite(floats::compare(Mode, CmpInst::FCMP_OEQ, Old,
                               Data.extract(Width, Width)),
               Data.trunc(Width), Old);
  case AtomicOp::PackedAddF16:
    return concat(
        atomicResult(AtomicOp::FAdd, Old.extract(16, 16), Data.extract(16, 16)),
        atomicResult(AtomicOp::FAdd, Old.trunc(16), Data.trunc(16)));
  case AtomicOp::PackedAddBF16: {
    auto Half = [&](unsigned Low) {
      auto Wide = [Low](const Term &A) {
        return A.extract(Low, 16).zext(32).shl(16);
      };
      return floats::toBFloat(Mode, floats::add(Mode, Wide(Old), Wide(Data)));
    };
    return concat(Half(16), Half(0));
  }
  case AtomicOp::ReverseSub:
    return Data - Old;
  case AtomicOp::Swap:
    return Data;
  case AtomicOp::CmpSwap:
    return ite(eq(Old, Data.extract(Old.width(), Old.width())),
               Data.trunc(Old.width()), Old);
  case AtomicOp::Add:
    return Old + Data;
  case AtomicOp::Sub:
    return Old - Data;
  case AtomicOp::SMin:
    return smin(Old, Data);
  case AtomicOp::UMin:
    return umin(Old, Data);
  case AtomicOp::SMax:
    return smax(Old, Data);
  case AtomicOp::UMax:
    return umax(Old, Data);
  case AtomicOp::And:
    return Old & Data;
  case AtomicOp::Or:
    return Old | Data;
  case AtomicOp::Xor:
    return Old ^ Data;
  case AtomicOp::Inc:
    return ite(uge(Old, Data), Old.like(0), Old + Old.like(1));
  case AtomicOp::Dec:
    return ite(isZero(Old) | ugt(Old, Data), Data, Old - Old.like(1));
  case AtomicOp::SubClamp:
    return ite(uge(Old, Data), Old - Data, Old.like(0));
  case AtomicOp::CondSub:
    return ite(uge(Old, Data), Old - Data, Old);
  default:
    return Term();
  }
}
