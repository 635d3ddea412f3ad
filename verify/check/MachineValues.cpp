//===- MachineValues.cpp - Instructions of selected code ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/MachineReader.h"
#include "verify/semantics/Alu.h"
#include "verify/semantics/Generic.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

void MachineReader::execute(const MachineInstr &MI) {
  if (nameOf(MI) == "ATOMIC_FENCE" || (MI.isInlineAsm() && MI.mayStore()))
    ++Barriers;
  if (executeMask(MI) || executeMove(MI) || executeAddress(MI) ||
      executeAccess(MI) || executeIndexedRead(MI) || executeIndexedWrite(MI) ||
      executePacked(MI) || executeAcrossLanes(MI) || executeAlu(MI))
    return;
  if (!MI.isBranch())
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
    size_t Mark = Pairs.mark();
    if (Waterfall == Phase::Outside && Width <= Value.width() &&
        Pairs.mayBeSameData(Read.Operand, Value.trunc(Width), Block->AtStart) &&
        Pairs.sameData(Read.Operand, Value.trunc(Width), Block->AtStart) ==
            Outcome::Holds)
      return Table
          .inOtherLane(Value, Block->MBB, "the first lane", Block->AtStart)
          .insert(0, Read.Result);
    Pairs.undo(Mark);
  }
  return Table.inOtherLane(Value, Block->MBB, "the first lane", Block->AtStart);
}

