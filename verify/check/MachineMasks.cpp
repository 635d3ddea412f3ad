//===- MachineMasks.cpp - Lane masks, exec and waterfall loops ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/MachineReader.h"

using namespace llvm;
using namespace wavesel;

bool MachineReader::writesMask(const MachineInstr &MI,
                               const MachineOperand &Def) const {
  const Opcode &Op = rowOf(MI);
  if (is_contained({Effect::If, Effect::Else, Effect::IfBreak}, Op.Does))
    return !Def.isImplicit();
  return Op.has(Opcode::PerLane) && Op.Does != Effect::ReadLane &&
         Op.Does != Effect::ReadFirstLane && isScalar(Def.getReg());
}

/// The bitwise operation of \p MI, if it works on words as wide as the wave.
const AluOp *MachineReader::maskOperation(const MachineInstr &MI) const {
  const Opcode &Op = rowOf(MI);
  return Op.has(Opcode::Bitwise) && Op.Alu->Width == WaveSize ? Op.Alu
                                                              : nullptr;
}

void MachineReader::findMasks() {
  SmallVector<Register> Pending;
  auto Add = [&](const MachineOperand &Def) {
    if (Def.getReg().isVirtual() && isScalar(Def.getReg()) &&
        widthOf(Def) == WaveSize && Masks.insert(Def.getReg()).second)
      Pending.push_back(Def.getReg());
  };
  auto Passes = [&](const MachineInstr &MI) {
    return MI.isPHI() || (MI.isCopy() && !MI.getOperand(1).getSubReg()) ||
           maskOperation(MI);
  };
  auto IsPhysicalMask = [&](const MachineOperand &Use) {
    return Use.getReg().isPhysical() &&
           (isExec(Use) ||
            StringRef(TRI.getName(Use.getReg())).starts_with("VCC")) &&
           !Use.isImplicit();
  };
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      for (const MachineOperand &Def : MI.all_defs())
        if (writesMask(MI, Def) ||
            (Passes(MI) && any_of(MI.all_uses(), IsPhysicalMask)))
          Add(Def);
  // A ballot makes a mask a number, whose bits a loop may count or scan.
  auto IsNumber = [&](const MachineInstr &Phi) {
    return any_of(MRI.use_nodbg_operands(Phi.getOperand(0).getReg()),
                  [&](const MachineOperand &Use) {
                    return Use.getSubReg() ||
                           rowOf(*Use.getParent()).has(Opcode::Counts);
                  });
  };
  while (!Pending.empty())
    for (const MachineInstr &User :
         MRI.use_nodbg_instructions(Pending.pop_back_val()))
      if (Passes(User) && !(User.isPHI() && IsNumber(User)))
        Add(User.getOperand(0));
}

Term MachineReader::bitOf(const MachineValue &Value) {
  if (!Value.Word.isValid())
    return Value.Bit;
  const Term &Word = Value.Word;
  auto Of = [&](unsigned Index) { return bitOf({Word.operand(Index)}); };
  auto IsSimple = [](const Term &T) {
    return T.isConstant() || T.op() == TermOp::SExt;
  };
  if (Word.isZero() || Word.isAllOnes() ||
      (Word.op() == TermOp::SExt && Word.operand(0).width() == 1))
    return Word.bit(0);
  if (Word.op() == TermOp::Not)
    return !Of(0);
  if (Word.op() == TermOp::Ite &&
      (IsSimple(Word.operand(1)) || IsSimple(Word.operand(2))))
    return ite(Word.operand(0), Of(1), Of(2));
  if (is_contained({TermOp::And, TermOp::Or, TermOp::Xor}, Word.op()) &&
      (IsSimple(Word.operand(0)) || IsSimple(Word.operand(1))))
    return Word.op() == TermOp::And  ? Of(0) & Of(1)
           : Word.op() == TermOp::Or ? Of(0) | Of(1)
                                     : Of(0) ^ Of(1);
  return lshr(Word, Source.Env.lane()).bit(0);
}

Term MachineReader::anyLane(const MachineValue &Mask) {
  if (Mask.Word.isValid())
    return !isZero(Mask.Word);
  Term Own = Pairs.resolve(Mask.Bit);
  // The source tests a divergent mask as a number.
  if (Mask.ZeroOutside == Block->MBB && Waterfall == Phase::Outside &&
      Table.isDivergent(Own, Block->MBB))
    if (const Term Ballot = Pairs.shared(acrossLanes("a ballot"), Own);
        Ballot.isValid())
      return !isZero(Ballot);
  Term Any =
      Own | Table.inOtherLane(Own, Block->MBB, "another lane", Block->AtEnd);
  return Mask.ZeroOutside
             ? Any
             : Any | unknown("the bits of inactive lanes in a mask", 1);
}

