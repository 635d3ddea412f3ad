//===- Prove.cpp - wavesel prove ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/Batch.h"
#include "tools/wavesel/Options.h"
#include "tools/wavesel/ProveReport.h"
#include "verify/prove/Mutation.h"
#include "verify/smt/Solver.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Parallel.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::prove;

static Expected<ExitCode> runProve();
static Command Prove("prove", "Prove the selector's rules", runProve);

static cl::list<std::string> RuleOption("rule", cl::CommaSeparated,
                                        cl::desc("Prove only these rules"),
                                        cl::value_desc("name"), cl::sub(Prove),
                                        cl::cat(toolOptions()));

static cl::opt<unsigned> TimeoutOption(
    "timeout", cl::init(60),
    cl::desc("The solver's time limit for one query (default: 60)"),
    cl::value_desc("seconds"), cl::sub(Prove), cl::cat(toolOptions()));

static cl::opt<std::string> ReplayOption(
    "replay-dir", cl::desc("Where counterexamples go (default: here)"),
    cl::value_desc("directory"), cl::sub(Prove), cl::cat(toolOptions()));

static cl::opt<bool> MutateOption(
    "mutate",
    cl::desc("Drop each guard and widen each range, and require that the "
             "result is wrong"),
    cl::sub(Prove), cl::cat(toolOptions()));

static Batch Work(Prove);

/// The records as they are, in the form of mutants with no change.
static std::vector<Mutant> allRecords() {
  std::vector<Mutant> Jobs;
  for (const Rule &R : ruleTable())
    Jobs.push_back({R.Name, "", [&R](Scope S) { return proveRule(R, S); }});
  for (const ImageForm &Form : imageFormTable())
    Jobs.push_back({Form.Name, "", [&Form](Scope S) {
                      return checkImages(Form, imageShapeTable(), S);
                    }});
  Jobs.push_back({waterfallLoop().Name, "",
                  [](Scope S) { return proveWaterfall(waterfallLoop(), S); }});
  Jobs.push_back({InstructionTableName.str(), "", [](Scope S) {
                    return checkInstructionTable(instructionTable(), S);
                  }});
  Jobs.push_back({RangesName.str(), "", checkImmediateRanges});
  Jobs.push_back({CachePoliciesName.str(), "", checkCachePolicies});
  Jobs.push_back({FloatLawName.str(), "", [](Scope S) {
                    return proveFloatLaw(floats::fusesExactly, S);
                  }});
  return Jobs;
}

static Expected<std::vector<Mutant>> chosenJobs() {
  std::vector<Mutant> Jobs = allRecords();
  for (const std::string &Name : RuleOption)
    if (none_of(Jobs, [&](const Mutant &Job) { return Job.Of == Name; }))
      return createStringError("unknown rule '" + Name +
                               "'; 'wavesel prove' lists them");
  if (MutateOption)
    Jobs = allMutants();
  if (!RuleOption.empty())
    erase_if(Jobs, [](const Mutant &Job) {
      return !is_contained(RuleOption, Job.Of);
    });
  size_t Index = 0;
  erase_if(Jobs, [&](const Mutant &) { return !Work.takes(Index++); });
  return Jobs;
}

static Expected<Scope> chosenScope(ArrayRef<Setting> Settings) {
  const bool Assumes = AssumeOption.getNumOccurrences();
  if (TripleOption.getNumOccurrences())
    return createStringError("a proof covers every OS; leave out --mtriple");
  if (!TimeoutOption)
    return createStringError("--timeout must be at least 1");
  if (MutateOption && (Assumes || !ChipOption.empty()))
    return createStringError(
        "a guard may be needed on any chip and under any "
        "assumption; --mutate takes no --mcpu or --assume");
  Scope S;
  S.Settings = Settings;
  S.Timeout = std::chrono::seconds(TimeoutOption);
  S.IsComplete = !MutateOption && !Assumes && ChipOption.empty();
  S.Explains = !MutateOption || ReplayOption.getNumOccurrences();
  if (!Assumes)
    return S;
  Expected<Assumptions> Assumed = Assumptions::parse(AssumeOption);
  if (!Assumed)
    return Assumed.takeError();
  S.Assumed.emplace();
  for (auto [Index, Name] : enumerate(assumptionNames()))
    if (is_contained(Assumed->names(), Name))
      S.Assumed->insert(static_cast<Assumption>(Index));
  return S;
}

/// \p Bad is the verdict that makes a run fail.
static ExitCode exitCode(ArrayRef<Report> Reports, Verdict Bad) {
  auto Has = [&](Verdict V) {
    return any_of(Reports, [&](const Report &R) { return R.Outcome == V; });
  };
  if (Has(Bad))
    return ExitCode::Wrong;
  return Has(Verdict::Timeout) || Has(Verdict::Unsupported)
             ? ExitCode::Undecided
             : ExitCode::Success;
}

static size_t countOf(ArrayRef<Report> Reports, Verdict V) {
  return count_if(Reports, [&](const Report &R) { return R.Outcome == V; });
}

