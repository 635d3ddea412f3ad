//===- Statistics.cpp - Counts of accesses and rules ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "support/engine/Statistics.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace wavesel;

void Statistics::addAccess(bool IsDelegated) {
  const std::scoped_lock Guard(Lock);
  ++(IsDelegated ? Delegated : Selected);
}

void Statistics::addInstruction(bool IsOurs) {
  const std::scoped_lock Guard(Lock);
  ++(IsOurs ? Ours : LLVMs);
}

void Statistics::addRule(StringRef Name) {
  const std::scoped_lock Guard(Lock);
  ++Rules[Name];
}

void Statistics::addFallback() {
  const std::scoped_lock Guard(Lock);
  ++Fallbacks;
}

void Statistics::printJSON(raw_ostream &OS) {
  const std::scoped_lock Guard(Lock);
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    J.attribute("selected", Selected);
    J.attribute("delegated", Delegated);
    J.attributeObject("instructions", [&] {
      J.attribute("ours", Ours);
      J.attribute("llvm", LLVMs);
    });
    J.attribute("fallbacks", Fallbacks);
    J.attributeObject("rules", [&] {
      for (auto [Name, Count] : Rules)
        J.attribute(Name, Count);
    });
  });
  OS << '\n';
}

void wavesel::countSelected(const GCNTarget &T) {
  if (T.Asked.Counts)
    T.Asked.Counts->addAccess(/*IsDelegated=*/false);
}

void wavesel::countDelegated(const GCNTarget &T) {
  if (T.Asked.Counts)
    T.Asked.Counts->addAccess(/*IsDelegated=*/true);
}

void wavesel::countInstruction(const GCNTarget &T, bool IsOurs) {
  if (T.Asked.Counts)
    T.Asked.Counts->addInstruction(IsOurs);
}

void wavesel::countRule(const GCNTarget &T, StringRef Name) {
  if (T.Asked.Counts)
    T.Asked.Counts->addRule(Name);
}
