//===- Wave.h - The state of a wave -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_WAVE_H
#define WAVESEL_VERIFY_RUN_WAVE_H

#include "verify/run/Dispatch.h"
#include "verify/run/Scoreboard.h"
#include "verify/semantics/OpenPoints.h"
#include <deque>

namespace wavesel::run {

/// What registers, LDS and scratch hold before they are written. It is not
/// zero, so that code which relies on them goes wrong.
inline constexpr uint8_t UnwrittenByte = 0xcd;

/// What the waves of a work-group share.
struct WorkGroup {
  const CodeObject &Object;
  const OpenPoints &Chip;
  AddressSpace &Memory;
  const std::function<void(const TracedAccess &)> &Trace;
  Dimensions Id;
  Region Local;
  std::deque<Wave> &Waves;
  std::vector<Export> &Exports;
};

/// The numbers of the set bits of a lane mask, upwards.
llvm::SmallVector<unsigned, 64> lanesOf(uint64_t Mask);

struct Wave {
  enum class State { Running, AtBarrier, Ended, Stopped };

  Wave(WorkGroup &Group, unsigned Number, uint64_t ScratchBytes);

  const Hardware &hardware() const { return Group.Chip.HW; }

  /// The low \p Width bits of an operand, at most 64.
  uint64_t read(const Operand &Op, unsigned Width, unsigned Lane = 0) const;
  /// Writes one register, or two if \p Width is 64.
  void write(const Operand &Op, unsigned Width, uint64_t Value,
             unsigned Lane = 0);
  /// The same for any whole number of registers.
  Term readTerm(const Operand &Op, unsigned Width, unsigned Lane = 0) const;
  void writeTerm(const Operand &Op, const Term &Value, unsigned Lane = 0);

  uint64_t readMask(const Operand &Op) const { return read(Op, Size); }
  void writeMask(const Operand &Op, uint64_t Mask) { write(Op, Size, Mask); }
  uint64_t exec() const { return readMask(Operand::scalar(sreg::Exec)); }
  llvm::SmallVector<unsigned, 64> activeLanes() const {
    return lanesOf(exec());
  }

  /// Ends the whole run. Only the first cause is kept.
  void stop(RunStatus Status, std::optional<unsigned> Lane,
            const llvm::Twine &Cause);
  /// Ends it because \p Owner has not waited for \p Late.
  void stopEarly(std::optional<unsigned> Lane, const Wave &Owner,
                 const Scoreboard::Load &Late);

  WorkGroup &Group;
  const unsigned Number, Size;
  State Now = State::Running;
  /// Of the next instruction.
  uint64_t Pc = 0;
  bool Scc = false;
  /// The MODE register: rounding, denormals, clamping and NaN rules.
  uint32_t Mode = 0;
  /// While s_set_gpr_idx_on holds, bits 0 to 2 add M0 to the VGPR number of
  /// src0 to src2, and bit 3 to that of the result.
  unsigned IndexedOperands = 0;
  /// What s_set_vgpr_msb has set.
  unsigned Banks = 0;
  /// The instructions that it has executed, which serve as its clock.
  uint64_t Steps = 0;
  /// How often it has signalled the barrier, and waited at it.
  uint64_t Signals = 0, BarrierWaits = 0;
  Scoreboard Loads;
  std::array<uint32_t, sreg::Count> Scalars;
  /// Lane L of register R is at R * Size + L.
  std::vector<uint32_t> Vectors;
  /// Where the hardware would keep this wave's scratch, and each lane's part.
  uint64_t ScratchBase;
  std::vector<Region> Scratch;

  RunStatus StopStatus = RunStatus::Finished;
  std::optional<unsigned> StopLane;
  std::string StopCause;
};

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_WAVE_H
