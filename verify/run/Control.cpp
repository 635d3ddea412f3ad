//===- Control.cpp - Branches, calls, barriers and modes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Binders.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

static Action bindBranch(const DecodedInst &I, const Opcode &Op) {
  return [&I, &Op](Wave &W) {
    const bool Holds = Op.has(Opcode::OnScc) ? W.Scc
                       : Op.has(Opcode::OnVcc)
                           ? W.readMask(Operand::scalar(sreg::Vcc)) != 0
                           : !Op.has(Opcode::OnExec) || W.exec();
    if (Holds != Op.has(Opcode::Inverted))
      W.Pc += 4 * SignExtend64<16>(I.Operands[0].Value);
  };
}

static Action bindHardwareRegister(const DecodedInst &I, const Hardware &HW) {
  const RegisterField Field(*I.Op);
  const unsigned Id = Field.Register, Low = Field.Low;
  const uint32_t Mask = maskTrailingOnes<uint32_t>(Field.Width) << Low;
  const bool Reads = (*I.Op)->Does == Effect::GetRegister;
  if (Id == RegisterField::IbStatus2 && Reads && HW.Gen == Generation::Gfx1250)
    return [&I](Wave &W) { W.write(I.Operands[0], 32, 0); };
  if (Id == RegisterField::Apertures && Reads)
    return [=, &I](Wave &W) {
      uint32_t Both = W.Scalars[sreg::SharedBase + 1] |
                      W.Scalars[sreg::PrivateBase + 1] >> 16;
      W.write(I.Operands[0], 32, (Both & Mask) >> Low);
    };
  if (Id != RegisterField::Mode &&
      !(Id - RegisterField::FlatScratchLow < 2 && HW.Gen == Generation::Gfx10))
    return nullptr;
  return [=, &I](Wave &W) {
    uint32_t &Register =
        Id == RegisterField::Mode
            ? W.Mode
            : W.Scalars[sreg::FlatScratch + Id - RegisterField::FlatScratchLow];
    if (Reads)
      W.write(I.Operands[0], 32, (Register & Mask) >> Low);
    else
      Register = (Register & ~Mask) | (W.read(I.Operands[0], 32) << Low & Mask);
  };
}

static void setIndex(Wave &W, const Operand &Index) {
  W.Scalars[sreg::M0] = (W.Scalars[sreg::M0] & ~0xffu) | W.read(Index, 8);
}

static Action bindWait(const DecodedInst &I, const Hardware &HW) {
  // A register would add to the count.
  if (I[Role::SDst].File != Operand::Null)
    return nullptr;
  return [Counts = waitsOf(*I.Op, HW)](Wave &W) {
    for (auto [Q, Left] : enumerate(Counts))
      if (Left)
        W.Loads.wait(static_cast<Queue>(Q), *Left);
  };
}

/// From gfx12, signalling and waiting are two instructions that name a barrier.
static Action bindBarrier(const DecodedInst &I, const Hardware &HW) {
  constexpr uint16_t OfWorkGroup = 0xffff;
  const Opcode &Op = I.Op->opcode();
  const bool IsSplit = HW.Gen >= Generation::Gfx12;
  if (IsSplit &&
      (I.Operands.empty() || uint16_t(I.Operands[0].Value) != OfWorkGroup))
    return nullptr;
  if (Op.Does == Effect::Signal)
    return [&Op](Wave &W) {
      if (Op.has(Opcode::OnScc))
        W.Scc = all_of(W.Group.Waves, [&](const Wave &Other) {
          return Other.Signals <= W.Signals;
        });
      ++W.Signals;
    };
  return [IsSplit](Wave &W) {
    W.Signals += !IsSplit;
    ++W.BarrierWaits;
    W.Now = Wave::State::AtBarrier;
  };
}

