//===- MachineValues.cpp - Instructions of selected code ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/InlineAssembly.h"
#include "verify/check/MachineReader.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

void MachineReader::passBarrier(const MachineInstr &MI) {
  const auto Wanted = Block->Fences.find(Barriers++);
  if (Wanted != Block->Fences.end() &&
      (rowOf(MI).Does != Effect::Fence || !Fence(MI).covers(Wanted->second)))
    rejectBlock("a fence does not order what the source's does");
}

void MachineReader::execute(const MachineInstr &MI) {
  const Effect Does = rowOf(MI).Does;
  if (Does == Effect::Fence || Does == Effect::Barrier ||
      rowOf(MI).Stem.starts_with("S_BARRIER_SIGNAL") ||
      (MI.isInlineAsm() && MI.mayStore()))
    passBarrier(MI);
  if (executeMask(MI) || executeMove(MI) || executeAddress(MI) ||
      executeCommand(MI) || executeAccess(MI) || executeIndexedRead(MI) ||
      executeIndexedWrite(MI) || executeAcrossLanes(MI) || executeAlu(MI) ||
      executeModeAccess(MI) || executeImage(MI) || executeShaderInput(MI) ||
      executeShaderOutput(MI))
    return;
  // The frame has room for the arguments, so the stack pointer stays.
  if (TII.isFrameInstr(MI) && !MI.getOperand(0).getImm())
    Physical.erase("SCC");
  else if (!MI.isBranch())
    executeOpaque(MI);
}

/// What an SGPR gets from a VGPR that holds \p Value.
Term MachineReader::firstLane(const Term &Given) {
  Term Value = Pairs.resolve(Given);
  if (!Table.isDivergent(Value, Block->MBB))
    return Value;
  if (Waterfall == Phase::Choosing) {
    Choices.push_back(
        {unknown("the value that a waterfall loop picks", Value.width()),
         Value});
    return Choices.back().first;
  }
  for (const FirstLaneRead &Read : Block->FirstLaneReads) {
    unsigned Width = Read.Operand.width();
    size_t Mark = Pairs.Log.mark();
    if (Waterfall == Phase::Outside && Width <= Value.width() &&
        Pairs.mayBeSameData(Read.Operand, Value.trunc(Width), Block->AtStart) &&
        Pairs.sameAddress(Read.Operand, Value.trunc(Width), Block->AtStart) ==
            Outcome::Holds)
      return Table
          .inOtherLane(Value, Block->MBB, "the first lane", Block->AtStart)
          .insert(0, Read.Result);
    Pairs.Log.undo(Mark);
  }
  return Table.inOtherLane(Value, Block->MBB, "the first lane", Block->AtStart);
}

