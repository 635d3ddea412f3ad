//===- LastTrips.cpp - Lane masks that a divergent loop leaves ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// After a divergent loop a VGPR has each lane's value of its own last trip. A
// carry or a compare has bits only for the lanes of the wave's last trip. LLVM
// still lets it stand in for an equal instruction after the loop. Instructions
// with different labels are not equal.
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSymbol.h"

using namespace llvm;
using namespace wavesel;

static constexpr StringLiteral LabelPrefix = "wavesel.after.loop.";

static bool endsDivergentLoop(const MachineBasicBlock &MBB) {
  return any_of(MBB.terminators(), [](const MachineInstr &MI) {
    return is_contained({GCN::SI_LOOP, GCN::SI_WATERFALL_LOOP}, MI.getOpcode());
  });
}

static bool writesLaneMask(const MachineInstr &MI, const GCNTarget &T) {
  return isKind(MI, GCN::VALU_KIND) &&
         any_of(MI.defs(), [&](const MachineOperand &MO) {
           return MO.getReg().isVirtual() && !T.isVector(MO.getReg()) &&
                  !T.MRI.use_nodbg_empty(MO.getReg());
         });
}

void wavesel::labelMasksAfterLoops(const GCNTarget &T) {
  if (none_of(T.MF, endsDivergentLoop))
    return;
  // In this order a loop's end comes after its blocks, and before its exit.
  MCSymbol *Label = nullptr;
  for (MachineBasicBlock *MBB :
       ReversePostOrderTraversal<MachineFunction *>(&T.MF)) {
    for (MachineInstr &MI : *MBB)
      if (Label && writesLaneMask(MI, T))
        MI.setPostInstrSymbol(T.MF, Label);
    if (endsDivergentLoop(*MBB))
      Label = T.MF.getContext().getOrCreateSymbol(LabelPrefix +
                                                  Twine(MBB->getNumber()));
  }
}

void wavesel::unlabelMasks(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (const MCSymbol *Label = MI.getPostInstrSymbol();
          Label && Label->getName().starts_with(LabelPrefix))
        MI.setPostInstrSymbol(T.MF, nullptr);
}
