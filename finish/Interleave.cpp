//===- Interleave.cpp - Other work in place of a stall --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// From gfx11 each stall on an ALU's result costs an instruction that announces
// it. LLVM's last scheduler weighs stalls against much else. This reorders each
// run of ALU instructions for them, and for the pairs that LLVM has missed
// because it swaps no sources. It changes no register.
//
//===----------------------------------------------------------------------===//

#include "finish/Duals.h"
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
  std::optional<DualHalf> Half;
  SmallVector<Dependence, 4> Needs = {};
  /// The cycles from its issue to the end of the run, if nothing else is in the
  /// way.
  unsigned Height = 0;
};

/// What issues in one cycle.
struct Slot {
  unsigned First;
  std::optional<unsigned> Second = {};
};

struct Timing {
  SmallVector<Slot, 0> Order;
  unsigned Stalls = 0, Cycles = 0;

  /// In halves of an instruction, since one s_delay_alu announces two stalls.
  unsigned length() const { return 2 * Order.size() + Stalls; }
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
  Step &Own = Steps.emplace_back(Step{&MI, T.Asked.has(Tuning::DualIssue)
                                               ? DualHalf::of(MI, T)
                                               : std::nullopt});
  if (Own.Half)
    // Each move to a pair claims all of it, and would seem to need the other.
    for (unsigned Number = MI.getNumOperands(); --Number;)
      if (MI.getOperand(Number).isReg() && MI.getOperand(Number).isDef())
        MI.removeOperand(Number);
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
/// the first, or the one with most behind it. A partner that is ready joins it.
Timing Run::issue(unsigned Reach, bool ByHeight) const {
  constexpr unsigned NotYet = UINT_MAX / 2;
  Timing Result;
  SmallVector<unsigned, 0> IssuedAt(Steps.size(), NotYet);
  SmallVector<unsigned, 32> Waiting;
  auto ReadyAt = [&](unsigned Index) {
    unsigned Ready = Result.Cycles;
    for (const auto [On, Latency] : Steps[Index].Needs)
      Ready = std::max(Ready, IssuedAt[On] + Latency);
    return Ready;
  };
  for (unsigned Next = 0; Next != Steps.size() || !Waiting.empty();) {
    while (Waiting.size() != Reach && Next != Steps.size())
      Waiting.push_back(Next++);
    unsigned *Best = nullptr, Earliest = NotYet;
    for (unsigned &Index : Waiting) {
      const unsigned Ready = ReadyAt(Index);
      if (Ready < Earliest || (Ready == Earliest && ByHeight && Best &&
                               Steps[Index].Height > Steps[*Best].Height)) {
        Best = &Index;
        Earliest = Ready;
      }
      if (Earliest == Result.Cycles && !ByHeight)
        break;
    }
    Slot &Present = Result.Order.emplace_back(Slot{*Best});
    Waiting.erase(Best);
    if (const std::optional<DualHalf> &Half = Steps[Present.First].Half) {
      unsigned *Partner = find_if(Waiting, [&](unsigned Index) {
        return Steps[Index].Half && ReadyAt(Index) <= Earliest &&
               Half->fits(*Steps[Index].Half, T);
      });
      if (Partner != Waiting.end()) {
        Present.Second = *Partner;
        IssuedAt[*Partner] = Earliest;
        Waiting.erase(Partner);
      }
    }
    Result.Stalls += Earliest != Result.Cycles;
    Result.Cycles = (IssuedAt[Present.First] = Earliest) + 1;
  }
  return Result;
}

void Run::finish(MachineBasicBlock &MBB, MachineBasicBlock::iterator End) {
  if (Steps.size() > 1) {
    for (const Step &Own : reverse(Steps))
      for (const auto [On, Latency] : Own.Needs)
        Steps[On].Height = std::max(Steps[On].Height, Own.Height + Latency);
    Timing Best = issue(1, /*ByHeight=*/false);
    const unsigned Given = Best.length();
    const bool MayPair =
        count_if(Steps, [](const Step &Own) { return bool(Own.Half); }) > 1;
    for (const bool ByHeight : {false, true})
      if (Best.Stalls || MayPair)
        if (Timing Other = issue(Window, ByHeight);
            Other.length() < Best.length() && Other.Cycles <= Best.Cycles)
          Best = std::move(Other);
    auto MoveToEnd = [&](unsigned Index) {
      const MachineBasicBlock::iterator MI = Steps[Index].MI;
      MI->clearKillInfo();
      MBB.splice(End, &MBB, MI, next_nodbg(MI, End));
    };
    if (Best.length() != Given)
      for (const auto [First, Second] : Best.Order) {
        MoveToEnd(First);
        if (Second) {
          MoveToEnd(*Second);
          Steps[First].Half->join(*Steps[*Second].Half, T);
        }
      }
  }
  Steps.clear();
  Units.clear();
}

/// Joins a move that has stayed alone with an instruction beyond \p Wait, where
/// it takes no time either.
static void joinAcross(MachineInstr &Wait, const GCNTarget &T) {
  MachineBasicBlock &MBB = *Wait.getParent();
  const MachineBasicBlock::iterator At = Wait;
  if (At == MBB.begin())
    return;
  MachineInstr &Move = *prev_nodbg(At, MBB.begin());
  const std::optional<DualHalf> Lone = DualHalf::of(Move, T);
  if (!Lone || !Move.isMoveImmediate() || !Move.getOperand(1).isImm())
    return;
  const Register Result = Move.getOperand(0).getReg();
  for (MachineInstr &MI : instructionsWithoutDebug(std::next(At), MBB.end())) {
    if (!isPlainAlu(MI) || MI.isBundled() || MI.readsRegister(Result, &T.TRI) ||
        MI.modifiesRegister(Result, &T.TRI) ||
        MI.modifiesRegister(GCN::EXEC, &T.TRI))
      return;
    if (const std::optional<DualHalf> Half = DualHalf::of(MI, T);
        Half && Half->fits(*Lone, T))
      return Half->join(*Lone, T);
  }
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
    if (T.Asked.has(Tuning::DualIssue))
      for (MachineInstr &MI : MBB)
        if (MI.getOpcode() == GCN::S_WAITCNT ||
            MI.getOpcode() == GCN::S_WAIT_KMCNT)
          joinAcross(MI, T);
  }
}