bool MachineReader::executeMove(const MachineInstr &MI) {
  if (const auto Copies = copiesOfAssembly(MI);
      Copies && all_of(*Copies, [&](const TiedOperands &C) {
        return isScalar(C.Result->getReg()) == isScalar(C.Source->getReg());
      })) {
    for (auto [Result, Use] : *Copies)
      write(*Result, read(*Use, Current));
    return true;
  }
  const Opcode &Op = rowOf(MI);
  if (!MI.getNumOperands() || !MI.getOperand(0).isReg() ||
      !MI.getOperand(0).isDef())
    return false;
  const MachineOperand &Def = MI.getOperand(0);
  auto Take = [&](const MachineOperand &Use) {
    MachineValue Value = read(Use, Current, widthOf(Def));
    if (Use.isReg() && isScalar(Def.getReg()) && !isScalar(Use.getReg()))
      return MachineValue{firstLane(wordOf(Value))};
    return Value;
  };

  if (MI.isImplicitDef()) {
    write(Def, {garbage(widthOf(Def))});
  } else if (MI.isCopy() && isSCC(Def)) {
    MachineValue Value = Take(MI.getOperand(1));
    write(Def, {Value.Word.isValid() ? !isZero(Value.Word) : anyLane(Value)});
  } else if (MI.isCopy() && isSCC(MI.getOperand(1))) {
    write(Def, {word(MI.getOperand(1)).bit(0).zext(widthOf(Def))});
  } else if (MI.isCopy() || Op.Does == Effect::ReadFirstLane ||
             (Op.has(Opcode::Moves) && MI.getOperand(1).isReg())) {
    write(Def, Take(MI.getOperand(1)));
  } else if (MI.isRegSequence() || MI.isInsertSubreg()) {
    Term Word = MI.isRegSequence() ? garbage(widthOf(Def))
                                   : wordOf(Take(MI.getOperand(1)));
    for (unsigned Index = MI.isRegSequence() ? 1 : 2;
         Index + 1 < MI.getNumExplicitOperands(); Index += 2) {
      unsigned Part = MI.getOperand(Index + 1).getImm(),
               Low = TRI.getSubRegIdxOffset(Part);
      Term Value = wordOf(Take(MI.getOperand(Index)));
      if (Low + TRI.getSubRegIdxSize(Part) > Word.width())
        return false;
      Word = Word.insert(Low, Value.trunc(std::min(
                                  Value.width(), TRI.getSubRegIdxSize(Part))));
    }
    write(Def, {Pairs.adopt(Word)});
  } else {
    return false;
  }
  return true;
}

static StringRef flagName(const TargetInstrInfo &TII,
                          const MachineOperand &Operand) {
  for (auto [Flag, Name] : TII.getSerializableDirectMachineOperandTargetFlags())
    if (Flag == Operand.getTargetFlags())
      return Name;
  return "";
}

/// An operand that the linker or the frame layout fills in.
Term MachineReader::symbolic(const MachineOperand &Operand) {
  if (Operand.isFI())
    return Source.Env.frameAddress(MF, Operand.getIndex());
  StringRef Flag = flagName(TII, Operand);
  if (Operand.isGlobal() && Flag.consume_front("amdgpu-abs") &&
      Operand.getGlobal()->getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS) {
    Term Address = Source.Env.addressOf(*Operand.getGlobal()) +
                   Term::constant(64, Operand.getOffset());
    return Flag == "64" ? Address
                        : Address.extract(Flag == "32-hi" ? 32 : 0, 32);
  }
  return Table.opaque(SymbolKind::MachineOpaque,
                      "a symbolic operand#" + Twine(Names++), 64, {}, nullptr,
                      /*Divergent=*/false);
}

/// s_getpc and the adds of a pc-relative address, whose own distance from the
/// pc LLVM puts in when it expands the pseudo.
bool MachineReader::executeAddress(const MachineInstr &MI) {
  if (rowOf(MI).Does != Effect::PcRelative || !MI.getOperand(1).isGlobal())
    return false;
  const MachineOperand &Low = MI.getOperand(1);
  StringRef Flag = flagName(TII, Low);
  bool IsWhole;
  if (rowOf(MI).has(Opcode::Wide)) {
    IsWhole = is_contained(
        {"amdgpu-rel64", "amdgpu-gotprel", "amdgpu-gotprel64", ""}, Flag);
  } else if (const MachineOperand &High = MI.getOperand(2); High.isImm()) {
    IsWhole = Flag.empty() && !High.getImm();
  } else {
    IsWhole = High.isGlobal() && High.getGlobal() == Low.getGlobal() &&
              High.getOffset() == Low.getOffset() && Flag.consume_back("-lo") &&
              !Flag.contains("abs") &&
              flagName(TII, High) == (Flag + "-hi").str();
  }
  executeOpaque(MI);
  Term Address = Source.Env.addressOf(*Low.getGlobal());
  if (!IsWhole || (Flag.contains("got") && Low.getOffset())) {
    Address = unknown("a pair of relocations that make no address", 64);
  } else if (Flag.contains("got")) {
    Term Entry = alignDown(
        Source.Env.relocation(Address.node()->Name.str() + "@got"), 8);
    GotEntries[Entry.node()] = std::exchange(Address, Entry);
  }
  write(MI.getOperand(0), {Address + Address.like(Low.getOffset())});
  return true;
}

