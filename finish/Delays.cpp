//===- Delays.cpp - Where a wave would stall on its own result ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// From gfx11 a SIMD does not turn to another wave when one stalls on an ALU's
// result, unless s_delay_alu has announced the stall. That is only a hint: the
// code is right without it. Time passes in a stall, and other results arrive
// meanwhile. LLVM does not count that time, and announces those results too.
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetSchedule.h"

using namespace llvm;
using namespace wavesel;

namespace {
enum Pipe : uint8_t { Vector, Transcendental, Scalar, NumPipes };

/// A register that an ALU is still computing.
struct Pending {
  Register Reg;
  Pipe In;
  /// Its instruction's place among those of its pipe.
  unsigned Number;
  unsigned ReadyAt;
  bool IsSgpr;
  /// A compare's mask or a carry, which the vector unit forwards to itself.
  bool IsForwarded;
};

/// One wave, which issues an instruction in each cycle unless it stalls.
class Clock {
public:
  explicit Clock(const GCNTarget &T) : T(T) {
    Model.init(&T.MF.getSubtarget());
  }

  /// Issues \p MI, and gives s_delay_alu's code for its stall, or zero.
  unsigned issue(const MachineInstr &MI);
  void drain() { InFlight.clear(); }

private:
  std::optional<Pipe> pipeOf(const MachineInstr &MI) const;
  void interlock(const MachineInstr &MI);
  unsigned awaitOperands(const MachineInstr &MI, Pipe Own);

  const GCNTarget &T;
  TargetSchedModel Model;
  SmallVector<Pending, 16> InFlight;
  std::array<unsigned, NumPipes> Issued = {};
  unsigned Now = 0;
};
} // namespace

/// The codes of a pipe count instructions back, or for the scalar one, cycles.
static constexpr struct {
  unsigned First, Count;
} Codes[NumPipes] = {{1, 4}, {5, 3}, {9, 3}};

/// s_delay_alu has a code for the next instruction, and one for a second that
/// comes a few after that.
constexpr unsigned SkipShift = 4, SecondShift = 7, MaxSkip = 5;

std::optional<Pipe> Clock::pipeOf(const MachineInstr &MI) const {
  if (isKind(MI, GCN::SALU_KIND))
    return Scalar;
  if (!isKind(MI, GCN::VALU_KIND))
    return std::nullopt;
  const bool IsMatrix = T.CPU.has(Feature::Gfx1250Insts) &&
                        T.TII.getName(MI.getOpcode()).contains("WMMA");
  return IsMatrix || isKind(MI, GCN::TRANS_KIND) ? Transcendental : Vector;
}

/// Waits for what the sequencer awaits by itself, while other waves run.
void Clock::interlock(const MachineInstr &MI) {
  auto Await = [&](auto Matters) {
    for (const Pending &P : InFlight)
      if (Matters(P))
        Now = std::max(Now, P.ReadyAt);
  };
  auto IsOfVectorUnit = [](const Pending &P) { return P.In != Scalar; };
  auto IsMask = [](const Pending &P) { return P.In != Scalar && P.IsSgpr; };
  if (MI.getOpcode() == GCN::S_WAITCNT_DEPCTR) {
    // A field of zero waits for all such writes.
    constexpr int64_t Vgprs = 0xf000, Sgprs = 0xe00, Vcc = 2, OfScalarUnit = 1;
    const int64_t Fields = MI.getOperand(0).getImm();
    if (!(Fields & Vgprs))
      Await(IsOfVectorUnit);
    Await([&](const Pending &P) {
      const bool IsVcc = T.TRI.regsOverlap(P.Reg, GCN::VCC);
      return P.In == Scalar ? !(Fields & OfScalarUnit)
                            : P.IsSgpr && !(Fields & (IsVcc ? Vcc : Sgprs));
    });
  } else if (isKind(MI, GCN::SALU_KIND | GCN::SMEM_KIND)) {
    if (any_of(MI.operands(), std::mem_fn(&MachineOperand::isReg)))
      Await(IsMask);
  } else if (!isKind(MI, GCN::VALU_KIND) && MI.mayLoadOrStore()) {
    Await(IsOfVectorUnit);
  }
}

/// The last operand to arrive covers the others.
unsigned Clock::awaitOperands(const MachineInstr &MI, Pipe Own) {
  unsigned Code = 0, Until = Now;
  for (const Pending &P : InFlight) {
    if (P.ReadyAt <= Until || (P.IsForwarded && Own != Scalar) ||
        none_of(MI.explicit_uses(), [&](const MachineOperand &MO) {
          return MO.isReg() && !MO.isUndef() &&
                 T.TRI.regsOverlap(MO.getReg(), P.Reg);
        }))
      continue;
    const auto [First, Count] = Codes[P.In];
    const unsigned Distance = P.In == Scalar ? std::min(P.ReadyAt - Now, Count)
                                             : Issued[P.In] - P.Number;
    if (Distance <= Count) {
      Code = First + Distance - 1;
      Until = P.ReadyAt;
    }
  }
  Now = Until;
  return Code;
}

unsigned Clock::issue(const MachineInstr &MI) {
  interlock(MI);
  const std::optional<Pipe> Own = pipeOf(MI);
  unsigned Stall = 0;
  if (Own) {
    Stall = awaitOperands(MI, *Own);
    for (const MachineOperand &MO : MI.all_defs()) {
      const bool IsSgpr = *Own == Scalar || !T.isVector(MO.getReg());
      InFlight.push_back(
          {MO.getReg(), *Own, Issued[*Own],
           Now +
               Model.computeOperandLatency(&MI, MO.getOperandNo(), nullptr, 0),
           IsSgpr,
           *Own == Vector && IsSgpr && (MI.isCompare() || MO.getOperandNo())});
    }
    ++Issued[*Own];
  }
  Now += 1 + (MI.getOpcode() == GCN::S_NOP ? MI.getOperand(0).getImm() : 0);
  erase_if(InFlight, [&](const Pending &P) { return P.ReadyAt <= Now; });
  return Stall;
}

void wavesel::announceStalls(const GCNTarget &T) {
  // A wave that is alone has no other to give way to.
  if (!T.CPU.has(Feature::Gfx11Insts) ||
      T.MF.getFunction()
          .getFnAttribute("amdgpu-waves-per-eu")
          .getValueAsString()
          .ends_with(",1"))
    return;
  Clock Wave(T);
  for (MachineBasicBlock &MBB : T.MF) {
    // The last s_delay_alu, while it has room for a second code.
    MachineOperand *Open = nullptr;
    unsigned Skip = 0;
    for (MachineInstr &MI : MBB.instrs()) {
      if (MI.isMetaInstruction() || MI.isBundle())
        continue;
      // It is not known how these count in a skip.
      if (++Skip > MaxSkip || MI.isInlineAsm() ||
          MI.getOpcode() == GCN::S_SET_VGPR_MSB)
        Open = nullptr;
      const unsigned Stall = Wave.issue(MI);
      // A jump takes longer than any result.
      if (MI.isBarrier() || MI.isCall()) {
        Wave.drain();
        Open = nullptr;
      }
      if (!Stall || MI.isBundledWithPred())
        continue;
      if (Open) {
        Open->setImm(Open->getImm() | Skip << SkipShift | Stall << SecondShift);
        Open = nullptr;
        continue;
      }
      Open = &BuildMI(MBB, MI, DebugLoc(), T.TII.get(GCN::S_DELAY_ALU))
                  .addImm(Stall)
                  ->getOperand(0);
      Skip = 0;
    }
  }
}
