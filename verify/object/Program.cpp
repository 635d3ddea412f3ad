//===- Program.cpp - One form for machine IR and for machine code ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/Program.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/MC/MCInstrDesc.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::code;

Expected<Place> Place::named(StringRef Name) {
  if (Name.starts_with("SGPR_NULL") || Name.empty())
    return Place();
  if (Name == "SCC")
    return cells(cell::Scc, 1);
  if (Name == "SRC_SHARED_BASE" || Name == "SRC_PRIVATE_BASE")
    return Place{Symbol, 0, 2, 0, Name.str()};
  const std::optional<audit::Operand> O = audit::Operand::named(Name);
  if (!O || Name.starts_with("SRC_") || O->End > 512 ||
      ((O->Begin | O->End) & 1 && O->In != audit::File::Vgpr))
    return createStringError("it uses the register " + Name.lower());
  Place Own =
      cells(firstOf(O->In) + O->first(), divideCeil(O->End - O->Begin, 2));
  if (O->End - O->Begin == 1)
    Own.Half = O->Begin & 1 ? RegisterHalf::High : RegisterHalf::Low;
  return Own;
}

Cell Place::firstOf(audit::File In) {
  return In == audit::File::Vgpr   ? cell::Vgprs
         : In == audit::File::Agpr ? cell::Agprs
         : In == audit::File::Exec ? cell::Exec
         : In == audit::File::M0   ? cell::M0
                                   : 0;
}

template <typename Visitor>
static void forEachCell(const Step &S, Visitor Visit) {
  for (auto [Index, A] : enumerate(S.Arguments))
    for (unsigned Dword : seq(A.Is == Place::Cells ? A.Count : 0))
      Visit(A.First + Dword, /*IsWritten=*/Index < S.numResults());
}

SmallVector<Cell> Program::writtenBy(const Step &S) const {
  SmallVector<Cell> Cells;
  forEachCell(S, [&](Cell C, bool IsWritten) {
    if (IsWritten)
      Cells.push_back(C);
  });
  // A carry or a compare may go there without saying so.
  if (S.Op && (*S.Op)->has(Opcode::PerLane) &&
      (*S.Op)->Desc->implicit_defs().size() > (*S.Op)->has(Opcode::WritesExec))
    Cells.append({cell::Vcc, cell::Vcc + 1});
  for (const CallSite &Site :
       S.Is == Step::Call ? ArrayRef(Calls) : ArrayRef<CallSite>())
    append_range(Cells, llvm::concat<const Cell>(Site.Results, Site.Changed));
  return Cells;
}

Place Program::allocate(unsigned Count, bool IsVector) {
  const Cell First = cell::FirstVirtual + VirtualIsVector.size();
  VirtualIsVector.insert(VirtualIsVector.end(), Count, IsVector);
  return Place::cells(First, Count);
}

/// Puts the blocks that \p Entry reaches in reverse post-order.
void Program::sortBlocks(unsigned Entry) {
  std::vector<unsigned> Order, Visited(Blocks.size());
  std::vector<bool> IsSeen(Blocks.size());
  IsSeen[Entry] = true;
  for (SmallVector<unsigned> Path{Entry}; !Path.empty();) {
    const unsigned Own = Path.back();
    if (Visited[Own] == Blocks[Own].Successors.size())
      Order.push_back(Path.pop_back_val());
    else if (const unsigned Next = Blocks[Own].Successors[Visited[Own]++];
             !IsSeen[Next]) {
      IsSeen[Next] = true;
      Path.push_back(Next);
    }
  }
  std::vector<unsigned> Numbers(Blocks.size());
  std::vector<Block> Sorted;
  for (unsigned Own : reverse(Order)) {
    Numbers[Own] = Sorted.size();
    Sorted.push_back(std::move(Blocks[Own]));
  }
  Blocks = std::move(Sorted);
  for (Block &B : Blocks)
    for (unsigned &Next : B.Successors)
      Next = Numbers[Next];
}

