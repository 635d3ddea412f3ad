//===- Reductions.cpp - Wave reductions on old chips ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace wavesel;

/// A loop over the lanes asks whether any is left. Logic sets SCC just so.
static void testByLogic(MachineInstr &MI, const GCNTarget &T) {
  const Register Lanes = MI.getOperand(0).getReg();
  MachineIRBuilder(MI).buildInstr(GCN::S_OR_B64, {T.laneMaskClass()},
                                  {Lanes, Lanes});
}

/// The sum of a uniform value is its product with the number of lanes.
static void multiplyInVgprs(MachineInstr &MI, const GCNTarget &T) {
  const TargetRegisterClass *Vgprs = T.TRI.getRegClass(GCN::VGPR_32RegClassID);
  const Register Result = MI.getOperand(0).getReg();
  MachineIRBuilder B(MI);
  const auto Factor = B.buildCopy(Vgprs, MI.getOperand(2));
  T.MRI.constrainRegClass(Result,
                          T.TRI.getRegClass(GCN::SReg_32_XM0RegClassID));
  B.buildInstr(GCN::V_READFIRSTLANE_B32, {Result},
               {B.buildInstr(GCN::V_MUL_HI_U32_e64, {Vgprs},
                             {MI.getOperand(1), Factor})});
}

void wavesel::replaceNewerScalars(const GCNTarget &T) {
  if (T.CPU.has(Feature::Gfx9Insts))
    return;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.getOpcode() == GCN::S_MUL_HI_U32)
        multiplyInVgprs(MI, T);
      else if (MI.getOpcode() == GCN::S_CMP_LG_U64 &&
               !T.CPU.has(Feature::Gfx8Insts))
        testByLogic(MI, T);
      else
        continue;
      MI.eraseFromParent();
    }
}
