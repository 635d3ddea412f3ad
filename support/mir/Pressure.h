//===- Pressure.h - Registers in use, and their limits ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_PRESSURE_H
#define WAVESEL_SUPPORT_MIR_PRESSURE_H

#include "support/host/Target.h"
#include "llvm/CodeGen/LiveIntervals.h"

namespace wavesel {

enum File { Vgprs, Sgprs };

/// For each file, the halves of registers in use, as LLVM's lane masks count.
using Pressure = std::array<int, 2>;

struct BlockPressure {
  llvm::MachineBasicBlock *MBB;
  Pressure Entry, Peak;
};

/// Calls \p Visit with the range and the lanes of each part of a register.
template <typename Visitor>
void forEachPart(const llvm::LiveInterval &Whole, const GCNTarget &T,
                 Visitor Visit) {
  if (!Whole.hasSubRanges())
    Visit(Whole, T.MRI.getMaxLaneMaskForVReg(Whole.reg()));
  for (const llvm::LiveInterval::SubRange &Part : Whole.subranges())
    Visit(Part, Part.LaneMask);
}

/// The pressure of each block, in the order of the function.
llvm::SmallVector<BlockPressure>
measurePressure(const GCNTarget &T, const llvm::LiveIntervals &LIS);

int peakOf(llvm::ArrayRef<BlockPressure> Blocks, File Of);

/// The registers of \p Of that the allocator has.
unsigned countAllocatable(const GCNTarget &T, File Of);

/// The VGPRs that a wave may have, for each occupancy from the lowest. Beyond
/// the first, values are spilled.
llvm::SmallVector<unsigned> vgprBudgets(const GCNTarget &T);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_PRESSURE_H
