//===- Schedule.h - The order in which a wave runs blocks -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A wave goes on with the lanes that wait at the earliest stop, so lanes that
// part meet again as soon as they can. A loop has one more stop after its
// blocks, where the lanes gather for the next trip.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_INTERPRET_SCHEDULE_H
#define WAVESEL_VERIFY_INTERPRET_SCHEDULE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Loop;
class LoopInfo;
} // namespace llvm

namespace wavesel::interpret {

class Schedule {
public:
  /// Inlines all calls of \p Kernel.
  static llvm::Expected<Schedule> of(llvm::Function &Kernel);

  /// Where a lane waits that goes along this edge.
  unsigned stopOf(const llvm::BasicBlock &From,
                  const llvm::BasicBlock &To) const;

  /// The block that runs at each stop.
  std::vector<const llvm::BasicBlock *> Stops;
  /// Where a work-item keeps each argument and instruction.
  llvm::DenseMap<const llvm::Value *, unsigned> Slots;
  unsigned NumSlots = 0;

private:
  void addStops(llvm::ArrayRef<llvm::BasicBlock *> Order,
                const llvm::LoopInfo &Loops, const llvm::Loop *Within);
  void addSlots(const llvm::Function &Kernel);

  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Starts, NextTrips;
};

} // namespace wavesel::interpret

#endif // WAVESEL_VERIFY_INTERPRET_SCHEDULE_H