static Expected<ExitCode> reportProofs(ArrayRef<Report> Reports) {
  json::Array Rules, Tables;
  std::string Text;
  raw_string_ostream OS(Text);
  unsigned Cases = 0, Queries = 0, Unused = 0;
  for (const Report &R : Reports) {
    Expected<std::vector<std::string>> Replay = writeReplay(R, ReplayOption);
    if (!Replay)
      return Replay.takeError();
    (R.Line ? Rules : Tables).push_back(reportAsJson(R, *Replay));
    printReport(OS, R, *Replay);
    Cases += R.Cases;
    Queries += R.Queries;
    Unused += R.Outcome == Verdict::Proved && !R.Applies;
  }
  OS << formatv("{0} proved, {1} wrong, {2} timeout, {3} unsupported{4}; "
                "{5} cases, {6} queries of at most {7} s each\n",
                countOf(Reports, Verdict::Proved) - Unused,
                countOf(Reports, Verdict::Wrong),
                countOf(Reports, Verdict::Timeout),
                countOf(Reports, Verdict::Unsupported),
                Unused ? ", " + utostr(Unused) + " unused" : "", Cases, Queries,
                TimeoutOption.getValue());
  if (Error E = Work.finish(
          json::Object{
              {"rules", std::move(Rules)},
              {"tables", std::move(Tables)},
              {"chips", json::Array(map_range(chipTable(), chipAsJson))},
              {"timeout", TimeoutOption.getValue()}},
          [&] { outs() << Text; }))
    return E;
  return exitCode(Reports, Verdict::Wrong);
}

static Expected<ExitCode> reportMutants(ArrayRef<Mutant> Mutants,
                                        ArrayRef<Report> Reports) {
  json::Array Rows;
  std::string Text;
  raw_string_ostream OS(Text);
  for (auto [Index, M, R] : enumerate(Mutants, Reports)) {
    // One rule has many mutants, so each gets a directory.
    Expected<std::vector<std::string>> Replay =
        writeReplay(R, ReplayOption + "/" + utostr(Work.placeOf(Index)));
    if (!Replay)
      return Replay.takeError();
    const StringRef Outcome = R.Outcome == Verdict::Wrong ? "refuted"
                              : R.Outcome == Verdict::Proved
                                  ? "survived"
                                  : verdictName(R.Outcome);
    Rows.push_back(json::Object{{"of", M.Of},
                                {"change", M.Change},
                                {"outcome", Outcome},
                                {"proof", reportAsJson(R, *Replay)}});
    OS << formatv("{0,-8} {1} {2}\n", Outcome, M.Of, M.Change);
    if (R.Example)
      printReport(OS, R, *Replay);
  }

  const size_t Refuted = countOf(Reports, Verdict::Wrong),
               Survived = countOf(Reports, Verdict::Proved);
  OS << formatv("{0} refuted, {1} survived, {2} undecided\n", Refuted, Survived,
                Reports.size() - Refuted - Survived);
  if (Error E = Work.finish(json::Object{{"mutants", std::move(Rows)}},
                            [&] { outs() << Text; }))
    return E;
  return exitCode(Reports, Verdict::Proved);
}

/// The solver finds a counterexample soon or very late, by the luck of its
/// first choices. So it starts afresh, with more time at each try.
static Report refute(const Mutant &Job, Scope S) {
  const auto Limit = S.Timeout;
  for (std::chrono::milliseconds Time(2000); Time < Limit; Time += Time / 4) {
    S.Timeout = Time;
    reseedSolver(Time.count());
    if (Report R = Job.Prove(S); R.Outcome != Verdict::Timeout)
      return R;
  }
  S.Timeout = Limit;
  return Job.Prove(S);
}

/// Proves \p Job, or finds its verdict in the cache, which \p Kept then holds.
static Report decide(const Mutant &Job, const Scope &S,
                     std::optional<json::Value> &Kept) {
  const std::string Key =
      Work.keyOf({"prove", Job.Of, Job.Change, S.Explains ? "explains" : "",
                  utostr(TimeoutOption)});
  Report R;
  if ((Kept = Work.recall(Key)) && reportFromJson(*Kept, R))
    return R;
  R = MutateOption ? refute(Job, S) : Job.Prove(S);
  // A counterexample is made again, for its replay files.
  if (R.Outcome != Verdict::Timeout && !R.Example)
    Work.remember(Key, reportAsJson(R, {}));
  return R;
}

static Expected<ExitCode> runProve() {
  if (Error E = Work.start())
    return E;
  Expected<std::vector<Mutant>> Jobs = chosenJobs();
  if (!Jobs)
    return Jobs.takeError();
  Expected<std::vector<Setting>> Settings = allSettings(ChipOption);
  if (!Settings)
    return Settings.takeError();
  Expected<Scope> S = chosenScope(*Settings);
  if (!S)
    return S.takeError();

  std::vector<Report> Reports(Jobs->size());
  std::vector<std::optional<json::Value>> Kept(Jobs->size());
  parallelFor(0, Jobs->size(), [&](size_t Index) {
    Reports[Index] = decide((*Jobs)[Index], *S, Kept[Index]);
  });
  return MutateOption ? reportMutants(*Jobs, Reports) : reportProofs(Reports);
}
