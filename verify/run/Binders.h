//===- Binders.h - The families of instructions -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An instruction is decoded and bound to its meaning once, then run by many
// waves. Each binder gives an empty Action for an instruction that is not its
// own, or that has no model. The DecodedInst must outlive the Action.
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
Action bindMatrix(const DecodedInst &I, const Hardware &HW);
Action bindMemory(const DecodedInst &I, const Hardware &HW);

/// Where \p I has \p In, or \p Flag if no operand names it. A 32-bit literal is
/// sign-extended for a signed 64-bit instruction, and zero-extended otherwise.
Operand sourceOperand(const DecodedInst &I, const Computation::Input &In,
                      const Operand &Flag);

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_BINDERS_H
