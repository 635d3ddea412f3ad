//===- MachineReader.cpp - Registers and control flow of selected code ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/MachineReader.h"

using namespace llvm;
using namespace wavesel;

MachineReader::MachineReader(SourceFunction &Source, const MachineFunction &MF,
                             const Layout &Blocks, Prover &Proofs,
                             bool SharesRegisters, std::set<PhiGuess> &Refuted)
    : Source(Source), Table(Source.Table), MF(MF), MRI(MF.getRegInfo()),
      TRI(*MRI.getTargetRegisterInfo()), TII(*MF.getSubtarget().getInstrInfo()),
      Blocks(Blocks), Proofs(Proofs), Pairs(Table, Proofs),
      Accesses(Source, MF, Proofs, Pairs), SharesRegisters(SharesRegisters),
      Refuted(Refuted), WaveSize(Source.Env.R.HW.WaveSize) {}

std::optional<std::vector<Finding>> MachineReader::run() {
  findMasks();
  for (const SourceBlock &Next : make_second_range(Source.Blocks)) {
    Block = &Next;
    readBlock();
  }
  if (!confirmLoops())
    return std::nullopt;
  proveObligations();
  std::vector<Judged> Verdicts =
      judgeAccesses(Source, Accesses.matches(), Proofs, Pairs, Doubts);
  for (const Operation &Op : Table.operations())
    if (Source.ChangesMode || (Source.ClampsOverflow && Op.Value.width() == 16))
      Pairs.markGuessed(Op.Value, "a floating-point mode that is not followed");

  // Only now are all guesses known.
  Grounds Basis(Table);
  reportGuesses(Basis);
  std::vector<Finding> All;
  for (auto &[F, MBB, Terms, Generic] : Verdicts) {
    for (const Term &T : Terms)
      Basis.addTo(F, T);
    F.merge(Doubts.lookup(MBB));
    if (Generic && !F.isProved())
      F.Source = describeSource(*Generic);
    if (F.IsAccess || !F.isProved() || !F.Expansions.empty())
      All.push_back(std::move(F));
  }
  for (Finding &F : Findings)
    All.push_back(std::move(F));
  return All;
}

void MachineReader::readBlock() {
  Physical.clear();
  Barriers = Handovers = Rejoins = ImageWrites = Outputs = Kills = 0;
  Mode = Block->MBB->isEntryBlock() ? Source.Env.Mode : Source.LaterMode;
  Waterfall = Phase::Outside;
  ArrayRef<BlockRef> Chain = Blocks.chainOf(Block->MBB);
  Current = Chain.front();
  readPhis(Current);
  for (BlockRef MBB : Chain) {
    Current = MBB;
    if (Blocks.waterfallOf(MBB) == MBB && !MBB->empty()) {
      if (Waterfall != Phase::Outside)
        breakWaterfall(MBB->front());
      Waterfall = Phase::Choosing;
      Choices.clear();
    }
    for (const MachineInstr &MI : *MBB) {
      if ((MI.isPHI() && MBB == Chain.front()) || MI.isDebugInstr() ||
          executeWaterfall(MI))
        continue;
      if (MI.isCall() || MI.isReturn())
        readHandover(MI);
      else
        execute(MI);
    }
    // A waterfall's last block must branch back, and no other may branch.
    for (const MachineInstr &MI : MBB->terminators())
      if (MBB != Chain.back() && MI.isBranch() && !MI.isUnconditionalBranch() &&
          Waterfall != Phase::Drained)
        breakWaterfall(MI);
  }
  readBranches(Chain.back());
  if (Waterfall != Phase::Outside)
    rejectBlock("a waterfall loop does not restore exec");
  if (Mode.Bits != Source.LaterMode.Bits)
    rejectBlock("a block does not restore the floating-point mode");
  if (Barriers != Block->Barriers || Rejoins != Block->Rejoined.size())
    rejectBlock(
        "a block's fences, calls or reconvergence points are not the source's");
  if (ImageWrites != Block->ImageWrites.size())
    rejectBlock("a block's writes to images are not the source's");
  if (Outputs != Block->Outputs.size())
    rejectBlock("a block's exports and kills are not the source's");
}

