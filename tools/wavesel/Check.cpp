//===- Check.cpp - The check command --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each file is checked by another run of this program. LLVM ends a process on
// invalid machine IR, and a long run must outlive that.
//
//===----------------------------------------------------------------------===//

#include "verify/check/Check.h"
#include "tools/wavesel/Batch.h"
#include "tools/wavesel/CheckReport.h"
#include "tools/wavesel/CompileCommands.h"
#include "tools/wavesel/Compiler.h"
#include "tools/wavesel/ObjectStage.h"
#include "tools/wavesel/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/ThreadPool.h"
#include <mutex>
#include <sys/resource.h>

using namespace llvm;
using namespace wavesel;

/// The limits of each process that works on a file: its memory, and its CPU
/// time in multiples of --timeout.
static constexpr unsigned MemoryLimitMiB = 2048, TimeoutsPerFile = 60;

static Expected<ExitCode> runCheck();

static Command Check("check", "Prove that selected code refines its input",
                     runCheck);

static cl::list<std::string>
    Files(cl::Positional,
          cl::desc("<.ll, .bc, generic .mir or compile_commands.json files>"),
          cl::sub(Check), cl::cat(toolOptions()));

static cl::opt<Selector> SelectorOption(
    "selector", cl::desc("The instruction selector to check"),
    cl::init(Selector::Wavesel),
    cl::values(
        clEnumValN(Selector::Wavesel, "wavesel", "This project's (default)"),
        clEnumValN(Selector::GlobalISel, "gisel", "LLVM's GlobalISel"),
        clEnumValN(Selector::SelectionDAG, "dag", "LLVM's SelectionDAG")),
    cl::sub(Check), cl::cat(toolOptions()));

static cl::opt<std::string> Against(
    "against",
    cl::desc("Check this machine IR, code object or assembly, which was made "
             "of the input"),
    cl::value_desc("file"), cl::sub(Check), cl::cat(toolOptions()));

namespace {
enum class Reach { Select, Object };
} // namespace

static cl::opt<Reach> StageOption(
    "stage", cl::desc("How far to follow the code"), cl::init(Reach::Select),
    cl::values(clEnumValN(Reach::Select, "select",
                          "To the end of instruction selection (default)"),
               clEnumValN(Reach::Object, "object", "To the encoded bytes")),
    cl::sub(Check), cl::cat(toolOptions()));

static cl::opt<bool>
    Blame("blame",
          cl::desc("Name the first pass after which a wrong function is wrong"),
          cl::sub(Check), cl::cat(toolOptions()));

static cl::opt<unsigned>
    OptLevel("O", cl::desc("llc's optimization level (default: 2)"), cl::Prefix,
             cl::init(2), cl::value_desc("0-3"), cl::sub(Check),
             cl::cat(toolOptions()));

static cl::opt<unsigned>
    Jobs("j", cl::desc("Files to check at once (default: one for each core)"),
         cl::Prefix, cl::init(0), cl::value_desc("N"), cl::sub(Check),
         cl::cat(toolOptions()));

static cl::opt<double>
    Timeout("timeout",
            cl::desc("Seconds for one query of the solver (default: 10)"),
            cl::init(10), cl::value_desc("seconds"), cl::sub(Check),
            cl::cat(toolOptions()));

static Batch Work(Check);

static cl::opt<unsigned>
    TraceDepth("trace-claims", cl::Hidden, cl::sub(cl::SubCommand::getAll()),
               cl::desc("Print solver queries, and where the sides of a failed "
                        "claim first differ, to this depth"));

static cl::opt<bool> IgnoresPreferences(
    "ignore-preferences",
    cl::desc("Select without the guards that are only there for better code"),
    cl::sub(Check), cl::cat(toolOptions()));
static cl::opt<bool> IsWorker("worker", cl::ReallyHidden, cl::sub(Check));

namespace {
struct Job {
  std::string Path;
  /// Holds standard input or a pipe, which a worker cannot read again.
  std::optional<TemporaryFile> Copy;
  FileResult Result;
  bool IsMachineIR = false;
  unsigned OptLevel;
  /// Of its verdicts in the cache.
  std::string Key;
};

} // namespace

static bool checksObject() {
  return StageOption == Reach::Object || Blame ||
         (!Against.empty() && holdsCode(Against));
}

