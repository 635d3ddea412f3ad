//===- CombinerRules.cpp - Faulty rules of LLVM's combiners ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include <mutex>

using namespace llvm;

/// A rule's pattern also arises while a combiner runs, so it cannot be hidden
/// beforehand, and LLVM's own options are the only switch. A release build
/// knows a rule only by its number: its case in test/faults fails if that
/// moves.
static void disableRule(StringRef Combiner, unsigned Number) {
  const std::string Name =
      ("amdgpu" + Combiner + "combiner-disable-rule").str();
  cl::getRegisteredOptions().lookup(Name)->addOccurrence(0, Name,
                                                         utostr(Number));
}

void wavesel::disableVectorTruncation() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    for (StringRef Combiner : {"prelegalizer", "postlegalizer"})
      disableRule(Combiner, 209);
  });
}

void wavesel::disableSelectedExtrema() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    for (StringRef Combiner : {"prelegalizer", "postlegalizer"})
      disableRule(Combiner, 195);
    disableRule("postlegalizer", 227);
  });
}
