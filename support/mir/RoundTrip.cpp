//===- RoundTrip.cpp - Code as the MIR parser would give it ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/mir/RoundTrip.h"
#include "support/mir/Dwords.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

/// In wave32 LLVM narrows an implicit vcc to vcc_lo, which its parser refuses
/// on a pseudo-instruction that is yet to be expanded.
static void widenDeadResults(MachineInstr &MI, const TargetRegisterInfo &TRI) {
  for (MachineOperand &MO : MI.implicit_operands())
    if (MO.isReg() && MO.isDead() && MO.getReg().isPhysical())
      for (const MCPhysReg Declared : MI.getDesc().implicit_defs())
        if (TRI.isSubRegister(Declared, MO.getReg()))
          MO.setReg(Declared);
}

void wavesel::settleAsIfParsed(MachineFunction &MF) {
  DenseMap<const MachineBasicBlock *, unsigned> Position;
  for (auto [Index, MBB] : enumerate(MF))
    Position[&MBB] = Index;
  for (MachineBasicBlock &MBB : MF) {
    // Tail duplication and branch folding visit these in order.
    sort(MBB.predecessors(), [&](const auto *A, const auto *B) {
      return Position.lookup(A) < Position.lookup(B);
    });
    for (MachineInstr &MI : MBB)
      if (MI.usesCustomInsertionHook())
        widenDeadResults(MI, *MF.getSubtarget().getRegisterInfo());
  }
}

void wavesel::retypeUnusedInputs(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  for (const auto &[Physical, Virtual] : MRI.liveins()) {
    if (!Virtual || MRI.getType(Virtual).isValid() || !MRI.def_empty(Virtual))
      continue;
    const unsigned Bits =
        MRI.getTargetRegisterInfo()->getRegSizeInBits(Physical, MRI);
    MRI.setType(Virtual, Bits == 64
                             ? LLT::pointer(AMDGPUAS::CONSTANT_ADDRESS, 64)
                             : dwordType(Bits / 32));
  }
}
