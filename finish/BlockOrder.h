//===- BlockOrder.h - Orders of a block, and their need of VGPRs -*- C++
//-*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_FINISH_BLOCKORDER_H
#define WAVESEL_FINISH_BLOCKORDER_H

#include "finish/Pressure.h"

namespace wavesel {

/// A block after scheduling, whose instructions can be put in other orders.
class BlockOrder {
public:
  BlockOrder(const GCNTarget &T, llvm::LiveIntervals &LIS,
             const BlockPressure &Block);

  /// Departs from the present order where the pressure of \p Of exceeds its
  /// limit, if that helps. The other file grows to its limit at most, and the
  /// block gets much slower only if it \p WouldSpill. Returns the peak that
  /// remains.
  int relieve(File Of, Pressure Limit, bool WouldSpill);
  /// Makes the present order the one that apply() gives the block.
  void keep() { Kept = Order; }
  void apply();

private:
  enum Direction { Down, Up };
  struct Value {
    File In;
    int Size;
    /// Whether it is alive where a walk in each direction starts.
    std::array<bool, 2> IsAliveAt;
    /// The instructions that write or read it.
    unsigned NumTouches = 0;
  };
  struct Node {
    llvm::MachineInstr *MI;
    unsigned Latency;
    llvm::SmallVector<unsigned, 4> Values = {};
    /// In each direction, the nodes that have to come after it.
    std::array<llvm::SmallVector<unsigned, 4>, 2> Next = {};
  };
  struct Walk {
    llvm::SmallVector<unsigned, 0> Order;
    Pressure Peak, End;
  };

  void findValues();
  void findDependences();
  Walk walk(Direction Way, File Of, Pressure Limit) const;
  unsigned cyclesOf(llvm::ArrayRef<unsigned> Tried) const;

  const GCNTarget &T;
  llvm::LiveIntervals &LIS;
  llvm::MachineBasicBlock &MBB;
  llvm::SmallVector<Value, 0> Values;
  llvm::SmallVector<Node, 0> Nodes;
  llvm::SmallVector<unsigned, 0> Order, Kept;
  /// The pressure where a walk in each direction starts.
  std::array<Pressure, 2> StartAt;
  Pressure Peak;
  unsigned MaxCycles;
};

} // namespace wavesel

#endif // WAVESEL_FINISH_BLOCKORDER_H
