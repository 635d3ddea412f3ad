//===- AccessBuilder.cpp - An access that is yet to be built --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/engine/AccessBuilder.h"
#include "support/mir/Dwords.h"
#include "support/mir/Types.h"

using namespace llvm;
using namespace wavesel;

AccessBuilder::AccessBuilder(const Access &A)
    : On(A.op().On), Does(A.op().Does), Memory(&A.memory()),
      AnyExtends(A.instr().getOpcode() == TargetOpcode::G_LOAD ||
                 A.op().IntrinsicID),
      Flags(A.instr().getFlags()), Annotations(A.instr().getMMRAMetadata()) {
  for (OperandName Name : A.op().Operands) {
    const MachineOperand &MO = *A.find(Name);
    if (MO.isReg())
      reg(Name) = MO.getReg();
    else
      imm(Name) = MO.getImm();
  }
}

MachineInstr &AccessBuilder::build(MachineIRBuilder &B) {
  const unsigned Bits = 8 * Memory->getSize().getValue();
  const AccessOp &Op = *findAccessOp(On, Does, Bits);
  unsigned Opcode = Op.Opcode;
  if (Opcode == TargetOpcode::G_LOAD && !AnyExtends && Bits < 32)
    Opcode = TargetOpcode::G_ZEXTLOAD;

  MachineInstrBuilder MIB = B.buildInstrNoInsert(Opcode);
  for (OperandName Name : Op.Operands) {
    if (reg(Name))
      MIB.addReg(reg(Name), getDefRegState(Name == OperandName::dst));
    else
      MIB.addImm(imm(Name));
  }
  MIB.addMemOperand(Memory).setMIFlags(Flags);
  MIB->setMMRAMetadata(B.getMF(), Annotations);
  return *B.insertInstr(MIB);
}

/// The access to one piece, without its value.
AccessBuilder AccessBuilder::part(MachineIRBuilder &B, const Piece &P) const {
  AccessBuilder Part = *this;
  Part.Memory = B.getMF().getMachineMemOperand(
      Memory, P.Offset,
      P.Bytes < 4 ? LLT::scalar(8 * P.Bytes) : dwordType(P.Bytes / 4));
  if (!P.Offset)
    return Part;

  if (On == Unit::VectorBufferUnit) {
    Part.imm(OperandName::offset) += P.Offset;
  } else if (On == Unit::ScalarBufferUnit) {
    Register &Offset = Part.reg(OperandName::voffset);
    Offset = B.buildAdd(S32, Offset, B.buildConstant(S32, P.Offset),
                        MachineInstr::NoUWrap)
                 .getReg(0);
  } else {
    Register &Pointer = Part.reg(OperandName::ptr);
    Pointer = B.buildObjectPtrOffset(B.getMRI()->getType(Pointer), Pointer,
                                     B.buildConstant(LLT::scalar(64), P.Offset))
                  .getReg(0);
  }
  return Part;
}

SmallVector<MachineInstr *, 4> AccessBuilder::build(MachineIRBuilder &B,
                                                    ArrayRef<Piece> Plan) {
  MachineRegisterInfo &MRI = *B.getMRI();
  const bool IsStore = Does == Action::Store;
  const unsigned Size = Memory->getSize().getValue();
  const bool IsWhole = Plan.size() == 1 && Plan.front().Bytes == Size;

  Dwords Data;
  if (IsStore) {
    Register Value = reg(OperandName::data);
    if (const LLT Ty = Memory->getMemoryType();
        !Ty.isByteSized() && Ty != MRI.getType(Value))
      Value = B.buildTrunc(Ty, Value).getReg(0);
    Data = toDwords(B, Value);
  }

  SmallVector<MachineInstr *, 4> Built;
  for (const Piece &P : Plan) {
    AccessBuilder Part = part(B, P);
    const LLT Ty = dwordType(divideCeil(P.Bytes, 4));
    const unsigned Shift = 8 * (P.Offset % 4);
    if (IsStore) {
      Register Value = fromDwords(B, Ty, ArrayRef(Data).slice(P.Offset / 4));
      if (Shift)
        Value = B.buildLShr(S32, Value, B.buildConstant(S32, Shift)).getReg(0);
      Part.reg(OperandName::data) = Value;
      Built.push_back(&Part.build(B));
      continue;
    }

    if (!IsWhole || P.Bytes >= 4) {
      Part.Does = Action::Load;
      Part.AnyExtends = false;
    }
    Register Value = MRI.createGenericVirtualRegister(Ty);
    Part.reg(OperandName::dst) = Value;
    Built.push_back(&Part.build(B));
    if (Shift)
      Data.back() =
          B.buildOr(S32, B.buildShl(S32, Value, B.buildConstant(S32, Shift)),
                    Data.back(), MachineInstr::Disjoint)
              .getReg(0);
    else
      append_range(Data, toDwords(B, Value));
  }
  if (!IsStore)
    finishLoad(B, Data, IsWhole && Size < 4);
  return Built;
}

/// Defines the result from the loaded dwords, which \p IsExtended if one load
/// has already extended its bytes as this one does.
void AccessBuilder::finishLoad(MachineIRBuilder &B, ArrayRef<Register> Loaded,
                               bool IsExtended) {
  const Register Result = reg(OperandName::dst);
  const LLT Ty = B.getMRI()->getType(Result),
            MemoryTy = Memory->getMemoryType();
  const unsigned Bits = MemoryTy.getSizeInBits();
  const bool ExtendsElements = Ty.isVector() && MemoryTy.isVector() &&
                               Ty.getNumElements() == MemoryTy.getNumElements();
  if (Ty.getSizeInBits() <= Bits ||
      (AnyExtends && !ExtendsElements && Ty == dwordType(Loaded.size()))) {
    fromDwords(B, Result, Loaded);
    return;
  }

  const unsigned Extend = Does == Action::SExtLoad ? TargetOpcode::G_SEXT
                          : AnyExtends             ? TargetOpcode::G_ANYEXT
                                                   : TargetOpcode::G_ZEXT;
  if (Bits >= 32 || Ty.isVector()) {
    B.buildInstr(Extend, {Result}, {fromDwords(B, MemoryTy, Loaded)});
    return;
  }
  Register Value = Loaded.front();
  if (!(IsExtended && Bits % 8 == 0) && !AnyExtends)
    Value = (Does == Action::SExtLoad ? B.buildSExtInReg(S32, Value, Bits)
                                      : B.buildZExtInReg(S32, Value, Bits))
                .getReg(0);
  B.buildExtOrTrunc(Extend, Result, Value);
}