/// \p Op on one lane's bits. A select's last operand is SCC.
static Term onBits(const AluOp &Op, ArrayRef<Term> Bits) {
  SmallVector<Term, 3> Sources;
  for (auto [Bit, Width] : zip(Bits, Op.Sources))
    Sources.push_back(Bit.zext(Width));
  Term Word = Op.Evaluate({Sources}).Value;
  return Word.op() == TermOp::Ite ? ite(Bits[2], Bits[0], Bits[1])
                                  : Word.bit(0);
}

bool MachineReader::executeMask(const MachineInstr &MI) {
  const Opcode &Row = rowOf(MI);
  if (is_contained({Effect::If, Effect::Else, Effect::IfBreak}, Row.Does)) {
    Term Condition = bit(MI.getOperand(1));
    write(MI.getOperand(0), {Term(), Row.Does == Effect::IfBreak
                                         ? Condition | bit(MI.getOperand(2))
                                         : !Condition});
    Physical.erase("SCC");
    return true;
  }
  if (Row.Does == Effect::ToMask) {
    write(MI.getOperand(0), read(MI.getOperand(1), Current, WaveSize));
    return true;
  }
  if (Row.Does == Effect::EndRegion) {
    if (unsigned Index = Rejoins++; Index < Block->Rejoined.size())
      Obligations.push_back({nullptr, &MI, Block->MBB, "other lanes rejoin",
                             Block->Rejoined[Index], bit(MI.getOperand(0)),
                             Block->AtStart});
    Physical.erase("SCC");
    return true;
  }

  const AluOp *Op = maskOperation(MI);
  bool TestsForZero =
      Row.has(Opcode::Equates) && Row.Alu->Sources[0] == WaveSize;
  if (!Op && !TestsForZero)
    return false;
  SmallVector<MachineValue, 2> Operands;
  for (const MachineOperand &Use : MI.explicit_uses())
    Operands.push_back(read(Use, Current, WaveSize));
  if (all_of(Operands, [](const MachineValue &V) { return V.Word.isValid(); }))
    return false;
  if (TestsForZero) {
    if (!Operands[1].Word.isValid() || !Operands[1].Word.isZero())
      return false;
    Physical["SCC"] = {anyLane(Operands[0]) ^
                       Term::boolean(!Row.has(Opcode::Inverted))};
    return true;
  }
  if (Row.has(Opcode::Moves)) {
    write(MI.getOperand(0), Operands[0]);
    return true;
  }

  SmallVector<Term, 3> Bits, Outside;
  for (const MachineValue &V : Operands) {
    Bits.push_back(bitOf(V));
    Outside.push_back(V.ZeroOutside == Block->MBB ||
                              (V.Word.isValid() && V.Word.isZero())
                          ? Term::boolean(false)
                          : Term::variable("inactive" + Twine(Bits.size()), 1));
  }
  bool Selects = Op->Sources.size() == 3;
  if (Selects) {
    Bits.push_back(word(*find_if(MI.all_uses(), [](const MachineOperand &Use) {
                     return Use.isImplicit();
                   })).bit(0));
    Outside.push_back(Bits.back());
  }
  MachineValue Result{Term(), onBits(*Op, Bits),
                      onBits(*Op, Outside).isFalse() ? Block->MBB : nullptr};
  write(MI.getOperand(0), Result);
  if (!Selects)
    Physical["SCC"] = {
        MI.registerDefIsDead(MI.implicit_operands().begin()->getReg(), &TRI)
            ? garbage(1)
            : anyLane(Result)};
  return true;
}

/// Evaluates a mask's instructions with the lane's bit of exec clear.
class MachineReader::IdleLane {
public:
  IdleLane(MachineReader &M, function_ref<bool(BlockRef)> IsIdle,
           BlockRef Header)
      : M(M), IsIdle(IsIdle), Header(Header) {}

  Term bitOf(const MachineOperand &Mask) {
    if (M.isExec(Mask))
      return Term::boolean(false);
    const MachineInstr *Def = Mask.isReg() && Mask.getReg().isVirtual()
                                  ? M.MRI.getVRegDef(Mask.getReg())
                                  : nullptr;
    if (!Def || !M.Masks.contains(Mask.getReg()) ||
        !IsIdle(M.Blocks.sourceOf(Def->getParent())))
      return active(Mask);
    if (auto It = Known.find(Mask.getReg()); It != Known.end())
      return It->second;
    Term Bit = evaluate(*Def);
    return Known[Mask.getReg()] = Bit;
  }

