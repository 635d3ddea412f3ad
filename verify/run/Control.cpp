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

Action run::bindControl(const DecodedInst &I, const Hardware &HW) {
  const Opcode &Op = I.Op->opcode();
  const ArrayRef<Operand> Ops = I.Operands;
  switch (Op.Does) {
  case Effect::None:
    // Every access completes at once, and there are no caches.
    return [](Wave &) {};
  case Effect::End:
    return [](Wave &W) { W.Now = Wave::State::Ended; };
  case Effect::Barrier:
    return [](Wave &W) { W.Now = Wave::State::AtBarrier; };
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
