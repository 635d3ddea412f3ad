//===- Folds.cpp - Operands that LLVM's peepholes fold wrongly ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

StringRef wavesel::stemOf(const MachineInstr &MI, const GCNTarget &T) {
  return T.TII.getName(MI.getOpcode()).rsplit("_e").first;
}

void wavesel::copyResult(MachineInstr &MI, const GCNTarget &T) {
  MachineOperand &Result = MI.getOperand(0);
  const Register Old = Result.getReg();
  Result.setReg(T.MRI.cloneVirtualRegister(Old));
  BuildMI(*MI.getParent(), std::next(MI.getIterator()), MI.getDebugLoc(),
          T.TII.get(TargetOpcode::COPY), Old)
      .addReg(Result.getReg());
}

static void addReader(Register Reg, MachineInstr &Before, const GCNTarget &T) {
  BuildMI(*Before.getParent(), Before, Before.getDebugLoc(),
          T.TII.get(TargetOpcode::KILL))
      .addReg(Reg);
}

/// LLVM takes a clamped maximum of a register and itself for a clamp, even if
/// one of the two has a sign. It does not if the register has another reader.
void wavesel::keepSignedMaxima(const GCNTarget &T) {
  enum { FirstSigns = 1, First, SecondSigns, Second, Clamp };
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (MI.getNumExplicitOperands() > Clamp && MI.getOperand(First).isReg() &&
          MI.getOperand(Second).isReg() &&
          MI.getOperand(First).getReg() == MI.getOperand(Second).getReg() &&
          !MI.getOperand(FirstSigns)
               .isIdenticalTo(MI.getOperand(SecondSigns)) &&
          stemOf(MI, T).contains("_MAX_"))
        addReader(MI.getOperand(First).getReg(), MI, T);
}

/// LLVM reverses the and's SCC only for the last reader of its result.
void wavesel::keepTwiceTestedBits(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (!is_contained<unsigned>({GCN::S_AND_B32, GCN::S_AND_B64},
                                  MI.getOpcode()) ||
          !MI.getOperand(0).getReg().isVirtual())
        continue;
      const Register Bit = MI.getOperand(0).getReg();
      auto Tests = make_filter_range(
          T.MRI.use_nodbg_instructions(Bit),
          [](const MachineInstr &User) { return User.isCompare(); });
      if (hasNItemsOrMore(Tests, 2))
        addReader(Bit, *Tests.begin(), T);
    }
}

static void moveToSgpr(MachineOperand &MO, const GCNTarget &T) {
  MachineInstr &MI = *MO.getParent();
  const Register Own =
      T.MRI.createVirtualRegister(T.TRI.getRegClass(GCN::SGPR_32RegClassID));
  BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), T.TII.get(GCN::S_MOV_B32), Own)
      .add(MO);
  MO.ChangeToRegister(Own, /*isDef=*/false);
}

/// The address of a stack object may take an add or a shift. LLVM saves SCC
/// around those only if it is alive after the instruction.
void wavesel::moveFrameIndicesOffScc(const GCNTarget &T) {
  if (!T.MRI.isSSA())
    return;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (MI.getDesc().hasImplicitUseOfPhysReg(GCN::SCC))
        for (MachineOperand &MO : MI.explicit_uses())
          if (MO.isFI())
            moveToSgpr(MO, T);
}

void wavesel::unfoldConstantIndices(const GCNTarget &T) {
  if (!T.MRI.isSSA())
    return;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      // The index stands before the number of the first element's register.
      if (MI.getDesc().hasImplicitDefOfPhysReg(GCN::M0) &&
          T.TII.getName(MI.getOpcode()).contains("_GPR_IDX_B32"))
        if (MachineOperand &Index =
                MI.getOperand(MI.getNumExplicitOperands() - 2);
            Index.isImm())
          moveToSgpr(Index, T);
}
