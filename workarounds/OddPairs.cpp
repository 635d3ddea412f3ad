//===- OddPairs.cpp - Constants in pairs that start at an odd VGPR --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace wavesel;

void wavesel::splitOddPairs(const GCNTarget &T) {
  const TargetRegisterClass &Singles =
      *T.TRI.getRegClass(GCN::VGPR_32RegClassID);
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() != GCN::AV_MOV_B64_IMM_PSEUDO)
        continue;
      const Register Pair = MI.getOperand(0).getReg();
      const MCRegister Low = T.TRI.getSubReg(Pair, GCN::sub0);
      if (!Singles.contains(Low) || T.TRI.getEncodingValue(Low) % 2 == 0)
        continue;
      MachineOperand &Constant = MI.getOperand(1);
      const uint64_t Bits = Constant.getImm();
      MI.setDesc(T.TII.get(GCN::V_MOV_B32_e32));
      MI.getOperand(0).setReg(Low);
      Constant.setImm(int32_t(Lo_32(Bits)));
      BuildMI(MBB, std::next(MI.getIterator()), MI.getDebugLoc(), MI.getDesc(),
              T.TRI.getSubReg(Pair, GCN::sub1))
          .addImm(int32_t(Hi_32(Bits)));
    }
}
