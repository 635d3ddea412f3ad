//===- MovedMasks.cpp - Lane masks that LLVM moves or merges --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A carry or a compare has bits only for the lanes that computed it. LLVM takes
// many of them to be free of exec, as values in VGPRs are.
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSymbol.h"

using namespace llvm;
using namespace wavesel;

/// Stored machine IR has labels of this name.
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

/// Instructions with different labels are not equal.
static MCSymbol *labelOf(const MachineBasicBlock &MBB) {
  return MBB.getParent()->getContext().getOrCreateSymbol(
      LabelPrefix + Twine(MBB.getNumber()));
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
      Label = labelOf(*MBB);
  }
}

void wavesel::labelAcrossLanes(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : drop_begin(T.MF))
    for (MachineInstr &MI : MBB)
      if (MI.isPreISelOpcode() && MI.isConvergent() && !MI.mayLoadOrStore())
        MI.setPostInstrSymbol(T.MF, labelOf(MBB));
}

void wavesel::unlabelMasks(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (const MCSymbol *Label = MI.getPostInstrSymbol();
          Label && Label->getName().starts_with(LabelPrefix))
        MI.setPostInstrSymbol(T.MF, nullptr);
}

static bool testsClass(const MachineInstr &MI, const GCNTarget &T) {
  return isKind(MI, GCN::VALU_KIND) &&
         T.TII.getName(MI.getOpcode()).starts_with("V_CMP_CLASS");
}

/// LLVM ignores only a read of all of exec.
void wavesel::pinClassTests(const GCNTarget &T) {
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB)
      if (testsClass(MI, T))
        MachineInstrBuilder(T.MF, MI).addUse(GCN::EXEC_HI, RegState::Implicit);
}

void wavesel::unpinClassTests(const GCNTarget &T) {
  for (MachineOperand &Pin :
       make_early_inc_range(T.MRI.use_operands(GCN::EXEC_HI)))
    if (Pin.isImplicit() && testsClass(*Pin.getParent(), T))
      Pin.getParent()->removeOperand(Pin.getOperandNo());
}
