//===- Binders.h - The families of instructions -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An instruction is decoded and bound to its meaning once, then run by many
// waves. Each binder gives an empty Action for an instruction that is not its
// own. The DecodedInst must outlive the Action.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_BINDERS_H
#define WAVESEL_VERIFY_RUN_BINDERS_H

#include "verify/run/Wave.h"

namespace wavesel::run {

/// Runs an instruction. The wave's Pc is already that of the next.
using Action = std::function<void(Wave &)>;

/// Branches, calls, barriers, waits and the mode register.
Action bindControl(const DecodedInst &I, const Hardware &HW);
Action bindScalarAlu(const DecodedInst &I, const Hardware &HW);
/// Moves between lanes, and between the two register files.
Action bindCrossLane(const DecodedInst &I, const Hardware &HW);
Action bindVectorAlu(const DecodedInst &I, const Hardware &HW);
/// Scalar, buffer, flat and global accesses.
Action bindMemory(const DecodedInst &I, const Hardware &HW);
/// DS and SCRATCH instructions.
Action bindLocalMemory(const DecodedInst &I, const Hardware &HW);

/// Operand \p Index of \p I as a source of \p Width bits. A 32-bit literal is
/// sign-extended for a signed 64-bit instruction, and zero-extended otherwise.
Operand sourceOperand(const DecodedInst &I, unsigned Index, unsigned Width);

/// The lanes from which a DPP instruction takes src0.
struct LanePermutation {
  /// Fails on a control that is not modelled.
  static std::optional<LanePermutation> parse(const DecodedInst &I);

  /// Negative where the control points outside the row or wave.
  std::array<int, 64> From;
  /// The lanes that row_mask and bank_mask leave on.
  uint64_t Enabled = 0;
  /// A missing source lane gives zero, instead of disabling its reader.
  bool ReadsZero = false;
  bool FetchesInactive = false;
};

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_BINDERS_H
