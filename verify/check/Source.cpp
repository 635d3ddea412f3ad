//===- Source.cpp - Control flow of the source ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/SourceReader.h"
#include "verify/isa/Instruction.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

unsigned SourceValue::width() const {
  unsigned Width = 0;
  for (const Element &E : *this)
    Width += E.Bits.width();
  return Width;
}

Term SourceValue::bits() const {
  Term Bits;
  for (const Element &E : *this)
    Bits = concat(E.Bits, Bits);
  return Bits;
}

Term SourceValue::poison() const {
  Term Poison = Term::boolean(false);
  for (const Element &E : *this)
    Poison |= E.Poison;
  return Poison;
}

SourceValue SourceValue::slice(unsigned Low, unsigned Width) const {
  SourceValue Parts;
  unsigned Start = 0;
  for (const Element &E : *this) {
    unsigned From = std::max(Start, Low),
             To = std::min(Start + E.Bits.width(), Low + Width);
    if (From < To)
      Parts.push_back({E.Bits.extract(From - Start, To - From), E.Poison});
    Start += E.Bits.width();
  }
  return Parts;
}

// LLVM's analyses take a function that is not const, and leave it unchanged.
SourceFunction::SourceFunction(const MirFunction &F, const OpenPoints &R)
    : MF(*F.MF), Dominators(const_cast<MachineFunction &>(MF)),
      Loops(Dominators), Table(Loops), Env(Table, F, R) {}

std::unique_ptr<SourceFunction>
SourceFunction::read(const MirFunction &F, const OpenPoints &R,
                     bool IsTranslated, const MirFunction &Selected) {
  // Uniformity is known only at the end, so readfirstlane may take two
  // readings.
  DenseSet<const MachineInstr *> Redundant;
  for (bool IsFirst = true;; IsFirst = false) {
    std::unique_ptr<SourceFunction> Source(new SourceFunction(F, R));
    Source->RedundantReads = Redundant;
    Source->Env.PreloadedDwords = Selected.PreloadedDwords;
    SourceReader(*Source, IsTranslated, *Selected.MF).run();
    Source->Env.endOfSource();
    DenseSet<const MachineInstr *> Needed;
    for (auto &[MBB, Block] : Source->Blocks)
      for (const FirstLaneRead &Read : Block.FirstLaneReads)
        (Source->Table.isDivergent(Read.Operand, MBB) ? Needed : Redundant)
            .insert(Read.MI);
    set_subtract(Redundant, Needed);
    if (!IsFirst || Redundant.empty())
      return Source;
  }
}

Term SourceFunction::edge(const MachineBasicBlock *From,
                          const MachineBasicBlock *To) const {
  Term Taken = block(From).Successors.lookup(To);
  for (const auto *Node = Dominators.getNode(From);
       Node != Dominators.getNode(To)->getIDom(); Node = Node->getIDom())
    Taken &= block(Node->getBlock()).FromDominator;
  return Taken;
}

SourceReader::SourceReader(SourceFunction &F, bool IsTranslated,
                           const MachineFunction &Selected)
    : F(F), Table(F.Table), R(F.Env.R), MRI(F.MF.getRegInfo()),
      TRI(*MRI.getTargetRegisterInfo()),
      PostDominators(const_cast<MachineFunction &>(F.MF)),
      IsTranslated(IsTranslated) {
  for (const MachineBasicBlock &MBB : Selected)
    for (const MachineInstr &MI : MBB)
      for (const MachineOperand &Operand : MI.operands())
        if (Operand.isImm())
          Literals.insert(Lo_32(Operand.getImm()));
}

/// Whether \p F does more to the mode than a kernel without calls that, in its
/// first block, sets the bit by which small floats saturate.
static bool changesMode(const Function &F) {
  bool SetsBit = false, Calls = isCallableCC(F.getCallingConv());
  for (const Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      continue;
    Calls |= !Call->getIntrinsicID();
    if (!is_contained<Intrinsic::ID>(
            {Intrinsic::amdgcn_s_setreg, Intrinsic::set_rounding,
             Intrinsic::set_fpenv, Intrinsic::set_fpmode},
            Call->getIntrinsicID()))
      continue;
    if (Call->getIntrinsicID() != Intrinsic::amdgcn_s_setreg ||
        !I.getParent()->isEntryBlock() ||
        !cast<ConstantInt>(Call->getArgOperand(0))
             ->equalsInt(RegisterField::OverflowBit) ||
        !isa<ConstantInt>(Call->getArgOperand(1)))
      return true;
    SetsBit = true;
  }
  return SetsBit && Calls;
}