/// What a result that is part of a register leaves in the rest. SDWA has it as
/// an implicit operand.
static const MachineOperand *keptOperand(const MachineInstr &MI) {
  const Opcode &Op = Opcode::get(MI.getOpcode());
  if (const std::optional<unsigned> Index = Op.indexOf(Role::VDstIn))
    return &MI.getOperand(*Index);
  unsigned Use;
  return Op.indexOf(Role::DstUnused) && MI.isRegTiedToUseOperand(0, &Use)
             ? &MI.getOperand(Use)
             : nullptr;
}

bool MachineReader::executeAlu(const MachineInstr &MI) {
  const MachineOp I(MI);
  const std::optional<Computation> Does = Computation::of(I, Source.Env.R.HW);
  const bool UsesDpp = LanePermutation::isUsedBy(I.opcode());
  if (!Does || I->has(Opcode::WritesExec) ||
      (UsesDpp && (!I->indexOf(Role::DppCtrl) || !I->indexOf(Role::Old) ||
                   I[Role::FetchInactive] || Does->resultWidth() != 32 ||
                   Does->inputs()[0].Width > 32)))
    return false;
  const bool PerLane = I->has(Opcode::PerLane);
  auto IsFlag = [&](const MachineOperand &Operand) {
    return Operand.isImplicit() && Operand.getReg().isPhysical() &&
           StringRef(TRI.getName(Operand.getReg()))
               .starts_with(PerLane ? "VCC" : "SCC");
  };
  SmallVector<Term, 4> Sources;
  for (const Computation::Input &In : Does->inputs()) {
    const auto Flag = find_if(MI.all_uses(), IsFlag);
    if (In.Operand ? !*In.Operand && MI.getNumExplicitDefs()
                   : Flag == MI.all_uses().end())
      return false;
    const MachineOperand &Use = In.Operand ? MI.getOperand(*In.Operand) : *Flag;
    const Term Value =
        In.Width == 1 && PerLane ? bit(Use) : word(Use, In.Width);
    Sources.push_back(Value.width() < In.Width
                          ? concat(garbage(In.Width - Value.width()), Value)
                          : Value.trunc(In.Width));
  }
  Term Old;
  if (const MachineOperand *Tied = keptOperand(MI); Does->keepsBits())
    Old = Tied ? word(*Tied).zextOrTrunc(32) : garbage(32);
  Term Kept;
  const Term Writes =
      UsesDpp ? throughDpp(MI, Sources[0], Kept) : Term::boolean(true);
  // Where the source lets halves saturate, they are only assumed.
  FloatMode Own = Mode;
  if (Source.ClampsOverflow && I->Alu->Kind == AluOp::GivesFloat)
    Own.Bits &= ~FloatMode::ClampsOverflow;
  AluResult Result = Does->evaluate(Sources, Old, Own);
  if (!Writes.isTrue())
    Result = ite(Writes, Result.Value, Kept);
  for (const MachineOperand &Def : MI.all_defs()) {
    if (&Def == &MI.getOperand(0) && Result.Value.isValid())
      write(Def, {Pairs.adopt(Result.Value)});
    else if (!Result.Flag.isValid())
      write(Def, {garbage(1)});
    else
      write(Def, PerLane ? MachineValue{Term(), Result.Flag, Block->MBB}
                         : MachineValue{Result.Flag});
  }
  return true;
}

