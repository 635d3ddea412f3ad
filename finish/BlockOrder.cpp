//===- BlockOrder.cpp - Other orders of a block ---------------------------===//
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
/// In percent. A smaller gain is not worth the registers of an earlier load.
constexpr unsigned MinSpeedup = 15;

/// Puts the nodes in a new order, one at a time. It knows a node by its
/// position in a given order.
class BlockOrder::Walker {
public:
  Walker(const BlockOrder &Block, ArrayRef<unsigned> Order, Direction Way)
      : Block(Block), Way(Way), Given(Order), Rank(Order.size()),
        Blockers(Order.size()), Touched(Block.Values.size()),
        ReadyAt(Block.Values.size()),
        Result{{}, Block.StartAt[Way], Block.StartAt[Way]} {
    if (Way == Up)
      std::reverse(Given.begin(), Given.end());
    for (auto [Position, Own] : enumerate(Given)) {
      Rank[Own] = Position;
      Blockers[Own] = Block.Nodes[Own].Next[!Way].size();
      if (!Blockers[Own])
        Ready.insert(Position);
    }
  }

  bool isDone() const { return Ready.empty(); }
  /// The nodes that may come next, the first of the given order first.
  auto candidates() const {
    return make_range(Ready.begin(),
                      std::next(Ready.begin(),
                                std::min<size_t>(Ready.size(), MaxCandidates)));
  }
  unsigned first() const { return *Ready.begin(); }
  const Node &at(unsigned Position) const {
    return Block.Nodes[Given[Position]];
  }
  Pressure now() const { return Result.End; }

  Pressure after(unsigned Position) const {
    Pressure Then = now();
    for (const unsigned Number : at(Position).Values) {
      const Value &V = Block.Values[Number];
      if (!Touched[Number] && !V.IsAliveAt[Way])
        Then[V.In] += V.Size;
      if (Touched[Number] + 1 == V.NumTouches && !V.IsAliveAt[!Way])
        Then[V.In] -= V.Size;
    }
    return Then;
  }

  bool wouldStall(unsigned Position) const {
    return startOf(at(Position)) > Result.Cycles;
  }

  void take(unsigned Position) {
    const Node &N = at(Position);
    const Pressure Before = std::exchange(Result.End, after(Position));
    const Pressure Sources = Way == Down ? Before : Result.End;
    for (const File In : {Vgprs, Sgprs})
      Result.Peak[In] = std::max(
          {Result.Peak[In], Result.End[In], Sources[In] + N.EarlyResults[In]});
    Result.Cycles = startOf(N) + 1;
    Result.Order.push_back(Given[Position]);
    for (const unsigned Number : N.Values)
      if (!Touched[Number]++ && !Block.Values[Number].IsAliveAt[Way])
        ReadyAt[Number] = Result.Cycles + N.Latency - 1;
    Ready.erase(Position);
    for (const unsigned Later : N.Next[Way])
      if (!--Blockers[Later])
        Ready.insert(Rank[Later]);
  }

  Walk finish() {
    if (Way == Up)
      std::reverse(Result.Order.begin(), Result.Order.end());
    return std::move(Result);
  }

private:
  unsigned startOf(const Node &N) const {
    unsigned Start = Result.Cycles;
    for (const unsigned Number : N.Values)
      Start = std::max(Start, ReadyAt[Number]);
    return Start;
  }

  const BlockOrder &Block;
  const Direction Way;
  SmallVector<unsigned, 0> Given, Rank, Blockers, Touched, ReadyAt;
  std::set<unsigned> Ready;
  Walk Result;
};

BlockOrder::BlockOrder(const GCNTarget &T, LiveIntervals &LIS,
                       const BlockPressure &Block)
    : T(T), LIS(LIS), MBB(*Block.MBB), StartAt{Block.Entry} {
  TargetSchedModel Model;
  Model.init(&T.MF.getSubtarget());
  for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end()))
    Nodes.push_back({&MI, MI.mayLoad() ? Model.computeInstrLatency(&MI) : 1});
  findValues();
  findDependences();
  for (Node &N : reverse(Nodes))
    N.LeadsToLoad = N.Latency > 1 || any_of(N.Next[Down], [&](unsigned Later) {
                      return Nodes[Later].LeadsToLoad;
                    });
  Present = follow(to_vector<0>(seq<unsigned>(Nodes.size())));
  StartAt[Up] = Present.End;
  MaxCycles = Present.Cycles * (100 + MaxSlowdown) / 100;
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
      if (MO.isEarlyClobber() && MO.isDef() && !MO.isTied() && !MO.getSubReg())
        N.EarlyResults[T.isVector(Reg) ? Vgprs : Sgprs] +=
            T.MRI.getMaxLaneMaskForVReg(Reg).getNumLanes();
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

