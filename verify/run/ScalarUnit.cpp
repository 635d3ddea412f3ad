//===- ScalarUnit.cpp - Runs scalar arithmetic ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Binders.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

Operand run::sourceOperand(const DecodedInst &I, const Computation::Input &In,
                           const Operand &Flag) {
  if (!In.Operand)
    return Flag;
  Operand Op = I.Operands[*In.Operand];
  if (In.Width == 64 && (*I.Op)->has(Opcode::SignedLiteral) &&
      isUInt<32>(Op.Value))
    Op.Value = SignExtend64<32>(Op.Value);
  return Op;
}

static Action bindExecUpdate(const DecodedInst &I, const Opcode &Op) {
  return [&I, &Op](Wave &W) {
    const Operand Exec = Operand::scalar(sreg::Exec);
    Term Sources[] = {W.readTerm(I.Operands[1], Op.Alu->Width),
                      W.readTerm(Exec, Op.Alu->Width)};
    const Term Old = Sources[1];
    if (Op.has(Opcode::Inverted))
      std::swap(Sources[0], Sources[1]);
    const AluResult New = Op.Alu->Evaluate({Sources});
    W.writeTerm(I.Operands[0], Op.Does == Effect::SaveExec ? Old : New.Value);
    W.writeTerm(Exec, New.Value);
    W.Scc = New.Flag.isTrue();
  };
}

static Action bindArithmetic(const DecodedInst &I, const Hardware &HW) {
  std::optional<Computation> C = Computation::of(*I.Op, HW);
  if (!C)
    return nullptr;
  return [&I, C = std::move(*C)](Wave &W) {
    SmallVector<Term, 3> Values;
    for (const Computation::Input &In : C.inputs())
      Values.push_back(In.Operand
                           ? W.readTerm(sourceOperand(I, In, {}), In.Width)
                           : Term::boolean(W.Scc));
    const AluResult Result = C.evaluate(Values, Term(), {W.Mode});
    if (Result.Value.isValid())
      W.writeTerm(I.Operands[0], Result.Value);
    if (Result.Flag.isValid())
      W.Scc = Result.Flag.isTrue();
  };
}

Action run::bindScalarAlu(const DecodedInst &I, const Hardware &HW) {
  const Opcode &Op = I.Op->opcode();
  const unsigned Width = Op.has(Opcode::Wide) ? 64 : 32;
  if (Op.has(Opcode::PerLane))
    return nullptr;
  switch (Op.Does) {
  case Effect::SaveExec:
  case Effect::WriteExec:
    return bindExecUpdate(I, Op);
  case Effect::MoveIfScc:
    return [&I, Width, IsShort = Op.Roles[1] == Role::SImm16](Wave &W) {
      const uint64_t Value = W.read(I.Operands[1], Width);
      if (W.Scc)
        W.write(I.Operands[0], Width,
                IsShort ? SignExtend64<16>(Value) : Value);
    };
  case Effect::MoveRelative:
    return [&I, Width, MovesSource = Op.has(Opcode::IndexesSource)](Wave &W) {
      Operand To = I.Operands[0], From = I.Operands[1];
      (MovesSource ? From : To).Index += W.Scalars[sreg::M0];
      if (MovesSource || To.Index < sreg::Vcc)
        W.write(To, Width, W.read(From, Width));
    };
  default:
    return bindArithmetic(I, HW);
  }
}