  /// A guess about a loop did not hold.
  bool Failed = false;

private:
  Term active(const MachineOperand &Mask) {
    return M.bitOf(M.read(Mask, Mask.getParent()->getParent(), M.WaveSize));
  }
  Term anything() {
    return M.unknown("a mask bit that changes while its lane is inactive", 1);
  }

  Term evaluate(const MachineInstr &MI) {
    if (MI.isPHI())
      return evaluatePhi(MI);
    if (MI.isCopy())
      return MI.getOperand(1).getReg().isVirtual() || M.isExec(MI.getOperand(1))
                 ? bitOf(MI.getOperand(1))
                 : Term::boolean(false);
    if (rowOf(MI).Does == Effect::IfBreak)
      return bitOf(MI.getOperand(2));
    const AluOp *Op = M.maskOperation(MI);
    if (!Op)
      return Term::boolean(false);
    SmallVector<Term, 3> Bits;
    for (const MachineOperand &Use : MI.explicit_uses())
      Bits.push_back(bitOf(Use));
    if (Op->Sources.size() == 3)
      Bits.push_back(anything());
    return onBits(*Op, Bits);
  }

  Term evaluatePhi(const MachineInstr &MI) {
    BlockRef Own = M.Blocks.sourceOf(MI.getParent());
    Term Bit;
    SmallVector<const MachineOperand *> Later;
    for (unsigned Index = 1; Index < MI.getNumOperands(); Index += 2) {
      BlockRef From = M.Blocks.sourceOf(MI.getOperand(Index + 1).getMBB());
      if (!From)
        continue;
      bool IsBack = M.Source.isBackEdge(From, Own);
      if (IsBack)
        Later.push_back(&MI.getOperand(Index));
      // The trips after the lane's last start from what that one left.
      if (IsBack != (Own == Header))
        continue;
      Term In =
          IsBack ? active(MI.getOperand(Index)) : bitOf(MI.getOperand(Index));
      Bit = !Bit.isValid() || Bit.isSame(In) ? In : anything();
    }
    Known[MI.getOperand(0).getReg()] = Bit;
    if (!Later.empty()) {
      // The registers on the way to this phi may be among those that it feeds.
      IdleLane Trip = *this;
      Failed |= any_of(Later,
                       [&](const MachineOperand *In) {
                         return !Trip.bitOf(*In).isSame(Bit);
                       }) ||
                Trip.Failed;
    }
    return Bit;
  }

  MachineReader &M;
  function_ref<bool(BlockRef)> IsIdle;
  BlockRef Header;
  DenseMap<Register, Term> Known;
};

Term MachineReader::idleBit(const MachineOperand &Mask,
                            function_ref<bool(BlockRef)> Idle,
                            BlockRef Header) {
  IdleLane Lane(*this, Idle, Header);
  Term Bit = Lane.bitOf(Mask);
  return Lane.Failed
             ? unknown("a mask bit that changes while its lane is inactive", 1)
             : Bit;
}

/// An SGPR that a loop writes holds the value of the wave's last trip, which
/// need not be the lane's.
MachineValue MachineReader::afterLoops(const MachineOperand &Operand,
                                       MachineValue Value, BlockRef At) {
  BlockRef Written = MRI.def_instr_begin(Operand.getReg())->getParent();
  if (BlockRef Trips = Blocks.waterfallOf(Written);
      Trips && Trips != Blocks.waterfallOf(At) &&
      (!Value.Word.isValid() ||
       Table.isDivergent(Value.Word, Blocks.sourceOf(Written))))
    return {
        unknown("an SGPR from the last trip of a waterfall loop",
                TRI.getRegSizeInBits(Operand.getReg(), MRI).getFixedValue())};

  for (const MachineLoop *L = Source.Loops.getLoopFor(Blocks.sourceOf(Written));
       L && !L->contains(Blocks.sourceOf(At)); L = L->getParentLoop()) {
    if (!DivergentLoops.contains(L))
      continue;
    if (Value.Word.isValid()) {
      Value.Word = Table.substitute(Value.Word, [&](Symbol &S) {
        return S.Block && L->contains(S.Block)
                   ? unknown("an SGPR from the wave's last trip of a loop",
                             S.Variable.width())
                   : Term();
      });
    } else if (!idleBit(
                    Operand, [&](BlockRef MBB) { return L->contains(MBB); },
                    L->getHeader())
                    .isSame(Value.Bit)) {
      Value = {Term(),
               unknown("a mask from the wave's last trip of a loop", 1)};
    }
    Value.ZeroOutside = nullptr;
    Value.IsExec = false;
  }
  return Value;
}

