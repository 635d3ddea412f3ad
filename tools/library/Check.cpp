//===- Check.cpp - check() of the C++ interface ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Compilation.h"
#include "verify/check/Validator.h"

using namespace llvm;
using namespace wavesel;

static Expected<std::vector<Finding>> findingsOf(const Compilation &Generic,
                                                 const Compilation &Selected,
                                                 const Options &Asked) {
  ValidatorOptions Own{std::nullopt,
                       std::chrono::milliseconds(Asked.TimeoutMilliseconds)};
  if (!Asked.TimeoutMilliseconds)
    return createStringError("the timeout must not be zero");
  if (Asked.Assumptions)
    if (Error E = Assumptions::parse(Asked.Assumptions->empty()
                                         ? "none"
                                         : join(*Asked.Assumptions, ","))
                      .moveInto(Own.Assumed))
      return E;
  auto Source =
      MirFile::parse(Generic.Output, "generic code", Generic.TT, Asked.Chip);
  if (!Source)
    return Source.takeError();
  auto Machine =
      MirFile::parse(Selected.Output, "selected code", Selected.TT, Asked.Chip);
  if (!Machine)
    return Machine.takeError();
  return validate(**Source, **Machine, Own);
}

Result wavesel::check(std::string_view Module, const Options &Asked) {
  Compilation Selected = compileModule(Module, Asked, "instruction-select");
  if (Selected.Outcome != Status::Success)
    return Selected;
  Expected<std::vector<Finding>> Findings =
      findingsOf(compileModule(Module, Asked, "irtranslator"), Selected, Asked);
  if (!Findings)
    return {Status::BadInput, "",
            "error: " + toString(Findings.takeError()) + "\n"};
  const bool IsWrong = any_of(
      *Findings, [](const Finding &F) { return F.Result == Verdict::Wrong; });
  Selected.Outcome = IsWrong ? Status::Wrong
                     : all_of(*Findings, std::mem_fn(&Finding::isProved))
                         ? Status::Success
                         : Status::Undecided;
  Selected.Output = formatv("{0}", json::Value(*Findings));
  return Selected;
}