/// \p Code gets the code object that --against names, if it names one.
static Expected<Input> loadSource(StringRef Path,
                                  std::optional<std::string> &Code) {
  Expected<Input> In = loadInput(Path);
  if (In && !Against.empty())
    if (Error E = checksObject() ? adoptCode(*In, Against).moveInto(Code)
                                 : adoptTarget(*In, Against))
      return E;
  return In;
}

static Expected<ExitCode> runWorker() {
  // A selector that never ends is stopped too.
  rlimit Seconds;
  getrlimit(RLIMIT_CPU, &Seconds);
  Seconds.rlim_cur = std::min(
      Seconds.rlim_max, rlim_t(TimeoutsPerFile * std::max<double>(Timeout, 1)));
  setrlimit(RLIMIT_CPU, &Seconds);
  // LLVM breaks up phis of vectors unless llc's flag -global-isel is given, and
  // the source must have the blocks and phis that llc gives it.
  const StringRef BreaksPhis = "amdgpu-codegenprepare-break-large-phis";
  cl::getRegisteredOptions()
      .lookup(BreaksPhis)
      ->addOccurrence(0, BreaksPhis, "false");
  std::optional<std::string> Code;
  Expected<Input> In = loadSource(Files[0], Code);
  if (!In)
    return In.takeError();
  if (Error E = nameFunctions(*In))
    return E;
  CheckRequest Request{In->Contents->getBuffer(), In->IsMachineIR};
  Request.By = SelectorOption;
  Request.TraceDepth = TraceDepth;
  Request.IgnoresPreferences = IgnoresPreferences;
  Options &Target = Request.Target;
  Target = {In->HW.Name, In->TT.str(), In->Features, OptLevel};
  Target.TimeoutMilliseconds = 1000 * Timeout;
  if (AssumeOption.getNumOccurrences()) {
    Expected<Assumptions> Assumed = chosenAssumptions(In->HW);
    if (!Assumed)
      return Assumed.takeError();
    const auto Names = Assumed->names();
    Target.Assumptions.emplace(Names.begin(), Names.end());
  }
  if (checksObject()) {
    outs() << toJSON(FileResult{checkCode(*In, Request, Code, Blame)});
    return ExitCode::Success;
  }
  auto Given = Against.empty() ? std::unique_ptr<MemoryBuffer>()
                               : MemoryBuffer::getFile(Against);
  if (!Given)
    return createFileError(Against, Given.getError());
  if (*Given)
    Request.Against = (*Given)->getMemBufferRef();
  outs() << toJSON(FileResult{checkModule(Request)});
  return ExitCode::Success;
}

/// What a worker that died had to say.
static std::string lastWords(StringRef Log, StringRef Otherwise) {
  SmallVector<StringRef> Lines;
  for (StringRef Line : split(Log, '\n'))
    if (Line.contains("Bad machine code") ||
        Line.starts_with("- instruction:") ||
        Line.contains_insensitive("error"))
      Lines.push_back(Line.trim("*- "));
  return Lines.empty() ? Otherwise.str()
                       : join(ArrayRef(Lines).take_front(2), "; ");
}

static Error runInWorker(Job &J) {
  Expected<TemporaryFile> Output = TemporaryFile::create("json");
  if (!Output)
    return Output.takeError();
  Expected<TemporaryFile> Log = TemporaryFile::create("log");
  if (!Log)
    return Log.takeError();
  std::string Self = sys::fs::getMainExecutable("wavesel", &Check);
  std::vector<std::string> Words{Self,
                                 "check",
                                 "--worker",
                                 "--mtriple=" + TripleOption,
                                 "--mcpu=" + ChipOption,
                                 "--selector=" +
                                     selectorName(SelectorOption).str(),
                                 "--against=" + Against,
                                 "-O" + utostr(J.OptLevel),
                                 "--timeout=" + std::to_string(Timeout)};
  if (AssumeOption.getNumOccurrences())
    Words.push_back("--assume=" + AssumeOption);
  if (IgnoresPreferences)
    Words.emplace_back("--ignore-preferences");
  if (checksObject())
    Words.emplace_back(Blame ? "--blame" : "--stage=object");
  Words.insert(Words.end(), {"--", J.Copy ? J.Copy->path().str() : J.Path});

  std::string Problem;
  int Status = sys::ExecuteAndWait(
      Self, SmallVector<StringRef>(Words.begin(), Words.end()), std::nullopt,
      {StringRef(), Output->path(), Log->path()}, /*SecondsToWait=*/0,
      MemoryLimitMiB, &Problem);
  Expected<std::unique_ptr<MemoryBuffer>> Text =
      (Status ? Log : Output)->read();
  if (!Text)
    return Text.takeError();
  if (Status) {
    bool IsInvalid = (*Text)->getBuffer().contains("Bad machine code");
    J.Result.Failure = (IsInvalid ? "invalid machine IR: "
                                  : "the selector or the validator failed: ") +
                       lastWords((*Text)->getBuffer(), Problem);
    J.Result.IsBadInput =
        IsInvalid && !checksObject() && (!Against.empty() || J.IsMachineIR);
    return Error::success();
  }
  Expected<json::Value> Answer = json::parse((*Text)->getBuffer());
  if (!Answer)
    return Answer.takeError();
  json::Path::Root Root;
  return fromJSON(*Answer, J.Result, Root) ? Error::success() : Root.getError();
}

