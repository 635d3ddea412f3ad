//===- Interleave.cpp - Other work in place of a stall --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// From gfx11 each stall on an ALU's result costs an instruction that announces
// it. LLVM's last scheduler weighs stalls against much else. This reorders each
// run of ALU instructions for them alone, and changes no register.
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "llvm/CodeGen/TargetSchedule.h"

using namespace llvm;
using namespace wavesel;

/// How many instructions that have not issued are looked at.
constexpr unsigned Window = 48;

namespace {
struct Dependence {
  unsigned On, Latency;
};

struct Step {
  MachineInstr *MI;
  SmallVector<Dependence, 4> Needs = {};
  /// The cycles from its issue to the end of the run, if nothing else is in the
  /// way.
  unsigned Height = 0;
};

struct Timing {
  SmallVector<unsigned, 0> Order;
  unsigned Stalls = 0, Cycles = 0;
};

class Run {
public:
  Run(const GCNTarget &T, const TargetSchedModel &Model) : T(T), Model(Model) {}
  void append(MachineInstr &MI);
  /// Reorders the run, which ends before \p End, and starts another.
  void finish(MachineBasicBlock &MBB, MachineBasicBlock::iterator End);

private:
  struct Use {
    std::optional<Dependence> Writer;
    SmallVector<unsigned, 2> Readers;
  };

  Timing issue(unsigned Reach, bool ByHeight) const;

  const GCNTarget &T;
  const TargetSchedModel &Model;
  SmallVector<Step, 0> Steps;
  SmallDenseMap<MCRegUnit, Use, 32> Units;
};
} // namespace

void Run::append(MachineInstr &MI) {
  const unsigned Index = Steps.size();
  Step &Own = Steps.emplace_back(Step{&MI});
  auto Need = [&](Dependence D) {
    if (D.On != Index && (Own.Needs.empty() || Own.Needs.back().On != D.On ||
                          Own.Needs.back().Latency < D.Latency))
      Own.Needs.push_back(D);
  };
  for (const MachineOperand &MO : MI.all_uses())
    for (const MCRegUnit Unit : T.TRI.regunits(MO.getReg())) {
      Use &U = Units[Unit];
      if (U.Writer)
        Need(*U.Writer);
      U.Readers.push_back(Index);
    }
  for (const MachineOperand &MO : MI.all_defs()) {
    // The vector unit forwards a mask to itself, and SCC is at hand.
    const bool IsForwarded = MO.isImplicit() || (isKind(MI, GCN::VALU_KIND) &&
                                                 !T.isVector(MO.getReg()));
    const unsigned Latency =
        IsForwarded
            ? 1
            : Model.computeOperandLatency(&MI, MO.getOperandNo(), nullptr, 0);
    for (const MCRegUnit Unit : T.TRI.regunits(MO.getReg())) {
      Use &U = Units[Unit];
      if (U.Writer)
        Need({U.Writer->On, 1});
      for (const unsigned Reader : std::exchange(U.Readers, {}))
        Need({Reader, 1});
      U.Writer = {Index, Latency};
    }
  }
}

/// Of the first \p Reach that remain, each time takes one that stalls least:
/// the first, or the one with most behind it.
Timing Run::issue(unsigned Reach, bool ByHeight) const {
  constexpr unsigned NotYet = UINT_MAX / 2;
  Timing Result;
  SmallVector<unsigned, 0> IssuedAt(Steps.size(), NotYet);
  SmallVector<unsigned, 32> Waiting;
  for (unsigned Next = 0; Result.Order.size() != Steps.size();) {
    while (Waiting.size() != Reach && Next != Steps.size())
      Waiting.push_back(Next++);
    unsigned *Best = nullptr, Earliest = NotYet;
    for (unsigned &Index : Waiting) {
      unsigned Ready = Result.Cycles;
      for (const auto [On, Latency] : Steps[Index].Needs)
        Ready = std::max(Ready, IssuedAt[On] + Latency);
      if (Ready < Earliest || (Ready == Earliest && ByHeight && Best &&
                               Steps[Index].Height > Steps[*Best].Height)) {
        Best = &Index;
        Earliest = Ready;
      }
      if (Earliest == Result.Cycles && !ByHeight)
        break;
    }
    Result.Stalls += Earliest != Result.Cycles;
    Result.Cycles = (IssuedAt[*Best] = Earliest) + 1;
    Result.Order.push_back(*Best);
    Waiting.erase(Best);
  }
  return Result;
}

void Run::finish(MachineBasicBlock &MBB, MachineBasicBlock::iterator End) {
  if (Steps.size() > 2) {
    for (const Step &Own : reverse(Steps))
      for (const auto [On, Latency] : Own.Needs)
        Steps[On].Height = std::max(Steps[On].Height, Own.Height + Latency);
    Timing Best = issue(1, /*ByHeight=*/false);
    const unsigned Given = Best.Stalls;
    for (const bool ByHeight : {false, true})
      if (Best.Stalls)
        if (Timing Other = issue(Window, ByHeight);
            Other.Stalls < Best.Stalls && Other.Cycles <= Best.Cycles)
          Best = std::move(Other);
    if (Best.Stalls != Given)
      for (const unsigned Index : Best.Order) {
        const MachineBasicBlock::iterator MI = Steps[Index].MI;
        MI->clearKillInfo();
        MBB.splice(End, &MBB, MI, next_nodbg(MI, End));
      }
  }
  Steps.clear();
  Units.clear();
}

void wavesel::interleaveAlu(const GCNTarget &T) {
  if (!T.CPU.has(Feature::Gfx11Insts))
    return;
  TargetSchedModel Model;
  Model.init(&T.MF.getSubtarget());
  Run Present(T, Model);
  for (MachineBasicBlock &MBB : T.MF) {
    for (MachineInstr &MI : MBB)
      if (isPlainAlu(MI) && !MI.isBundled())
        Present.append(MI);
      else if (!MI.isDebugInstr())
        Present.finish(MBB, MI);
    Present.finish(MBB, MBB.end());
  }
}