BlockOrder::Walk BlockOrder::follow(ArrayRef<unsigned> Given) const {
  Walker W(*this, Given, Down);
  while (!W.isDone())
    W.take(W.first());
  return W.finish();
}

BlockOrder::Walk BlockOrder::walk(Direction Way, File Of,
                                  Pressure Limit) const {
  Walker W(*this, Present.Order, Way);
  while (!W.isDone()) {
    unsigned Chosen = W.first();
    const Pressure Now = W.now();
    Pressure Then = W.after(Chosen);
    if (Then[Of] > std::max(Now[Of], Limit[Of]))
      for (const unsigned Other : W.candidates())
        if (const Pressure Own = W.after(Other);
            Own[Of] <= Now[Of] && Own[Of] < Then[Of] &&
            Own[!Of] <= std::max(Now[!Of], Limit[!Of])) {
          Chosen = Other;
          Then = Own;
        }
    W.take(Chosen);
  }
  return Way == Up ? follow(W.finish().Order) : W.finish();
}

static bool isWithin(Pressure Own, Pressure Limit) {
  return Own[Vgprs] <= Limit[Vgprs] && Own[Sgprs] <= Limit[Sgprs];
}

/// Fills each stall with what leads to later loads, up to \p Limit. What has
/// moved then adds to the pressure of all that it has passed.
BlockOrder::Walk BlockOrder::overlap(ArrayRef<unsigned> Given,
                                     Pressure Limit) const {
  Walker W(*this, Given, Down);
  while (!W.isDone()) {
    unsigned Chosen = W.first();
    if (W.wouldStall(Chosen))
      for (const unsigned Other : W.candidates())
        if (W.at(Other).LeadsToLoad && !W.wouldStall(Other)) {
          if (isWithin(W.after(Other), Limit))
            Chosen = Other;
          break;
        }
    W.take(Chosen);
  }
  return W.finish();
}

/// The faster of \p Given and its overlapped form, within \p Limit.
BlockOrder::Walk BlockOrder::overlapWithin(const Walk &Given,
                                           Pressure Limit) const {
  constexpr unsigned MaxTries = 4;
  Pressure Room = Limit;
  for (unsigned Try = 0; Try != MaxTries; ++Try) {
    Walk Tried = overlap(Given.Order, Room);
    if (Tried.Cycles >= Given.Cycles)
      break;
    if (isWithin(Tried.Peak, Limit))
      return Tried;
    for (const File In : {Vgprs, Sgprs})
      Room[In] -= std::max(Tried.Peak[In] - Limit[In], 0) << Try;
  }
  return Given;
}

int BlockOrder::relieve(File Of, Pressure Limit, bool WouldSpill) {
  // Going down moves up what frees registers. Going up sinks what takes them.
  // A peak may be past saving at the limit, so later walks depart sooner.
  static constexpr std::pair<Direction, int> Rounds[] = {
      {Down, 100}, {Up, 100}, {Down, 75}, {Up, 75}, {Down, 0}, {Up, 0}};
  const int Floor = std::max({Limit[Of], StartAt[Down][Of], StartAt[Up][Of]});
  for (const auto &[Way, Percent] : Rounds) {
    const Pressure Peak = Present.Peak;
    if (Peak[Of] <= Floor)
      break;
    Pressure Threshold = Limit;
    Threshold[Of] = Limit[Of] * Percent / 100;
    Walk Tried = walk(Way, Of, Threshold);
    Pressure Allowed;
    Allowed[Of] = std::max(Tried.Peak[Of], Limit[Of]);
    Allowed[!Of] = std::max(Peak[!Of], Limit[!Of]);
    if (Tried.Peak[Of] > Peak[Of] || !isWithin(Tried.Peak, Allowed))
      continue;
    if (Tried.Cycles > MaxCycles)
      Tried = overlapWithin(Tried, Allowed);
    if (WouldSpill || Tried.Cycles <= MaxCycles)
      Present = std::move(Tried);
  }
  return Present.Peak[Of];
}

void BlockOrder::hasten(Pressure Limit) {
  if (Walk Tried = overlapWithin(Present, Limit);
      Tried.Cycles * (100 + MinSpeedup) <= Present.Cycles * 100)
    Present = std::move(Tried);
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
