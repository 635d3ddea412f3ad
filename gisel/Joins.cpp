//===- Joins.cpp - Booleans that say which way a lane came ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The structurizer makes such a phi for each break. As a lane mask it would be
// set before the branch and merged under exec within it.
//
//===----------------------------------------------------------------------===//

#include "gisel/Joins.h"
#include "support/mir/Types.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace wavesel;

/// The condition of the lanes that do not go straight from \p From to \p Join.
static Register entryCondition(const MachineBasicBlock &From,
                               const MachineBasicBlock &Join) {
  const auto Branch = From.getFirstTerminator();
  return Branch != From.end() && Branch->getOpcode() == GCN::SI_IF &&
                 Branch->getOperand(2).getMBB() == &Join
             ? Branch->getOperand(1).getReg()
             : Register();
}

static bool replace(GPhi &Phi, const GCNTarget &T,
                    const MachineDominatorTree &DT) {
  MachineBasicBlock &Join = *Phi.getParent();
  for (const unsigned Skip : {0, 1}) {
    const MachineBasicBlock &From = *Phi.getIncomingBlock(Skip);
    const Register Enters = entryCondition(From, Join);
    if (!Enters || !DT.properlyDominates(&From, &Join) ||
        DT.dominates(&Join, Phi.getIncomingBlock(!Skip)))
      continue;
    const auto Outside = getIConstantVRegValWithLookThrough(
                   Phi.getIncomingValue(Skip), T.MRI),
               Inside = getIConstantVRegValWithLookThrough(
                   Phi.getIncomingValue(!Skip), T.MRI);
    if (!Outside || !Inside || Outside->Value == Inside->Value)
      return false;
    MachineIRBuilder B(Join, Join.getFirstNonPHI());
    if (Inside->Value.isZero())
      B.buildNot(Phi.getReg(0), Enters);
    else
      B.buildCopy(Phi.getReg(0), Enters);
    Phi.eraseFromParent();
    return true;
  }
  return false;
}

bool wavesel::reuseBranchConditions(const GCNTarget &T,
                                    const MachineDominatorTree &DT) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : T.MF)
    for (MachineInstr *MI : to_vector(make_pointer_range(MBB.phis())))
      if (auto *Phi = dyn_cast<GPhi>(MI); Phi &&
                                          Phi->getNumIncomingValues() == 2 &&
                                          T.MRI.getType(Phi->getReg(0)) == S1)
        Changed |= replace(*Phi, T, DT);
  return Changed;
}