void MachineReader::readBranches(BlockRef MBB) {
  SmallMapVector<BlockRef, Term, 2> Targets;
  Term Remaining = Term::boolean(true);
  auto Add = [&](BlockRef To, const Term &Condition) {
    Targets.try_emplace(Blocks.sourceOf(To), Term::boolean(false))
        .first->second |= Remaining & Condition;
    Remaining &= !Condition;
  };
  const MachineInstr *Test = nullptr;
  for (const MachineInstr &MI : MBB->terminators()) {
    const auto *Target =
        find_if(MI.operands(),
                [](const MachineOperand &Operand) { return Operand.isMBB(); });
    if (Target == MI.operands_end())
      continue;
    const Opcode &Op = rowOf(MI);
    BlockRef To = Target->getMBB();
    Term Taken = Term::boolean(true);
    if (Op.Does == Effect::If || Op.Does == Effect::Else) {
      Taken = !bit(MI.getOperand(1));
      SkipEdges.insert({Block->MBB, Blocks.sourceOf(To)});
    } else if (Op.Does == Effect::Loop) {
      Taken = !bit(MI.getOperand(0));
      DivergentLoops.insert(Source.Loops.getLoopFor(Blocks.sourceOf(To)));
    } else if (Op.has(Opcode::OnScc) || Op.has(Opcode::OnVcc)) {
      MachineValue Value = read(*MI.all_uses().begin(), MBB);
      Taken = (Op.has(Opcode::OnScc) ? wordOf(Value).bit(0) : anyLane(Value)) ^
              Term::boolean(Op.has(Opcode::Inverted));
    } else if (Op.Does != Effect::Branch || Op.has(Opcode::OnExec)) {
      Taken = unknown("the branch " + Op.Name, 1);
    }
    Test = Test ? Test : &MI;
    Add(To, Taken);
  }
  for (BlockRef To : MBB->successors())
    Add(To, Term::boolean(MBB->isLayoutSuccessor(To)));

  if (Targets.size() != Block->Successors.size() ||
      any_of(Targets,
             [&](auto &T) { return !Block->Successors.contains(T.first); }))
    return rejectBlock("a block's successors are not the source's");
  if (Targets.size() < 2)
    return;
  // A lane takes exactly one edge, so the last follows from the others.
  for (auto &[To, Expected] : drop_end(Block->Successors))
    Obligations.push_back({&*Block->MBB->getFirstTerminator(),
                           Test ? Test : &MBB->back(), Block->MBB,
                           "the branch goes the other way", Expected,
                           Targets[To], Block->AtEnd});
}

void MachineReader::readHandover(const MachineInstr &MI) {
  unsigned Index = Handovers++;
  if (Index < Block->Handovers.size()) {
    const Handover &H = Block->Handovers[Index];
    if (const std::optional<unsigned> Callee = rowOf(MI).indexOf(Role::Src0);
        Callee && H.Target.width() == 64)
      Obligations.push_back({H.MI, &MI, nullptr, "another function is called",
                             H.Target, word(MI.getOperand(*Callee), 64),
                             H.Premise});
    for (auto &[Name, Value] : H.Registers) {
      auto It = Physical.find(Name);
      Term Actual = It == Physical.end() ? garbage(32) : wordOf(It->second);
      // What the calling convention adds to the arguments is LLVM's business.
      if (MI.isCall() &&
          (StringRef(Name).starts_with("SGPR") || Name == "VGPR31"))
        continue;
      unsigned Low = 0;
      for (const Element &E : Value) {
        Obligations.push_back(
            {H.MI, &MI, nullptr,
             std::string(MI.isCall() ? "the argument" : "the returned value") +
                 " in $" + StringRef(Name).lower() + " differs",
             E.Bits, Actual.extract(Low, E.Bits.width()),
             H.Premise & !E.Poison});
        Low += E.Bits.width();
      }
    }
  }
  if (MI.isCall())
    passBarrier(MI);
  Physical.clear();
  for (const MachineOperand &Def : MI.all_defs())
    if (Def.isImplicit() && Def.getReg().isPhysical())
      for (StringRef Name : dwordRegisters(TRI.getName(Def.getReg())))
        Physical[Name] = {Source.Env.callResult(*Block->MBB, Index, Name)};
}

