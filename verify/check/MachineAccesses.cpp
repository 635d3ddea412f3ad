//===- MachineAccesses.cpp - The machine's memory instructions ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/MachineReader.h"
#include "verify/isa/Segments.h"

using namespace llvm;
using namespace wavesel;

static Term positionOf(const Hardware &HW, const MemoryOpcode &Op,
                       const MemoryOperands &Operands) {
  if (Op.Family == MemoryFamily::ScalarBuffer) {
    bool CountsDwords = HW.Gen <= Generation::Gfx7 && Operands.Offset.isValid();
    return bufferPosition(Operands.SBase, Term(),
                          {Operands.SOffset, CountsDwords
                                                 ? Operands.Offset.shl(2)
                                                 : Operands.Offset});
  }
  if (!Op.isVectorBuffer())
    return Term();
  return bufferPosition(
      Operands.SRsrc, Op.IdxEn ? Operands.VAddr : Term(),
      {Op.OffEn ? Operands.VAddr.extract(Op.IdxEn ? 32 : 0, 32) : Term(),
       Operands.SOffset, Operands.Offset});
}

/// Gives the register that the element's result fills, if it has one.
Term MachineReader::executeElement(const MachineInstr &MI,
                                   MemoryOperands Operands,
                                   const AccessElement &Element) {
  const MachineOp I(MI);
  const OpenPoints &R = Source.Env.R;
  MachineAccess M{&MI, Block, I->Memory};
  const MemoryOpcode &Op = M.Op;
  M.Format = I[Role::Format];
  M.Swizzled = I[Role::Swz];
  M.Barriers = Barriers;
  Operands.Offset = Term::constant(64, Element.Offset);
  if (!Op.HasImmediate)
    Operands.Offset = Term();
  if (Op.Family == MemoryFamily::Scratch ||
      (Op.isVectorBuffer() &&
       MI.getOperand(*I->indexOf(Role::SRsrc)).getReg().isPhysical())) {
    M.Segment = AMDGPUAS::PRIVATE_ADDRESS;
    M.Place = privateAccess(R, Op, Operands);
  } else {
    if (Op.Family == MemoryFamily::Local)
      M.Segment =
          I[Role::Gds] ? AMDGPUAS::REGION_ADDRESS : AMDGPUAS::LOCAL_ADDRESS;
    M.Place = machineAccess(R, Op, Operands);
    M.Position = positionOf(R.HW, Op, Operands);
  }
  if (Op.ToLDS) {
    executeLocalCopy(M, Operands);
    return Term();
  }
  for (auto &[Entry, Address] : GotEntries)
    if (Op.Kind == AccessKind::Load && Op.Bytes == 8 &&
        Proofs.plainlyEqual(M.Place.Pieces[0].Address, Term(Entry)))
      return Address;

  for (unsigned Index : Element.Data)
    M.Data = concat(word(MI.getOperand(Index)), M.Data);
  // gfx8.0 keeps each 16-bit component in a register of its own.
  if (M.Data.isValid() && Op.UnpackedD16) {
    Term Packed;
    for (unsigned Component = 0; Component != Op.Components; ++Component)
      Packed = concat(M.Data.extract(32 * Component, 16), Packed);
    M.Data = Packed;
  } else if (Op.Kind == AccessKind::Store) {
    M.Data = Op.Components
                 ? M.Data.extract(Op.Half == RegisterHalf::High ? 16 : 0,
                                  8 * M.dataBytes())
                 : storedData(Op, M.Data);
  }
  Term Data = Accesses.add(M);
  if (Op.Kind == AccessKind::Store ||
      (Op.Kind == AccessKind::Atomic && !Op.Returns))
    return Term();

  const unsigned Bits = 8 * M.dataBytes();
  const Term Status = Data.extract(Bits, Data.width() - Bits);
  Data = Data.trunc(Bits);
  if (Op.TransposedBits) {
    Data = shared(acrossLanes(transposeFunction(Op.TransposedBits)), Bits, Data,
                  /*IsUniform=*/false);
  } else if (Op.UnpackedD16) {
    Term Spread;
    for (unsigned Component = 0; Component != Op.Components; ++Component)
      Spread =
          concat(concat(garbage(16), Data.extract(16 * Component, 16)), Spread);
    Data = Spread;
  } else if (!Op.Components) {
    Data = loadedRegister(
        Op, Data, I->indexOf(Role::VDstIn) ? word(MI, Role::VDstIn) : Term());
  } else if (Bits % 32) {
    Data = Op.Half == RegisterHalf::High ? concat(Data, garbage(16))
                                         : concat(garbage(16), Data);
  }
  return concat(Status, Data);
}

MemoryOperands MachineReader::addressOperands(const MachineInstr &MI) {
  const Opcode &Row = rowOf(MI);
  MemoryOperands Operands;
  Operands.Lane = Source.Env.lane();
  if (Row.Memory.Family == MemoryFamily::Local || Row.Memory.ToLDS)
    Operands.M0 = Physical.contains("M0") ? wordOf(Physical["M0"])
                                          : Term::variable("$m0", 32);
  for (auto [R, Operand] : zip(Row.Roles, MI.explicit_operands())) {
    if (!addressWidth(Row.Memory, R))
      continue;
    const Term Value = word(Operand);
    // The wave reads these once, so a VGPR there would give the first lane's.
    Operands.set(R, R != Role::VAddr && Operand.isReg() &&
                            !isScalar(Operand.getReg())
                        ? firstLane(Value)
                        : Value);
  }
  return Operands;
}

bool MachineReader::executeAccess(const MachineInstr &MI) {
  const Opcode &Row = rowOf(MI);
  if (Row.Does != Effect::Access ||
      (Row.Memory.ToLDS &&
       (Row.Memory.Components || Row.Memory.Family == MemoryFamily::Scratch ||
        (Row.Memory.Kind == AccessKind::Store && !Row.Memory.IsAsync)))) {
    if (MI.mayStore() && !MI.memoperands_empty() &&
        (Row.has(Opcode::VectorMemory) || Row.indexOf(Role::SBase)) &&
        is_contained({Effect::Unknown, Effect::Access}, Row.Does))
      report(nullptr, MI,
             Judgement::unsupported(Row.Name + " is not modelled"));
    return false;
  }
  if (Waterfall != Phase::Outside && Waterfall != Phase::Running &&
      !(Waterfall == Phase::Choosing && Row.Memory.Kind == AccessKind::Load))
    breakWaterfall(MI);

  const MemoryOperands Operands = addressOperands(MI);
  Term Result;
  for (const AccessElement &Element : elementsOf(MachineOp(MI)))
    Result = concat(executeElement(MI, Operands, Element), Result);
  if (Result.isValid())
    write(MI.getOperand(0), {Result});
  return true;
}