void SourceReader::run() {
  for (const MachineBasicBlock *MBB : ReversePostOrderTraversal(&F.MF))
    F.Blocks[MBB].MBB = MBB;
  findMasks();
  F.ChangesMode = changesMode(F.MF.getFunction());
  F.LaterMode = F.Env.Mode;
  for (const MachineBasicBlock &MBB : F.MF)
    for (const MachineInstr &MI : MBB)
      for (const MachineMemOperand *MMO : MI.memoperands())
        HasFlatAccess |= MMO->getAddrSpace() == AMDGPUAS::FLAT_ADDRESS;
  for (auto &[MBB, Current] : F.Blocks) {
    Block = &Current;
    enterBlock();
    for (const MachineInstr &MI : *MBB) {
      if (const auto *Phi = dyn_cast<GPhi>(&MI))
        readPhi(*Phi);
      else if (MI.isCopy())
        readCopy(MI);
      else if (MI.isCall() || MI.isReturn())
        readHandover(MI);
      else if (!MI.isBranch() && !MI.isDebugInstr())
        read(MI);
      for (const MachineOperand &Def : MI.defs())
        assumeOfArgument(Def.getReg());
    }
    readBranches();
  }
  for (auto &[MBB, Current] : F.Blocks)
    for (SourcePhi &Phi : Current.Phis)
      completePhi(MBB, Phi);
  if (F.Unsupported.empty())
    ignoreExitingLanes();
  findDivergence();
  acceptPromises();
  findUsedBytes();
}

/// The registers that hold the masks of control-flow intrinsics.
void SourceReader::findMasks() {
  SmallVector<const MachineInstr *> Pending;
  for (const MachineBasicBlock &MBB : F.MF)
    for (const MachineInstr &MI : MBB)
      if (const auto *Call = dyn_cast<GIntrinsic>(&MI);
          Call &&
          is_contained({Intrinsic::amdgcn_if, Intrinsic::amdgcn_else,
                        Intrinsic::amdgcn_if_break, Intrinsic::amdgcn_loop,
                        Intrinsic::amdgcn_end_cf},
                       Call->getIntrinsicID()))
        Pending.push_back(&MI);
  while (!Pending.empty()) {
    const MachineInstr *MI = Pending.pop_back_val();
    for (const MachineOperand &Operand : MI->operands()) {
      if (!Operand.isReg() || !Operand.getReg().isVirtual() ||
          widthOf(Operand.getReg()) == 1)
        continue;
      // A constant may also serve as a number.
      const MachineInstr *Def = MRI.getVRegDef(Operand.getReg());
      if (Def && (Def->isPHI() || isa<GIntrinsic>(Def)) &&
          Masks.insert(Operand.getReg()).second && Def->isPHI())
        Pending.push_back(Def);
    }
  }
}

void SourceReader::enterBlock() {
  const MachineBasicBlock *MBB = Block->MBB;
  Block->FirstVersion = ++MemoryVersion;
  Physical.clear();
  PhiElements.clear();
  if (const auto *Dominator = F.Dominators.getNode(MBB)->getIDom()) {
    Term Reached = Term::boolean(false);
    unsigned Edges = 0;
    for (const MachineBasicBlock *From : MBB->predecessors()) {
      if (!F.Blocks.contains(From) || F.isBackEdge(From, MBB))
        continue;
      if (!F.block(From).AtEnd.isValid()) {
        F.Unsupported = "its control flow is irreducible";
        continue;
      }
      Reached |= F.edge(From, MBB);
      ++Edges;
    }
    if (Edges == 1 || !PostDominators.dominates(MBB, Dominator->getBlock()))
      Block->FromDominator = Reached;
    Block->AtStart =
        F.block(Dominator->getBlock()).AtEnd & Block->FromDominator;
  }
  Known = Block->AtStart;
}