static void runOrRecall(Job &J) {
  json::Path::Root Root;
  if (std::optional<json::Value> Kept = Work.recall(J.Key);
      Kept && fromJSON(*Kept, J.Result, Root))
    return;
  if (Error E = runInWorker(J))
    J.Result.Failure = toString(std::move(E));
  // A crash or a timeout may be the machine's doing.
  if (J.Result.Failure.empty() &&
      none_of(J.Result.Findings,
              [](const Finding &F) { return F.Result == Verdict::Timeout; }))
    Work.remember(J.Key, toJSON(J.Result));
}

static Error checkOptions() {
  if (Error E = Work.start())
    return E;
  if (!(Timeout >= 0.001 && Timeout <= 86400))
    return createStringError(
        "--timeout: expected between 0.001 and 86400 seconds");
  if (OptLevel > 3)
    return createStringError("-O: expected a level from 0 to 3");
  if (Files.empty())
    return createStringError("no input file; see 'wavesel check --help'");
  if (!Against.empty() && (Files.size() != 1 || isCompileCommands(Files[0])))
    return createStringError("--against takes exactly one input file");
  if (!Against.empty() && !sys::fs::is_regular_file(Against))
    return createStringError("--against=" + Against + ": no such file");
  if (!checksObject())
    return Error::success();
  if (StageOption.getNumOccurrences() && StageOption == Reach::Select)
    return createStringError(
        "--stage=select goes with neither --blame nor a code object");
  if (!Against.empty() && (Blame || !holdsCode(Against)))
    return createStringError(
        Blame
            ? "--blame runs the compiler itself; leave out --against"
            : "--stage=object: --against must name a code object or a .s file");
  if (IgnoresPreferences)
    return createStringError("--ignore-preferences is for --stage=select");
  return Error::success();
}

static Expected<Job> planJob(StringRef Path, unsigned Level) {
  std::optional<std::string> Code;
  Expected<Input> In = loadSource(Path, Code);
  if (!In)
    return In.takeError();
  if (In->IsMachineIR && checksObject())
    return createStringError(In->Name + ": --stage=object starts from IR");
  // llc makes the code, with the plugin.
  auto Plugin = MemoryBuffer::getMemBuffer("");
  if (checksObject()) {
    Expected<std::string> Own = pluginPath();
    if (Error E = Own ? errorOrToExpected(MemoryBuffer::getFile(*Own))
                            .moveInto(Plugin)
                      : Own.takeError())
      return E;
  }
  if (In->IsMachineIR && SelectorOption == Selector::SelectionDAG)
    return createStringError(In->Name +
                             ": SelectionDAG cannot select machine IR");
  Expected<Assumptions> Assumed = chosenAssumptions(In->HW);
  if (!Assumed)
    return Assumed.takeError();
  auto Given = Against.empty() ? MemoryBuffer::getMemBuffer("")
                               : MemoryBuffer::getFile(Against);
  if (!Given)
    return createFileError(Against, Given.getError());
  Job J;
  J.Path = Path;
  J.IsMachineIR = In->IsMachineIR;
  J.OptLevel = Level;
  J.Key = Work.keyOf(
      {"check", In->Contents->getBuffer(),
       Code ? StringRef(*Code) : (*Given)->getBuffer(), Plugin->getBuffer(),
       formatv("{0} {1} {2} {3} {4} {5} {6}", In->IsMachineIR, Blame.getValue(),
               Against.empty(), selectorName(SelectorOption), Level,
               std::to_string(Timeout), IgnoresPreferences.getValue())
           .str()});
  J.Result.Name = In->Name;
  J.Result.Chip = In->HW.Name;
  for (StringRef Name : Assumed->names())
    J.Result.Assumed.push_back(Name.str());
  if (Path == "-" || Path.starts_with("/dev/") ||
      !sys::fs::is_regular_file(Path)) {
    Expected<TemporaryFile> Copy = TemporaryFile::create(
        In->IsMachineIR ? "mir" : "ll", In->Contents->getBuffer());
    if (!Copy)
      return Copy.takeError();
    J.Copy.emplace(std::move(*Copy));
  }
  return J;
}