bool Program::peel(unsigned Header) {
  if (!Loops.count(Header))
    return false;
  const std::vector<bool> &Has = Loops.at(Header).Has;
  // What the header computes now passes from one trip to the next.
  for (const Step &S : Blocks[Header].Steps)
    Incoming.insert_range(writtenBy(S));
  const unsigned Copy = Blocks.size();
  for (auto [B, IsInside] : zip(Blocks, Has))
    if (!IsInside)
      replace(B.Successors, Header, Copy);
  Blocks.push_back(Blocks[Header]);
  sortBlocks(Header ? 0 : Copy);
  return findNaturalLoops();
}

bool Program::unmerge(unsigned Origin) {
  for (unsigned Index : seq<unsigned>(Blocks.size())) {
    const std::vector<Step> &Steps = Blocks[Index].Steps;
    const auto End = find_if(reverse(Steps), [&](const Step &S) {
                       return S.Origin == Origin;
                     }).base();
    auto LeadsHere = [&](const Block &B) {
      return is_contained(B.Successors, Index);
    };
    if (End == Steps.begin() || Loops.count(Index) ||
        count_if(Blocks, LeadsHere) < 2)
      continue;
    const unsigned Rest = Blocks.size(), Copy = Rest + 1;
    Block Front{{Steps.begin(), End}, Block::Jump, {Rest}},
        Back = Blocks[Index];
    Back.Steps.erase(Back.Steps.begin(),
                     Back.Steps.begin() + Front.Steps.size());
    replace(find_if(Blocks, LeadsHere)->Successors, Index, Copy);
    Blocks[Index] = Front;
    Blocks.push_back(std::move(Back));
    Blocks.push_back(std::move(Front));
    sortBlocks(0);
    return findNaturalLoops();
  }
  return false;
}

Program::Edges Program::predecessors() const {
  Edges Result(Blocks.size());
  for (auto [Index, B] : enumerate(Blocks))
    for (unsigned Next : B.Successors)
      Result[Next].push_back(Index);
  return Result;
}

/// The blocks of \p Within to which \p Next leads from \p Work.
static BitVector reached(SmallVector<unsigned> Work, const BitVector &Within,
                         function_ref<ArrayRef<unsigned>(unsigned)> Next) {
  BitVector Seen(Within.size());
  while (!Work.empty())
    if (const unsigned Own = Work.pop_back_val(); Within[Own] && !Seen[Own]) {
      Seen.set(Own);
      append_range(Work, Next(Own));
    }
  return Seen;
}

/// The edges to all other entries get their own copy of the way from there. The
/// shortest such way is most likely what LLVM has merged.
void Program::leaveOneEntry(unsigned First) {
  const Edges Predecessors = predecessors();
  auto After = [&](unsigned Own) { return ArrayRef(Blocks[Own].Successors); };
  auto Before = [&](unsigned Own) { return ArrayRef(Predecessors[Own]); };
  const BitVector Later = BitVector(Blocks.size()).set(First, Blocks.size());
  const BitVector Cycle =
      reached({First}, reached({First}, Later, After), Before);
  SmallVector<unsigned> Entries;
  copy_if(Cycle.set_bits(), std::back_inserter(Entries), [&](unsigned Own) {
    return any_of(Before(Own), [&](unsigned From) { return !Cycle[From]; });
  });
  BitVector Copied;
  size_t Least = SIZE_MAX;
  for (unsigned Header : Entries) {
    const BitVector Way =
        reached(Entries, BitVector(Cycle).reset(Header), After);
    size_t Cost = 0;
    for (unsigned Own : Way.set_bits())
      Cost += 1 + Blocks[Own].Steps.size();
    if (Cost < Least) {
      Least = Cost;
      Copied = Way;
    }
  }
  DenseMap<unsigned, unsigned> Copies;
  for (unsigned Own : Copied.set_bits()) {
    Copies[Own] = Blocks.size();
    Blocks.push_back(Blocks[Own]);
  }
  for (auto [Index, B] : enumerate(Blocks))
    if (Index >= Cycle.size() || !Cycle[Index])
      for (unsigned &Next : B.Successors)
        Next = Copies.lookup_or(Next, Next);
  sortBlocks(0);
}

