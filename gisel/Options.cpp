//===- Options.cpp - The plugin's flags -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace wavesel;

namespace {
struct AssumptionParser : cl::parser<std::string> {
  using parser::parser;

  bool parse(cl::Option &O, StringRef, StringRef Name, std::string &Value) {
    Value = Name;
    if (Name == "none" || is_contained(assumptionNames(), Name))
      return false;
    return O.error("unknown assumption '" + Name + "'; choose from none, " +
                   join(SmallVector<StringRef>(assumptionNames()), ", "));
  }
};

struct RuleParser : cl::parser<std::string> {
  using parser::parser;

  bool parse(cl::Option &O, StringRef, StringRef Name, std::string &Value) {
    Value = Name;
    if (any_of(ruleTable(), [&](const Rule &R) { return Name == R.Name; }))
      return false;
    if (Name == waterfallLoop().Name)
      return O.error("the waterfall loop cannot be disabled: nothing else "
                     "serves a divergent resource");
    return O.error("unknown rule '" + Name +
                   "'; 'wavesel prove' lists the rules");
  }
};
} // namespace

static cl::OptionCategory Category("wavesel plugin options");

static cl::list<std::string, bool, AssumptionParser>
    Assumed("wavesel-assume", cl::CommaSeparated, cl::value_desc("list"),
            cl::desc("Hardware assumptions that replace the chip's defaults"),
            cl::cat(Category));

static cl::list<std::string, bool, RuleParser>
    Disabled("wavesel-disable-rule", cl::CommaSeparated, cl::value_desc("list"),
             cl::desc("Rules not to apply"), cl::cat(Category));

static cl::opt<std::string>
    StatisticsFile("wavesel-stats", cl::value_desc("file"),
                   cl::desc("Write counts of accesses and rules as JSON"),
                   cl::cat(Category));

static cl::opt<bool>
    Required("wavesel-required",
             cl::desc("Fail on another target or without GlobalISel"),
             cl::cat(Category));

EnumSet<Assumption> wavesel::assumptionsFor(const Processor &P) {
  if (Assumed.empty())
    return P.info().Assumes;
  EnumSet<Assumption> Set;
  for (auto [Index, Name] : enumerate(assumptionNames()))
    if (is_contained(Assumed, Name))
      Set.insert(static_cast<Assumption>(Index));
  return Set;
}

bool wavesel::isDisabled(const Rule &R) {
  return is_contained(Disabled, R.Name);
}

StringRef wavesel::statisticsFile() { return StatisticsFile; }

bool wavesel::isRequired() { return Required; }
