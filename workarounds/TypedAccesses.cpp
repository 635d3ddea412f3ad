//===- TypedAccesses.cpp - Typed accesses stay apart ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"

using namespace llvm;
using namespace wavesel;

/// The last operand is not encoded. It is 1 if the buffer is swizzled, and LLVM
/// merges no access in which it is set.
constexpr int64_t Apart = 2;

static void replaceSwizzle(const GCNTarget &T, int64_t From, int64_t To) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      if (!MI.mayLoadOrStore() ||
          !T.TII.getName(MI.getOpcode()).starts_with("TBUFFER_"))
        continue;
      MachineOperand &Swizzle = MI.getOperand(MI.getNumExplicitOperands() - 1);
      if (Swizzle.getImm() == From)
        Swizzle.setImm(To);
    }
}

void wavesel::hideTypedAccesses(const GCNTarget &T) {
  if (!T.Assumed.contains(Assumption::InBoundsBuffers))
    replaceSwizzle(T, 0, Apart);
}

void wavesel::showTypedAccesses(const GCNTarget &T) {
  replaceSwizzle(T, Apart, 0);
}
