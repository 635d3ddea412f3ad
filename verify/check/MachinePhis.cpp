//===- MachinePhis.cpp - Phis of selected code, and induction -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/MachineReader.h"

using namespace llvm;
using namespace wavesel;

/// In place of a dword's index: the lane's bit of a mask.
static constexpr unsigned LaneBit = ~0u;

/// How a narrow source phi fills a register.
enum Extension : unsigned { Zeros, Signs, Anything };

enum GuessField {
  MachineRegister,
  MachineDword,
  SourceRegister,
  SourceLow,
  Filling
};

static const MachineOperand *operandFor(const MachineInstr &Phi,
                                        Layout::BlockRef From) {
  for (unsigned Index = 1; Index < Phi.getNumOperands(); Index += 2)
    if (Phi.getOperand(Index + 1).getMBB() == From)
      return &Phi.getOperand(Index);
  return nullptr;
}

Term MachineReader::incoming(const MachineInstr &Phi, unsigned Dword,
                             BlockRef From) {
  BlockRef Join = Blocks.sourceOf(Phi.getParent());
  bool IsScalar = isScalar(Phi.getOperand(0).getReg());
  unsigned Width = Dword == LaneBit
                       ? 1
                       : std::min(32u, widthOf(Phi.getOperand(0)) - 32 * Dword);
  auto Read = [&](BlockRef Edge) {
    BlockRef Last = Blocks.chainOf(Edge).back();
    const MachineOperand *Operand = operandFor(Phi, Last);
    if (!Operand)
      return unknown("a phi that lacks an edge", Width);
    // A VGPR is written on the edge, by the lanes that take it.
    MachineValue Value = read(*Operand, IsScalar ? Phi.getParent() : Last);
    if (Dword == LaneBit)
      return bitOf(Value);
    Term Word = wordOf(Value);
    if (Word.width() < 32 * Dword + Width)
      return unknown("a phi of registers that differ in size", Width);
    Word = Word.extract(32 * Dword, Width);
    return IsScalar && !isScalar(Operand->getReg())
               ? Table.inOtherLane(Word, Edge, "the first lane",
                                   Term::boolean(true))
               : Word;
  };

  Term Value = Read(From);
  if (!IsScalar || !SkipEdges.contains({From, Join}))
    return Value;
  // If another lane enters the region that this one skips, so does the wave.
  auto IsSkipped = [&](BlockRef MBB) {
    return Source.Dominators.properlyDominates(From, MBB) &&
           !Source.Dominators.dominates(Join, MBB);
  };
  for (BlockRef Other : Join->predecessors()) {
    if (!Source.Blocks.contains(Other) || !IsSkipped(Other))
      continue;
    const MachineOperand *Operand =
        operandFor(Phi, Blocks.chainOf(Other).back());
    Term Instead = Dword == LaneBit && Operand ? idleBit(*Operand, IsSkipped)
                                               : Read(Other);
    if (!Instead.isSame(Value))
      Value = ite(Table.inOtherLane(Source.edge(Other, Join), From,
                                    "another lane", Source.block(From).AtEnd),
                  Instead, Value);
  }
  return Value;
}

SmallVector<MachineReader::Hypothesis>
MachineReader::candidatesFor(const MachineInstr &Phi, unsigned Dword) {
  Register Reg = Phi.getOperand(0).getReg();
  unsigned Own = Dword == LaneBit
                     ? 1
                     : std::min(32u, widthOf(Phi.getOperand(0)) - 32 * Dword);
  SmallVector<Hypothesis> Candidates;
  for (const SourcePhi &Counterpart : Block->Phis) {
    auto Add = [&](unsigned Low, unsigned Width) {
      for (unsigned Fill : {Zeros, Signs, Anything})
        if (PhiGuess Guess{Reg.id(), Dword, Counterpart.Reg.id(), Low,
                           Fill + 4 * Width};
            (Width < Own || Fill == Zeros) && !Refuted.count(Guess))
          Candidates.push_back({&Phi, &Counterpart, Guess, Width});
    };
    unsigned Total = Counterpart.Value.width(),
             Step = Counterpart.Value[0].Bits.width();
    if (Dword != LaneBit && (Step > 1 || Total == 1))
      for (unsigned Low = 0; Low < Total; Low += Own)
        Add(Low, std::min(Own, Total - Low));
    // A vector of narrow elements may have a register for each.
    if (Dword == LaneBit ? Step == 1 : Step < Own && Step != Total)
      for (unsigned Low = 0; Low != Total; Low += Step)
        Add(Low, Step);
  }
  return Candidates;
}

