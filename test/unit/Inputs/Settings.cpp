//===- Settings.cpp - Tests of settings by name ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/host/Settings.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace wavesel;

TEST(Settings, NoAssumptionsDifferFromTheDefaults) {
  Settings Asked;
  EXPECT_FALSE(Asked.Assumed);
  cantFail(Asked.assume("none"));
  EXPECT_EQ(Asked.Assumed->Bits, 0u);
  cantFail(Asked.assume("voffset-wraps"));
  EXPECT_TRUE(Asked.Assumed->contains(Assumption::VOffsetWraps));
  EXPECT_FALSE(Asked.Assumed->contains(Assumption::PlainDescriptor));
}

TEST(Settings, EachNameTurnsOffItsOwnWorkaround) {
  for (auto [Index, Name] : enumerate(workaroundNames())) {
    Settings Asked;
    cantFail(Asked.disableWorkaround(Name));
    for (unsigned Other : seq(NumWorkarounds))
      EXPECT_EQ(Asked.has(static_cast<Workaround>(Other)), Other != Index)
          << Name;
  }
}

TEST(Settings, AnUnknownNameListsTheKnown) {
  const std::string Message = toString(Settings().disableTuning("fast"));
  EXPECT_EQ(Message.find("unknown tuning 'fast'; choose from "), 0u);
  EXPECT_NE(Message.find("uniform-branches"), std::string::npos);
}