/// Compiles \p Units to IR, and plans a job for each.
static Error planUnits(ArrayRef<DeviceUnit> Units, std::vector<Job> &Planned) {
  std::vector<std::optional<Expected<TemporaryFile>>> Modules(Units.size());
  DefaultThreadPool Pool(hardware_concurrency(Jobs));
  for (size_t Index : seq(Units.size()))
    Pool.async([&, Index] { Modules[Index].emplace(Units[Index].emitIR()); });
  Pool.wait();
  Error Problems = Error::success();
  for (std::optional<Expected<TemporaryFile>> &Module : Modules)
    Problems = joinErrors(std::move(Problems), Module->takeError());
  if (Problems)
    return Problems;
  for (auto [Unit, Module] : zip(Units, Modules)) {
    Expected<Job> J =
        planJob((*Module)->path(),
                OptLevel.getNumOccurrences() ? OptLevel : Unit.OptLevel);
    if (!J)
      return createFileError(Unit.File, J.takeError());
    J->Result.Name = Unit.File;
    J->Copy.emplace(std::move(**Module));
    Planned.push_back(std::move(*J));
  }
  return Error::success();
}

/// Checks the options and reads every input, so that nothing is printed before
/// bad usage is refused.
static Expected<std::vector<Job>> planJobs() {
  if (Error E = checkOptions())
    return E;
  std::vector<Job> Planned;
  size_t Index = 0;
  for (const std::string &Path : Files) {
    if (isCompileCommands(Path)) {
      Expected<std::vector<DeviceUnit>> Units = deviceUnits(Path, ChipOption);
      if (!Units)
        return Units.takeError();
      erase_if(*Units,
               [&](const DeviceUnit &) { return !Work.takes(Index++); });
      if (Error E = planUnits(*Units, Planned))
        return E;
    } else if (Work.takes(Index++)) {
      Expected<Job> J = planJob(Path, OptLevel);
      if (!J)
        return J.takeError();
      Planned.push_back(std::move(*J));
    }
  }
  return Planned;
}

static void showProgress(size_t Done, size_t Total) {
  constexpr size_t Columns = 30;
  if (Total < 2 || !sys::Process::StandardErrIsDisplayed())
    return;
  errs() << "\r\033[K";
  if (Done != Total)
    errs() << '[' << std::string(Columns * Done / Total, '#')
           << std::string(Columns - Columns * Done / Total, ' ') << "] " << Done
           << '/' << Total << " files";
}

static Expected<ExitCode> runCheck() {
  if (IsWorker && Files.size() == 1)
    return runWorker();
  Expected<std::vector<Job>> Planned = planJobs();
  if (!Planned)
    return Planned.takeError();

  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*overwrite=*/0);
  DefaultThreadPool Pool(hardware_concurrency(Jobs));
  std::mutex Lock;
  size_t Done = 0;
  showProgress(Done, Planned->size());
  for (Job &J : *Planned) {
    Pool.async([&] {
      runOrRecall(J);
      std::scoped_lock Guard(Lock);
      showProgress(++Done, Planned->size());
    });
  }
  Pool.wait();

  CheckReport Report{SelectorOption, checksObject()};
  for (Job &J : *Planned) {
    if (J.Result.IsBadInput)
      return createStringError(inFile(J.Result.Name, J.Result.Failure));
    Report.Files.push_back(std::move(J.Result));
  }
  if (Error E = Work.finish(Report.asJson(), [&] { Report.print(); }))
    return E;
  return Report.exitCode();
}
