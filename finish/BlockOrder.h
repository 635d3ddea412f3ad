//===- BlockOrder.h - Other orders of a block -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_FINISH_BLOCKORDER_H
#define WAVESEL_FINISH_BLOCKORDER_H

#include "support/mir/Pressure.h"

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
  /// Starts loads while the wave would wait for earlier ones, if that makes the
  /// block much faster and keeps its pressure within \p Limit.
  void hasten(Pressure Limit);
  /// Makes the present order the one that apply() gives the block.
  void keep() { Kept = Present.Order; }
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
    /// It is a load, or a load has to come after it.
    bool LeadsToLoad = false;
    /// What it writes while its sources are still alive.
    Pressure EarlyResults = {};
    llvm::SmallVector<unsigned, 4> Values = {};
    /// In each direction, the nodes that have to come after it.
    std::array<llvm::SmallVector<unsigned, 4>, 2> Next = {};
  };
  struct Walk {
    llvm::SmallVector<unsigned, 0> Order;
    Pressure Peak, End;
    /// For one wave, which stalls only on loads. Only a walk down counts them.
    unsigned Cycles = 0;
  };

  class Walker;

  void findValues();
  void findDependences();
  Walk walk(Direction Way, File Of, Pressure Limit) const;
  Walk overlap(llvm::ArrayRef<unsigned> Given, Pressure Limit) const;
  Walk overlapWithin(const Walk &Given, Pressure Limit) const;
  Walk follow(llvm::ArrayRef<unsigned> Given) const;

  const GCNTarget &T;
  llvm::LiveIntervals &LIS;
  llvm::MachineBasicBlock &MBB;
  llvm::SmallVector<Value, 0> Values;
  llvm::SmallVector<Node, 0> Nodes;
  Walk Present;
  llvm::SmallVector<unsigned, 0> Kept;
  /// The pressure where a walk in each direction starts.
  std::array<Pressure, 2> StartAt;
  unsigned MaxCycles;
};

} // namespace wavesel

#endif // WAVESEL_FINISH_BLOCKORDER_H
