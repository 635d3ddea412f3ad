//===- Audit.cpp - The audit command --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/audit/Audit.h"
#include "tools/wavesel/Batch.h"
#include "tools/wavesel/Options.h"
#include "verify/audit/Containers.h"
#include "verify/check/Report.h"
#include "verify/isa/Opcode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::audit;

static Expected<ExitCode> runAudit();
static Command Audit("audit",
                     "Find missing waits and hazards in any machine code",
                     runAudit);

static cl::list<std::string>
    Files(cl::Positional,
          cl::desc("<code objects, offload bundles or assembly>"),
          cl::sub(Audit), cl::cat(toolOptions()));

static cl::opt<unsigned> WaveSize(
    "wave-size",
    cl::desc("Of code that has no kernel descriptor (default: from the code)"),
    cl::value_desc("32|64"), cl::sub(Audit), cl::cat(toolOptions()));

static cl::opt<uint64_t> DynamicLds("dynamic-lds",
                                    cl::desc("The LDS that each launch adds"),
                                    cl::value_desc("bytes"), cl::sub(Audit),
                                    cl::cat(toolOptions()));

static cl::opt<bool> NoNotes("no-notes", cl::desc("Leave out the notes"),
                             cl::sub(Audit), cl::cat(toolOptions()));

static cl::opt<unsigned>
    Jobs("j", cl::desc("Files to audit at once (default: one for each core)"),
         cl::Prefix, cl::init(0), cl::value_desc("N"), cl::sub(Audit),
         cl::cat(toolOptions()));

static Batch Work(Audit);

static constexpr StringLiteral SeverityNames[] = {"wrong", "disputed",
                                                  "unsupported", "note"};

static json::Value placeAsJson(const Place &P) {
  json::Object O{{"address", jsonText(P.Address)}, {"instruction", P.Text}};
  if (P.Line)
    O["line"] = P.Line;
  if (!P.Source.empty())
    O["source"] = jsonText(P.Source);
  return O;
}

static json::Value findingAsJson(const audit::Finding &F) {
  json::Object O{{"verdict", SeverityNames[unsigned(F.Level)]},
                 {"rule", F.Rule},
                 {"function", jsonText(F.Function)},
                 {"reason", jsonText(F.Message)}};
  if (!F.Fix.empty())
    O["fix"] = F.Fix;
  if (!F.Citation.empty())
    O["citation"] = F.Citation;
  if (F.First)
    O["first"] = placeAsJson(*F.First);
  if (F.Second)
    O["second"] = placeAsJson(*F.Second);
  if (F.First || !F.Path.empty())
    O["path"] = json::Array(map_range(F.Path, placeAsJson));
  return O;
}

static json::Value objectAsJson(const ObjectReport &Report) {
  json::Array Findings;
  for (const audit::Finding &F : Report.Findings)
    if (F.Level != Severity::Note || !NoNotes)
      Findings.push_back(findingAsJson(F));
  json::Object O{
      {"chip", Report.Chip},
      {"functions", json::Array(map_range(Report.Functions, jsonText))},
      {"instructions", Report.Instructions},
      {"findings", std::move(Findings)}};
  if (!Report.Name.empty())
    O["member"] = jsonText(Report.Name);
  return O;
}

/// The reports on the code objects of \p Path.
static Expected<json::Value> auditPath(StringRef Path,
                                       const AuditOptions &Options) {
  if (uint64_t Size; !sys::fs::file_size(Path, Size) && Size > MaxFileBytes)
    return createStringError(Path + ": larger than the limit of " +
                             Twine(MaxFileBytes >> 30) + " GiB");
  auto File = MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return createStringError(Path + ": " + File.getError().message());
  const StringRef Bytes = (*File)->getBuffer();
  // Assembly that reads other files is not known by its content.
  const bool ReadsOthers =
      !Contents::isBinary(Bytes) && Bytes.contains_insensitive(".inc");
  const std::string Key =
      ReadsOthers
          ? ""
          : Work.keyOf({"audit", Bytes,
                        formatv("{0} {1} {2} {3}", WaveSize.getValue(),
                                DynamicLds.getNumOccurrences(),
                                DynamicLds.getValue(), NoNotes.getValue())
                            .str()});
  std::optional<json::Value> Objects = Work.recall(Key);
  if (!Objects) {
    Expected<std::vector<ObjectReport>> Reports = auditFile(**File, Options);
    if (!Reports)
      return Reports.takeError();
    Objects = json::Array(map_range(*Reports, objectAsJson));
    Work.remember(Key, *Objects);
  }
  for (json::Value &Object : *Objects->getAsArray())
    (*Object.getAsObject())["file"] = jsonText((*File)->getBufferIdentifier());
  return std::move(*Objects);
}

