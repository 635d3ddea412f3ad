//===- Uniformity.h - Which values differ between lanes ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_UNIFORMITY_H
#define WAVESEL_SUPPORT_MIR_UNIFORMITY_H

#include "support/host/Target.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"
#include "llvm/CodeGen/MachineUniformityAnalysis.h"

namespace wavesel {

/// LLVM's MachineUniformityInfo, corrected where reading one lane in place of
/// all would be wrong, and extended to registers that are created later.
class Uniformity {
public:
  Uniformity(const GCNTarget &T, const llvm::MachineDominatorTree &DT,
             const llvm::MachineCycleInfo &Cycles);

  /// A new register is divergent if an operand of its definition is.
  bool isDivergent(llvm::Register Reg);
  void setDivergent(llvm::Register Reg, bool Is);

  /// Whether \p Reg holds a saved exec mask, which is one value for the wave
  /// however the lanes reach it.
  bool isExecMask(llvm::Register Reg) const { return ExecMasks.contains(Reg); }

  /// Whether \p User is in a loop, and \p Reg is defined before that.
  bool isInvariant(llvm::Register Reg, const llvm::MachineInstr &User) const {
    const llvm::MachineCycle *Loop = Cycles.getCycle(User.getParent());
    return Loop && !Loop->contains(T.MRI.getVRegDef(Reg)->getParent());
  }

  bool headsLoop(const llvm::MachineBasicBlock &MBB) const {
    const llvm::MachineCycle *Loop = Cycles.getCycle(&MBB);
    return Loop && Loop->isEntry(&MBB);
  }

  /// The uses of values after a loop that lanes leave at different times.
  auto usesAfterLoops() const { return Info.getTemporalDivergenceList(); }

private:
  void findExecMasks(const llvm::MachineInstr &MI);
  bool isMissedSource(llvm::MachineInstr &MI) const;
  void spread(const llvm::MachineInstr &Source);

  const GCNTarget &T;
  const llvm::MachineCycleInfo &Cycles;
  llvm::MachineUniformityInfo Info;
  llvm::BitVector Known, Divergent;
  llvm::DenseSet<llvm::Register> ExecMasks;
};

/// Whether \p MBB ends in a branch that may send its lanes both ways.
bool endsDivergently(const llvm::MachineBasicBlock &MBB);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_UNIFORMITY_H