void SourceReader::readPhi(const GPhi &MI) {
  const MachineBasicBlock *MBB = Block->MBB;
  SourcePhi Phi{MI.getReg(0), {}, {}};
  unsigned Width = widthOf(Phi.Reg), Step = elementWidthOf(Phi.Reg);
  bool IsForward = true;
  for (const MachineBasicBlock *From : MBB->predecessors())
    IsForward &= !F.Blocks.contains(From) || F.block(From).AtEnd.isValid();
  for (unsigned I = 0; I != MI.getNumIncomingValues(); ++I)
    if (F.Blocks.contains(MI.getIncomingBlock(I)))
      Phi.Incoming[MI.getIncomingBlock(I)] =
          IsForward ? valueOf(MI.getIncomingValue(I)).slice(0, Width)
                    : SourceValue();

  auto Same = [](const SourceValue &A, const SourceValue &B) {
    return A.size() == B.size() && A.bits().isSame(B.bits()) &&
           all_of(zip(A, B), [](const auto &Pair) {
             return std::get<0>(Pair).Poison.isSame(std::get<1>(Pair).Poison);
           });
  };
  if (IsForward) {
    const SourceValue &First = Phi.Incoming.front().second;
    if (all_of(Phi.Incoming,
               [&](const auto &In) { return Same(In.second, First); }))
      return define(Phi.Reg, First);
    for (const SourcePhi &Earlier : Block->Phis)
      if (all_of(Phi.Incoming, [&](const auto &In) {
            return Same(In.second, Earlier.Incoming.lookup(In.first));
          }))
        return define(Phi.Reg, Earlier.Value);
  }

  // Where the incoming value is poison, the variable takes the machine's.
  for (unsigned Low = 0; Low != Width; Low += Step) {
    // Vectors that are shuffles of each other share elements.
    Element *Shared = nullptr;
    if (IsForward) {
      SmallVector<Term> Key;
      for (const MachineBasicBlock *From : MBB->predecessors())
        for (const Element &E : Phi.Incoming.lookup(From).slice(Low, Step))
          Key.append({E.Bits, E.Poison});
      Shared = &PhiElements[Term::apply("phi", Step, Key).node()];
      if (Shared->Bits.isValid()) {
        Phi.Value.push_back(*Shared);
        continue;
      }
    }
    Term Bits;
    while (Bits.width() != Step) {
      Symbol &S =
          Table.fresh("phi %" + Twine(Phi.Reg.virtRegIndex()),
                      std::min(32u, Step - Bits.width()), SymbolKind::Phi);
      S.Block = MBB;
      Bits = concat(S.Variable, Bits);
    }
    // Poison is not followed round a loop.
    Term Poison = Term::boolean(false);
    if (IsForward)
      for (auto &[From, In] : Phi.Incoming)
        Poison |= F.edge(From, MBB) & In.slice(Low, Step).poison();
    Phi.Value.push_back({Bits, Poison});
    if (Shared)
      *Shared = Phi.Value.back();
  }
  define(Phi.Reg, Phi.Value);
  Block->Phis.push_back(std::move(Phi));
}

void SourceReader::completePhi(const MachineBasicBlock *MBB, SourcePhi &Phi) {
  const auto &MI = cast<GPhi>(*MRI.getVRegDef(Phi.Reg));
  for (unsigned I = 0; I != MI.getNumIncomingValues(); ++I)
    if (F.Blocks.contains(MI.getIncomingBlock(I)))
      Phi.Incoming[MI.getIncomingBlock(I)] =
          valueOf(MI.getIncomingValue(I)).slice(0, widthOf(Phi.Reg));
  if (!F.Unsupported.empty())
    return;

  unsigned BackEdges = count_if(Phi.Incoming, [&](const auto &In) {
    return F.isBackEdge(In.first, MBB);
  });
  Term Bits = Phi.Value.bits();
  for (unsigned Low = 0, Step = elementWidthOf(Phi.Reg); Low != Bits.width();) {
    unsigned Width = std::min(32u, Step - Low % Step);
    Symbol &S = Table.of(Bits.extract(Low, Width));
    for (auto &[From, Whole] : Phi.Incoming) {
      SourceValue In = Whole.slice(Low, Width);
      S.Inputs.push_back(In.bits());
      if (F.isBackEdge(From, MBB)) {
        if (BackEdges > 1)
          S.Inputs.push_back(F.edge(From, MBB));
        continue;
      }
      Term Taken = F.edge(From, MBB);
      if (Phi.Incoming.size() - BackEdges > 1)
        S.Inputs.push_back(Taken);
      if (isUndefined(In.bits())) {
        S.Witness &= !Taken;
        continue;
      }
      S.Witness &= implies(Taken, !In.poison() & eq(S.Variable, In.bits()));
      if (!BackEdges)
        S.Fact &= implies(Taken & !In.poison(), eq(S.Variable, In.bits()));
    }
    Low += Width;
  }
}

