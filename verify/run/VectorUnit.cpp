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
  /// Its results, before any is written.
  struct Outcome {
    SmallVector<std::pair<unsigned, uint64_t>, 64> Written;
    uint64_t Flags = 0;
  };

  static std::optional<VectorInstruction> of(const DecodedInst &I,
                                             const Hardware &HW);
  Outcome compute(const Wave &W) const;
  void commit(Wave &W, const Outcome &Done) const;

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

VectorInstruction::Outcome VectorInstruction::compute(const Wave &W) const {
  const Operand To = indexed(W, Result, 3);
  const unsigned Width = Does.resultWidth();
  SmallVector<Term, 4> Values(Sources.size());
  Outcome Done;
  const uint64_t Exec = W.exec();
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
    Done.Flags |= R.Flag.zextValue() << Lane;
    Done.Written.emplace_back(Lane, R.Value.zextValue());
  }
  return Done;
}

void VectorInstruction::commit(Wave &W, const Outcome &Done) const {
  const Operand To = indexed(W, Result, 3);
  for (auto [Lane, Register] : Done.Written)
    W.write(To, Does.resultWidth(), Register, Lane);
  W.writeMask(Flag, Done.Flags);
  if (WritesExec)
    W.writeMask(Operand::scalar(sreg::Exec), Done.Flags);
}

std::optional<VectorInstruction> VectorInstruction::of(const DecodedInst &I,
                                                       const Hardware &HW) {
  const MachineOp &Op = *I.Op;
  const std::optional<Computation> C = Computation::of(Op, HW);
  if (!C || !Op->has(Opcode::PerLane))
    return std::nullopt;
  VectorInstruction V{*C};
  if (LanePermutation::isUsedBy(Op.opcode()) &&
      !(V.Dpp = LanePermutation::of(Op)))
    return std::nullopt;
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

/// Both halves read their sources before either writes.
static Action bindDual(const DecodedInst &I, const Hardware &HW) {
  SmallVector<VectorInstruction, 2> Both;
  unsigned Next = 2;
  for (auto [Result, Row] : enumerate((*I.Op)->Halves)) {
    DecodedInst Half;
    Half.Operands.push_back(I.Operands[Result]);
    SmallVector<std::optional<int64_t>> Immediates(1);
    for (; Immediates.size() != Row.Roles.size(); ++Next) {
      Half.Operands.push_back(I.Operands[Next]);
      Immediates.push_back(I.Op->immediateAt(Next));
    }
    Half.Op.emplace(Row, Immediates);
    const std::optional<VectorInstruction> V = VectorInstruction::of(Half, HW);
    if (!V || HW.WaveSize != 32)
      return nullptr;
    Both.push_back(*V);
  }
  return [Both](Wave &W) {
    const VectorInstruction::Outcome X = Both[0].compute(W);
    Both[1].commit(W, Both[1].compute(W));
    Both[0].commit(W, X);
  };
}

Action run::bindVectorAlu(const DecodedInst &I, const Hardware &HW) {
  if ((*I.Op)->Does == Effect::Dual)
    return bindDual(I, HW);
  std::optional<VectorInstruction> V = VectorInstruction::of(I, HW);
  if (!V)
    return nullptr;
  return [V = std::move(*V)](Wave &W) { V.commit(W, V.compute(W)); };
}
