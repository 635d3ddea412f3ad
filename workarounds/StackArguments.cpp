//===- StackArguments.cpp - Extended arguments in memory ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace wavesel;

/// The translator loads a half or a byte of such an argument, and asserts that
/// the whole dword is extended.
void wavesel::extendStackArguments(const GCNTarget &T) {
  for (const MachineInstr &MI : T.MF.front()) {
    const bool IsSigned = MI.getOpcode() == TargetOpcode::G_ASSERT_SEXT;
    if (!IsSigned && MI.getOpcode() != TargetOpcode::G_ASSERT_ZEXT)
      continue;
    if (auto *Load =
            dyn_cast<GLoad>(T.MRI.getVRegDef(MI.getOperand(1).getReg()));
        Load && Load->getMemSizeInBits().getValue() <
                    T.MRI.getType(Load->getDstReg()).getSizeInBits())
      Load->setDesc(T.TII.get(IsSigned ? TargetOpcode::G_SEXTLOAD
                                       : TargetOpcode::G_ZEXTLOAD));
  }
}