void MachineReader::proveObligations() {
  for (Obligation &O : Obligations) {
    Outcome Result = Pairs.sameData(O.Expected, O.Actual, O.Premise, O.Guess);
    O.Holds = Result == Outcome::Holds;
    if (O.Holds)
      continue;
    Term Actual = Pairs.resolve(O.Actual);
    Judgement J = Proofs.refute(Result, O.Reason, ne(O.Expected, Actual),
                                O.Premise, {{"value", O.Expected, Actual}});
    if (O.Controls) {
      Judgement Doubt{J.Result == Verdict::Timeout ? Verdict::Timeout
                                                   : Verdict::Unsupported,
                      "it comes after a branch that is not proved"};
      for (BlockRef Next : O.Controls->successors())
        doubt(Next, Doubt);
      if (!O.Generic)
        doubt(O.Controls, Doubt);
    }
    report(O.Generic, *O.MI, std::move(J));
  }
}

/// Reports the obligations that hold, but rest on more than proofs.
void MachineReader::reportGuesses(Grounds &Basis) {
  const MachineInstr *Last = nullptr;
  for (const Obligation &O : Obligations) {
    Finding Own;
    if (!O.Guess.empty())
      Own.merge(restingOn(O.Guess));
    Basis.addTo(Own, O.Expected);
    Basis.addTo(Own, O.Actual);
    const bool UsesPromise = O.Controls && Source.block(O.Controls).UsesPromise;
    if (!O.Holds || (Own.isProved() && Own.Expansions.empty() && !UsesPromise))
      continue;
    if (std::exchange(Last, O.MI) != O.MI)
      report(O.Generic, *O.MI, {});
    Finding &F = Findings.back();
    F.merge(Own);
    F.UsesPromise = UsesPromise;
    Basis.addTo(F, O.Expected);
    if (O.Controls && !Own.isProved())
      for (BlockRef Next : O.Controls->successors())
        doubt(Next, restingOn("a branch that is only assumed"));
  }
}

void MachineReader::doubt(BlockRef From, const Judgement &Why) {
  for (SmallVector<BlockRef> Pending = {From}; !Pending.empty();)
    if (BlockRef MBB = Pending.pop_back_val();
        Doubts.try_emplace(MBB, Why).second)
      append_range(Pending, MBB->successors());
}

void MachineReader::rejectBlock(const Twine &Reason) {
  Finding &F = Findings.emplace_back(findingIn(*Block->MBB));
  F.IsAccess = false;
  F.merge(Judgement::unsupported(Reason));
  doubt(Block->MBB, Judgement::unsupported(
                        "it comes after control flow that is not proved"));
}

Finding &MachineReader::report(const MachineInstr *Generic,
                               const MachineInstr &MI, Judgement J) {
  Finding &F = Findings.emplace_back(findingAt(Generic ? *Generic : MI));
  F.IsAccess = false;
  F.Source = Generic ? describe(*Generic) : "";
  F.Machine = describe(MI);
  F.merge(std::move(J));
  return F;
}

bool MachineReader::isScalar(Register Reg) const {
  if (Reg.isVirtual()) {
    const TargetRegisterClass *Class = MRI.getRegClassOrNull(Reg);
    if (!Class || !Class->getNumRegs())
      return false;
    Reg = Class->getRegister(0);
  }
  return !StringRef(TRI.getName(Reg)).drop_front().starts_with("GPR") ||
         TRI.getName(Reg)[0] == 'S';
}

