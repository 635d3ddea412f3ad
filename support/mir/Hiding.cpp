//===- Hiding.cpp - Equal code that LLVM does not match -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/Hiding.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace wavesel;

void wavesel::hideDefinition(MachineOperand &MO, MachineRegisterInfo &MRI) {
  MO.setReg(MachineIRBuilder(*MO.getParent())
                .buildFreeze(MRI.cloneVirtualRegister(MO.getReg()), MO)
                .getReg(0));
}

void wavesel::turnIntoBits(MachineInstr &MI) {
  const ConstantFP &Float = *MI.getOperand(1).getFPImm();
  MI.setDesc(
      MI.getMF()->getSubtarget().getInstrInfo()->get(TargetOpcode::G_CONSTANT));
  MI.removeOperand(1);
  MI.addOperand(MachineOperand::CreateCImm(
      ConstantInt::get(Float.getContext(), Float.getValue().bitcastToAPInt())));
}
