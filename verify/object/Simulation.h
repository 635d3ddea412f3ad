//===- Simulation.h - Machine code against its machine IR -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_OBJECT_SIMULATION_H
#define WAVESEL_VERIFY_OBJECT_SIMULATION_H

#include "verify/object/Wave.h"

namespace wavesel::code {

/// The most that one function may have, in either form.
inline constexpr unsigned MaxSteps = 20000;

struct Comparison {
  /// Why the code is not shown to do what the reference does, if it is not.
  std::string Problem;
  /// The step of either that this is about.
  std::optional<unsigned> InReference, InCode;
  /// The header of a loop of the code that the reference does not enter so.
  std::optional<unsigned> UnpairedLoop;
  /// Else the origin of an event of the code that the reference lacks.
  std::optional<unsigned> UnpairedEvent;
  /// For each event of the reference, by its origin: that of its counterpart.
  std::map<unsigned, unsigned> Counterparts;
  /// Likewise, those of all events of the code that equal it.
  std::map<unsigned, llvm::SmallVector<unsigned, 1>> Alike;
};

/// Whether each wave of \p Code has the events of \p Wanted, in their order,
/// and returns what it does. A function must also leave \p Preserved as they
/// were. Blocks of \p Code may be duplicated.
Comparison compare(const Program &Wanted, Program &Code, const Rules &By,
                   llvm::ArrayRef<Cell> Preserved);

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_SIMULATION_H
