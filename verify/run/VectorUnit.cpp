//===- VectorUnit.cpp - Runs vector arithmetic ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Binders.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

namespace {
/// A Computation, with the registers of one instruction.
struct VectorInstruction {
  void operator()(Wave &W) const;

  Computation Does;
  std::optional<LanePermutation> Dpp;
  SmallVector<Operand, 4> Sources;
  Operand Result, Flag;
  bool WritesExec = false;
};
} // namespace

/// \p Op as relative addressing moves it. \p Bit is its own in that mode.
static Operand indexed(const Wave &W, Operand Op, unsigned Bit) {
  if (W.IndexedOperands >> Bit & 1 && Op.File == Operand::Vector)
    Op.Index += W.Scalars[sreg::M0] & 0xff;
  return Op;
}

void VectorInstruction::operator()(Wave &W) const {
  const Operand To = indexed(W, Result, 3);
  const unsigned Width = Does.resultWidth();
  SmallVector<Term, 4> Values(Sources.size());
  // DPP reads other lanes, so no lane is written until all are computed.
  SmallVector<std::pair<unsigned, uint64_t>, 64> Written;
  uint64_t Exec = W.exec(), Flags = 0;
  for (unsigned Lane : lanesOf(Dpp ? Exec & Dpp->Enabled : Exec)) {
    const int From = Dpp ? Dpp->From[Lane] : Lane;
    const bool IsMissing = Dpp && (From < 0 || unsigned(From) >= W.Size ||
                                   !(Dpp->FetchesInactive || Exec >> From & 1));
    if (IsMissing && !Dpp->ReadsZero)
      continue;
    for (auto [Index, Source, In] : enumerate(Sources, Does.inputs())) {
      if (In.Width == 1)
        Values[Index] = Term::boolean(W.readMask(Source) >> Lane & 1);
      else if (!Index && IsMissing)
        Values[Index] = Term::constant(In.Width, 0);
      else
        Values[Index] = W.readTerm(indexed(W, Source, Index), In.Width,
                                   Index ? Lane : From);
    }
    const AluResult R = Does.evaluate(
        Values, Does.keepsBits() ? W.readTerm(To, Width, Lane) : Term(),
        {W.Mode});
    Flags |= R.Flag.zextValue() << Lane;
    Written.emplace_back(Lane, R.Value.zextValue());
  }
  for (auto [Lane, Register] : Written)
    W.write(To, Width, Register, Lane);
  W.writeMask(Flag, Flags);
  if (WritesExec)
    W.writeMask(Operand::scalar(sreg::Exec), Flags);
}

Action run::bindVectorAlu(const DecodedInst &I, const Hardware &HW) {
  const MachineOp &Op = *I.Op;
  const std::optional<Computation> C = Computation::of(Op, HW);
  if (!C || !Op->has(Opcode::PerLane))
    return nullptr;
  VectorInstruction V{*C};
  if (LanePermutation::isUsedBy(Op.opcode()) &&
      !(V.Dpp = LanePermutation::of(Op)))
    return nullptr;
  const Operand Vcc = Operand::scalar(sreg::Vcc);
  for (const Computation::Input &In : C->inputs())
    V.Sources.push_back(sourceOperand(I, In, Vcc));
  if (C->resultWidth())
    V.Result = I.Operands[0];
  V.WritesExec = Op->has(Opcode::WritesExec);
  // The short encodings write VCC, except that from gfx10 v_cmpx has only EXEC.
  if (C->flagOperand())
    V.Flag = I.Operands[*C->flagOperand()];
  else if (C->writesFlag() && !(V.WritesExec && HW.Gen >= Generation::Gfx10))
    V.Flag = Vcc;
  return V;
}
