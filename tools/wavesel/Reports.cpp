//===- Reports.cpp - Verdicts as JUnit and SARIF --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/Reports.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using namespace wavesel;

ReportOptions::ReportOptions(Command &Of)
    : JUnit("junit", cl::desc("Also write the verdicts as JUnit XML"),
            cl::value_desc("file"), cl::sub(Of), cl::cat(toolOptions())),
      Sarif("sarif", cl::desc("Also write the findings as SARIF 2.1.0"),
            cl::value_desc("file"), cl::sub(Of), cl::cat(toolOptions())) {}

/// XML has no way to write a control character, U+FFFE or U+FFFF.
static std::string xml(StringRef Text) {
  std::string Escaped, Result;
  raw_string_ostream OS(Escaped);
  printHTMLEscaped(Text, OS);
  for (StringRef Rest = Escaped; !Rest.empty();) {
    if (Rest.consume_front("\xef\xbf\xbe") ||
        Rest.consume_front("\xef\xbf\xbf")) {
      Result += '?';
      continue;
    }
    const unsigned char C = Rest.front();
    Result += C >= ' ' || C == '\n' || C == '\t' ? C : '?';
    Rest = Rest.drop_front();
  }
  return Result;
}

static std::string counts(ArrayRef<TestCase> Cases) {
  auto With = [&](ExitCode Outcome) {
    return count_if(Cases,
                    [&](const TestCase &C) { return C.outcome() == Outcome; });
  };
  return formatv(R"(tests="{0}" failures="{1}" errors="{2}")", Cases.size(),
                 With(ExitCode::Wrong), With(ExitCode::Undecided));
}

static void writeCase(raw_ostream &OS, const TestCase &Case) {
  OS << formatv(R"(    <testcase classname="{0}" name="{1}")", xml(Case.Suite),
                xml(Case.Name));
  if (Case.Remarks.empty()) {
    OS << "/>\n";
    return;
  }
  const ExitCode Outcome = Case.outcome();
  const StringRef Tag = Outcome == ExitCode::Wrong       ? "failure"
                        : Outcome == ExitCode::Undecided ? "error"
                                                         : "system-out";
  OS << ">\n      <" << Tag;
  const Remark &Worst = *find_if(
      Case.Remarks, [&](const Remark &R) { return R.Outcome == Outcome; });
  if (Outcome != ExitCode::Success)
    OS << formatv(R"( type="{0}" message="{1}")", xml(Worst.Rule),
                  xml(Worst.Message));
  OS << '>';
  for (const Remark &R : Case.Remarks)
    OS << xml(R.Places.back().first + ": " + R.Message + "\n" + R.Detail);
  OS << "</" << Tag << ">\n    </testcase>\n";
}

static void writeJUnit(raw_ostream &OS, ArrayRef<TestCase> Cases) {
  OS << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
     << "<testsuites name=\"wavesel\" " << counts(Cases) << ">\n";
  while (!Cases.empty()) {
    const TestCase &First = Cases.front();
    const ArrayRef<TestCase> Own = Cases.take_while([&](const TestCase &C) {
      return C.Command == First.Command && C.Suite == First.Suite;
    });
    OS << "  <testsuite name=\"" << xml(First.Command + " " + First.Suite)
       << "\" " << counts(Own) << ">\n";
    for (const TestCase &Case : Own)
      writeCase(OS, Case);
    OS << "  </testsuite>\n";
    Cases = Cases.drop_front(Own.size());
  }
  OS << "</testsuites>\n";
}

/// Relative to the working directory if it lies there, as code hosts need it.
static std::string uriOf(StringRef Path) {
  SmallString<128> Here;
  if (!sys::fs::current_path(Here))
    Path.consume_front((Here + "/").str());
  std::string Uri = sys::path::is_absolute(Path) ? "file://" : "";
  for (char C : sys::path::remove_leading_dotslash(Path))
    Uri += isAlnum(C) || StringRef("/-._~").contains(C)
               ? std::string(1, C)
               : "%" + toHex(StringRef(&C, 1));
  return Uri;
}

