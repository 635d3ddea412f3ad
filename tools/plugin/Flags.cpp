//===- Flags.cpp - The plugin's flags -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/plugin/Flags.h"
#include "driver/Wrappers.h"
#include "support/engine/Statistics.h"
#include "tools/plugin/Expose.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SaveAndRestore.h"
#include <shared_mutex>
#define DONT_GET_PLUGIN_LOADER_OPTION
#include "llvm/Support/PluginLoader.h"

using namespace llvm;
using namespace wavesel;

static Settings Asked;
/// Covers the whole process.
static Statistics Counts;

namespace {
/// Gives each name of a list to \p Take.
template <Error (Settings::*Take)(StringRef)>
struct NameParser : cl::parser<std::string> {
  using parser::parser;

  bool parse(cl::Option &O, StringRef, StringRef Name, std::string &) {
    Error Refusal = (Asked.*Take)(Name);
    return Refusal && O.error(toString(std::move(Refusal)));
  }
};

template <Error (Settings::*Take)(StringRef)>
using NameList = cl::list<std::string, bool, NameParser<Take>>;
} // namespace

static cl::OptionCategory Category("wavesel plugin options");

static NameList<&Settings::assume>
    Assumed("wavesel-assume", cl::CommaSeparated, cl::value_desc("list"),
            cl::desc("Hardware assumptions that replace the chip's defaults"),
            cl::cat(Category));

static NameList<&Settings::disableRule>
    Rules("wavesel-disable-rule", cl::CommaSeparated, cl::value_desc("list"),
          cl::desc("Rules not to apply"), cl::cat(Category));

static NameList<&Settings::disableWorkaround>
    Workarounds("wavesel-disable-workaround", cl::CommaSeparated,
                cl::value_desc("list"),
                cl::desc("Faults of LLVM not to avoid; code may be wrong"),
                cl::cat(Category));

static NameList<&Settings::disableTuning> Tunings(
    "wavesel-disable-tuning", cl::CommaSeparated, cl::value_desc("list"),
    cl::desc("Changes to LLVM's pipeline not to make"), cl::cat(Category));

static cl::opt<bool, true> IgnoresPreferences(
    "wavesel-ignore-preferences", cl::location(Asked.IgnoresPreferences),
    cl::desc("Apply rules even where they do not pay"), cl::cat(Category));

static cl::opt<bool, true> FallsBack(
    "wavesel-fallback", cl::location(Asked.FallsBack),
    cl::desc("Leave to SelectionDAG each function that cannot be compiled"),
    cl::cat(Category));

/// Leaves the file alone if compilation has failed. Otherwise writes it in
/// place, since the path may name a link, a pipe or a device.
static void writeStatistics(StringRef Path, LLVMContext &Context) {
  static std::mutex Lock;
  const std::scoped_lock Guard(Lock);
  if (Context.getDiagHandlerPtr()->HasErrors)
    return;
  std::error_code Failure;
  raw_fd_ostream OS(Path, Failure);
  if (!Failure) {
    Counts.printJSON(OS);
    OS.flush();
    Failure = OS.error();
    OS.clear_error();
  }
  if (Failure)
    Context.emitError("cannot write -wavesel-stats file " +
                      toString(createFileError(Path, Failure)));
}

static cl::opt<std::string>
    StatisticsFile("wavesel-stats", cl::value_desc("file"),
                   cl::desc("Write counts of accesses and rules as JSON"),
                   cl::cat(Category), cl::callback([](const std::string &Path) {
                     Asked.Counts = &Counts;
                     Asked.OnSelected = [Path](LLVMContext &Context) {
                       if (!Path.empty())
                         writeStatistics(Path, Context);
                     };
                   }));

static cl::opt<bool>
    Enabled("wavesel-enable",
            cl::desc("Turn GlobalISel on for amdgcn, and for no other target"),
            cl::cat(Category));

/// clang hands each -mllvm to itself and to the device linker. That needs -load
/// before our flags, so clang, which lacks the flag, is given it.
static const auto Load =
    cl::getRegisteredOptions().contains("load")
        ? nullptr
        : std::make_unique<
              cl::opt<PluginLoader, false, cl::parser<std::string>>>(
              "load", cl::Hidden);

static cl::opt<bool>
    Required("wavesel-required",
             cl::desc("Fail on another target or without GlobalISel"),
             cl::cat(Category));

static cl::opt<bool, /*ExternalStorage=*/true>
    Labels("wavesel-label-accesses", cl::Hidden,
           cl::location(Asked.LabelsAccesses),
           cl::desc("Label each access in the assembly, for wavesel explain"));

const Settings &wavesel::flagSettings() {
  // The plugin's passes are first made before the host's flags exist.
  if (const cl::Option *Flag =
          cl::getRegisteredOptions().lookup("amdgpu-mfma-vgpr-form"))
    Asked.MatricesInVgprs = *static_cast<const cl::opt<bool, true> *>(Flag);
  return Asked;
}

bool wavesel::isRequired() { return Required; }

bool wavesel::isEnabled() { return Enabled; }

template struct wavesel::Expose<cl::Option, uint16_t,
                                &cl::Option::NumOccurrences>;

Pass *wavesel::withoutSelectorFlag(Pass *P) {
  return wrapPass(P, [](Function &F, Pass &, function_ref<bool()> Run) {
    static std::shared_mutex Lock;
    if (!isLeftToDAG(F, Asked)) {
      const std::shared_lock Guard(Lock);
      return Run();
    }
    const std::scoped_lock Guard(Lock);
    cl::Option &Flag = *cl::getRegisteredOptions().lookup("global-isel");
    const SaveAndRestore Hidden(Flag.*Exposed<cl::Option, uint16_t>,
                                uint16_t(0));
    return Run();
  });
}
