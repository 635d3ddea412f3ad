//===- ScalarUnit.cpp - Running SALU instructions -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Binders.h"
#include "verify/semantics/Alu.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

Operand run::sourceOperand(const DecodedInst &I, unsigned Index,
                           unsigned Width) {
  Operand Op = I.Operands[Index];
  if (Width == 64 && I.Mnemonic.contains("_I64") && isUInt<32>(Op.Value))
    Op.Value = SignExtend64<32>(Op.Value);
  return Op;
}

/// s_OP_saveexec and s_OP_wrexec apply OP to their source and EXEC, and put the
/// result in EXEC. The first gives the old mask, the second the new.
static Action bindExecUpdate(const DecodedInst &I, bool Saves) {
  auto [Stem, Type] = I.Mnemonic.split(Saves ? "_SAVEEXEC" : "_WREXEC");
  // ANDN1 and ORN1 negate the source, where ANDN2 and ORN2 negate EXEC.
  bool Swaps = Stem.consume_back("N1");
  const AluOp *Op = findAluOp((Stem + (Swaps ? "N2" : "") + Type).str());
  if (!Op)
    return nullptr;
  return [=, &I](Wave &W) {
    Operand Exec = Operand::scalar(sreg::Exec);
    Term Old = W.readTerm(Exec, Op->Sources[0]);
    Term Source = W.readTerm(I.Operands[1], Op->Sources[0]);
    AluResult New =
        Swaps ? Op->Evaluate({Old, Source}) : Op->Evaluate({Source, Old});
    W.writeTerm(I.Operands[0], Saves ? Old : New.Value);
    W.writeTerm(Exec, New.Value);
    W.Scc = New.Flag.isTrue();
  };
}

/// Moves that SCC allows, or whose register number M0 adds to.
static Action bindMove(const DecodedInst &I) {
  StringRef Name = I.Mnemonic;
  unsigned Width = Name.ends_with("64") ? 64 : 32;
  if (Name.starts_with("S_CMOV"))
    return [&I, Width, IsShort = Name == "S_CMOVK_I32"](Wave &W) {
      uint64_t Value = W.read(I.Operands[1], Width);
      if (W.Scc)
        W.write(I.Operands[0], Width,
                IsShort ? SignExtend64<16>(Value) : Value);
    };
  if (!Name.starts_with("S_MOVRELS_") && !Name.starts_with("S_MOVRELD_"))
    return nullptr;
  return [&I, Width, MovesSource = Name.starts_with("S_MOVRELS_")](Wave &W) {
    Operand To = I.Operands[0], From = I.Operands[1];
    (MovesSource ? From : To).Index += W.Scalars[sreg::M0];
    if (!MovesSource && To.Index >= sreg::Vcc)
      return;
    W.write(To, Width, W.read(From, Width));
  };
}

Action run::bindScalarAlu(const DecodedInst &I, const Hardware &) {
  if (!I.Mnemonic.starts_with("S_"))
    return nullptr;
  if (I.Mnemonic.contains("EXEC_"))
    return bindExecUpdate(I, I.Mnemonic.contains("SAVEEXEC"));
  const AluOp *Op = findAluOp(I.Opcode);
  if (!Op)
    return bindMove(I);

  SmallVector<Operand, 3> Sources;
  for (auto [Index, Width] : enumerate(Op->Sources))
    Sources.push_back(
        Width == 1 ? Operand() : sourceOperand(I, I.NumResults + Index, Width));
  // The disassembler leaves the operand for the old value blank.
  if (I.Mnemonic.starts_with("S_BITSET"))
    Sources.back() = I.Operands[0];
  return [&I, Op, Sources](Wave &W) {
    SmallVector<Term, 3> Values;
    for (auto [Source, Width] : zip(Sources, Op->Sources))
      Values.push_back(Width == 1 ? Term::boolean(W.Scc)
                                  : W.readTerm(Source, Width));
    AluResult Result = Op->Evaluate(Values);
    if (Result.Value.isValid())
      W.writeTerm(I.Operands[0], Result.Value);
    if (Result.Flag.isValid())
      W.Scc = Result.Flag.isTrue();
  };
}
