//===- Discover.cpp - wavesel discover ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Compilation.h"
#include "tools/wavesel/Command.h"
#include "tools/wavesel/Compiler.h"
#include "tools/wavesel/Options.h"
#include "verify/discover/Search.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include <map>

using namespace llvm;
using namespace wavesel;
using namespace wavesel::discover;

static Expected<ExitCode> runDiscover();
static Command Discover("discover",
                        "Find and prove shorter forms of common sequences",
                        runDiscover);

static cl::list<std::string> FileOptions(cl::Positional, cl::OneOrMore,
                                         cl::desc("<file>..."),
                                         cl::sub(Discover),
                                         cl::cat(toolOptions()));
static cl::opt<unsigned>
    TopOption("top", cl::desc("Sequences to search (default: 300)"),
              cl::init(300), cl::sub(Discover), cl::cat(toolOptions()));

/// For one query. A guess that is not proved by then is dropped.
static constexpr std::chrono::seconds Timeout(2);

namespace {
struct Tally {
  Sequence Code;
  unsigned Files = 0, Times = 0;
};

/// By unit and pattern.
using Tallies = std::map<std::pair<bool, std::string>, Tally>;
} // namespace

static Error countSequences(StringRef Path, Tallies &All) {
  Expected<Input> In = loadInput(Path);
  if (!In)
    return In.takeError();
  if (In->IsMachineIR)
    return createStringError(In->Name + ": discover reads IR, not machine IR");

  SmallPtrSet<const Tally *, 32> Seen;
  Stretch Part;
  Part.StopAfter = "instruction-select";
  Part.OnFunction = [&](const MachineFunction &MF) {
    forEachSequence(MF, [&](const Sequence &S) {
      Tally &Own = All[{S.Op->isScalar(), S.asPattern()}];
      Own.Code = S;
      Own.Files += Seen.insert(&Own).second;
      ++Own.Times;
    });
  };
  const Compilation Made(In->Contents->getBuffer(), {In->HW.Name, In->TT.str()},
                         Part);
  return Made.Outcome == Status::Success
             ? Error::success()
             : createStringError(In->Name + ": " +
                                 StringRef(Made.Diagnostics).trim());
}

static Expected<ExitCode> runDiscover() {
  Tallies All;
  for (const std::string &Path : FileOptions)
    if (Error E = countSequences(Path, All))
      return E;

  // What many files have is likelier in other code than what one repeats.
  std::multimap<std::pair<unsigned, unsigned>, const Tally *, std::greater<>>
      Commonest;
  for (const Tally &Own : make_second_range(All))
    Commonest.emplace(std::pair(Own.Files, Own.Times), &Own);

  json::Array Finds;
  unsigned Searched = 0;
  for (const Tally *Own : make_second_range(Commonest)) {
    if (Searched == TopOption)
      break;
    ++Searched;
    const std::optional<Sequence> Short = findShorter(Own->Code, Timeout);
    if (!Short)
      continue;
    const unsigned Saved = Own->Code.length() - Short->length();
    const std::string Record =
        asRecord("found_" + utostr(Finds.size() + 1), Own->Code, *Short);
    Finds.push_back(json::Object{{"record", Record},
                                 {"times", Own->Times},
                                 {"files", Own->Files},
                                 {"saves", Saved}});
    if (!JsonOption)
      outs() << formatv("// times: {0}, files: {1}, saves: {2}\n{3}\n",
                        Own->Times, Own->Files, Saved, Record);
  }

  if (JsonOption)
    outs() << formatv("{0:2}\n",
                      json::Value(json::Object{{"sequences", All.size()},
                                               {"searched", Searched},
                                               {"finds", std::move(Finds)}}));
  else
    outs() << formatv("// sequences: {0}, searched: {1}, proved shorter: {2}\n",
                      All.size(), Searched, Finds.size());
  return ExitCode::Success;
}
