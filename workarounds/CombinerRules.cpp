//===- CombinerRules.cpp - Faulty rules of LLVM's combiners ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/Support/CommandLine.h"
#include <mutex>

using namespace llvm;
using namespace wavesel;

namespace {
/// A release build of LLVM knows a rule only by its number, which is the same
/// in both combiners. The workaround's case in test/faults fails if it moves.
struct FaultyRule {
  Workaround For;
  StringLiteral Combiner, Number;
};
} // namespace

static constexpr FaultyRule FaultyRules[] = {
    // use_vector_truncate
    {Workaround::TruncatedShuffle, "prelegalizer", "209"},
    {Workaround::TruncatedShuffle, "postlegalizer", "209"},
    // select_to_minmax and fcmp_select_to_fmin_fmax_legacy
    {Workaround::SelectedZeros, "prelegalizer", "195"},
    {Workaround::SelectedZeros, "postlegalizer", "195"},
    {Workaround::SelectedZeros, "postlegalizer", "227"},
    // reduce_shl_of_extend
    {Workaround::IdleShift, "prelegalizer", "120"}};

/// A rule's pattern also arises while a combiner runs, so it cannot be hidden
/// beforehand, and LLVM's own options are the only switch.
void wavesel::disableFaultyRules(const Settings &Asked) {
  static std::once_flag Once[std::size(FaultyRules)];
  for (auto [Rule, Done] : zip(FaultyRules, Once))
    if (Asked.has(Rule.For))
      std::call_once(Done, [&Own = Rule] {
        const std::string Name =
            ("amdgpu" + Own.Combiner + "combiner-disable-rule").str();
        cl::getRegisteredOptions().lookup(Name)->addOccurrence(0, Name,
                                                               Own.Number);
      });
}
