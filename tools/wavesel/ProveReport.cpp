//===- ProveReport.cpp - The output of wavesel prove ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/ProveReport.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

Expected<std::vector<std::string>> prove::writeReplay(const Report &R,
                                                      StringRef Directory) {
  std::vector<std::string> Paths;
  if (!R.Example)
    return Paths;
  if (!Directory.empty())
    if (std::error_code Code = sys::fs::create_directories(Directory))
      return createFileError(Directory, Code);
  const std::pair<StringRef, StringRef> Files[] = {
      {".mir", R.Example->MachineIR}, {".smt2", R.Example->SmtLib}};
  for (const auto &File : Files) {
    if (File.second.empty())
      continue;
    SmallString<64> Path = Directory;
    sys::path::append(Path, R.Name + File.first);
    if (Error E = writeToOutput(Path, [&](raw_ostream &OS) {
          OS << File.second;
          return Error::success();
        }))
      return E;
    Paths.emplace_back(Path);
  }
  return Paths;
}

static void printExample(raw_ostream &OS, const Counterexample &Example,
                         ArrayRef<std::string> Replay) {
  auto Row = [&](StringRef Label, ArrayRef<std::string> Items) {
    size_t Column = 0;
    for (const std::string &Item : Items) {
      if (Item.empty())
        continue;
      if (Column && Column + Item.size() > 76) {
        OS << '\n';
        Column = 0;
      }
      OS << (Column ? "   "
                    : formatv("  {0,-9}", std::exchange(Label, "")).str())
         << Item;
      Column += Item.size() + 3;
    }
    if (Column)
      OS << '\n';
  };
  Row("access", Example.Access);
  Row("assuming", Example.Assumed);
  Row("given", map_to_vector(Example.Given, [](const auto &Named) {
        return Named.first + " = " + Named.second;
      }));
  Row("source", Example.Source);
  Row("result", Example.Result);
  Row("guards", Example.Guards);
  Row("replay", Replay);
}

void prove::printReport(raw_ostream &OS, const Report &R,
                        ArrayRef<std::string> Replay) {
  if (R.Outcome == Verdict::Proved) {
    OS << (R.Applies ? "proved  " : "unused  ") << R.Name;
    if (!R.Assumptions.empty())
      OS << ", using " << join(R.Assumptions, ", ");
    OS << '\n';
    return;
  }
  OS << R.File << (R.Line ? ":" + utostr(R.Line) : "")
     << ": error: " << (R.Line ? "rule '" : "table '") << R.Name << "' ";
  if (R.Outcome == Verdict::Timeout)
    OS << "is undecided: timeout; --timeout gives the solver longer\n";
  else if (R.Outcome == Verdict::Unsupported)
    OS << "is unsupported: no semantics for " << R.Problem << '\n';
  else
    OS << "is wrong" << (R.Example ? " on " + R.Example->Chip : "") << ": "
       << R.Problem << '\n';
  if (R.Example)
    printExample(OS, *R.Example, Replay);
}

json::Object prove::reportAsJson(const Report &R,
                                 ArrayRef<std::string> Replay) {
  json::Object Result{
      {"name", R.Name},       {"file", R.File},
      {"line", R.Line},       {"verdict", verdictName(R.Outcome)},
      {"applies", R.Applies}, {"assumptions", R.Assumptions},
      {"cases", R.Cases},     {"queries", R.Queries}};
  if (!R.Problem.empty())
    Result["problem"] = R.Problem;
  if (!R.Example)
    return Result;
  json::Object Given;
  for (const auto &[Name, Value] : R.Example->Given)
    Given[Name] = Value;
  Result["counterexample"] = json::Object{
      {"chip", R.Example->Chip},        {"access", R.Example->Access},
      {"assuming", R.Example->Assumed}, {"given", std::move(Given)},
      {"source", R.Example->Source},    {"result", R.Example->Result},
      {"guards", R.Example->Guards},    {"replay", json::Array(Replay)}};
  return Result;
}

bool prove::reportFromJson(const json::Value &V, Report &R) {
  json::Path::Root Root;
  json::ObjectMapper O(V, Root);
  std::string Outcome;
  if (!O || !O.map("verdict", Outcome) || !O.map("line", R.Line) ||
      !O.map("applies", R.Applies) || !O.map("assumptions", R.Assumptions) ||
      !O.map("cases", R.Cases) || !O.map("queries", R.Queries) ||
      !O.mapOptional("problem", R.Problem))
    return false;
  R.Name = V.getAsObject()->getString("name").value_or("");
  R.File = V.getAsObject()->getString("file").value_or("");
  const Verdict *Found = find_if(
      AllVerdicts, [&](Verdict Own) { return verdictName(Own) == Outcome; });
  if (Found == std::end(AllVerdicts))
    return false;
  R.Outcome = *Found;
  return true;
}

json::Value prove::chipAsJson(const ChipInfo &Class) {
  json::Object Ranges;
  for (auto [Name, Range] : zip(fieldNames(), Class.Ranges))
    Ranges[Name] = json::Object{
        {"min", Range.Min}, {"max", Range.Max}, {"shift", Range.Shift}};
  return json::Object{{"name", Class.Name},
                      {"processor", Class.Processor},
                      {"ranges", std::move(Ranges)}};
}