bool MachineReader::executeMove(const MachineInstr &MI) {
  StringRef Name = nameOf(MI);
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
  } else if (MI.isCopy() || Name == "V_READFIRSTLANE_B32" ||
             (Name.starts_with("S_MOV_B") && MI.getOperand(1).isReg())) {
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
    write(Def, {Word});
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
    return Source.Env.frameAddress(Operand.getIndex());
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
  StringRef Name = nameOf(MI);
  if (!Name.starts_with("SI_PC_ADD_REL_OFFSET") || !MI.getOperand(1).isGlobal())
    return false;
  const MachineOperand &Low = MI.getOperand(1);
  StringRef Flag = flagName(TII, Low);
  bool IsWhole;
  if (Name.ends_with("64")) {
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

/// Bits of a source's modifier operand.
enum SourceModifier {
  Negate = 1,
  Absolute = 2,
  LowTakesHigh = 4,
  HighTakesHigh = 8
};

static bool isSource(const MachineInstr &MI, unsigned Index) {
  return !MI.getOperand(Index).isImm() ||
         MI.getDesc().operands()[Index].RegClass != -1;
}

bool MachineReader::executeAlu(const MachineInstr &MI) {
  StringRef Name = nameOf(MI);
  const AluOp *Op = findAluOp(Name);
  bool IsTable = Name.starts_with("V_BITOP3_B32");
  if ((!Op && !IsTable) || Name.contains("_sdwa") || Name.contains("_dpp"))
    return false;
  bool IsScalar = Name.starts_with("S_");
  ArrayRef<unsigned> Widths =
      Op ? ArrayRef<unsigned>(Op->Sources) : ArrayRef<unsigned>();
  SmallVector<Term, 4> Sources;
  auto Take = [&](const MachineOperand &Use) {
    unsigned Width = IsTable ? 32 : Widths[Sources.size()];
    Sources.push_back(Width == 1 && !IsScalar
                          ? bit(Use)
                          : word(Use, Width).zextOrTrunc(Width));
  };

  int64_t Modifiers = 0;
  for (unsigned Index = MI.getNumExplicitDefs();
       Index != MI.getNumExplicitOperands(); ++Index) {
    const MachineOperand &Use = MI.getOperand(Index);
    if (!IsScalar && !isSource(MI, Index)) {
      if (Modifiers)
        return false;
      Modifiers = Use.getImm();
      continue;
    }
    if (!IsTable && Sources.size() == Widths.size())
      return false;
    Take(Use);
    Term &Value = Sources.back();
    if (Modifiers &&
        (!Name.starts_with("V_CNDMASK_B32") || Modifiers > (Negate | Absolute)))
      return false;
    if (Modifiers)
      Value = Value.insert(
          31, (Value.signBit() & Term::boolean(!(Modifiers & Absolute))) ^
                  Term::boolean(Modifiers & Negate));
    Modifiers = 0;
  }
  if (IsTable && Sources.size() == 3) {
    Term Value = Term::constant(32, 0);
    for (unsigned Row = 0; Row != 8; ++Row)
      if (Modifiers >> Row & 1)
        Value |= (Row & 4 ? Sources[0] : ~Sources[0]) &
                 (Row & 2 ? Sources[1] : ~Sources[1]) &
                 (Row & 1 ? Sources[2] : ~Sources[2]);
    write(MI.getOperand(0), {Value});
    return true;
  }
  auto IsFlag = [&](const MachineOperand &Operand) {
    return Operand.isImplicit() && Operand.getReg().isPhysical() &&
           StringRef(TRI.getName(Operand.getReg()))
               .starts_with(IsScalar ? "SCC" : "VCC");
  };
  if (auto Use = find_if(MI.all_uses(), IsFlag);
      Use != MI.all_uses().end() && Sources.size() + 1 == Widths.size())
    Take(*Use);
  bool Adds = Name.starts_with("V_ADD_U") || Name.starts_with("V_ADD_CO_U");
  bool Saturates =
      Modifiers == 1 && Widths.size() == 2 &&
      (Adds || Name.starts_with("V_SUB_U") || Name.starts_with("V_SUB_CO_U"));
  if ((Modifiers && !Saturates) || Sources.size() != Widths.size())
    return false;

  AluResult Result = Op->Evaluate(Sources);
  if (Saturates)
    Result.Value = evaluateGeneric(Adds ? TargetOpcode::G_UADDSAT
                                        : TargetOpcode::G_USUBSAT,
                                   /*Flags=*/0, Widths[0], Sources)
                       ->Value;
  // Up to gfx9, most 16-bit instructions clear the high half.
  if (Result.Value.width() == 16 && Source.Env.R.HW.Gen <= Generation::Gfx9 &&
      !Name.contains("_gfx9") && !Name.contains("3_"))
    Result.Value = Result.Value.zext(32);
  for (const MachineOperand &Def : MI.all_defs()) {
    if (&Def == &MI.getOperand(0) && Result.Value.isValid())
      write(Def, {Result.Value});
    else if (!Result.Flag.isValid())
      write(Def, {garbage(1)});
    else
      write(Def, IsScalar ? MachineValue{Result.Flag}
                          : MachineValue{Term(), Result.Flag, Block->MBB});
  }
  return true;
}

/// A read of a register whose number is an operand's plus an SGPR's value.
bool MachineReader::executeIndexedRead(const MachineInstr &MI) {
  StringRef Name = nameOf(MI);
  bool UsesM0 = Name.drop_front().starts_with("_MOVRELS_B");
  if (!UsesM0 && !Name.starts_with("V_INDIRECT_REG_READ_GPR_IDX"))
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
  StringRef Name = nameOf(MI);
  if (!Name.drop_front().starts_with("_INDIRECT_REG_WRITE_"))
    return false;
  bool UsesM0 = Name.contains("_MOVREL_");
  unsigned Width = Name.contains("_B64_") ? 64 : 32,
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

/// Two 16-bit integer operations in one instruction.
bool MachineReader::executePacked(const MachineInstr &MI) {
  StringRef Name = nameOf(MI);
  const AluOp *Op =
      Name.consume_front("V_PK_") ? findAluOp(("V_" + Name).str()) : nullptr;
  if (!Op || Op->Sources[0] != 16 ||
      MI.getNumExplicitOperands() <= 2 * Op->Sources.size() + 1 ||
      MI.getOperand(2 * Op->Sources.size() + 1).getImm())
    return false;
  SmallVector<Term, 3> Low, High;
  for (unsigned Index = 0; Index != Op->Sources.size(); ++Index) {
    int64_t Modifiers = MI.getOperand(2 * Index + 1).getImm();
    if (Modifiers & (Negate | Absolute))
      return false;
    Term Value = word(MI.getOperand(2 * Index + 2)).zextOrTrunc(32);
    Low.push_back(Value.extract(Modifiers & LowTakesHigh ? 16 : 0, 16));
    High.push_back(Value.extract(Modifiers & HighTakesHigh ? 16 : 0, 16));
  }
  write(MI.getOperand(0),
        {concat(Op->Evaluate(High).Value, Op->Evaluate(Low).Value)});
  return true;
}

bool MachineReader::executeAcrossLanes(const MachineInstr &MI) {
  StringRef Name = nameOf(MI);
  Name.consume_back("_e64");
  if (!Name.contains("LANE_B32") && !Name.starts_with("V_MBCNT"))
    return false;
  SmallVector<Term, 3> Operands;
  for (const MachineOperand &Use : MI.explicit_uses())
    Operands.push_back(Pairs.resolve(word(Use)));
  Term Result = Source.Env.acrossLanes(Name, *Block->MBB, Operands);
  if (Result.isValid())
    write(MI.getOperand(0), {Result});
  return Result.isValid();
}

static bool isScratch(const MachineInstr &MI) {
  return MI.hasOneMemOperand() &&
         MI.memoperands()[0]->getAddrSpace() == AMDGPUAS::PRIVATE_ADDRESS;
}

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

bool MachineReader::executeAccess(const MachineInstr &MI) {
  StringRef Name = nameOf(MI);
  std::optional<MemoryOpcode> Op =
      MI.mayLoadOrStore() ? MemoryOpcode::parse(Name) : std::nullopt;
  if (Op && Op->isVectorBuffer() && isScratch(MI) &&
      MI.getOperand(*Op->operandIndex(OperandRole::SRsrc))
          .getReg()
          .isPhysical())
    return false;
  SmallVector<OperandRole, 10> Roles =
      Op ? Op->operandNames() : SmallVector<OperandRole, 10>();
  if (!Op || Roles.size() > MI.getNumExplicitOperands()) {
    auto Starts = [&](StringRef Family) { return Name.starts_with(Family); };
    if (MI.mayStore() && !MI.memoperands_empty() &&
        !Name.contains("PREFETCH") &&
        any_of(ArrayRef<StringRef>{"BUFFER_", "TBUFFER_", "FLAT_", "GLOBAL_",
                                   "S_STORE", "S_BUFFER_", "S_ATOMIC"},
               Starts))
      report(nullptr, MI, Judgement::unsupported(Name + " is not modelled"));
    return false;
  }

  MachineAccess M{&MI, Block, *Op};
  MemoryOperands Operands;
  Operands.Lane = Source.Env.lane();
  Term Previous;
  for (auto [Index, Role] : enumerate(Roles)) {
    const MachineOperand &Operand = MI.getOperand(Index);
    if (Operand.isReg() && Operand.isDef())
      continue;
    Term Value = word(Operand, Role == OperandRole::Offset ? 64 : 32);
    // The wave reads these once, so a VGPR there would give the first lane's.
    if (Operand.isReg() && !isScalar(Operand.getReg()) &&
        is_contained({OperandRole::SBase, OperandRole::SRsrc,
                      OperandRole::SAddr, OperandRole::SOffset},
                     Role))
      Value = firstLane(Value);
    Operands.set(Role, Value);
    if (Role == OperandRole::VData)
      M.Data = Value;
    else if (Role == OperandRole::VDstIn)
      Previous = Value;
    else if (Role == OperandRole::Format)
      M.Format = Operand.getImm();
    else if (Role == OperandRole::Swz)
      M.Swizzled = Operand.getImm();
  }
  M.Place = machineAccess(Source.Env.R, *Op, Operands);
  M.Position = positionOf(Source.Env.R.HW, *Op, Operands);
  M.Barriers = Barriers;
  if (Waterfall != Phase::Outside && Waterfall != Phase::Running &&
      !(Waterfall == Phase::Choosing && Op->Kind == AccessKind::Load))
    breakWaterfall(MI);

  for (auto &[Entry, Address] : GotEntries) {
    if (Op->Kind == AccessKind::Load && Op->Bytes == 8 &&
        Proofs.plainlyEqual(M.Place.Pieces[0].Address, Term(Entry))) {
      write(MI.getOperand(0), {Address});
      return true;
    }
  }

  // gfx8.0 keeps each 16-bit component in a register of its own.
  if (M.Data.isValid() && Op->UnpackedD16) {
    Term Packed;
    for (unsigned Component = 0; Component != Op->Components; ++Component)
      Packed = concat(M.Data.extract(32 * Component, 16), Packed);
    M.Data = Packed;
  } else if (Op->Kind == AccessKind::Store) {
    M.Data = Op->Components
                 ? M.Data.extract(Op->Half == RegisterHalf::High ? 16 : 0,
                                  8 * M.dataBytes())
                 : storedData(*Op, M.Data);
  }
  Term Data = Accesses.add(M);
  if (Op->Kind == AccessKind::Store ||
      (Op->Kind == AccessKind::Atomic && !Op->Returns))
    return true;

  unsigned Bits = 8 * M.dataBytes();
  Term Status = Data.extract(Bits, Data.width() - Bits);
  Data = Data.trunc(Bits);
  if (Op->UnpackedD16) {
    Term Spread;
    for (unsigned Component = 0; Component != Op->Components; ++Component)
      Spread =
          concat(concat(garbage(16), Data.extract(16 * Component, 16)), Spread);
    Data = Spread;
  } else if (!Op->Components) {
    Data = loadedRegister(*Op, Data, Previous);
  } else if (Bits % 32) {
    Data = Op->Half == RegisterHalf::High ? concat(Data, garbage(16))
                                          : concat(garbage(16), Data);
  }
  write(MI.getOperand(0), {concat(Status, Data)});
  return true;
}
