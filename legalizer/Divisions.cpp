//===- Divisions.cpp - Divisions with a constant operand ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Divisions.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace wavesel;

/// The remainder by a power of two is the distance from the multiple that is
/// nearer to zero. LLVM would multiply.
static bool maskRemainder(MachineInstr &MI, MachineIRBuilder &B) {
  const auto [Result, Dividend, Divisor] = MI.getFirst3Regs();
  APInt Value;
  if (!mi_match(getSrcRegIgnoringCopies(Divisor, *B.getMRI()), *B.getMRI(),
                m_ICstOrSplat(Value)) ||
      !Value.abs().isPowerOf2() || Value.abs().isOne())
    return false;
  const LLT Ty = B.getMRI()->getType(Result);
  const unsigned Width = Ty.getScalarSizeInBits();
  const auto Sign = B.buildAShr(Ty, Dividend, B.buildConstant(Ty, Width - 1));
  const auto Bias = B.buildLShr(
      Ty, Sign, B.buildConstant(Ty, Width - Value.abs().logBase2()));
  const auto Biased = B.buildAdd(Ty, Dividend, Bias);
  B.buildSub(Result, Dividend,
             B.buildAnd(Ty, Biased, B.buildConstant(Ty, -Value.abs())));
  return true;
}

static bool multiplyByInverse(MachineInstr &MI, MachineIRBuilder &B) {
  const auto [Result, Dividend, Divisor] = MI.getFirst3Regs();
  std::optional<FPValueAndVReg> Known;
  APFloat Inverse(0.0);
  if (!mi_match(Divisor, *B.getMRI(), m_GFCstOrSplat(Known)) ||
      !Known->Value.getExactInverse(&Inverse))
    return false;
  B.buildFMul(Result, Dividend,
              B.buildFConstant(B.getMRI()->getType(Result), Inverse),
              MI.getFlags());
  return true;
}

/// The legalizer knows a reciprocal by its constant, which it does not see in
/// an element of a vector.
static bool splitReciprocals(MachineInstr &MI, MachineIRBuilder &B) {
  const auto [Result, Dividend, Divisor] = MI.getFirst3Regs();
  const LLT Ty = B.getMRI()->getType(Result), Element = Ty.getScalarType();
  std::optional<FPValueAndVReg> Known;
  if (!Ty.isVector() ||
      !mi_match(Dividend, *B.getMRI(), m_GFCstOrSplat(Known)) ||
      !abs(Known->Value).isExactlyValue(1))
    return false;
  const auto One = B.buildFConstant(Element, Known->Value);
  SmallVector<Register, 4> Quotients;
  for (const MachineOperand &MO : B.buildUnmerge(Element, Divisor)->defs())
    Quotients.push_back(
        B.buildFDiv(Element, One, MO.getReg(), MI.getFlags()).getReg(0));
  B.buildBuildVector(Result, Quotients);
  return true;
}

void wavesel::shortenDivisions(const GCNTarget &T) {
  MachineIRBuilder B(T.MF);
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const bool IsFloat = MI.getOpcode() == TargetOpcode::G_FDIV;
      if (!IsFloat && MI.getOpcode() != TargetOpcode::G_SREM)
        continue;
      B.setInstrAndDebugLoc(MI);
      if (IsFloat ? multiplyByInverse(MI, B) || splitReciprocals(MI, B)
                  : maskRemainder(MI, B))
        MI.eraseFromParent();
    }
}