static Term extended(const Term &Value, unsigned Fill, unsigned Width) {
  return Fill % 4 == Anything ? Value
         : Fill % 4 == Signs  ? Value.sext(Width)
                              : Value.zext(Width);
}

/// Whether the incoming values agree; without \p Prove, whether they may.
bool MachineReader::agrees(const Hypothesis &H, bool OnBackEdges, bool Prove) {
  BlockRef Join = Blocks.sourceOf(H.Phi->getParent());
  for (auto &[From, Whole] : H.Counterpart->Incoming) {
    if (Source.isBackEdge(From, Join) != OnBackEdges)
      continue;
    Term Actual = Incoming.lookup(From);
    if (OnBackEdges)
      Actual = incoming(*H.Phi, H.Guess[MachineDword], From);
    const SourceBlock &Edge = Source.block(From);
    Term Taken = Edge.AtEnd & Edge.Successors.lookup(Join);
    SourceValue Parts = Whole.slice(H.Guess[SourceLow], H.Width);
    auto Same = [&](const Term &Expected, const Term &Value,
                    const Term &Premise) {
      if (!Prove)
        return Pairs.mayBeSameData(Expected, Value, Premise);
      std::string Guess;
      if (Pairs.sameData(Expected, Value, Premise, Guess) != Outcome::Holds)
        return false;
      Pairs.markGuessed(
          H.Counterpart->Value.bits().extract(H.Guess[SourceLow], H.Width),
          Guess);
      return true;
    };
    unsigned Low = 0;
    for (const Element &E : Parts) {
      if (!Same(E.Bits, Actual.extract(Low, E.Bits.width()), Taken & !E.Poison))
        return false;
      Low += E.Bits.width();
    }
    // The filling must hold of poison too, which stands for the machine's
    // value.
    Term Narrow = Actual.trunc(H.Width),
         Filled = extended(Narrow, H.Guess[Filling], Actual.width());
    if (Filled.width() > H.Width && !Filled.isSame(Actual) &&
        (Proofs.samples().agreement(Filled, Actual) != Samples::Count ||
         (Prove && Proofs.equal(Filled, Actual, Taken) != Outcome::Holds)))
      return false;
  }
  return true;
}

