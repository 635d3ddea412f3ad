//===- Merge.cpp - The merge command --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/Options.h"
#include "tools/wavesel/Reports.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <map>

using namespace llvm;
using namespace wavesel;

static Expected<ExitCode> runMerge();
static Command Merge("merge", "Join the JSON reports of shards", runMerge);

static cl::list<std::string>
    Files(cl::Positional, cl::desc("<reports of prove, check or audit>"),
          cl::sub(Merge), cl::cat(toolOptions()));
static ReportOptions Reports(Merge);

static Expected<json::Value> readReport(StringRef Path) {
  auto Buffer = MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front("\xef\xbb\xbf");
  Expected<json::Value> Report = json::parse(Text);
  if (!Report)
    return createFileError(Path, Report.takeError());
  if (commandOf(*Report).empty())
    return createStringError(Path + ": not what prove, check or audit print "
                                    "for --json");
  return Report;
}

/// A shard that is lost must not pass for one with nothing to report.
static Error checkShards(MutableArrayRef<json::Value> All) {
  // How often each shard is there, by command and number of shards.
  std::map<std::pair<StringRef, unsigned>, std::map<unsigned, unsigned>> Runs;
  for (auto [Path, Report] : zip(Files, All)) {
    json::Object &Fields = *Report.getAsObject();
    const auto [OwnText, CountText] =
        Fields.getString("shard").value_or("1/1").split('/');
    unsigned Own, Count;
    if (!to_integer(OwnText, Own, 10) || !to_integer(CountText, Count, 10) ||
        !Own || Own > Count)
      return createStringError(Path + ": its shard is malformed");
    ++Runs[{commandOf(Report), Count}][Own];
    Fields.erase("shard");
  }
  for (auto &[Run, Seen] : Runs) {
    const unsigned Most = *max_element(make_second_range(Seen));
    for (unsigned Own = 1; Own <= Run.second; ++Own)
      if (Seen[Own] < Most)
        return createStringError(
            formatv(Seen[Own] ? "{0}: shard {1}/{2} is given less often than "
                                "another"
                              : "{0}: shard {1}/{2} is missing",
                    Run.first, Own, Run.second));
  }
  return Error::success();
}

/// Joins lists and adds counts. Settings must be the same.
static Error add(json::Value &Sum, json::Value &Part, StringRef Key) {
  const bool IsSetting = Key == "timeout" || Key == "chips" ||
                         Sum.kind() != Part.kind() || Sum.getAsString();
  if (IsSetting)
    return Sum == Part ? Error::success()
                       : createStringError("its '" + Key +
                                           "' differs from the first report's");
  if (json::Array *List = Sum.getAsArray()) {
    for (json::Value &Item : *Part.getAsArray())
      List->push_back(std::move(Item));
  } else if (json::Object *Fields = Sum.getAsObject()) {
    for (auto &[Name, Value] : *Part.getAsObject())
      if (json::Value *Own = Fields->get(Name)) {
        if (Error E = add(*Own, Value, Name))
          return E;
      } else {
        (*Fields)[Name] = std::move(Value);
      }
  } else if (Sum.getAsUINT64() && Part.getAsUINT64()) {
    Sum = *Sum.getAsUINT64() + *Part.getAsUINT64();
  }
  return Error::success();
}

static Expected<json::Value> sumOf(std::vector<json::Value> All) {
  for (auto [Path, Report] : drop_begin(zip(Files, All))) {
    if (commandOf(Report) != commandOf(All[0]))
      return createStringError(Path + ": --json joins the reports of one "
                                      "command only");
    if (Error E = add(All[0], Report, ""))
      return createFileError(Path, std::move(E));
  }
  return std::move(All[0]);
}

static Expected<ExitCode> runMerge() {
  if (Files.empty())
    return createStringError("no report; see 'wavesel merge --help'");
  if (Error E = Reports.check())
    return E;
  std::vector<json::Value> All;
  for (const std::string &Path : Files)
    if (Error E = readReport(Path).moveInto(All.emplace_back(nullptr)))
      return E;
  if (Error E = checkShards(All))
    return E;
  json::Value Sum = nullptr;
  if (JsonOption)
    if (Error E = sumOf(All).moveInto(Sum))
      return E;
  if (Error E = Reports.write(All))
    return E;

  raw_ostream &Text = JsonOption ? nulls() : outs();
  ExitCode Worst = ExitCode::Success;
  std::map<ExitCode, unsigned> Counts;
  for (const json::Value &Report : All)
    for (const TestCase &Case : casesOf(Report)) {
      Worst = worseOf(Worst, Case.outcome());
      ++Counts[Case.outcome()];
      for (const Remark &R : Case.Remarks)
        if (R.Outcome != ExitCode::Success)
          Text << R.Places.back().first << ": " << R.Rule << ": " << R.Message
               << '\n'
               << R.Detail;
    }
  Text << formatv("{0} passed, {1} wrong, {2} undecided\n",
                  Counts[ExitCode::Success], Counts[ExitCode::Wrong],
                  Counts[ExitCode::Undecided]);
  if (JsonOption)
    outs() << formatv("{0:2}\n", Sum);
  return Worst;
}
