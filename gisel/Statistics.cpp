//===- Statistics.cpp - What -wavesel-stats counts ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/Statistics.h"
#include "gisel/Options.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include <map>
#include <mutex>

using namespace llvm;
using namespace wavesel;

namespace {
struct Counts {
  std::mutex Lock;
  uint64_t Selected = 0, Delegated = 0;
  std::map<StringRef, uint64_t> Rules;
};
} // namespace

static void withCounts(function_ref<void(Counts &)> Use) {
  if (statisticsFile().empty())
    return;
  static Counts All;
  const std::scoped_lock Guard(All.Lock);
  Use(All);
}

void wavesel::countSelected() {
  withCounts([](Counts &C) { ++C.Selected; });
}

void wavesel::countDelegated() {
  withCounts([](Counts &C) { ++C.Delegated; });
}

void wavesel::countRule(StringRef Name) {
  withCounts([&](Counts &C) { ++C.Rules[Name]; });
}

void wavesel::writeStatistics(LLVMContext &Context) {
  if (Context.getDiagHandlerPtr()->HasErrors)
    return;
  withCounts([&](const Counts &C) {
    // In place: the path may name a link, a pipe or a device.
    std::error_code Failure;
    raw_fd_ostream OS(statisticsFile(), Failure);
    if (!Failure) {
      json::OStream J(OS, /*IndentSize=*/2);
      J.object([&] {
        J.attribute("selected", C.Selected);
        J.attribute("delegated", C.Delegated);
        J.attributeObject("rules", [&] {
          for (auto [Name, Count] : C.Rules)
            J.attribute(Name, Count);
        });
      });
      OS << '\n';
      OS.flush();
      Failure = OS.error();
      OS.clear_error();
    }
    if (Failure)
      Context.emitError("cannot write -wavesel-stats file " +
                        toString(createFileError(statisticsFile(), Failure)));
  });
}
