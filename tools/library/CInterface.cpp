//===- CInterface.cpp - The C interface -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "wavesel/Compiler.h"
#include "wavesel/wavesel.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

namespace {
struct OwnedResult : wavesel_result {
  explicit OwnedResult(Result Given) : Done(std::move(Given)) {
    status = static_cast<wavesel_status>(Done.Outcome);
    output = Done.Output.c_str();
    output_size = Done.Output.size();
    diagnostics = Done.Diagnostics.c_str();
    statistics = Done.Statistics.c_str();
  }

  const Result Done;
};
} // namespace

static std::vector<std::string> listOf(StringRef Text) {
  SmallVector<StringRef> Names;
  SplitString(Text, Names, ",");
  return {Names.begin(), Names.end()};
}

static Options optionsOf(const wavesel_options &Given) {
  Options Asked;
  Asked.Chip = StringRef(Given.chip);
  Asked.Triple = StringRef(Given.triple);
  Asked.Features = StringRef(Given.features);
  Asked.OptLevel = Given.opt_level;
  Asked.EmitsAssembly = Given.emits_assembly;
  if (Given.assumptions)
    Asked.Assumptions = listOf(Given.assumptions);
  Asked.DisabledRules = listOf(Given.disabled_rules);
  Asked.DisabledWorkarounds = listOf(Given.disabled_workarounds);
  Asked.DisabledTunings = listOf(Given.disabled_tunings);
  Asked.TimeoutMilliseconds = Given.timeout_milliseconds;
  Asked.FallsBack = Given.falls_back;
  return Asked;
}

wavesel_options wavesel_default_options() {
  const Options Defaults;
  wavesel_options Given = {};
  Given.opt_level = Defaults.OptLevel;
  Given.timeout_milliseconds = Defaults.TimeoutMilliseconds;
  return Given;
}

// NOLINTBEGIN: the parameters are named as in C.

const wavesel_result *wavesel_compile(const char *module, size_t size,
                                      const wavesel_options *options) {
  return new OwnedResult(compile({module, size}, optionsOf(*options)));
}

const wavesel_result *wavesel_check(const char *module, size_t size,
                                    const wavesel_options *options) {
  return new OwnedResult(check({module, size}, optionsOf(*options)));
}

void wavesel_free(const wavesel_result *result) {
  delete static_cast<const OwnedResult *>(result);
}

// NOLINTEND