void SourceReader::readBranches() {
  const MachineBasicBlock *MBB = Block->MBB;
  Term Remaining = Term::boolean(true);
  auto Add = [&](const MachineBasicBlock *To, const Term &Condition) {
    Block->Successors.try_emplace(To, Term::boolean(false)).first->second |=
        Remaining & Condition;
    Remaining &= !Condition;
  };
  for (const MachineInstr &MI : MBB->terminators()) {
    if (MI.getOpcode() == TargetOpcode::G_BRCOND) {
      Element Condition = scalar(MI.getOperand(0));
      Known &= !Condition.Poison;
      Effects.push_back(Condition.Bits);
      Add(MI.getOperand(1).getMBB(), Condition.Bits.bit(0));
    } else if (MI.getOpcode() == TargetOpcode::G_BR) {
      Add(MI.getOperand(0).getMBB(), Term::boolean(true));
    } else if (MI.isBranch()) {
      F.Unsupported = "it branches by " + operationName(MI);
    }
  }
  for (const MachineBasicBlock *To : MBB->successors())
    Add(To, Term::boolean(MBB->isLayoutSuccessor(To)));
  Block->AtEnd = Known;
  Block->LastVersion = MemoryVersion;
}

void SourceReader::readCopy(const MachineInstr &MI) {
  Register To = MI.getOperand(0).getReg(), From = MI.getOperand(1).getReg();
  SourceValue Value;
  if (From.isVirtual()) {
    Value = valueOf(From);
  } else {
    for (StringRef Name : dwordRegisters(TRI.getName(From))) {
      if (auto It = Physical.find(Name); It != Physical.end())
        Value.append(It->second);
      else if (Block->MBB->isEntryBlock() && Block->Handovers.empty())
        Value.push_back({F.Env.entryRegister(Name)});
    }
    if (Term Stack = F.Env.stackPointer(TRI.getName(From)); Stack.isValid())
      Value = {{Stack}};
  }
  if (To.isVirtual())
    return Value.width() < widthOf(To) ? readOpaque(MI) : define(To, Value);
  for (auto [Index, Name] : enumerate(dwordRegisters(TRI.getName(To))))
    Physical[Name] = Value.slice(32 * Index, 32);
}

void SourceReader::readHandover(const MachineInstr &MI) {
  Handover H{&MI, {}, Known};
  for (const MachineOperand &Use : MI.all_uses()) {
    if (Use.getReg().isVirtual()) {
      Effects.push_back(valueOf(Use.getReg()).bits());
      if (MI.isCall() && !H.Target.isValid())
        H.Target = Effects.back();
      continue;
    }
    for (StringRef Name : dwordRegisters(TRI.getName(Use.getReg()))) {
      if (SourceValue Value = Physical.lookup(Name); !Value.empty()) {
        Effects.push_back(Value.bits());
        H.Registers.push_back({Name.str(), Value});
      }
    }
  }
  Physical.clear();
  for (const MachineOperand &Def : MI.all_defs())
    if (Def.isImplicit() && Def.getReg().isPhysical())
      for (StringRef Name : dwordRegisters(TRI.getName(Def.getReg())))
        Physical[Name] = {
            {F.Env.callResult(*Block->MBB, Block->Handovers.size(), Name)}};
  if (MI.isCall())
    addBarrier();
  Block->Handovers.push_back(std::move(H));
}

Term SourceReader::isInRange(const Term &Value, const ConstantRange &Range) {
  if (Range.getBitWidth() != Value.width() || Range.isFullSet())
    return Term::boolean(true);
  return ult(Value - Range.getLower(), Range.getUpper() - Range.getLower());
}