Term MachineReader::readPhiPart(
    const MachineInstr &Phi, unsigned Dword,
    std::set<std::pair<unsigned, unsigned>> &Taken) {
  BlockRef Join = Block->MBB;
  bool IsHeader = false;
  Incoming.clear();
  for (BlockRef From : Join->predecessors()) {
    if (!Source.Blocks.contains(From))
      continue;
    if (Source.isBackEdge(From, Join))
      IsHeader = true;
    else
      Incoming[From] = incoming(Phi, Dword, From);
  }
  const Term &First = Incoming.front().second;
  unsigned Width = First.width();
  auto ByEdges = [&] {
    Term Value = First;
    for (auto &[From, In] : drop_begin(Incoming))
      Value = ite(Source.edge(From, Join), In, Value);
    return Value;
  };

  SmallVector<Hypothesis> Candidates = candidatesFor(Phi, Dword);
  erase_if(Candidates, [&](const Hypothesis &H) {
    return !agrees(H, /*OnBackEdges=*/false, /*Prove=*/false);
  });
  auto PartOf = [](const Hypothesis &H, const SourceValue &Whole) {
    return Whole.slice(H.Guess[SourceLow], H.Width).bits();
  };
  // An undefined value can stand for only one of the machine's.
  erase_if(Candidates, [&](const Hypothesis &H) {
    return Taken.count({H.Guess[SourceRegister], H.Guess[SourceLow]}) &&
           any_of(H.Counterpart->Incoming, [&](const auto &In) {
             return Table.find(PartOf(H, In.second), [](const Symbol &S) {
               return S.Kind == SymbolKind::Undefined;
             });
           });
  });
  for (Hypothesis &H : Candidates)
    for (auto &[From, Actual] : Incoming)
      H.Mismatches +=
          Samples::Count -
          Proofs.samples().agreement(
              Pairs.resolve(PartOf(H, H.Counterpart->Incoming.lookup(From))),
              Pairs.resolve(Actual).trunc(H.Width));
  // Selectors keep the order of phis, and GlobalISel often their registers.
  auto Rank = [&](const Hypothesis &H) {
    bool IsSameRegister =
        SharesRegisters && H.Counterpart->Reg == Phi.getOperand(0).getReg();
    bool IsOthers = SharesRegisters && !IsSameRegister &&
                    H.Counterpart->Reg.virtRegIndex() < MRI.getNumVirtRegs() &&
                    !MRI.def_empty(H.Counterpart->Reg);
    return std::tuple(
        !IsSameRegister, IsOthers, H.Mismatches,
        Taken.count({H.Guess[SourceRegister], H.Guess[SourceLow]}),
        Width - H.Width, H.Counterpart, H.Guess);
  };
  sort(Candidates, [&](const Hypothesis &A, const Hypothesis &B) {
    return Rank(A) < Rank(B);
  });
  // Such a guess holds only under premises, if at all, and is costly to refute.
  constexpr unsigned MaxDoubtful = 3;
  unsigned Doubtful = 0;
  for (Hypothesis &H : Candidates) {
    if (H.Mismatches && ++Doubtful > MaxDoubtful)
      continue;
    size_t Mark = Pairs.Log.mark();
    if (!agrees(H, /*OnBackEdges=*/false, /*Prove=*/true)) {
      Pairs.Log.undo(Mark);
      continue;
    }
    Taken.insert({H.Guess[SourceRegister], H.Guess[SourceLow]});
    H.HadAlternative = &H != &Candidates.back();
    if (IsHeader)
      LoopHypotheses.push_back(H);
    Term Value = extended(
        H.Counterpart->Value.bits().extract(H.Guess[SourceLow], H.Width),
        H.Guess[Filling], Width);
    const unsigned Spare = Width - Value.width();
    if (!Spare)
      return Value;
    return concat(IsHeader ? garbage(Spare)
                           : ByEdges().extract(Value.width(), Spare),
                  Value);
  }

  return IsHeader
             ? unknown("a loop's phi that matches none of the source", Width)
             : ByEdges();
}

void MachineReader::readPhis(BlockRef Head) {
  std::set<std::pair<unsigned, unsigned>> Taken;
  for (const MachineInstr &Phi : Head->phis()) {
    const MachineOperand &Def = Phi.getOperand(0);
    if (Masks.contains(Def.getReg())) {
      write(Def, {Term(), readPhiPart(Phi, LaneBit, Taken)});
      continue;
    }
    Term Word;
    for (unsigned Dword = 0; 32 * Dword < widthOf(Def); ++Dword)
      Word = concat(readPhiPart(Phi, Dword, Taken), Word);
    write(Def, {Word});
  }
}

bool MachineReader::confirmLoops() {
  SmallVector<const Hypothesis *> Failed;
  for (const Hypothesis &H : LoopHypotheses) {
    Block = &Source.block(Blocks.sourceOf(H.Phi->getParent()));
    if (!agrees(H, /*OnBackEdges=*/true, /*Prove=*/false) ||
        !agrees(H, /*OnBackEdges=*/true, /*Prove=*/true))
      Failed.push_back(&H);
  }
  // One wrong choice among several fails all that depend on it.
  const auto *Choice =
      find_if(Failed, [](const Hypothesis *H) { return H->HadAlternative; });
  for (const Hypothesis *H :
       Choice == Failed.end() ? ArrayRef(Failed) : ArrayRef(*Choice))
    Refuted.insert(H->Guess);
  return Failed.empty();
}