bool MachineReader::isExec(const MachineOperand &Operand) const {
  return Operand.isReg() && Operand.getReg().isPhysical() &&
         StringRef(TRI.getName(Operand.getReg())).starts_with("EXEC");
}

bool MachineReader::isSCC(const MachineOperand &Operand) const {
  return Operand.getReg().isPhysical() &&
         StringRef(TRI.getName(Operand.getReg())) == "SCC";
}

unsigned MachineReader::widthOf(const MachineOperand &Operand) const {
  if (Operand.getSubReg())
    return TRI.getSubRegIdxSize(Operand.getSubReg());
  Register Reg = Operand.getReg();
  if (Reg.isVirtual())
    return TRI.getRegSizeInBits(Reg, MRI).getFixedValue();
  const TargetRegisterClass *Class = TRI.getMinimalPhysRegClass(Reg);
  return Class ? TRI.getRegSizeInBits(*Class).getFixedValue() : 32;
}

Term MachineReader::garbage(unsigned Width) {
  Symbol &S =
      Table.named("garbage " + Twine(Names++), Width, SymbolKind::Garbage);
  S.Description = "an uninitialized register";
  return S.Variable;
}

Term MachineReader::unknown(const Twine &Why, unsigned Width) {
  Symbol &S =
      Table.named(Why + "#" + Twine(Names++), Width, SymbolKind::Unknown);
  S.Description = Why.str();
  S.Block = Block->MBB;
  S.Divergent = true;
  return S.Variable;
}

MachineValue MachineReader::readPhysical(Register Reg) {
  StringRef Name = TRI.getName(Reg);
  unsigned Width = widthOf(MachineOperand::CreateReg(Reg, /*isDef=*/false));
  if (Name == (WaveSize == 32 ? "EXEC_LO" : "EXEC"))
    return {Term(), Term::boolean(true), Block->MBB,
            Waterfall == Phase::Outside};
  if (WaveSize == 64 && (Name == "EXEC_LO" || Name == "EXEC_HI") &&
      Waterfall == Phase::Outside)
    return {wordOf({Term(), Term::boolean(true), Block->MBB})
                .extract(Name == "EXEC_HI" ? 32 : 0, 32)};
  if (Name.starts_with("SGPR_NULL"))
    return {Term::constant(Width, 0)};
  if (Name == "SRC_FLAT_SCRATCH_BASE_HI")
    return {Source.Env.R.PrivateAperture};
  if (Name == "SRC_SHARED_BASE" || Name == "SRC_PRIVATE_BASE")
    return {concat(Name == "SRC_SHARED_BASE" ? Source.Env.R.SharedAperture
                                             : Source.Env.R.PrivateAperture,
                   Term::constant(32, 0))};
  if (auto It =
          Physical.find(Name == "VCC_LO" && WaveSize == 32 ? "VCC" : Name);
      It != Physical.end())
    return It->second;

  if (Term Stack = Source.Env.stackPointer(Name); Stack.isValid())
    return {Stack};
  Term Word;
  for (StringRef Part : dwordRegisters(Name)) {
    if (auto It = Physical.find(Part); It != Physical.end())
      Word = concat(wordOf(It->second), Word);
    else if (Part.starts_with("TTMP") ||
             (Block->MBB->isEntryBlock() && !Handovers))
      Word = concat(Source.Env.machineRegister(Part), Word);
  }
  if (Word.width() == Width)
    return {Word};
  return {Table.opaque(SymbolKind::MachineOpaque,
                       "$" + Name.lower() + "#" + Twine(Names++), Width, {},
                       Block->MBB, !isScalar(Reg))};
}

