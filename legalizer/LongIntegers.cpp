//===- LongIntegers.cpp - Integers of 128 bits in halves ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM extends a boolean to 128 bits one bit at a time, and joins the compares
// of two halves by a select of booleans that it has made numbers.
//
//===----------------------------------------------------------------------===//

#include "legalizer/LongIntegers.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

constexpr LLT S128 = LLT::scalar(128);

static std::pair<Register, Register> halvesOf(Register Value,
                                              MachineIRBuilder &B) {
  if (const std::optional<APInt> Known =
          getIConstantVRegVal(Value, *B.getMRI()))
    return {B.buildConstant(S64, Known->trunc(64)).getReg(0),
            B.buildConstant(S64, Known->extractBits(64, 64)).getReg(0)};
  const auto Both = B.buildUnmerge(S64, Value);
  return {Both.getReg(0), Both.getReg(1)};
}

static void extendSign(const MachineInstr &MI, MachineIRBuilder &B) {
  const auto Low = B.buildSExt(S32, MI.getOperand(1));
  const auto Sign = B.buildAShr(S32, Low, B.buildConstant(S32, 31));
  B.buildMergeLikeInstr(MI.getOperand(0), {Low, Sign, Sign, Sign});
}

/// The low halves decide only if the high ones are equal.
static void compareHalves(const GICmp &MI, MachineIRBuilder &B) {
  const CmpInst::Predicate Is = MI.getCond(),
                           OfLows = ICmpInst::getUnsignedPredicate(Is),
                           OfHighs = CmpInst::getStrictPredicate(Is);
  const auto [Low, High] = halvesOf(MI.getLHSReg(), B);
  const auto [OtherLow, OtherHigh] = halvesOf(MI.getRHSReg(), B);
  auto Passing = [&](CmpInst::Predicate P, Register Bound) {
    const std::optional<APInt> Known = getIConstantVRegVal(Bound, *B.getMRI());
    return Known ? std::optional(ConstantRange::makeExactICmpRegion(P, *Known))
                 : std::nullopt;
  };
  if (const auto Lows = Passing(OfLows, OtherLow);
      Lows && (Lows->isEmptySet() || Lows->isFullSet())) {
    B.buildICmp(Lows->isEmptySet() ? OfHighs
                                   : CmpInst::getNonStrictPredicate(Is),
                MI.getReg(0), High, OtherHigh);
    return;
  }
  const auto Tied = B.buildICmp(CmpInst::ICMP_EQ, S1, High, OtherHigh),
             ByLows = B.buildICmp(OfLows, S1, Low, OtherLow);
  if (const auto Highs = Passing(OfHighs, OtherHigh);
      Highs && Highs->isEmptySet()) {
    B.buildAnd(MI.getReg(0), Tied, ByLows);
    return;
  }
  const auto ByHighs = B.buildICmp(OfHighs, S1, High, OtherHigh);
  B.buildOr(MI.getReg(0), ByHighs, B.buildAnd(S1, Tied, ByLows));
}

/// Replaces \p MI, by instructions that may have to be split in turn.
static bool split(MachineInstr &MI, const GCNTarget &T) {
  if (!isPreISelGenericOpcode(MI.getOpcode()) || !MI.getNumExplicitDefs() ||
      T.MRI.getType(MI.getOperand(isa<GICmp>(MI) ? 2 : 0).getReg()) != S128)
    return false;
  MachineIRBuilder B(MI);
  GISelObserverWrapper Observer;
  LegalizerHelper Helper(T.MF, Observer, B);
  switch (MI.getOpcode()) {
  case G_SMIN:
  case G_SMAX:
  case G_UMIN:
  case G_UMAX:
    return Helper.lowerMinMax(MI) == LegalizerHelper::Legalized;
  case G_SADDSAT:
  case G_SSUBSAT:
    return Helper.lowerAddSubSatToAddoSubo(MI) == LegalizerHelper::Legalized;
  case G_SADDO:
  case G_SSUBO:
    return Helper.lowerSADDO_SSUBO(MI) == LegalizerHelper::Legalized;
  case G_SEXT:
    if (T.MRI.getType(MI.getOperand(1).getReg()).getSizeInBits() >= 32)
      return false;
    extendSign(MI, B);
    break;
  case G_ICMP:
    if (ICmpInst::isEquality(cast<GICmp>(MI).getCond()))
      return false;
    compareHalves(cast<GICmp>(MI), B);
    break;
  case G_MUL: {
    const std::optional<APInt> Factor =
        getIConstantVRegVal(MI.getOperand(2).getReg(), T.MRI);
    if (!Factor || !Factor->isNegatedPowerOf2())
      return false;
    B.buildNeg(MI.getOperand(0),
               B.buildShl(S128, MI.getOperand(1),
                          B.buildConstant(S32, Factor->countr_zero())));
    break;
  }
  default:
    return false;
  }
  MI.eraseFromParent();
  return true;
}

void wavesel::splitLongIntegers(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (auto At = MBB.begin(); At != MBB.end();) {
      MachineInstrSpan Built(At, &MBB);
      At = split(*At, T) ? Built.begin() : std::next(At);
    }
}
