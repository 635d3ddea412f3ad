//===- MappingFaults.cpp - Faults of LLVM's bank mapping ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/MappingFaults.h"
#include "support/mir/Dwords.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

static constexpr LLT S1 = LLT::scalar(1), S16 = LLT::scalar(16),
                     S32 = LLT::scalar(32), S64 = LLT::scalar(64);

/// For more than 32 bits LLVM loses the high half of the source, on either
/// unit.
static bool rebuildSignExtension(MachineInstr &MI, MachineIRBuilder &B) {
  const auto [Result, Source] = MI.getFirst2Regs();
  const int64_t Bits = MI.getOperand(2).getImm();
  if (Bits <= 32)
    return false;
  const auto Halves = B.buildUnmerge(S32, Source);
  B.buildMergeLikeInstr(
      Result, {Halves.getReg(0),
               B.buildSExtInReg(S32, Halves.getReg(1), Bits - 32).getReg(0)});
  return true;
}

/// For a field of 32 bits LLVM uses v_bfe, which reads that width as zero.
static bool rebuildBitField(MachineInstr &MI, const GCNTarget &T,
                            MachineIRBuilder &B) {
  const auto [Result, Source, Offset, Width] = MI.getFirst4Regs();
  const auto Bits = getIConstantVRegValWithLookThrough(Width, T.MRI);
  if (!Bits || Bits->Value != 32 || !(T.isVector(Source) || T.isVector(Offset)))
    return false;
  if (T.MRI.getType(Result) == S32) {
    B.buildLShr(Result, Source, Offset);
    return true;
  }
  const auto Field = B.buildTrunc(S32, B.buildLShr(S64, Source, Offset));
  B.buildInstr(MI.getOpcode() == G_SBFX ? G_SEXT : G_ZEXT, {Result}, {Field});
  return true;
}

/// To widen a scalar shift of 16 bits, LLVM extends the amount even if that has
/// 32 bits already.
static bool rebuildShift(MachineInstr &MI, const GCNTarget &T,
                         MachineIRBuilder &B) {
  const auto [Result, Type, Source, SourceType, Amount, AmountType] =
      MI.getFirst3RegLLTs();
  if (Type != S16 || AmountType != S32 || T.isVector(Source) ||
      T.isVector(Amount))
    return false;
  B.buildInstr(MI.getOpcode(), {Result}, {Source, B.buildTrunc(S16, Amount)});
  return true;
}

/// LLVM takes an inserted element that already has a register class for one
/// without a bank, and moves it to VGPRs under its other users. It also leaves
/// one in an SGPR for v_movreld, whose index already takes the constant bus.
static bool rebuildInsertion(MachineInstr &MI, const GCNTarget &T,
                             MachineIRBuilder &B) {
  const auto [Result, Vector, Element, Index] = MI.getFirst4Regs();
  const bool NeedsVgpr = T.CPU.info().ConstantBus == 1 && T.isSgpr(Element) &&
                         (T.isVector(Vector) || T.isVector(Index));
  if (!NeedsVgpr && !T.MRI.getRegClassOrNull(Element))
    return false;
  const Register Copy = T.createRegister(
      T.MRI.getType(Element), NeedsVgpr ? T.Vgpr : *T.bankOf(Element));
  B.buildInsertVectorElement(Result, Vector, B.buildCopy(Copy, Element), Index);
  return true;
}

/// In wave32 a scalar boolean has the register class of a lane mask, and LLVM's
/// selector tells them apart only by whether a truncation defines the value.
static bool rebuildBooleanCopy(MachineInstr &MI, const GCNTarget &T,
                               MachineIRBuilder &B) {
  const auto [Result, Source] = MI.getFirst2Regs();
  if (T.MRI.getType(Result) != S1 || T.MRI.getType(Source) != S1 ||
      T.bankOf(Result) || !T.isSgpr(Source))
    return false;
  B.buildTrunc(Result, B.buildInstr(MI.getOpcode(), {S32},
                                    {B.buildAnyExt(S32, Source)}));
  return true;
}

/// With 16-bit registers LLVM takes SGPRs apart by naming their halves, which
/// only VGPRs have.
static bool rebuildUnmerge(MachineInstr &MI, const GCNTarget &T,
                           MachineIRBuilder &B) {
  const Register Source = MI.getOperand(MI.getNumDefs()).getReg();
  if (T.MRI.getType(MI.getOperand(0).getReg()) != S16 || !T.isSgpr(Source))
    return false;
  const Dwords Parts = toDwords(B, Source);
  for (auto [Index, Half] : enumerate(MI.defs())) {
    Register Part = Parts[Index / 2];
    if (Index % 2)
      Part = B.buildLShr(S32, Part, B.buildConstant(S32, 16)).getReg(0);
    B.buildTrunc(Half.getReg(), Part);
  }
  return true;
}

bool wavesel::avoidMappingFault(MachineInstr &MI, const GCNTarget &T,
                                MachineIRBuilder &B) {
  switch (MI.getOpcode()) {
  case G_SEXT_INREG:
    return T.has(Workaround::WideSignExtension) && rebuildSignExtension(MI, B);
  case G_UBFX:
  case G_SBFX:
    return T.has(Workaround::WholeBitField) && rebuildBitField(MI, T, B);
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
    return T.has(Workaround::NarrowShift) && rebuildShift(MI, T, B);
  case G_INSERT_VECTOR_ELT:
    return T.has(Workaround::InsertedElement) && rebuildInsertion(MI, T, B);
  case G_UNMERGE_VALUES:
    return T.has(Workaround::ScalarHalves) && rebuildUnmerge(MI, T, B);
  case COPY:
  case G_FREEZE:
  case G_CONSTANT_FOLD_BARRIER:
    return T.has(Workaround::ScalarBooleanCopy) && rebuildBooleanCopy(MI, T, B);
  default:
    return false;
  }
}
