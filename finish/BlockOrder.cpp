//===- BlockOrder.cpp - Orders of a block, and their need of VGPRs --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "finish/BlockOrder.h"
#include "llvm/CodeGen/TargetSchedule.h"
#include <set>

using namespace llvm;
using namespace wavesel;

/// How many ready instructions are tried in the place of the next one.
constexpr unsigned MaxCandidates = 48;
/// In percent. Loads that overlapped must not come to wait for each other, for
/// one more wave would not make up for that.
constexpr unsigned MaxSlowdown = 5;

BlockOrder::BlockOrder(const GCNTarget &T, LiveIntervals &LIS,
                       const BlockPressure &Block)
    : T(T), LIS(LIS), MBB(*Block.MBB), StartAt{Block.Entry} {
  TargetSchedModel Model;
  Model.init(&T.MF.getSubtarget());
  for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
    Order.push_back(Nodes.size());
    Nodes.push_back({&MI, MI.mayLoad() ? Model.computeInstrLatency(&MI) : 1});
  }
  findValues();
  findDependences();
  const Walk Given = walk(Down, Vgprs, {INT_MAX, INT_MAX});
  StartAt[Up] = Given.End;
  Peak = Given.Peak;
  MaxCycles = cyclesOf(Order) * (100 + MaxSlowdown) / 100;
}

void BlockOrder::findValues() {
  const SlotIndex Begin = LIS.getMBBStartIdx(&MBB),
                  End = LIS.getMBBEndIdx(&MBB);
  DenseMap<const VNInfo *, unsigned> Numbers;
  for (Node &N : Nodes) {
    const SlotIndex At = LIS.getInstructionIndex(*N.MI);
    for (const MachineOperand &MO : N.MI->operands()) {
      if (!MO.isReg() || !MO.getReg().isVirtual() ||
          (MO.isUse() && MO.isUndef()))
        continue;
      const Register Reg = MO.getReg();
      const LaneBitmask Named =
          MO.getSubReg() ? T.TRI.getSubRegIndexLaneMask(MO.getSubReg())
                         : LaneBitmask::getAll();
      forEachPart(LIS.getInterval(Reg), T,
                  [&](const LiveRange &Part, LaneBitmask Lanes) {
                    if ((Lanes & Named).none())
                      return;
                    const LiveQueryResult Found = Part.Query(At);
                    const VNInfo *Version =
                        MO.isDef() ? Found.valueDefined() : Found.valueIn();
                    if (!Version)
                      return;
                    const auto [Number, IsNew] =
                        Numbers.try_emplace(Version, Values.size());
                    if (IsNew) {
                      Values.push_back(
                          {T.isVector(Reg) ? Vgprs : Sgprs,
                           int(Lanes.getNumLanes()),
                           {Part.getVNInfoAt(Begin) == Version,
                            Part.getVNInfoBefore(End) == Version}});
                    }
                    if (!is_contained(N.Values, Number->second)) {
                      N.Values.push_back(Number->second);
                      ++Values[Number->second].NumTouches;
                    }
                  });
    }
  }
}

/// Memory counts as one register, and so do the parts of a tuple.
void BlockOrder::findDependences() {
  struct History {
    std::optional<unsigned> Writer;
    SmallVector<unsigned, 4> Readers;
  };
  // By virtual register or register unit.
  DenseMap<unsigned, History> Registers;
  History Memory, Everything;
  for (const unsigned Own : seq<unsigned>(Nodes.size())) {
    auto Follow = [&](unsigned Earlier) {
      if (Earlier == Own)
        return;
      Nodes[Earlier].Next[Down].push_back(Own);
      Nodes[Own].Next[Up].push_back(Earlier);
    };
    auto Touch = [&](History &H, bool Writes) {
      if (H.Writer)
        Follow(*H.Writer);
      if (!Writes)
        return H.Readers.push_back(Own);
      for_each(H.Readers, Follow);
      H = {Own, {}};
    };
    const MachineInstr &MI = *Nodes[Own].MI;
    Touch(Everything, MI.hasUnmodeledSideEffects() || MI.isCall() ||
                          MI.isInlineAsm() || MI.isBundle() ||
                          T.TII.isSchedulingBoundary(MI, &MBB, T.MF) ||
                          T.TII.isBasicBlockPrologue(MI));
    if (MI.mayLoadOrStore())
      Touch(Memory, MI.mayStore() || MI.hasOrderedMemoryRef());
    for (const MachineOperand &MO : MI.operands()) {
      if (!MO.isReg() || !MO.getReg())
        continue;
      if (MO.getReg().isVirtual())
        Touch(Registers[MO.getReg().id()], MO.isDef());
      else if (MO.isDef() || !T.MRI.isConstantPhysReg(MO.getReg()))
        for (const MCRegUnit Unit : T.TRI.regunits(MO.getReg()))
          Touch(Registers[static_cast<unsigned>(Unit)], MO.isDef());
    }
  }
}