void MachineReader::breakWaterfall(const MachineInstr &MI) {
  Judgement Why = Judgement::unsupported(
      rowOf(MI).Name +
      " changes or runs under exec in a way that is no waterfall loop");
  if (!Doubts.contains(Block->MBB))
    report(nullptr, MI, Why);
  doubt(Block->MBB, Why);
}

/// The lane runs the body on the trip on which the condition holds of it.
void MachineReader::enableChosenLanes(const MachineInstr &MI) {
  Term Condition = Pairs.resolve(bit(MI.getOperand(1)));
  TermRewriter AsLeader, Enabled;
  for (auto &[Picked, Given] : Choices) {
    Term Own = Pairs.resolve(Given);
    AsLeader.replace(Picked, Own);
    bool IsCompared = Proofs.equal(Own, Picked, Condition) == Outcome::Holds;
    Enabled.replace(Picked, IsCompared ? Own
                                       : Table.inOtherLane(Own, Block->MBB,
                                                           "the first lane",
                                                           Block->AtStart));
  }
  // If the first lane did not pass its own test, the loop would never end.
  if (Proofs.holds(AsLeader.rewrite(Condition), Term::boolean(true)) !=
      Outcome::Holds)
    breakWaterfall(MI);
  for (BlockRef MBB : Blocks.chainOf(Block->MBB))
    if (Blocks.waterfallOf(MBB) == Blocks.waterfallOf(Current))
      for (const MachineInstr &Earlier : *MBB)
        for (const MachineOperand &Def : Earlier.all_defs())
          if (auto It = Values.find(Def.getReg());
              It != Values.end() && It->second.Word.isValid())
            It->second.Word = Enabled.rewrite(It->second.Word);
  ExecBeforeTrip = MI.getOperand(0).getReg();
  write(MI.getOperand(0), {Term(), Term::boolean(true)});
  Physical.erase("SCC");
}

/// Follows the instructions that write exec, other than LLVM's control-flow
/// pseudos. They must make a waterfall loop, in which each lane runs once.
bool MachineReader::executeWaterfall(const MachineInstr &MI) {
  const Opcode &Op = rowOf(MI);
  if (Blocks.waterfallOf(Current) &&
      (Op.Does == Effect::WaterfallLoop ||
       (Op.has(Opcode::OnExec) && !Op.has(Opcode::Inverted)))) {
    if (std::exchange(Waterfall, Phase::Drained) != Phase::Retired ||
        MI.getOperand(0).getMBB() != Blocks.waterfallOf(Current))
      breakWaterfall(MI);
    return true;
  }
  // Kills and the like only take lanes away.
  if (none_of(MI.all_defs(),
              [&](const MachineOperand &Def) { return isExec(Def); }) ||
      (Op.Does >= Effect::If && Op.Does <= Effect::ChooseLanes &&
       Waterfall == Phase::Outside)) {
    bool NeedsLanes = any_of(MI.defs(), [&](const MachineOperand &Def) {
      return !isScalar(Def.getReg()) || writesMask(MI, Def);
    });
    if (NeedsLanes && !MI.isPHI() &&
        (Waterfall == Phase::Retired || Waterfall == Phase::Drained))
      breakWaterfall(MI);
    return false;
  }

  auto Is = [&](Effect Does, StringRef Row) {
    return Op.Does == Does && !Op.has(Opcode::Inverted) &&
           Op.Alu == findAluOp((Row + Twine(WaveSize)).str());
  };
  auto Reads = [&](unsigned Index, Register Reg) {
    return MI.getOperand(Index).isReg() && MI.getOperand(Index).getReg() == Reg;
  };
  if (Waterfall == Phase::Choosing && Is(Effect::SaveExec, "S_AND_B")) {
    enableChosenLanes(MI);
    Waterfall = Phase::Running;
  } else if (Waterfall == Phase::Running && Is(Effect::Compute, "S_XOR_B") &&
             ((isExec(MI.getOperand(1)) && Reads(2, ExecBeforeTrip)) ||
              (isExec(MI.getOperand(2)) && Reads(1, ExecBeforeTrip)))) {
    Physical.erase("SCC");
    Waterfall = Phase::Retired;
  } else if (Waterfall == Phase::Drained &&
             (Is(Effect::Compute, "S_MOV_B") || MI.isCopy()) &&
             read(MI.getOperand(1), Current).IsExec &&
             read(MI.getOperand(1), Current).ZeroOutside == Block->MBB) {
    Waterfall = Phase::Outside;
  } else {
    breakWaterfall(MI);
    executeOpaque(MI);
  }
  return true;
}
