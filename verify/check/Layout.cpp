//===- Layout.cpp - Which machine blocks are which source block -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Layout.h"

using namespace llvm;
using namespace wavesel;

/// Gives each block a key that selection keeps: the position of its IR block,
/// or else its number in the text.
static DenseMap<Layout::BlockRef, unsigned> keysOf(const MirFunction &F,
                                                   bool ByIR) {
  DenseMap<const BasicBlock *, unsigned> Positions;
  for (const BasicBlock &BB : F.MF->getFunction())
    Positions.try_emplace(&BB, Positions.size());
  DenseMap<Layout::BlockRef, unsigned> Keys;
  for (auto [MBB, Number] : zip(*F.MF, F.BlockNumbers))
    if (!ByIR || MBB.getBasicBlock())
      Keys[&MBB] = ByIR ? Positions.lookup(MBB.getBasicBlock()) : Number;
  return Keys;
}

Expected<Layout> Layout::find(const SourceFunction &Source,
                              const MirFunction &Generic,
                              const MirFunction &Selected) {
  SmallPtrSet<const BasicBlock *, 16> Distinct;
  bool ByIR = all_of(*Generic.MF, [&](const MachineBasicBlock &MBB) {
    return MBB.getBasicBlock() && Distinct.insert(MBB.getBasicBlock()).second;
  });
  DenseMap<BlockRef, unsigned> SourceKeys = keysOf(Generic, ByIR),
                               MachineKeys = keysOf(Selected, ByIR);
  DenseMap<unsigned, BlockRef> Heads;
  for (const MachineBasicBlock &MBB : *Selected.MF)
    if (auto It = MachineKeys.find(&MBB); It != MachineKeys.end())
      Heads.try_emplace(It->second, &MBB);

  Layout Result;
  for (BlockRef Block : make_first_range(Source.Blocks)) {
    BlockRef Head = Heads.lookup(SourceKeys.lookup(Block));
    if (!Head || Head->isEntryBlock() != Block->isEntryBlock() ||
        !Result.Sources.try_emplace(Head, Block).second)
      return createStringError("the machine code lacks a block of the source");
    Result.Chains[Block] = {Head};
  }

  auto IsHead = [&](BlockRef MBB) {
    return Result.sourceOf(MBB) &&
           Result.chainOf(Result.sourceOf(MBB)).front() == MBB;
  };
  for (BlockRef Block : make_first_range(Source.Blocks)) {
    SmallVectorImpl<BlockRef> &Chain = Result.Chains[Block];
    while (!all_of(Chain.back()->successors(), IsHead)) {
      SmallVector<BlockRef, 2> Onward;
      for (BlockRef Next : Chain.back()->successors()) {
        auto *Start = llvm::find(Chain, Next);
        if (Start == Chain.end() || IsHead(Next)) {
          Onward.push_back(Next);
          continue;
        }
        for (BlockRef Member : make_range(Start, Chain.end()))
          if (!Result.Waterfalls.try_emplace(Member, Next).second)
            return createStringError(
                "the machine code has nested loops that the source lacks");
      }
      if (Onward.size() != 1 ||
          !Result.Sources.try_emplace(Onward[0], Block).second)
        return createStringError(
            "the machine code has a branch that the source lacks");
      Chain.push_back(Onward[0]);
    }
  }
  return Result;
}
