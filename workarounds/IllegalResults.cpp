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
#include "llvm/CodeGen/GlobalISel/Utils.h"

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

/// To load one element, the combiner multiplies its index by a size in 64 bits.
/// Only gfx12 has such products.
static void shiftIndex(MachineInstr &MI, const GCNTarget &T) {
  if (!is_contained<unsigned>({TargetOpcode::G_MUL, GCN::G_AMDGPU_S_MUL_U64_U32,
                               GCN::G_AMDGPU_S_MUL_I64_I32},
                              MI.getOpcode()) ||
      T.CPU.has(Feature::Gfx12Insts) ||
      T.MRI.getType(MI.getOperand(0).getReg()) != S64)
    return;
  if (const std::optional<APInt> Size =
          getIConstantVRegVal(MI.getOperand(2).getReg(), T.MRI);
      Size && Size->isPowerOf2()) {
    MI.getOperand(2).setReg(
        MachineIRBuilder(MI).buildConstant(S32, Size->logBase2()).getReg(0));
    MI.setDesc(T.TII.get(TargetOpcode::G_SHL));
    MI.setFlags(0);
  }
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
      shiftIndex(*At, T);
      MachineInstrSpan Built(At, &MBB);
      const bool Changes =
          hasIllegalType(*At, T) && Helper.legalizeInstrStep(*At, Locations) ==
                                        LegalizerHelper::Legalized;
      At = Changes ? Built.begin() : std::next(At);
    }
}
