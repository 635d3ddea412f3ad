//===- BankPlan.h - Which uniform values stay scalar ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_REGBANK_BANKPLAN_H
#define WAVESEL_REGBANK_BANKPLAN_H

#include "support/mir/Uniformity.h"

namespace wavesel {

/// A uniform value leaves the SGPRs if only the vector unit can compute it, and
/// so does everything computed from it. This decides where it pays to bring
/// such a value back, and foresees the bank of each phi.
///
/// A wrong forecast costs a copy, never correctness.
class BankPlan {
public:
  BankPlan(const GCNTarget &T, Uniformity &Uniform,
           llvm::ArrayRef<llvm::MachineBasicBlock *> Order);

  /// Whether \p Reg is expected in VGPRs or, if boolean, in a lane mask.
  bool isVector(llvm::Register Reg) const { return test(Vector, Reg); }
  /// Whether \p Reg is to be computed on the scalar unit, from the first lane
  /// of any operand in VGPRs.
  bool wantsScalar(llvm::Register Reg) const { return test(Wanted, Reg); }

private:
  static bool test(const llvm::BitVector &Set, llvm::Register Reg) {
    return Reg.virtRegIndex() < Set.size() && Set.test(Reg.virtRegIndex());
  }
  bool startsInVgprs(llvm::MachineInstr &MI);
  void forecast();
  bool findDemand();
  bool readsLastingMask(const llvm::MachineInstr &MI) const;
  bool demand(llvm::Register Reg);

  const GCNTarget &T;
  Uniformity &Uniform;
  const llvm::ArrayRef<llvm::MachineBasicBlock *> Order;
  llvm::BitVector Vector, Wanted;
};

} // namespace wavesel

#endif // WAVESEL_REGBANK_BANKPLAN_H