/// A read of a register whose number is an operand's plus an SGPR's value.
bool MachineReader::executeIndexedRead(const MachineInstr &MI) {
  const Opcode &Op = rowOf(MI);
  bool UsesM0 =
      Op.Does == Effect::MoveRelative && !Op.has(Opcode::IndexesResult);
  if (!UsesM0 && Op.Does != Effect::IndexedRead)
    return false;
  MachineOperand Tuple = MI.getOperand(1);
  if (!Tuple.isReg() || !Tuple.getReg().isVirtual())
    return false;
  unsigned Part = UsesM0 ? Tuple.getSubReg() : MI.getOperand(3).getImm();
  Term All = wordOf(
           read(MachineOperand::CreateReg(Tuple.getReg(), false), Current)),
       Index = word(UsesM0 ? *find_if(MI.all_uses(),
                                      [](const MachineOperand &Use) {
                                        return Use.isImplicit();
                                      })
                           : MI.getOperand(2));
  unsigned Width = widthOf(MI.getOperand(0)), Dwords = All.width() / 32;
  Index = Index + Index.like(Part ? TRI.getSubRegIdxOffset(Part) / 32 : 0);
  Term Value = All.trunc(Width);
  for (unsigned Next = 1; 32 * Next + Width <= All.width(); ++Next)
    Value =
        ite(eq(Index, Index.like(Next)), All.extract(32 * Next, Width), Value);
  write(MI.getOperand(0), {ite(ule(Index, Index.like(Dwords - Width / 32)),
                               Value, garbage(Width))});
  return true;
}

bool MachineReader::executeIndexedWrite(const MachineInstr &MI) {
  const Opcode &Op = rowOf(MI);
  if (Op.Does != Effect::IndexedWrite)
    return false;
  bool UsesM0 = Op.has(Opcode::ByM0);
  unsigned Width = Op.has(Opcode::Wide) ? 64 : 32,
           Part = MI.getOperand(UsesM0 ? 3 : 4).getImm();
  Term All = word(MI.getOperand(1)), New = word(MI.getOperand(2), Width),
       Index =
           word(UsesM0 ? *MI.implicit_operands().begin() : MI.getOperand(3));
  Index = Index + Index.like(Part ? TRI.getSubRegIdxOffset(Part) / 32 : 0);
  Term IsInside = ult(Index, Index.like(All.width() / 32)) &
                  isAligned(Index, Width / 32),
       Result;
  for (unsigned Low = 0; Low + Width <= All.width(); Low += Width)
    Result = concat(
        ite(IsInside,
            ite(eq(Index, Index.like(Low / 32)), New, All.extract(Low, Width)),
            garbage(Width)),
        Result);
  write(MI.getOperand(0), {Result});
  return true;
}

/// Follows the changes of mode around a division.
bool MachineReader::executeModeAccess(const MachineInstr &MI) {
  const MachineOp I(MI);
  if (Source.ChangesMode)
    return false;
  if (I->Does == Effect::SetRounding || I->Does == Effect::SetDenormals) {
    Mode =
        Mode.with(I->Does == Effect::SetRounding ? 0 : 4, 4, I[Role::SImm16]);
    return true;
  }
  if (I->Does != Effect::SetRegister && I->Does != Effect::GetRegister)
    return false;
  constexpr unsigned FloatBits = 10;
  const RegisterField Field(I);
  if (Field.Register != RegisterField::Mode ||
      (Field.Low >= FloatBits && !(Field.bits() & FloatMode::ClampsOverflow)))
    return false;
  if (I->Does == Effect::GetRegister) {
    if (Field.Low + Field.Width > FloatBits)
      return false;
    write(MI.getOperand(0), {Term::constant(32, Mode.Bits)
                                 .extract(Field.Low, Field.Width)
                                 .zext(32)});
  } else if (const Term Value = word(MI.getOperand(0)); Value.isConstant()) {
    Mode = Mode.with(Field.Low, Field.Width, Value.zextValue());
  } else {
    rejectBlock("the floating-point mode is set to an unknown value");
  }
  return true;
}