BlockOrder::Walk BlockOrder::walk(Direction Way, File Of,
                                  Pressure Limit) const {
  SmallVector<unsigned, 0> Given = Order, Rank(Nodes.size()),
                           Blockers(Nodes.size()), Touched(Values.size());
  if (Way == Up)
    std::reverse(Given.begin(), Given.end());
  std::set<unsigned> Ready;
  for (auto [Position, Own] : enumerate(Given)) {
    Rank[Own] = Position;
    Blockers[Own] = Nodes[Own].Next[!Way].size();
    if (!Blockers[Own])
      Ready.insert(Position);
  }
  Walk Result = {{}, StartAt[Way], StartAt[Way]};
  auto After = [&](unsigned Position) {
    Pressure Then = Result.End;
    for (const unsigned Number : Nodes[Given[Position]].Values) {
      const Value &V = Values[Number];
      if (!Touched[Number] && !V.IsAliveAt[Way])
        Then[V.In] += V.Size;
      if (Touched[Number] + 1 == V.NumTouches && !V.IsAliveAt[!Way])
        Then[V.In] -= V.Size;
    }
    return Then;
  };

  while (!Ready.empty()) {
    unsigned Chosen = *Ready.begin(), Tried = 0;
    const Pressure Now = Result.End;
    Pressure Then = After(Chosen);
    if (Then[Of] > std::max(Now[Of], Limit[Of]))
      for (const unsigned Other : Ready) {
        if (++Tried > MaxCandidates)
          break;
        if (const Pressure Own = After(Other);
            Own[Of] <= Now[Of] && Own[Of] < Then[Of] &&
            Own[!Of] <= std::max(Now[!Of], Limit[!Of])) {
          Chosen = Other;
          Then = Own;
        }
      }
    Result.End = Then;
    for (const File In : {Vgprs, Sgprs})
      Result.Peak[In] = std::max(Result.Peak[In], Then[In]);
    Ready.erase(Chosen);
    const Node &N = Nodes[Result.Order.emplace_back(Given[Chosen])];
    for (const unsigned Number : N.Values)
      ++Touched[Number];
    for (const unsigned Later : N.Next[Way])
      if (!--Blockers[Later])
        Ready.insert(Rank[Later]);
  }
  if (Way == Up)
    std::reverse(Result.Order.begin(), Result.Order.end());
  return Result;
}

/// For one wave, which stalls only on loads.
unsigned BlockOrder::cyclesOf(ArrayRef<unsigned> Tried) const {
  SmallVector<unsigned, 0> ReadyAt(Values.size());
  unsigned Now = 0;
  for (const unsigned Own : Tried) {
    const Node &N = Nodes[Own];
    for (const unsigned Number : N.Values)
      Now = std::max(Now, ReadyAt[Number]);
    ++Now;
    for (const unsigned Number : N.Values)
      if (!ReadyAt[Number] && !Values[Number].IsAliveAt[Down])
        ReadyAt[Number] = Now + N.Latency - 1;
  }
  return Now;
}

int BlockOrder::relieve(File Of, Pressure Limit, bool WouldSpill) {
  // Going down moves up what frees registers. Going up sinks what takes them.
  for (const Direction Way : {Down, Up, Down, Up}) {
    if (Peak[Of] <= Limit[Of])
      break;
    if (Walk Tried = walk(Way, Of, Limit);
        Tried.Peak[Of] <= Peak[Of] &&
        Tried.Peak[!Of] <= std::max(Peak[!Of], Limit[!Of]) &&
        (WouldSpill || cyclesOf(Tried.Order) <= MaxCycles)) {
      Order = std::move(Tried.Order);
      Peak = Tried.Peak;
    }
  }
  return Peak[Of];
}

void BlockOrder::apply() {
  MachineBasicBlock::iterator At = MBB.begin();
  for (const unsigned Own : Kept) {
    At = skipDebugInstructionsForward(At, MBB.end());
    MachineInstr &MI = *Nodes[Own].MI;
    if (&*At == &MI) {
      ++At;
      continue;
    }
    MBB.splice(At, &MBB, MI);
    LIS.handleMove(MI, /*UpdateFlags=*/true);
  }
}
