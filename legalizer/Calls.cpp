//===- Calls.cpp - What many calls have in common -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "legalizer/Calls.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace wavesel;

/// With fewer, machine CSE is quick, and weighs what each sharing costs.
constexpr unsigned ManyCalls = 32;

void wavesel::shareCallOperands(const GCNTarget &T) {
  using namespace TargetOpcode;
  for (MachineBasicBlock &MBB : T.MF) {
    if (count_if(MBB, [](const MachineInstr &MI) { return MI.isCall(); }) <
        ManyCalls)
      continue;
    DenseSet<MachineInstr *, MachineInstrExpressionTrait> Seen;
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!is_contained<unsigned>(
              {G_GLOBAL_VALUE, G_PTR_ADD, G_SHL, G_OR, COPY}, MI.getOpcode()) ||
          any_of(MI.operands(), [](const MachineOperand &MO) {
            return MO.isReg() && MO.getReg().isPhysical();
          }))
        continue;
      const MachineInstr &First = **Seen.insert(&MI).first;
      const Register Own = MI.getOperand(0).getReg(),
                     Shared = First.getOperand(0).getReg();
      if (&First == &MI || First.getFlags() != MI.getFlags() ||
          !canReplaceReg(Own, Shared, T.MRI))
        continue;
      MI.eraseFromParent();
      T.MRI.replaceRegWith(Own, Shared);
    }
  }
}
