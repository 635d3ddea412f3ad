//===- ReportCases.cpp - The test cases in a command's JSON ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/Reports.h"
#include "verify/check/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// A part of a report, in which whatever is missing reads as empty.
struct Node {
  Node operator[](StringRef Key) const {
    const json::Object *O = V ? V->getAsObject() : nullptr;
    return {O ? O->get(Key) : nullptr};
  }
  std::string text() const {
    return V ? V->getAsString().value_or("").str() : "";
  }
  std::string lineSuffix() const {
    const int64_t Line = V ? V->getAsInteger().value_or(0) : 0;
    return Line ? ":" + itostr(Line) : "";
  }
  std::vector<Node> items() const {
    std::vector<Node> All;
    if (const json::Array *A = V ? V->getAsArray() : nullptr)
      for (const json::Value &Item : *A)
        All.push_back({&Item});
    return All;
  }

  const json::Value *V;
};

/// The cases of one file, by function.
class Suite {
public:
  Suite(std::vector<TestCase> &Cases, StringRef Command, Node File)
      : Cases(Cases), Command(Command), Name(File["file"].text()) {
    if (File["member"].V)
      Name += "(" + File["member"].text() + ")";
    Name += " on " + File["chip"].text();
  }
  ~Suite() {
    if (Indices.empty())
      (*this)[""];
  }
  TestCase &operator[](StringRef Function) {
    const auto [Entry, IsNew] = Indices.try_emplace(Function, Cases.size());
    if (IsNew)
      Cases.push_back(
          {Command.str(), Name, Function.empty() ? "(file)" : Function.str()});
    return Cases[Entry->second];
  }

private:
  std::vector<TestCase> &Cases;
  StringRef Command;
  std::string Name;
  StringMap<size_t> Indices;
};
} // namespace

ExitCode wavesel::worseOf(ExitCode A, ExitCode B) {
  return A == ExitCode::Wrong || B == ExitCode::Success ? A : B;
}

ExitCode TestCase::outcome() const {
  ExitCode Worst = ExitCode::Success;
  for (const Remark &R : Remarks)
    Worst = worseOf(Worst, R.Outcome);
  return Worst;
}

static ExitCode outcomeOf(StringRef Verdict) {
  if (Verdict == "wrong" || Verdict == "survived")
    return ExitCode::Wrong;
  return is_contained({"proved", "refuted", "note"}, Verdict)
             ? ExitCode::Success
             : ExitCode::Undecided;
}

static void addProof(std::vector<TestCase> &Cases, Node Proof, StringRef Name,
                     const std::string &Verdict) {
  TestCase &Case =
      Cases.emplace_back(TestCase{"prove", Proof["file"].text(), Name.str()});
  if (outcomeOf(Verdict) == ExitCode::Success)
    return;
  Remark &R = Case.Remarks.emplace_back(
      Remark{outcomeOf(Verdict), Verdict, Case.Name + ": " + Verdict});
  if (Proof["problem"].V)
    R.Message += ": " + Proof["problem"].text();
  if (const json::Value *Example = Proof["counterexample"].V)
    R.Detail = formatv("{0:2}\n", *Example);
  R.Places.emplace_back(Proof["file"].text() + Proof["line"].lineSuffix(), "");
}

static void addChecked(std::vector<TestCase> &Cases, Node File) {
  Suite Functions(Cases, "check", File);
  const std::string Name = File["file"].text();
  if (File["failure"].V)
    Functions[""].Remarks.push_back({ExitCode::Undecided,
                                     "failed",
                                     File["failure"].text(),
                                     "",
                                     {{Name, ""}}});
  for (Node Item : File["findings"].items()) {
    Finding F;
    json::Path::Root Root;
    if (!fromJSON(*Item.V, F, Root))
      F.merge(Judgement::unsupported("the report is malformed"));
    TestCase &Case = Functions[F.Function];
    if (F.isProved())
      continue;
    const std::string Verdict = verdictName(F.Result).str();
    Remark &R = Case.Remarks.emplace_back(Remark{
        outcomeOf(Verdict), Verdict, "@" + F.Function + ": " + F.Reason});
    std::string Text;
    raw_string_ostream OS(Text);
    printFinding(OS, "", F);
    R.Detail = StringRef(Text).split('\n').second;
    R.Places.emplace_back(F.Location.empty() ? Name : F.Location, "");
  }
}

static void addAudited(std::vector<TestCase> &Cases, Node File) {
  Suite Functions(Cases, "audit", File);
  const std::string Name = File["file"].text();
  for (Node Function : File["functions"].items())
    Functions[Function.text()];
  for (Node F : File["findings"].items()) {
    Remark R{outcomeOf(F["verdict"].text()), F["rule"].text(),
             F["reason"].text()};
    for (StringRef Key : {"first", "second"}) {
      const Node At = F[Key];
      if (!At.V)
        continue;
      const std::string Text =
          At["address"].text() + ": " + At["instruction"].text();
      R.Detail += "  " + Text + "\n";
      R.Places.emplace_back(At["source"].V ? At["source"].text()
                                           : Name + At["line"].lineSuffix(),
                            Text);
    }
    if (F["fix"].V)
      R.Detail += "  " + F["fix"].text() + "\n";
    if (R.Places.empty())
      R.Places.emplace_back(Name, "");
    Functions[F["function"].text()].Remarks.push_back(std::move(R));
  }
}

StringRef wavesel::commandOf(const json::Value &Report) {
  auto HasList = [&](StringRef Key) {
    const json::Value *List = Node{&Report}[Key].V;
    return List && List->getAsArray();
  };
  if (HasList("rules") || HasList("mutants"))
    return "prove";
  if (HasList("files") && Node{&Report}["accesses"].V)
    return "check";
  return HasList("objects") ? "audit" : "";
}

std::vector<TestCase> wavesel::casesOf(const json::Value &Report) {
  const Node Root{&Report};
  std::vector<TestCase> Cases;
  for (StringRef Key : {"rules", "tables"})
    for (Node Proof : Root[Key].items())
      addProof(Cases, Proof, Proof["name"].text(), Proof["verdict"].text());
  for (Node Mutant : Root["mutants"].items())
    addProof(Cases, Mutant["proof"],
             Mutant["of"].text() + " " + Mutant["change"].text(),
             Mutant["outcome"].text());
  for (Node File : Root["files"].items())
    addChecked(Cases, File);
  for (Node File : Root["objects"].items())
    addAudited(Cases, File);
  return Cases;
}
