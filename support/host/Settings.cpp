//===- Settings.cpp - What one compilation is asked -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/host/Settings.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace wavesel;

template <typename Enum, typename SetT>
static Error insertByName(SetT &Set, ArrayRef<const char *> Names,
                          StringRef Kind, StringRef Name,
                          StringRef Other = "") {
  const auto *Found = find(Names, Name);
  if (Found == Names.end())
    return createStringError("unknown " + Kind + " '" + Name +
                             "'; choose from " + Other +
                             join(SmallVector<StringRef>(Names), ", "));
  Set.insert(static_cast<Enum>(Found - Names.begin()));
  return Error::success();
}

Error Settings::assume(StringRef Name) {
  if (!Assumed)
    Assumed.emplace();
  if (Name == "none")
    return Error::success();
  return insertByName<Assumption>(*Assumed, assumptionNames(), "assumption",
                                  Name, "none, ");
}

Error Settings::disableRule(StringRef Name) {
  const Rule *Found =
      find_if(ruleTable(), [&](const Rule &R) { return Name == R.Name; });
  if (Name == waterfallLoop().Name)
    return createStringError("the waterfall loop cannot be disabled: nothing "
                             "else serves a divergent resource");
  if (Found == ruleTable().end())
    return createStringError("unknown rule '" + Name +
                             "'; 'wavesel prove' lists the rules");
  DisabledRules.insert(Found);
  return Error::success();
}

Error Settings::disableWorkaround(StringRef Name) {
  return insertByName<Workaround>(DisabledWorkarounds, workaroundNames(),
                                  "workaround", Name);
}

Error Settings::disableTuning(StringRef Name) {
  return insertByName<Tuning>(DisabledTunings, tuningNames(), "tuning", Name);
}

bool wavesel::isLeftToDAG(const Function &F, const Settings &Asked) {
  return Asked.FallsBack && F.hasFnAttribute(FallbackAttribute);
}
