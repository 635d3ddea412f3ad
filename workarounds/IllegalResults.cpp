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

/// Whether \p MI computes a half or a vector in a way that the chip lacks.
/// Accesses have our own sizes, and what only moves bits fits any register.
static bool hasIllegalType(const MachineInstr &MI, const GCNTarget &T) {
  if (!isPreISelGenericOpcode(MI.getOpcode()) || MI.mayLoadOrStore() ||
      MI.getNumDefs() != 1 || MI.isPHI() || intrinsicOf(MI))
    return false;
  const LLT Ty = T.MRI.getType(MI.getOperand(0).getReg());
  return (Ty == S16 || Ty.isVector()) &&
         is_contained(
             {LegalizeActions::WidenScalar, LegalizeActions::FewerElements},
             T.MF.getSubtarget()
                 .getLegalizerInfo()
                 ->getAction(MI, T.MRI)
                 .Action);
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
