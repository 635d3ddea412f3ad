//===- IllegalResults.cpp - What the combiner leaves illegal --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/host/Target.h"
#include "support/mir/Types.h"
#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/LostDebugLocObserver.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace wavesel;

/// Whether \p MI shifts, or computes a half or a vector, in types that the chip
/// lacks. Accesses have our own sizes.
static bool hasIllegalType(const MachineInstr &MI, const GCNTarget &T) {
  using namespace LegalizeActions;
  if (!isPreISelGenericOpcode(MI.getOpcode()) || MI.mayLoadOrStore() ||
      MI.getNumDefs() != 1 || MI.isPHI() || intrinsicOf(MI))
    return false;
  const LLT Ty = T.MRI.getType(MI.getOperand(0).getReg());
  if (Ty != S16 && !Ty.isVector() && MI.getOpcode() != TargetOpcode::G_SHL)
    return false;
  const LegalizeActionStep Step =
      T.MF.getSubtarget().getLegalizerInfo()->getAction(MI, T.MRI);
  return Step.Action == WidenScalar || Step.Action == FewerElements ||
         (Step.Action == NarrowScalar && MI.getOpcode() == TargetOpcode::G_SHL);
}

/// Some rules do not ask what is legal. A select of two constants becomes a sum
/// or a shift in its own type, and a product with -1 a negation.
void wavesel::legalizeCombined(const GCNTarget &T) {
  GISelObserverWrapper Observer;
  MachineIRBuilder B(T.MF);
  LegalizerHelper Helper(T.MF, Observer, B);
  LostDebugLocObserver Locations("wavesel");
  for (MachineBasicBlock &MBB : T.MF)
    for (auto At = MBB.begin(); At != MBB.end();) {
      MachineInstrSpan Built(At, &MBB);
      const bool Changes = hasIllegalType(*At, T) &&

                           Helper.legalizeInstrStep(*At, Locations) ==
                               LegalizerHelper::Legalized;
      At = Changes ? Built.begin() : std::next(At);
    }
}
