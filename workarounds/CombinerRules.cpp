//===- CombinerRules.cpp - Faulty rules of LLVM's combiners ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/Support/CommandLine.h"
#include <mutex>

using namespace llvm;

/// A release build of LLVM knows a rule only by its number, which is the same
/// in both combiners. test/faults/Inputs/truncated-shuffle.ll fails if it
/// moves.
constexpr StringLiteral UseVectorTruncate = "209";

/// The rule's pattern also arises while a combiner runs, so it cannot be hidden
/// beforehand, and LLVM's own options are the only switch.
void wavesel::disableVectorTruncation() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    for (StringRef Name : {"amdgpuprelegalizercombiner-disable-rule",
                           "amdgpupostlegalizercombiner-disable-rule"})
      cl::getRegisteredOptions().lookup(Name)->addOccurrence(0, Name,
                                                             UseVectorTruncate);
  });
}
