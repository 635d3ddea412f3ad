//===- Scoreboard.h - Results that have not arrived -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_SCOREBOARD_H
#define WAVESEL_VERIFY_RUN_SCOREBOARD_H

#include "verify/isa/Waits.h"
#include "verify/run/Instruction.h"

namespace wavesel::run {

/// The loads of one wave that no wait has covered yet. A load takes its values
/// at once, but to touch them before the counters promise them is an error.
class Scoreboard {
public:
  /// A bit for each Queue.
  using Queues = unsigned;
  static constexpr Queues bit(Queue Q) { return 1 << static_cast<unsigned>(Q); }

  struct Load {
    const DecodedInst *By;
    /// Its place in each queue that it still waits for, or 0.
    std::array<uint64_t, NumQueues> Tickets;
    /// The starts and ends of the bytes of LDS that it fills.
    std::vector<std::pair<uint64_t, uint64_t>> Fills;
  };

  explicit Scoreboard(const Hardware &HW) : HW(HW) {}

  /// \p I takes a place in each of \p Counted. Its result, or what it \p Fills,
  /// arrives when those of \p Awaited have got that far.
  void issue(const DecodedInst &I, Queues Counted, Queues Awaited,
             std::vector<std::pair<uint64_t, uint64_t>> Fills = {});
  void issue(const DecodedInst &I, Queue Q) { issue(I, bit(Q), bit(Q)); }
  /// Waits until \p Q has no more than \p Left accesses out.
  void wait(Queue Q, unsigned Left);

  /// A load whose registers \p I reads or overwrites too early, or null.
  const Load *findRegisters(const DecodedInst &I) const;
  /// A load that may yet fill some of these bytes of LDS, or null.
  const Load *findLocal(uint64_t Address, unsigned Bytes) const;
  /// The weakest wait that would cover \p L, such as "vmcnt(2)".
  std::string waitFor(const Load &L) const;

private:
  const Hardware &HW;
  std::array<uint64_t, NumQueues> Issued = {};
  std::vector<Load> Pending;
};

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_SCOREBOARD_H
