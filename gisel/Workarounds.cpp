//===- Workarounds.cpp - What LLVM's selector cannot select ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/Workarounds.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

/// LLVM's pattern for the first lane of a constant copies its VGPR to an SGPR.
static bool selectConstantLane(MachineInstr &MI, const GCNTarget &T,
                               MachineIRBuilder &B) {
  const Register Result = MI.getOperand(0).getReg();
  const auto Constant =
      getIConstantVRegValWithLookThrough(MI.getOperand(2).getReg(), T.MRI);
  if (!Constant || Constant->Value.getBitWidth() != 32 || !T.isSgpr(Result))
    return false;
  constrainSelectedInstRegOperands(
      *B.buildInstr(GCN::S_MOV_B32, {Result}, {Constant->Value.getSExtValue()}),
      T.TII, T.TRI, T.RBI);
  return true;
}

bool wavesel::selectWhereLLVMFails(MachineInstr &MI, const GCNTarget &T,
                                   MachineIRBuilder &B) {
  return intrinsicOf(MI) == Intrinsic::amdgcn_readfirstlane &&
         selectConstantLane(MI, T, B);
}