static Action bindExport(ArrayRef<Operand> Ops) {
  constexpr size_t MaxExports = 1 << 20;
  return [Ops](Wave &W) {
    if (W.Group.Exports.size() + popcount(W.exec()) > MaxExports)
      return W.stop(RunStatus::StepLimit, {},
                    "the run passed the limit of " + Twine(MaxExports) +
                        " exports");
    for (unsigned Lane : W.activeLanes()) {
      Export Own{{W.Group.Id, W.Number, Lane}, unsigned(Ops[0].Value)};
      for (unsigned Index : seq(4))
        if (Ops[1 + Index].File != Operand::Null)
          Own.Values[Index] = W.read(Ops[1 + Index], 32, Lane);
      W.Group.Exports.push_back(Own);
    }
  };
}

Action run::bindControl(const DecodedInst &I, const Hardware &HW) {
  const Opcode &Op = I.Op->opcode();
  const ArrayRef<Operand> Ops = I.Operands;
  switch (Op.Does) {
  case Effect::None:
    return [](Wave &) {};
  case Effect::Export:
    return bindExport(Ops);
  case Effect::Wait:
    return bindWait(I, HW);
  case Effect::Cache:
    return [&I](Wave &W) { W.Loads.issue(I, Queue::Vector); };
  case Effect::Message:
    // From gfx11, message 3 frees the VGPRs of a wave that is about to end.
    if (HW.Gen < Generation::Gfx11 || Ops[0].Value != 3)
      return nullptr;
    return [](Wave &) {};
  case Effect::ReadClock:
    return [&I, &HW](Wave &W) {
      W.write(I.Operands[0], 64, W.Steps);
      if (HW.Gen < Generation::Gfx11)
        W.Loads.issue(I, Queue::Scalar);
    };
  case Effect::SetBanks:
    return [Ops](Wave &W) { W.Banks = Ops[0].Value & 0xff; };
  case Effect::AddPc:
    return [Ops, IsShort = I.Bytes == 8](Wave &W) {
      const uint64_t Distance = W.read(Ops[0], 64);
      W.Pc += IsShort ? SignExtend64<32>(Distance) : Distance;
    };
  case Effect::End:
    return [](Wave &W) { W.Now = Wave::State::Ended; };
  case Effect::Signal:
  case Effect::Barrier:
    return bindBarrier(I, HW);
  case Effect::Trap:
    return [](Wave &W) { W.stop(RunStatus::Fault, {}, "the kernel trapped"); };
  case Effect::Branch:
    return bindBranch(I, Op);
  case Effect::GetPc:
    return [Ops](Wave &W) { W.write(Ops[0], 64, W.Pc); };
  case Effect::SetPc:
    return [Ops](Wave &W) { W.Pc = W.read(Ops[0], 64); };
  case Effect::SwapPc:
    return [Ops](Wave &W) {
      W.write(Ops[0], 64, std::exchange(W.Pc, W.read(Ops[1], 64)));
    };
  case Effect::Call:
    return [Ops](Wave &W) {
      W.write(Ops[0], 64, W.Pc);
      W.Pc += 4 * SignExtend64<16>(Ops[1].Value);
    };
  case Effect::SetRounding:
  case Effect::SetDenormals:
    return [Ops, Low = Op.Does == Effect::SetRounding ? 0 : 4](Wave &W) {
      W.Mode = FloatMode{W.Mode}.with(Low, 4, Ops[0].Value).Bits;
    };
  case Effect::GetRegister:
  case Effect::SetRegister:
    return bindHardwareRegister(I, HW);
  case Effect::IndexOn:
    return [Ops](Wave &W) {
      setIndex(W, Ops[0]);
      W.IndexedOperands = W.read(Ops[1], 4);
    };
  case Effect::SetIndex:
    return [Ops](Wave &W) { setIndex(W, Ops[0]); };
  case Effect::IndexOff:
    return [](Wave &W) { W.IndexedOperands = 0; };
  default:
    return nullptr;
  }
}