MachineValue MachineReader::read(const MachineOperand &Operand, BlockRef At,
                                 unsigned Width) {
  if (Operand.isImm())
    return {Term::constant(Width, Operand.getImm())};
  if (!Operand.isReg() || !Operand.getReg())
    return {symbolic(Operand).zextOrTrunc(Width)};
  Register Reg = Operand.getReg();
  if (Operand.isUndef())
    return {garbage(widthOf(Operand))};
  if (Reg.isPhysical())
    return readPhysical(Reg);
  auto It = Values.find(Reg);
  if (It == Values.end())
    return {unknown("a register that is read before it is written",
                    widthOf(Operand))};
  It->second.Word = Pairs.inKnownForm(It->second.Word);
  MachineValue Value =
      isScalar(Reg) ? afterLoops(Operand, It->second, At) : It->second;
  if (unsigned Part = Operand.getSubReg())
    return {wordOf(Value).extract(TRI.getSubRegIdxOffset(Part),
                                  TRI.getSubRegIdxSize(Part))};
  return Value;
}

Term MachineReader::wordOf(const MachineValue &Value) {
  if (Value.Word.isValid())
    return Value.Word;
  if (Value.ZeroOutside)
    return shared(Value.ZeroOutside == Block->MBB
                      ? acrossLanes("a ballot")
                      : laneFunction("a ballot", *Value.ZeroOutside,
                                     Source.block(Value.ZeroOutside).Kills),
                  WaveSize, Value.Bit,
                  /*IsUniform=*/true);
  Term Word =
      Table.opaque(SymbolKind::MachineOpaque,
                   "a lane mask#" + Twine(Block->MBB->getNumber()), WaveSize,
                   Value.Bit, Block->MBB, /*Divergent=*/false);
  for (unsigned Index : Table.in(Word))
    Table[Index].Divergent = false;
  return Word;
}

void MachineReader::pairByRegister(Register Reg, MachineValue &Value) {
  auto It = Source.Values.find(Reg);
  if (!SharesRegisters || It == Source.Values.end())
    return;
  if (!Value.Word.isValid()) {
    if (It->second.width() == 1)
      Value.Bit = Pairs.inFormOf(
          It->second.bits(), Pairs.byRegister(It->second.bits(), Value.Bit));
    return;
  }
  // An SGPR cannot stand for a value that differs by lane.
  if (It->second.width() > Value.Word.width() ||
      (isScalar(Reg) && Table.isDivergent(It->second.bits(), Block->MBB)))
    return;
  unsigned Position = 0;
  for (const Element &E : It->second) {
    const Term Own = Value.Word.extract(Position, E.Bits.width());
    if (!Own.isSame(E.Bits))
      Value.Word = Value.Word.insert(Position, Pairs.byRegister(E.Bits, Own));
    Position += E.Bits.width();
  }
  Value.Word = Pairs.inFormOf(It->second.bits(), Value.Word);
}

void MachineReader::write(const MachineOperand &Def, MachineValue Value) {
  Register Reg = Def.getReg();
  StringRef Name = Reg.isPhysical() ? TRI.getName(Reg) : "";
  unsigned Width = Name == "SCC" ? 1 : widthOf(Def);
  if (!Value.Word.isValid() && !isScalar(Reg))
    Value = {wordOf(Value)};
  if (Value.Word.isValid()) {
    unsigned Own = Value.Word.width();
    Value.Word = Own < Width ? concat(garbage(Width - Own), Value.Word)
                             : Value.Word.trunc(Width);
  }
  if (Reg.isVirtual()) {
    if (Def.getSubReg() || !MRI.hasOneDef(Reg))
      Value = {unknown("a register that is written twice or in parts",
                       TRI.getRegSizeInBits(Reg, MRI).getFixedValue())};
    pairByRegister(Reg, Value);
    Values[Reg] = std::move(Value);
    return;
  }
  SmallVector<StringRef, 4> Parts = dwordRegisters(Name);
  if (Parts.empty())
    Physical[Name == "VCC_LO" && WaveSize == 32 ? "VCC" : Name] = Value;
  for (auto [Index, Part] : enumerate(Parts))
    Physical[Part] = {
        wordOf(Value).zextOrTrunc(32 * Parts.size()).extract(32 * Index, 32)};
}