std::optional<unsigned> Program::findCycles() {
  Loops.clear();
  const Edges Predecessors = predecessors();
  for (unsigned Header : seq<unsigned>(Blocks.size())) {
    SmallVector<unsigned> Work;
    copy_if(Predecessors[Header], std::back_inserter(Work),
            [&](unsigned From) { return From >= Header; });
    if (Work.empty())
      continue;
    std::vector<bool> &Has = Loops[Header].Has;
    Has.resize(Blocks.size());
    Has[Header] = true;
    while (!Work.empty()) {
      const unsigned Block = Work.pop_back_val();
      if (Block < Header)
        return Header;
      if (!Has[Block])
        append_range(Work, Predecessors[Block]);
      Has[Block] = true;
    }
  }
  return std::nullopt;
}

/// The half of \p C that \p S writes, if it has no other result.
static RegisterHalf halfWrittenBy(const Step &S, Cell C) {
  const bool HasOne =
      S.Op ? (*S.Op)->Desc->getNumDefs() == 1 : S.Is == Step::Move;
  return HasOne && S.Arguments[0].First == C ? S.Arguments[0].Half
                                             : RegisterHalf::Whole;
}

void Program::findCells(Circuit &L) const {
  std::set<Cell> Written{cell::Memory};
  std::set<Cell> ReadInside, ReadOutside;
  bool HasStore = false;
  for (auto [B, IsInside] : zip(Blocks, L.Has))
    for (const Step &S : B.Steps) {
      forEachCell(S, [&, IsInside = bool(IsInside)](Cell C, bool IsWritten) {
        if (!IsWritten)
          (IsInside ? ReadInside : ReadOutside).insert(C);
      });
      if (!IsInside)
        continue;
      for (Cell C : writtenBy(S)) {
        const RegisterHalf Own = halfWrittenBy(S, C);
        const bool IsFirst = Written.insert(C).second;
        for (RegisterHalf Half : {RegisterHalf::Low, RegisterHalf::High})
          if (Own == Half || Own == RegisterHalf::Whole)
            L.Untouched.erase({C, Half});
          else if (IsFirst)
            L.Untouched.insert({C, Half});
      }
      HasStore |= S.Op && (*S.Op)->Does == Effect::Access &&
                  (*S.Op)->Memory.Kind == AccessKind::Store;
      if (S.Op && (*S.Op)->Does == Effect::WriteLane)
        L.Spoiled.push_back(S.Arguments[0].First);
    }
  if (HasStore)
    for (Cell C : make_second_range(Spills))
      Written.insert(C);
  for (Cell C : {cell::Exec + 0, cell::Exec + 1, cell::Scc + 0})
    Written.erase(C);
  for (Cell C : Written) {
    const bool IsStorage = C < cell::FirstVirtual || !IsInSsaForm;
    if (IsStorage || Incoming.contains(C))
      L.Carried.push_back(C);
    if (isVector(C) && (IsStorage || ReadOutside.count(C)))
      L.LiveOut.push_back(C);
  }
  copy_if(ReadInside, std::back_inserter(L.Inputs),
          [&](Cell C) { return !Written.count(C); });
}

bool Program::findNaturalLoops() {
  if (findCycles())
    return false;
  for (Circuit &L : make_second_range(Loops))
    findCells(L);
  return true;
}

Error Program::findLoops() {
  // The copies can grow exponentially.
  constexpr unsigned MaxSplits = 16, MaxGrowth = 8;
  const size_t MaxBlocks = MaxGrowth * Blocks.size();
  for (unsigned Count = 0; !findNaturalLoops(); ++Count) {
    if (IsInSsaForm || Count == MaxSplits || Blocks.size() > MaxBlocks)
      return createStringError("its control flow is irreducible");
    leaveOneEntry(*findCycles());
  }
  return Error::success();
}
