//===- LongPhis.cpp - Phis of the longest vectors -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace wavesel;

static bool isLong(const MachineOperand &MO, const MachineRegisterInfo &MRI) {
  const LLT Ty = MO.isReg() ? MRI.getType(MO.getReg()) : LLT();
  return Ty.isVector() && Ty.getSizeInBits() > 512 &&
         is_contained({32U, 64U}, Ty.getScalarSizeInBits());
}

/// Matrix products, assembly and variable indices need the whole row.
static bool needsRow(const MachineInstr &MI, const MachineRegisterInfo &MRI) {
  const bool IsIndexed =
      isa<GExtractVectorElement, GInsertVectorElement>(MI) &&
      !getIConstantVRegVal(MI.operands_end()[-1].getReg(), MRI);
  return (IsIndexed || isa<GIntrinsic>(MI) || MI.isCopy()) &&
         any_of(MI.operands(),
                [&](const MachineOperand &MO) { return isLong(MO, MRI); });
}

/// The allocator can spill a row, but a copy needs two at once.
static bool hasRoomForRows(const GCNTarget &T) {
  const BitVector Reserved = T.TRI.getReservedRegs(T.MF);
  return count_if(*T.TRI.getRegClass(GCN::VGPR_32RegClassID),
                  [&](MCPhysReg Reg) { return !Reserved[Reg]; }) >= 96;
}

void wavesel::splitLongPhis(const GCNTarget &T) {
  // Without the combiners the parts would be joined again.
  if (!T.isOptimized())
    return;
  // The vectors that would share a row. Those that need one are in one class
  // with the null register.
  EquivalenceClasses<Register> Rows;
  SmallVector<MachineInstr *> Long;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr &MI : MBB) {
      const bool Needs = needsRow(MI, T.MRI), Passes = isa<GPhi, GFreeze>(MI);
      if (!Needs && !Passes && MI.getOpcode() != TargetOpcode::G_BITCAST &&
          !isa<GInsertVectorElement>(MI))
        continue;
      for (const MachineOperand &MO : MI.operands())
        if (isLong(MO, T.MRI))
          Rows.unionSets(Needs ? Register() : MI.getOperand(0).getReg(),
                         MO.getReg());
      if (Passes && isLong(MI.getOperand(0), T.MRI))
        Long.push_back(&MI);
    }
  erase_if(Long, [&](const MachineInstr *MI) {
    return Rows.isEquivalent(Register(), MI->getOperand(0).getReg());
  });
  if (Long.empty() || hasRoomForRows(T))
    return;
  for (MachineInstr *MI : Long) {
    MachineIRBuilder B(*MI);
    GISelObserverWrapper NoObserver;
    LegalizerHelper(T.MF, NoObserver, B)
        .fewerElementsVector(
            *MI, 0, T.MRI.getType(MI->getOperand(0).getReg()).getElementType());
  }
}
