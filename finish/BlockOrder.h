//===- BlockOrder.h - Orders of a block, and their need of VGPRs -*- C++
//-*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_FINISH_BLOCKORDER_H
#define WAVESEL_FINISH_BLOCKORDER_H

#include "support/host/Target.h"
#include "llvm/CodeGen/LiveIntervals.h"

namespace wavesel {

/// Calls \p Visit with the range and the lanes of each part of a register.
template <typename Visitor>
void forEachPart(const llvm::LiveInterval &Whole, const GCNTarget &T,
                 Visitor Visit) {
  if (!Whole.hasSubRanges())
    Visit(Whole, T.MRI.getMaxLaneMaskForVReg(Whole.reg()));
  for (const llvm::LiveInterval::SubRange &Part : Whole.subranges())
    Visit(Part, Part.LaneMask);
}

/// A block after scheduling, whose instructions can be put in other orders.
/// Pressure counts halves of registers, as LLVM's lane masks do.
class BlockOrder {
public:
  /// \p Entry is the pressure at the start of \p MBB.
  BlockOrder(const GCNTarget &T, llvm::LiveIntervals &LIS,
             llvm::MachineBasicBlock &MBB, int Entry);

  /// Departs from the present order where its pressure exceeds \p Limit, if
  /// that helps. Returns the peak that remains.
  int relieve(int Limit);
  /// Makes the present order the one that apply() gives the block.
  void keep() { Kept = Order; }
  void apply();

private:
  enum Direction { Down, Up };
  struct Value {
    int Vgprs, Sgprs;
    /// Whether it is alive where a walk in each direction starts.
    std::array<bool, 2> IsAliveAt;
    /// The instructions that write or read it.
    unsigned NumTouches = 0;
  };
  struct Node {
    llvm::MachineInstr *MI;
    llvm::SmallVector<unsigned, 4> Values = {};
    /// In each direction, the nodes that have to come after it.
    std::array<llvm::SmallVector<unsigned, 4>, 2> Next = {};
  };
  struct Walk {
    llvm::SmallVector<unsigned, 0> Order;
    int Peak, End, ScalarRise;
  };

  void findValues();
  void findDependences();
  Walk walk(Direction Way, int Start, int Limit) const;

  const GCNTarget &T;
  llvm::LiveIntervals &LIS;
  llvm::MachineBasicBlock &MBB;
  llvm::SmallVector<Value, 0> Values;
  llvm::SmallVector<Node, 0> Nodes;
  llvm::SmallVector<unsigned, 0> Order, Kept;
  /// The pressure where a walk in each direction starts, and the most that the
  /// SGPRs rise from there in LLVM's order.
  std::array<int, 2> StartAt, ScalarRise;
  int Peak;
};

} // namespace wavesel

#endif // WAVESEL_FINISH_BLOCKORDER_H