/// Makes the argument in \p Reg poison where it breaks its attributes.
void SourceReader::assumeOfArgument(Register Reg) {
  const Function &IR = F.MF.getFunction();
  if (!IsTranslated || !Reg.isVirtual() ||
      Reg.virtRegIndex() >= IR.arg_size() || !F.Values.contains(Reg))
    return;
  unsigned Index = Reg.virtRegIndex();
  // An aggregate takes several registers, and a large result one more.
  auto IsAggregate = [](const Argument &A) {
    return A.getType()->isAggregateType();
  };
  if (any_of(make_range(IR.arg_begin(), IR.arg_begin() + Index + 1),
             IsAggregate) ||
      MRI.getType(Reg) !=
          getLLTForType(*IR.getArg(Index)->getType(), IR.getDataLayout()))
    return;
  const Argument &Arg = *IR.getArg(Index);
  for (Element &E : F.Values[Reg]) {
    if (Arg.getType()->isPointerTy() && !Arg.hasByValAttr())
      E.Poison |= !isAligned(E.Bits, Arg.getParamAlign().valueOrOne().value());
    if (std::optional<ConstantRange> Range = Arg.getRange())
      E.Poison |= !isInRange(E.Bits, *Range);
    if (Arg.hasAttribute(Attribute::NoUndef) || Arg.getDereferenceableBytes())
      Known &= !E.Poison;
  }
  F.Arguments.push_back({Arg.getNameOrAsOperand(), F.Values[Reg].bits()});
  if (Arg.hasName())
    F.Arguments.back().first.insert(0, "%");
  Term Bits = F.Arguments.back().second;
  for (unsigned Low = 0; Low + 32 <= Bits.width(); Low += 32)
    if (Term Dword = Bits.extract(Low, 32); Dword.op() == TermOp::Variable)
      Table.of(Dword).Description =
          (Bits.width() == 32 ? "" : "dword " + utostr(Low / 32) + " of ") +
          F.Arguments.back().first;
}

/// \p T, or if it is a phi that takes one edge wherever \p Premise holds and is
/// undefined on the others, what comes along that edge.
Term SourceReader::definedUnder(const Term &T, const Term &Premise,
                                Decider &Proofs) {
  if (T.op() != TermOp::Variable || Table.of(T).Kind != SymbolKind::Phi)
    return T;
  const MachineBasicBlock *MBB = Table.of(T).Block;
  if (F.Loops.isLoopHeader(MBB))
    return T;
  for (const SourcePhi &Phi : F.block(MBB).Phis)
    for (unsigned Low = 0; Low + T.width() <= Phi.Value.width();
         Low += T.width()) {
      if (!Phi.Value.slice(Low, T.width()).bits().isSame(T))
        continue;
      SmallVector<Term, 2> Defined;
      Term TakesOther = Term::boolean(false);
      for (const auto &[From, Whole] : Phi.Incoming)
        if (const Term In = Whole.slice(Low, T.width()).bits(); isUndefined(In))
          TakesOther |= F.edge(From, MBB);
        else
          Defined.push_back(In);
      if (Defined.size() == 1 &&
          Proofs.holds(!TakesOther, Premise) == Outcome::Holds)
        return definedUnder(Defined[0], Premise, Proofs);
    }
  return T;
}

/// The structurizer sends the lanes that break out of a loop to its latch, with
/// undefined values. They do not make the header's phis divergent.
void SourceReader::ignoreExitingLanes() {
  Decider Proofs(Table, std::chrono::seconds(1), /*TraceDepth=*/0);
  for (const MachineLoop *L : F.Loops.getLoopsInPreorder()) {
    const MachineBasicBlock *Header = L->getHeader(),
                            *Latch = L->getLoopLatch();
    if (!Latch)
      continue;
    const Term Repeats =
        F.block(Latch).AtEnd & F.block(Latch).Successors.lookup(Header);
    for (const SourcePhi &Phi : F.block(Header).Phis)
      for (unsigned Index : Table.in(Phi.Value.bits()))
        for (Term &Input : Table[Index].Inputs)
          if (Input.op() == TermOp::Variable && Table.of(Input).Block &&
              L->contains(Table.of(Input).Block))
            Input = definedUnder(Input, Repeats, Proofs);
  }
}

void SourceReader::findDivergence() {
  SmallVector<MachineLoop *, 4> Uniform = F.Loops.getLoopsInPreorder();
  for (size_t Before = 0; Before != Uniform.size() + 1;) {
    Before = Uniform.size() + 1;
    Table.propagateDivergence();
    erase_if(Uniform, [&](const MachineLoop *L) {
      for (const MachineBasicBlock *MBB : L->blocks()) {
        for (auto &[To, Condition] : F.block(MBB).Successors) {
          if (L->contains(To))
            continue;
          // Lanes also part if only some of them reach the exit's test.
          Term Taken = Condition;
          for (const auto *Node = F.Dominators.getNode(MBB);
               Node->getBlock() != L->getHeader(); Node = Node->getIDom())
            Taken &= F.block(Node->getBlock()).FromDominator;
          if (Table.isDivergent(Taken, MBB)) {
            Table.setDivergentExit(L);
            return true;
          }
        }
      }
      return false;
    });
  }
}