static json::Object locationOf(StringRef Place, StringRef Text) {
  // From the end: the column, if there is one, and then the line.
  SmallVector<unsigned, 2> Numbers;
  for (unsigned Number;
       Numbers.size() < 2 && to_integer(Place.rsplit(':').second, Number, 10);
       Place = Place.rsplit(':').first)
    Numbers.push_back(Number);
  json::Object Physical{
      {"artifactLocation", json::Object{{"uri", uriOf(Place)}}}};
  if (!Numbers.empty() && Numbers.back()) {
    json::Object Region{{"startLine", Numbers.back()}};
    if (Numbers.size() == 2 && Numbers.front())
      Region["startColumn"] = Numbers.front();
    Physical["region"] = std::move(Region);
  }
  json::Object Location{{"physicalLocation", std::move(Physical)}};
  if (!Text.empty())
    Location["message"] = json::Object{{"text", Text.str()}};
  return Location;
}

static json::Object resultOf(const TestCase &Case, const Remark &R) {
  json::Array Related;
  for (const auto &[Place, Text] : R.Places)
    Related.push_back(locationOf(Place, Text));
  json::Object Main = std::move(*Related.back().getAsObject());
  Related.pop_back();
  Main["logicalLocations"] = json::Array{json::Object{{"name", Case.Name}}};
  return json::Object{
      {"ruleId", Case.Command + "/" + R.Rule},
      {"level", R.Outcome == ExitCode::Wrong       ? "error"
                : R.Outcome == ExitCode::Undecided ? "warning"
                                                   : "note"},
      {"message",
       json::Object{
           {"text", StringRef(R.Message + "\n" + R.Detail).rtrim().str()}}},
      {"locations", json::Array{std::move(Main)}},
      {"relatedLocations", std::move(Related)},
      {"properties", json::Object{{"suite", Case.Suite}}}};
}

static void writeSarif(raw_ostream &OS, ArrayRef<TestCase> Cases) {
  json::Array Results, Rules;
  std::set<std::string> Ids;
  for (const TestCase &Case : Cases)
    for (const Remark &R : Case.Remarks) {
      Results.push_back(resultOf(Case, R));
      Ids.insert(Case.Command + "/" + R.Rule);
    }
  for (const std::string &Id : Ids)
    Rules.push_back(json::Object{{"id", Id}});
  json::Object Driver{{"name", "wavesel"},
                      {"version", WAVESEL_VERSION},
                      {"rules", std::move(Rules)}};
  json::Object Run{{"tool", json::Object{{"driver", std::move(Driver)}}},
                   {"results", std::move(Results)}};
  OS << formatv("{0:2}\n", json::Value(json::Object{
                               {"version", "2.1.0"},
                               {"runs", json::Array{std::move(Run)}}}));
}

Error ReportOptions::check() const {
  if (!JUnit.empty() && JUnit == Sarif.getValue())
    return createStringError("--junit and --sarif name the same file");
  for (const cl::opt<std::string> *Option : {&JUnit, &Sarif}) {
    const StringRef Path = Option->getValue(),
                    Folder = sys::path::parent_path(Path);
    if (Path == "-" || sys::fs::is_directory(Path) ||
        (Path.empty() && Option->getNumOccurrences()))
      return createStringError("--" + Option->ArgStr + ": expected a file");
    if (!Folder.empty())
      if (std::error_code EC = sys::fs::create_directories(Folder))
        return createFileError(Path, EC);
  }
  return Error::success();
}

Error ReportOptions::write(ArrayRef<json::Value> Reports) const {
  if (JUnit.empty() && Sarif.empty())
    return Error::success();
  std::vector<TestCase> Cases;
  for (const json::Value &Report : Reports)
    append_range(Cases, casesOf(Report));
  auto Write = [&](const std::string &Path, auto Format) {
    return Path.empty() ? Error::success()
                        : writeToOutput(Path, [&](raw_ostream &OS) {
                            Format(OS, Cases);
                            return Error::success();
                          });
  };
  return joinErrors(Write(JUnit, writeJUnit), Write(Sarif, writeSarif));
}
