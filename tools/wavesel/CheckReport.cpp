//===- CheckReport.cpp - The output of wavesel check ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/CheckReport.h"
#include "tools/wavesel/Compiler.h"
#include "verify/object/ObjectCheck.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

json::Value wavesel::toJSON(const FileResult &Result) {
  json::Object O{{"file", jsonText(Result.Name)},
                 {"chip", Result.Chip},
                 {"assumptions", Result.Assumed},
                 {"findings", Result.Findings}};
  if (!Result.Failure.empty())
    O["failure"] = jsonText(Result.Failure);
  if (Result.IsBadInput)
    O["bad_input"] = true;
  return O;
}

bool wavesel::fromJSON(const json::Value &V, FileResult &Result, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("findings", Result.Findings) &&
         O.mapOptional("failure", Result.Failure) &&
         O.mapOptional("bad_input", Result.IsBadInput);
}

namespace {
struct Totals {
  explicit Totals(ArrayRef<FileResult> All) {
    for (const FileResult &File : All)
      add(File);
  }
  void add(const FileResult &File) {
    ++Files;
    FailedFiles += !File.Failure.empty();
    StringMap<Judgement> ByFunction;
    for (const Finding &F : File.Findings)
      ByFunction[F.Function].merge({F.Result});
    for (const auto &Function : ByFunction)
      ++Functions[static_cast<unsigned>(Function.second.Result)];
    for (const Finding &F : File.Findings) {
      ++(F.IsAccess ? Accesses : Others)[static_cast<unsigned>(F.Result)];
      Promises += F.UsesPromise;
      for (const std::string &Name : F.Expansions)
        ++Expansions[Name];
    }
  }
  unsigned count(Verdict V) const {
    return Accesses[static_cast<unsigned>(V)] +
           Others[static_cast<unsigned>(V)];
  }

  unsigned Files = 0, FailedFiles = 0, Promises = 0;
  std::array<unsigned, std::size(AllVerdicts)> Accesses{}, Others{},
      Functions{};
  std::map<std::string, unsigned> Expansions;
};
} // namespace

void CheckReport::print() const {
  const Totals Sum(Files);
  for (const FileResult &File : Files) {
    if (!File.Failure.empty())
      outs() << File.Name << ": failed: " << File.Failure << '\n';
    for (const Finding &F : File.Findings)
      if (!F.isProved() && F.Reason != code::CodeIsNotProved)
        printFinding(outs(), File.Name, F);
  }
  auto Line = [](StringRef Label, ArrayRef<unsigned> Counts, unsigned First) {
    ListSeparator Comma;
    outs() << Label;
    for (Verdict V : drop_begin(AllVerdicts, First))
      if (const unsigned Count = Counts[static_cast<unsigned>(V)];
          Count || V != Verdict::Assumed)
        outs() << Comma << Count << ' ' << verdictName(V);
    outs() << '\n';
  };
  if (CountsFunctions)
    Line("functions: ", Sum.Functions, 0);
  Line("accesses: ", Sum.Accesses, 0);
  if (any_of(drop_begin(Sum.Others), [](unsigned Count) { return Count; }))
    Line("other findings: ", Sum.Others, 1);
  if (!Sum.Expansions.empty()) {
    ListSeparator Comma;
    outs() << "expansions accepted by shape: ";
    for (const auto &[Name, Count] : Sum.Expansions)
      outs() << Comma << Name << " (" << Count << ')';
    outs() << '\n';
  }
  if (Sum.Promises)
    outs() << "promises relied on: !amdgpu.uniform (" << Sum.Promises << ")\n";
  outs() << "files: " << Sum.Files - Sum.FailedFiles << " checked, "
         << Sum.FailedFiles << " failed\n";
}

json::Object CheckReport::asJson() const {
  const Totals Sum(Files);
  json::Array Results;
  for (const FileResult &File : Files)
    Results.push_back(toJSON(File));
  json::Object Accesses, Others, Functions, Expansions;
  for (const auto &[Name, Count] : Sum.Expansions)
    Expansions[Name] = Count;
  for (Verdict V : AllVerdicts) {
    Accesses[verdictName(V)] = Sum.Accesses[static_cast<unsigned>(V)];
    Functions[verdictName(V)] = Sum.Functions[static_cast<unsigned>(V)];
    if (V != Verdict::Proved)
      Others[verdictName(V)] = Sum.Others[static_cast<unsigned>(V)];
  }
  json::Object Report{{"selector", selectorName(By)},
                      {"files", std::move(Results)},
                      {"accesses", std::move(Accesses)},
                      {"other_findings", std::move(Others)},
                      // What rests on an opaque value is assumed.
                      {"proved_with_opaque_values", 0},
                      {"expansions", std::move(Expansions)},
                      {"failed_files", Sum.FailedFiles}};
  if (CountsFunctions)
    Report["functions"] = std::move(Functions);
  return Report;
}

ExitCode CheckReport::exitCode() const {
  const Totals Sum(Files);
  if (Sum.count(Verdict::Wrong))
    return ExitCode::Wrong;
  return Sum.count(Verdict::Timeout) || Sum.count(Verdict::Unsupported) ||
                 Sum.count(Verdict::Assumed) || Sum.FailedFiles
             ? ExitCode::Undecided
             : ExitCode::Success;
}
