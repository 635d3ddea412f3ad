//===- ScratchPointer.cpp - The scratch of Mesa's shaders -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"

using namespace llvm;
using namespace wavesel;

/// A shader under Mesa sets up its scratch from s[0:1], which LLVM marks as
/// live only if the shader reads it too.
void wavesel::markScratchPointerLive(const GCNTarget &T) {
  if (T.MF.getTarget().getTargetTriple().getOS() != Triple::Mesa3D)
    return;
  const TargetRegisterInfo *TRI = T.MF.getSubtarget().getRegisterInfo();
  MachineBasicBlock &Entry = T.MF.front();
  for (const MachineInstr &MI : Entry) {
    if (MI.readsRegister(GCN::SGPR0_SGPR1, /*TRI=*/nullptr)) {
      Entry.addLiveIn(GCN::SGPR0_SGPR1);
      return Entry.sortUniqueLiveIns();
    }
    if (MI.modifiesRegister(GCN::SGPR0_SGPR1, TRI))
      return;
  }
}
