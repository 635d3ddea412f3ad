//===- HazardPaths.cpp - Hazards on the shortest path ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM searches backwards for a hazard, depth first, and enters each block only
// once. If it gets there by a longer way first, it waits too little. Where that
// can happen, it is asked again, with only the shortest ways left in the graph.
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/ScheduleHazardRecognizer.h"
#include <set>

using namespace llvm;
using namespace wavesel;

namespace {
/// The way from the end of a block to the start of the search.
struct Way {
  unsigned Length;
  MachineBasicBlock *Next;
};
using Ways = SmallMapVector<MachineBasicBlock *, Way, 8>;

class PathSearch {
public:
  explicit PathSearch(const GCNTarget &T);
  void run();

private:
  bool mayHaveHazard(const MachineBasicBlock &MBB) const;
  Ways shortestWays(MachineBasicBlock &Start) const;
  bool detours(MachineBasicBlock &From, unsigned Length, const Ways &Shortest,
               SmallPtrSetImpl<MachineBasicBlock *> &Seen) const;
  void askAgain(MachineBasicBlock &MBB);
  void askOnlyAlong(MachineBasicBlock &MBB, const Ways &Shortest);

  const GCNTarget &T;
  /// From gfx11 a hazard lasts for a number of vector instructions, and until
  /// then for a number of wait states.
  const bool CountsVectors;
  /// No hazard lasts this long.
  const unsigned Reach;
  /// Of each block by its number, up to Reach.
  SmallVector<unsigned> Lengths;
};
} // namespace

PathSearch::PathSearch(const GCNTarget &T)
    : T(T), CountsVectors(T.CPU.has(Feature::Gfx11Insts)),
      Reach(CountsVectors                     ? 16
            : T.CPU.has(Feature::MatrixInsts) ? 21
                                              : 6),
      Lengths(T.MF.getNumBlockIDs()) {}

unsigned wavesel::waitStatesOf(const MachineInstr &MI, bool CountsVectors) {
  if (MI.isMetaInstruction() || MI.isBundle() || MI.isInlineAsm())
    return 0;
  if (CountsVectors)
    return isKind(MI, GCN::VALU_KIND);
  return MI.getOpcode() == GCN::S_NOP ? MI.getOperand(0).getImm() + 1 : 1;
}

static bool loadsAttribute(const MachineInstr &MI) {
  return isKind(MI, GCN::LDSDIR_KIND);
}

bool PathSearch::mayHaveHazard(const MachineBasicBlock &MBB) const {
  if (CountsVectors)
    return T.CPU.has(Feature::Gfx1250Insts) ||
           any_of(MBB.instrs(), loadsAttribute);
  return !T.CPU.has(Feature::Gfx103Insts);
}

Ways PathSearch::shortestWays(MachineBasicBlock &Start) const {
  Ways Found;
  // The length from the start of a block, and its number.
  std::set<std::pair<unsigned, int>> Pending = {{0, Start.getNumber()}};
  while (!Pending.empty()) {
    const auto [Length, Number] = Pending.extract(Pending.begin()).value();
    MachineBasicBlock *Next = T.MF.getBlockNumbered(Number);
    for (MachineBasicBlock *Before : Next->predecessors())
      if (const unsigned Whole = Length + Lengths[Before->getNumber()];
          Found.insert({Before, {Length, Next}}).second && Whole < Reach)
        Pending.insert({Whole, Before->getNumber()});
  }
  return Found;
}

/// Whether LLVM's order of search enters some block by a longer way.
bool PathSearch::detours(MachineBasicBlock &From, unsigned Length,
                         const Ways &Shortest,
                         SmallPtrSetImpl<MachineBasicBlock *> &Seen) const {
  return any_of(From.predecessors(), [&](MachineBasicBlock *Before) {
    const unsigned Whole = Length + Lengths[Before->getNumber()];
    return Seen.insert(Before).second &&
           (Length > Shortest.lookup(Before).Length ||
            (Whole < Reach && detours(*Before, Whole, Shortest, Seen)));
  });
}

/// What LLVM has already put in counts, so it adds only what is missing. But it
/// rewrites the count in an attribute load.
void PathSearch::askAgain(MachineBasicBlock &MBB) {
  SmallVector<std::pair<MachineOperand *, int64_t>> Counts;
  for (MachineInstr &MI : make_filter_range(MBB.instrs(), loadsAttribute)) {
    MachineOperand &Count = MI.getOperand(
        MI.getNumExplicitOperands() - (T.CPU.has(Feature::Gfx12Insts) ? 2 : 1));
    Counts.push_back({&Count, Count.getImm()});
  }
  const std::unique_ptr<ScheduleHazardRecognizer> Hazards(
      T.TII.CreateTargetPostRAHazardRecognizer(T.MF));
  unsigned Passed = 0;
  for (auto MI = MBB.begin(); MI != MBB.end() && Passed < Reach; ++MI) {
    if (const unsigned Missing = Hazards->PreEmitNoops(&*MI)) {
      Hazards->EmitNoops(Missing);
      T.TII.insertNoops(MBB, MI, Missing);
    }
    Hazards->EmitInstruction(&*MI);
    if (Hazards->atIssueLimit())
      Hazards->AdvanceCycle();
    Passed += waitStatesOf(*MI, CountsVectors);
  }
  for (auto [Count, Earlier] : Counts)
    Count->setImm(std::min(Count->getImm(), Earlier));
}

void PathSearch::askOnlyAlong(MachineBasicBlock &MBB, const Ways &Shortest) {
  using Edge = std::pair<MachineBasicBlock *, BranchProbability>;
  SmallVector<std::pair<MachineBasicBlock *, SmallVector<Edge, 2>>> Saved;
  for (const auto &[From, Own] : Shortest) {
    if (From->succ_size() == 1)
      continue;
    SmallVector<Edge, 2> &Edges = Saved.emplace_back(From, 0).second;
    for (auto To = From->succ_begin(); To != From->succ_end(); ++To)
      Edges.push_back({*To, From->getSuccProbability(To)});
    for (MachineBasicBlock *To : make_first_range(Edges))
      if (To != Own.Next)
        From->removeSuccessor(To);
  }
  askAgain(MBB);
  for (const auto &[From, Edges] : Saved) {
    From->removeSuccessor(From->succ_begin());
    for (auto [To, Probability] : Edges)
      From->addSuccessor(To, Probability);
  }
}

void PathSearch::run() {
  for (const MachineBasicBlock &MBB : T.MF)
    for (const MachineInstr &MI : MBB.instrs())
      if ((Lengths[MBB.getNumber()] += waitStatesOf(MI, CountsVectors)) >=
          Reach)
        break;
  // Asking again reorders predecessors, so all blocks are judged first.
  SmallVector<std::pair<MachineBasicBlock *, Ways>, 0> Doubtful;
  for (MachineBasicBlock &MBB : T.MF) {
    if (!mayHaveHazard(MBB))
      continue;
    Ways Shortest = shortestWays(MBB);
    if (SmallPtrSet<MachineBasicBlock *, 8> Seen;
        detours(MBB, 0, Shortest, Seen))
      Doubtful.emplace_back(&MBB, std::move(Shortest));
  }
  for (const auto &[MBB, Shortest] : Doubtful)
    askOnlyAlong(*MBB, Shortest);
}

void wavesel::coverShortestPaths(const GCNTarget &T) {
  if (T.MF.size() > 2)
    PathSearch(T).run();
}
