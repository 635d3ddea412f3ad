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
  /// The first loop of each that the other does not enter or repeat in the same
  /// way, by its header.
  std::optional<unsigned> OddLoopOfReference, OddLoopOfCode;
  /// How much differs: such loops, and then events.
  std::pair<unsigned, unsigned> Flaws;
  /// The origin of an event of the code that the reference lacks.
  std::optional<unsigned> UnpairedEvent;
  /// The origins of events of the code, once for each further event of the
  /// reference that they stand for.
  std::vector<unsigned> Merged;
  /// For each event of the reference, by its origin: how many events of the
  /// code come before its counterpart.
  std::map<unsigned, unsigned> Ranks;
  /// Likewise, the origins of all events of the code that equal it.
  std::map<unsigned, llvm::SmallVector<unsigned, 1>> Alike;
};

/// How hard a comparison tries: by equal terms; with invariants, shared
/// registers and a split of cases too; or instead of that split, with
/// arithmetic for each case of its sources.
enum class Effort { Plain, Thorough, ByCases };

/// Whether each wave of \p Code has the events of \p Wanted, in their order,
/// and returns what it does. A function must also leave \p Preserved as they
/// were.
Comparison simulate(const Program &Wanted, const Program &Code, Rules By,
                    llvm::ArrayRef<Cell> Preserved, Effort Way);

} // namespace wavesel::code

#endif // WAVESEL_VERIFY_OBJECT_SIMULATION_H
