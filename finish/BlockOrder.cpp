//===- BlockOrder.cpp - Orders of a block, and their need of VGPRs --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "finish/BlockOrder.h"
#include <set>

using namespace llvm;
using namespace wavesel;

/// How many ready instructions are tried in the place of the next one.
constexpr unsigned MaxCandidates = 48;
/// The halves of SGPRs that another order may add.
constexpr int MaxScalarGrowth = 24;

BlockOrder::BlockOrder(const GCNTarget &T, LiveIntervals &LIS,
                       MachineBasicBlock &MBB, int Entry)
    : T(T), LIS(LIS), MBB(MBB) {
  for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
    Order.push_back(Nodes.size());
    Nodes.push_back({&MI});
  }
  findValues();
  findDependences();
  const Walk Given = walk(Down, Entry, INT_MAX);
  StartAt = {Entry, Given.End};
  ScalarRise = {Given.ScalarRise, walk(Up, Given.End, INT_MAX).ScalarRise};
  Peak = Given.Peak;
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
                      const int Size = Lanes.getNumLanes();
                      const bool IsVector = T.isVector(Reg);
                      Values.push_back(
                          {IsVector ? Size : 0,
                           IsVector ? 0 : Size,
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

BlockOrder::Walk BlockOrder::walk(Direction Way, int Start, int Limit) const {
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
  auto Change = [&](unsigned Position, int Value::*Size) {
    int Sum = 0;
    for (const unsigned Number : Nodes[Given[Position]].Values) {
      const Value &V = Values[Number];
      Sum += V.*Size * (!Touched[Number] && !V.IsAliveAt[Way]);
      Sum -=
          V.*Size * (Touched[Number] + 1 == V.NumTouches && !V.IsAliveAt[!Way]);
    }
    return Sum;
  };

  Walk Result = {{}, Start, Start, 0};
  for (int Sgprs = 0; !Ready.empty();) {
    unsigned Chosen = *Ready.begin(), Tried = 0;
    int Least = Change(Chosen, &Value::Vgprs);
    if (Least > 0 && Result.End + Least > Limit)
      for (const unsigned Other : Ready) {
        if (++Tried > MaxCandidates)
          break;
        if (const int Own = Change(Other, &Value::Vgprs);
            Own <= 0 && Own < Least &&
            Sgprs + Change(Other, &Value::Sgprs) <=
                ScalarRise[Way] + MaxScalarGrowth) {
          Chosen = Other;
          Least = Own;
        }
      }
    Result.Peak = std::max(Result.Peak, Result.End += Least);
    Sgprs += Change(Chosen, &Value::Sgprs);
    Result.ScalarRise = std::max(Result.ScalarRise, Sgprs);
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

int BlockOrder::relieve(int Limit) {
  // Going down moves up what frees registers. Going up sinks what takes them.
  for (const Direction Way : {Down, Up, Down, Up}) {
    if (Peak <= Limit)
      break;
    if (Walk Tried = walk(Way, StartAt[Way], Limit); Tried.Peak <= Peak) {
      Order = std::move(Tried.Order);
      Peak = Tried.Peak;
    }
  }
  return Peak;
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
