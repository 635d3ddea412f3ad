//===- Addresses.cpp - One sum for accesses far from a base ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "finish/Steps.h"
#include "support/mir/Classes.h"

using namespace llvm;
using namespace wavesel;

void wavesel::shareAddresses(const GCNTarget &T) {
  SmallDenseSet<Register, 8> Shared;
  for (MachineBasicBlock &MBB : T.MF) {
    SmallDenseMap<std::tuple<unsigned, Register, int64_t>, Register, 8> Sums;
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.isCall() || MI.definesRegister(T.exec(), /*TRI=*/nullptr) ||
          MI.definesRegister(GCN::EXEC, /*TRI=*/nullptr))
        Sums.clear();
      if (!is_contained({GCN::S_ADD_U64_PSEUDO, GCN::V_ADD_U64_PSEUDO},
                        MI.getOpcode()) ||
          !all_of(MI.explicit_operands(), [](const MachineOperand &MO) {
            return MO.isReg() && MO.getReg().isVirtual() && !MO.getSubReg();
          }))
        continue;
      const auto [Result, Base, Offset] = MI.getFirst3Regs();
      const MachineInstr &Constant = *T.MRI.getVRegDef(originOf(Offset, T.MRI));
      if (!Constant.isMoveImmediate() || !Constant.getOperand(1).isImm())
        continue;
      const auto [First, IsNew] =
          Sums.try_emplace({MI.getOpcode(), originOf(Base, T.MRI),
                            Constant.getOperand(1).getImm()},
                           Result);
      if (IsNew ||
          !T.MRI.constrainRegClass(First->second, T.MRI.getRegClass(Result)))
        continue;
      MI.eraseFromParent();
      T.MRI.replaceRegWith(Result, First->second);
      Shared.insert(First->second);
    }
  }
  for (const Register Reg : Shared)
    T.MRI.clearKillFlags(Reg);
}
