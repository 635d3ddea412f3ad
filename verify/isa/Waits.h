//===- Waits.h - What a wait asks for ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_WAITS_H
#define WAVESEL_VERIFY_ISA_WAITS_H

#include "verify/isa/Instruction.h"

namespace wavesel {

/// The units that return results. Vector memory and LDS each answer in the
/// order in which they were asked, and the scalar cache in any order.
/// gfx1250 has one more for its loads into LDS.
enum class Queue { Vector, Local, Scalar, Async };
inline constexpr unsigned NumQueues = 4;

/// The counter that waits for \p Q, as the assembler names it.
llvm::StringRef counterName(Queue Q, const Hardware &HW);

/// The most that the counter of \p Q can hold. A full one stalls the wave.
unsigned counterLimit(Queue Q, const Hardware &HW);

/// For each queue, how many of its accesses may still be out after \p I.
std::array<std::optional<unsigned>, NumQueues> waitsOf(const MachineOp &I,
                                                       const Hardware &HW);

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_WAITS_H
