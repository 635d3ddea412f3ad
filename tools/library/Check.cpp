//===- Check.cpp - The library's validator --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/check/Check.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;

Result wavesel::check(std::string_view Module, const Options &Asked) {
  const CheckResult Checked =
      checkModule({Module, /*IsMachineIR=*/false, Asked});
  Result Out = Checked.Selection;
  if (!Checked.Failure.empty())
    return {Status::BadInput, "",
            Out.Outcome == Status::Success || Out.Diagnostics.empty()
                ? "error: " + Checked.Failure + "\n"
                : Out.Diagnostics};
  const bool IsWrong = any_of(Checked.Findings, [](const Finding &F) {
    return F.Result == Verdict::Wrong;
  });
  Out.Outcome = IsWrong ? Status::Wrong
                : all_of(Checked.Findings, std::mem_fn(&Finding::isProved))
                    ? Status::Success
                    : Status::Undecided;
  Out.Output = formatv("{0}", json::Value(Checked.Findings));
  return Out;
}