/// Adds to the premises what !amdgpu.uniform says of the other lanes.
void SourceReader::acceptPromises() {
  for (auto &[MBB, Own] : F.Blocks) {
    auto Promise = [&, At = MBB](const Term &Value, Term &Premise) {
      const Term Reached = Premise;
      for (StringRef Lane : {"the first lane", "another lane"})
        Premise &= eq(Value, Table.inOtherLane(Value, At, Lane, Reached));
      return Table.isDivergent(Value, At);
    };
    for (SourceAccess &A : Own.Accesses) {
      A.UsesPromise =
          A.UsesPromise && Promise(A.Place.Pieces[0].Address, A.Premise);
      if (A.MustBeUniform.isValid())
        Promise(A.MustBeUniform, A.Premise);
    }
    for (Output &Out : Own.Outputs)
      for (const Term &Operand : Out.MustBeUniform)
        Promise(Operand, Out.Premise);
    const BasicBlock *BB = MBB->getBasicBlock();
    Own.UsesPromise = BB && Own.Successors.size() == 2 &&
                      isPromisedUniform(BB->getTerminator()) &&
                      Promise(Own.Successors.front().second, Own.AtEnd);
  }
}

void wavesel::forEachLoadedByte(Symbols &Table, const Term &T,
                                function_ref<void(Symbol &, unsigned)> Visit) {
  bool IsField = T.op() == TermOp::Extract;
  const Term &Whole = IsField ? T.operand(0) : T;
  if (T.op() == TermOp::Concat) {
    forEachLoadedByte(Table, T.operand(0), Visit);
    forEachLoadedByte(Table, T.operand(1), Visit);
  } else if (Whole.op() == TermOp::Variable &&
             Table.of(Whole).Kind == SymbolKind::Loaded) {
    for (unsigned Byte = T.node()->Low / 8;
         8 * Byte < T.node()->Low + T.width(); ++Byte)
      Visit(Table.of(Whole), Byte);
  }
}

void SourceReader::findUsedBytes() {
  DenseSet<const TermNode *> Seen;
  while (!Effects.empty()) {
    Term T = Effects.pop_back_val();
    if (!T.node() || !Seen.insert(T.node()).second)
      continue;
    forEachLoadedByte(
        Table, T, [](Symbol &S, unsigned Byte) { S.UsedBytes |= 1 << Byte; });
    const Term &Whole = T.op() == TermOp::Extract ? T.operand(0) : T;
    append_range(Effects, Whole.op() == TermOp::Variable
                              ? Table.of(Whole).Inputs
                              : T.node()->Operands);
  }
}

unsigned SourceReader::widthOf(Register Reg) const {
  return Masks.contains(Reg) ? 1
                             : TRI.getRegSizeInBits(Reg, MRI).getFixedValue();
}

unsigned SourceReader::elementWidthOf(Register Reg) const {
  return MRI.getType(Reg).isVector() ? MRI.getType(Reg).getScalarSizeInBits()
                                     : widthOf(Reg);
}

Term SourceReader::undefined(unsigned Width) {
  return Table
      .fresh("a value that the source leaves undefined", Width,
             SymbolKind::Undefined)
      .Variable;
}

bool SourceReader::isUndefined(const Term &T) {
  const Term &Whole = T.op() == TermOp::Extract ? T.operand(0) : T;
  return Whole.op() == TermOp::Variable &&
         Table.of(Whole).Kind == SymbolKind::Undefined;
}

SourceValue SourceReader::valueOf(Register Reg) {
  if (!F.Values.contains(Reg))
    define(Reg, undefined(widthOf(Reg)));
  return F.Values[Reg];
}

Element SourceReader::scalar(const MachineOperand &Operand) {
  if (Operand.isImm())
    return {Term::constant(32, Operand.getImm())};
  SourceValue Value = valueOf(Operand.getReg());
  return {Value.bits(), Value.poison()};
}

void SourceReader::define(Register Reg, const SourceValue &Value) {
  SourceValue Elements;
  for (unsigned Low = 0, Step = elementWidthOf(Reg); Low != widthOf(Reg);
       Low += Step) {
    SourceValue Parts = Value.slice(Low, Step);
    Elements.push_back({Parts.bits(), Parts.poison()});
  }
  F.Values[Reg] = std::move(Elements);
}
