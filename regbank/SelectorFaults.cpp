//===- SelectorFaults.cpp - Faults of LLVM's in SGPRs ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regbank/SelectorFaults.h"
#include "support/mir/Dwords.h"
#include "support/mir/Types.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace wavesel;

/// For more than 32 bits LLVM loses the high half of the source.
static void rebuildSignExtension(MachineInstr &MI, MachineIRBuilder &B) {
  const auto [Result, Source] = MI.getFirst2Regs();
  const auto Halves = B.buildUnmerge(S32, Source);
  const auto High =
      B.buildSExtInReg(S32, Halves.getReg(1), MI.getOperand(2).getImm() - 32);
  B.buildMergeLikeInstr(Result, {Halves.getReg(0), High.getReg(0)});
}

/// In wave32 a scalar boolean has the register class of a lane mask, and LLVM's
/// selector tells them apart only by whether a truncation defines the value.
static void rebuildBooleanCopy(MachineInstr &MI, MachineIRBuilder &B) {
  const auto [Result, Source] = MI.getFirst2Regs();
  B.buildTrunc(Result, B.buildInstr(MI.getOpcode(), {S32},
                                    {B.buildAnyExt(S32, Source)}));
}

Rebuilder wavesel::findSelectorFault(const MachineInstr &MI,
                                     const GCNTarget &T) {
  auto Reg = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
  auto Avoid = [&](bool IsAffected, Workaround W, Rebuilder Rebuild) {
    return IsAffected && T.has(W) && T.isSgpr(Reg(MI.getNumExplicitDefs()))
               ? Rebuild
               : nullptr;
  };
  switch (MI.getOpcode()) {
  case G_SEXT_INREG:
    return Avoid(MI.getOperand(2).getImm() > 32, Workaround::WideSignExtension,
                 rebuildSignExtension);
  case G_UNMERGE_VALUES:
    // A mixed multiply-add takes each half of a VGPR for the low one, and so
    // does any reader of a whole VGPR. With 16-bit registers LLVM takes SGPRs
    // apart by naming their halves, which only VGPRs have.
    return T.MRI.getType(Reg(0)) == S16 && T.has(T.isSgpr(Reg(MI.getNumDefs()))
                                                     ? Workaround::ScalarHalves
                                                     : Workaround::MixedHalves)
               ? buildHalvesByShifts
               : nullptr;
  case COPY:
  case G_FREEZE:
  case G_CONSTANT_FOLD_BARRIER:
    return Avoid(T.MRI.getType(Reg(0)) == S1 && T.MRI.getType(Reg(1)) == S1 &&
                     !T.bankOf(Reg(0)),
                 Workaround::ScalarBooleanCopy, rebuildBooleanCopy);
  default:
    return nullptr;
  }
}
