//===- BFloat.cpp - Selecting instructions for bfloats --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each has a twin for halves, on the same chips and with the same operands.
// LLVM selects the twin, and then the opcode is changed.
//
//===----------------------------------------------------------------------===//

#include "gisel/BFloat.h"
#include "support/mir/Access.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"

using namespace llvm;
using namespace wavesel;

static std::string replaced(StringRef Text, StringRef Old, StringRef New) {
  return join(split(Text, Old), New);
}

/// Its twin is on more chips, and has a form that this one lacks.
static bool selectDotProduct(MachineInstr &MI, const GCNTarget &T) {
  if (!T.CPU.has(Feature::BFloatDot))
    return false;
  constexpr unsigned BothHalves = 8, NumPackedFlags = 4;
  MachineInstrBuilder Dot = MachineIRBuilder(MI)
                                .buildInstr(GCN::V_DOT2_F32_BF16)
                                .add(MI.getOperand(0));
  for (unsigned Source : {2, 3, 4})
    Dot.addImm(BothHalves).add(MI.getOperand(Source));
  Dot.add(MI.getOperand(5));
  for ([[maybe_unused]] unsigned Flag : seq(NumPackedFlags))
    Dot.addImm(0);
  constrainSelectedInstRegOperands(*Dot, T.TII, T.TRI, T.RBI);
  MI.eraseFromParent();
  return true;
}

bool wavesel::selectForBFloats(MachineInstr &MI, const GCNTarget &T,
                               InstructionSelector &Stock) {
  const Intrinsic::ID ID = intrinsicOf(MI);
  if (ID == Intrinsic::amdgcn_fdot2_f32_bf16)
    return selectDotProduct(MI, T);
  const StringRef Name = ID ? Intrinsic::getBaseName(ID) : "";
  if (!Name.contains("bf16") && !addsBFloats(MI))
    return false;

  // These sum in floats, as the twin with a float result does.
  const bool SumsFloats = Name.contains("bf16f32");
  const Register Result = MI.getOperand(0).getReg();
  if (ID) {
    const Intrinsic::ID Twin = Intrinsic::lookupIntrinsicID(
        replaced(replaced(Name, "bf16f32", "f32"), "bf16", "f16"));
    if (!Twin)
      return false;
    MI.getOperand(MI.getNumExplicitDefs()).setIntrinsicID(Twin);
  }
  if (SumsFloats)
    MI.getOperand(0).setReg(
        T.createRegister(T.MRI.getType(Result).changeElementSize(32), T.Vgpr));

  MachineInstrSpan Span(MI.getIterator(), MI.getParent());
  if (!Stock.select(MI)) {
    if (ID)
      MI.getOperand(MI.getNumExplicitDefs()).setIntrinsicID(ID);
    return false;
  }
  for (MachineInstr &New : Span) {
    const StringRef Selected = T.TII.getName(New.getOpcode());
    if (!Selected.contains("_F16"))
      continue;
    New.setDesc(T.TII.get(
        T.findOpcode(replaced(replaced(Selected, "_F16", "_BF16"), "_F32",
                              SumsFloats ? "_BF16F32" : "_F32"))));
    if (SumsFloats) {
      New.untieRegOperand(0);
      New.getOperand(0).setReg(Result);
      constrainSelectedInstRegOperands(New, T.TII, T.TRI, T.RBI);
    }
  }
  return true;
}
