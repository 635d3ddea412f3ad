//===- ScalarRaces.cpp - Stores that overtake a scalar load ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Scalar loads and vector stores take different ways to memory. LLVM waits
// between the two only if they have the very same pointer in IR.
//
//===----------------------------------------------------------------------===//

#include "support/mir/WaitFields.h"
#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

static bool mayReachWritableMemory(const MachineInstr &MI) {
  return any_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
    return !MMO->isInvariant() &&
           !is_contained<unsigned>(
               {AMDGPUAS::LOCAL_ADDRESS, AMDGPUAS::REGION_ADDRESS,
                AMDGPUAS::PRIVATE_ADDRESS, AMDGPUAS::CONSTANT_ADDRESS,
                AMDGPUAS::CONSTANT_ADDRESS_32BIT},
               MMO->getAddrSpace());
  });
}

/// Adds the waits of \p MBB, and returns whether a load is pending at its end.
static bool awaitInBlock(MachineBasicBlock &MBB, bool IsPending,
                         const GCNTarget &T) {
  const WaitFields Fields(T.CPU);
  const bool HasOwnCounter = T.CPU.has(Feature::Gfx12Insts);
  const unsigned Wait = HasOwnCounter ? GCN::S_WAIT_KMCNT : GCN::S_WAITCNT;
  for (MachineInstr &MI : MBB.instrs()) {
    if (MI.getOpcode() == Wait) {
      IsPending &=
          (MI.getOperand(0).getImm() & (HasOwnCounter ? -1 : Fields.Lgkm)) != 0;
    } else if (isKind(MI, GCN::SMEM_KIND)) {
      IsPending |= MI.getNumExplicitDefs() && mayReachWritableMemory(MI);
    } else if (IsPending && MI.getDesc().mayStore() &&
               mayReachWritableMemory(MI)) {
      BuildMI(MBB, MI, MI.getDebugLoc(), T.TII.get(Wait))
          .addImm(HasOwnCounter ? 0 : Fields.Vm | Fields.Exp);
      IsPending = false;
    }
  }
  return IsPending;
}

void wavesel::awaitScalarLoads(const GCNTarget &T) {
  SmallVector<MachineBasicBlock *> Reached;
  for (MachineBasicBlock &MBB : T.MF)
    if (awaitInBlock(MBB, /*IsPending=*/false, T))
      append_range(Reached, MBB.successors());
  SmallPtrSet<const MachineBasicBlock *, 16> Seen;
  while (!Reached.empty())
    if (MachineBasicBlock *MBB = Reached.pop_back_val();
        Seen.insert(MBB).second && awaitInBlock(*MBB, /*IsPending=*/true, T))
      append_range(Reached, MBB->successors());
}