static void printFinding(StringRef File, const json::Object &F) {
  auto Text = [](const json::Object &O, StringRef Key) {
    return O.getString(Key).value_or("");
  };
  auto Row = [](StringRef Label, const Twine &Value) {
    if (!Value.str().empty())
      outs() << "  " << left_justify(Label, 9) << Value << '\n';
  };
  auto Where = [&](const json::Object &P) {
    const std::optional<int64_t> Line = P.getInteger("line");
    return (Text(P, "address") + (Line ? " (line " + itostr(*Line) + ")" : ""))
        .str();
  };
  const json::Object *First = F.getObject("first"),
                     *Second = F.getObject("second");
  outs() << File;
  if (Second && Second->get("line"))
    outs() << ':' << *Second->get("line");
  outs() << ": " << Text(F, "verdict") << ": ";
  if (!Text(F, "function").empty())
    outs() << '@' << Text(F, "function") << ": ";
  outs() << Text(F, "reason") << " [" << Text(F, "rule") << "]\n";
  for (const json::Object *P : {First, Second})
    if (P) {
      Row(!First       ? "at"
          : P == First ? "first"
                       : "second",
          Where(*P) + ": " + Text(*P, "instruction"));
      Row("", Text(*P, "source"));
    }
  if (const json::Array *Path = F.getArray("path"); Path && Second) {
    constexpr size_t Shown = 6;
    SmallVector<std::string> Steps{First ? Where(*First) : "entry"};
    for (auto [Index, Step] : enumerate(*Path))
      if (Index < Shown || Index + Shown >= Path->size())
        Steps.push_back(Where(*Step.getAsObject()));
      else if (Index == Shown)
        Steps.emplace_back("...");
    if (Path->empty() || Steps.back() != Where(*Second))
      Steps.push_back(Where(*Second));
    Row("path", join(Steps, " -> "));
  }
  Row("fix", Text(F, "fix"));
  Row("see", Text(F, "citation"));
}

static Expected<AuditOptions> chosenOptions() {
  if (Files.empty())
    return createStringError("no input file; see 'wavesel audit --help'");
  if (TripleOption.getNumOccurrences() || AssumeOption.getNumOccurrences())
    return createStringError("an audit takes no --mtriple or --assume");
  if (WaveSize.getNumOccurrences() && WaveSize != 32 && WaveSize != 64)
    return createStringError("--wave-size: expected 32 or 64");
  AuditOptions Options{std::nullopt, WaveSize};
  if (DynamicLds.getNumOccurrences())
    Options.DynamicLds = DynamicLds;
  if (!ChipOption.empty())
    if (Error E = TargetId::parse(ChipOption).moveInto(Options.Chip))
      return E;
  if (Error E = joinErrors(Work.start(), Opcode::checkHost()))
    return E;
  return Options;
}

static Expected<ExitCode> runAudit() {
  Expected<AuditOptions> Options = chosenOptions();
  if (!Options)
    return Options.takeError();
  std::vector<json::Value> Results(Files.size(), json::Array());
  std::vector<std::string> Problems(Files.size());
  DefaultThreadPool Pool(hardware_concurrency(Jobs));
  for (size_t Index : seq(Files.size()))
    if (Work.takes(Index))
      Pool.async([&, Index] {
        if (Error E =
                auditPath(Files[Index], *Options).moveInto(Results[Index]))
          Problems[Index] = toString(std::move(E));
      });
  Pool.wait();

  json::Array Objects;
  std::map<StringRef, uint64_t> Totals;
  for (auto [Result, Problem] : zip(Results, Problems)) {
    if (!Problem.empty())
      return createStringError(Problem);
    for (json::Value &Item : *Result.getAsArray()) {
      const json::Object &O = *Item.getAsObject();
      Totals["functions"] += O.getArray("functions")->size();
      Totals["instructions"] += *O.getInteger("instructions");
      for (const json::Value &F : *O.getArray("findings"))
        ++Totals[*find(SeverityNames, *F.getAsObject()->getString("verdict"))];
      Objects.push_back(Item);
    }
  }
  json::Object Sums{{"functions", Totals["functions"]},
                    {"instructions", Totals["instructions"]}};
  for (StringRef Name : SeverityNames)
    Sums[Name] = Totals[Name];
  const size_t Count = Objects.size();
  auto PrintText = [&] {
    for (const json::Value &Result : Results)
      for (const json::Value &Item : *Result.getAsArray()) {
        const json::Object &O = *Item.getAsObject();
        std::string Name = O.getString("file")->str();
        if (const std::optional<StringRef> Member = O.getString("member"))
          Name += ("(" + *Member + ")").str();
        for (const json::Value &F : *O.getArray("findings"))
          printFinding(Name, *F.getAsObject());
      }
    outs() << formatv("findings: {0} wrong, {1} disputed, {2} unsupported, {3} "
                      "notes\naudited: {4} code objects, {5} functions, {6} "
                      "instructions\n",
                      Totals["wrong"], Totals["disputed"],
                      Totals["unsupported"], Totals["note"], Count,
                      Totals["functions"], Totals["instructions"]);
  };
  if (Error E = Work.finish(json::Object{{"objects", std::move(Objects)},
                                         {"totals", std::move(Sums)}},
                            PrintText))
    return E;
  if (Totals["wrong"])
    return ExitCode::Wrong;
  return Totals["disputed"] || Totals["unsupported"] ? ExitCode::Undecided
                                                     : ExitCode::Success;
}
