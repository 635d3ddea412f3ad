//===- Run.cpp - wavesel run ----------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/Command.h"
#include "tools/wavesel/Options.h"
#include "tools/wavesel/RunArguments.h"
#include "tools/wavesel/RunProgram.h"
#include "verify/interpret/Interpreter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

static Expected<ExitCode> runLaunches();
static Command Run("run", "Execute a kernel or shader in the interpreter",
                   runLaunches);

static cl::opt<std::string> File(cl::Positional, cl::Required,
                                 cl::desc("<code object, object file or IR>"),
                                 cl::cat(toolOptions()), cl::sub(Run));
static cl::list<std::string> ArgumentTexts(
    cl::Positional,
    cl::desc("[TYPE:VALUES | TYPE[COUNT][:VALUES] | local[BYTES] | null]..."),
    cl::cat(toolOptions()), cl::sub(Run));
static cl::opt<std::string>
    KernelName("kernel", cl::desc("The kernel to run, if there are several"),
               cl::value_desc("name"), cl::cat(toolOptions()), cl::sub(Run));
static cl::opt<std::string> GridText("grid",
                                     cl::desc("Work-items in all (default: 1)"),
                                     cl::value_desc("x[,y[,z]]"), cl::init("1"),
                                     cl::cat(toolOptions()), cl::sub(Run));
static cl::opt<std::string> GroupText(
    "group",
    cl::desc(
        "Work-items in a work-group (default: the most that divide the grid)"),
    cl::value_desc("x[,y[,z]]"), cl::cat(toolOptions()), cl::sub(Run));
static cl::list<std::string> Definitions(
    "define",
    cl::desc("The value of a relocation constant or other undefined symbol"),
    cl::value_desc("symbol=value"), cl::cat(toolOptions()), cl::sub(Run));
static cl::opt<std::string> ImplicitText(
    "implicit-args",
    cl::desc("Values to write over the start of the implicit arguments"),
    cl::value_desc("type:values"), cl::cat(toolOptions()), cl::sub(Run));
static cl::list<std::string> BufferTexts(
    "buffer",
    cl::desc("A buffer for &NAME, &NAME.lo and &NAME.desc to refer to"),
    cl::value_desc("name=type[count]:values"), cl::cat(toolOptions()),
    cl::sub(Run));
static cl::opt<std::string> VgprText(
    "vgprs",
    cl::desc(
        "What a shader's first VGPRs hold, in place of the work-item's ID"),
    cl::value_desc("type:values"), cl::cat(toolOptions()), cl::sub(Run));
static cl::opt<unsigned>
    LocalBytes("lds", cl::desc("Bytes of dynamic LDS for each work-group"),
               cl::value_desc("bytes"), cl::cat(toolOptions()), cl::sub(Run));
static cl::opt<unsigned> WaveSize(
    "wave-size",
    cl::desc("32 or 64, for IR and for a shader whose file does not say"),
    cl::cat(toolOptions()), cl::sub(Run));
static cl::opt<unsigned>
    HighBits("address-high-bits",
             cl::desc("The high half of 32-bit pointers (default: 0)"),
             cl::cat(toolOptions()), cl::sub(Run));
static cl::opt<Selector> Select(
    "selector", cl::desc("The selector that compiles IR"),
    cl::values(
        clEnumValN(Selector::Wavesel, "wavesel", "this project's (default)"),
        clEnumValN(Selector::GlobalISel, "gisel", "LLVM's GlobalISel"),
        clEnumValN(Selector::SelectionDAG, "dag", "LLVM's SelectionDAG")),
    cl::init(Selector::Wavesel), cl::cat(toolOptions()), cl::sub(Run));
static cl::opt<bool> RunsSource(
    "source",
    cl::desc("Execute a kernel's IR itself, and stop where it is undefined"),
    cl::cat(toolOptions()), cl::sub(Run));
static cl::opt<unsigned>
    OptLevel("O", cl::Prefix,
             cl::desc("Optimization level for IR, 0 to 3 (default: 2)"),
             cl::init(2), cl::cat(toolOptions()), cl::sub(Run));
static cl::opt<uint64_t> MaxSteps(
    "max-steps",
    cl::desc(
        "Stop after this many instructions of all waves (default: 2000000)"),
    cl::init(2'000'000), cl::cat(toolOptions()), cl::sub(Run));
static cl::opt<bool>
    Trace("trace",
          cl::desc("List each memory access with its lane and address"),
          cl::cat(toolOptions()), cl::sub(Run));
static cl::opt<std::string> LaunchList(
    "launches",
    cl::desc("Run once for each line of this file, which holds that run's "
             "options and arguments"),
    cl::value_desc("file"), cl::cat(toolOptions()), cl::sub(Run));

/// Reads \p Option into \p Sizes, and gives the number of dimensions named.
static Expected<unsigned> parseDimensions(const cl::opt<std::string> &Option,
                                          Dimensions &Sizes) {
  SmallVector<StringRef> Parts;
  StringRef(Option).split(Parts, ',');
  Sizes = {1, 1, 1};
  bool IsValid = Parts.size() <= Sizes.size();
  for (auto [Size, Part] : zip(Sizes, Parts))
    IsValid &= !Part.getAsInteger(10, Size) && Size;
  if (!IsValid)
    return createStringError("--" + Option.ArgStr + "=" + Option +
                             ": expected one to three positive 32-bit numbers");
  return Parts.size();
}

static Expected<BuildOptions> buildOptions() {
  if (OptLevel > 3)
    return createStringError("-O" + Twine(OptLevel) +
                             ": expected a level from 0 to 3");
  if (WaveSize.getNumOccurrences() && WaveSize != 32 && WaveSize != 64)
    return createStringError("--wave-size=" + Twine(WaveSize) +
                             ": expected 32 or 64");
  // The interpreter's other memory lies between.
  if (HighBits >= Hi_32(layout::Program) && HighBits != 0x8000 &&
      HighBits < 0xffff8000)
    return createStringError(
        "--address-high-bits: expected 0 to 15, 0x8000, or 0xffff8000 and up");
  BuildOptions Options{Select,
                       static_cast<char>('0' + OptLevel),
                       {{}, HighBits, WaveSize},
                       KernelName};
  for (StringRef Definition : Definitions) {
    auto [Name, Text] = Definition.rsplit('=');
    std::optional<uint64_t> Value = parseInteger(Text, 64);
    if (Name.empty() || Name.contains('"') || !Value)
      return createStringError("--define=" + Definition +
                               ": expected SYMBOL=INTEGER");
    if (!Options.Load.Symbols.try_emplace(Name, *Value).second)
      return createStringError("--define=" + Definition + ": '" + Name +
                               "' is defined twice");
  }
  return Options;
}

namespace {
/// An argument or a named buffer, to be printed after the run.
struct Output {
  /// Null for an argument that is no buffer.
  const Region *in(const Dispatch &D) const {
    return Name.empty() ? D.buffer(Index) : D.buffer(Name);
  }

  unsigned Index;
  StringRef Name;
  ElementType Type;
};
} // namespace

static Expected<Launch> requestedLaunch(std::vector<Output> &Outputs) {
  Launch Request;
  Request.MaxSteps = MaxSteps;
  if (Error E = parseDimensions(GridText, Request.Grid)
                    .moveInto(Request.NumDimensions))
    return E;
  if (GroupText.getNumOccurrences())
    if (Error E =
            parseDimensions(GroupText, Request.Group.emplace()).takeError())
      return E;
  Request.DynamicLocalBytes = LocalBytes;

  uint64_t Room = MaxMemoryBytes;
  auto Parse = [&](StringRef Text, const Twine &Place,
                   std::optional<KernelArgument::Kind> Wanted,
                   KernelArgument &Into) -> Expected<ElementType> {
    Expected<TypedArgument> Parsed = parseKernelArgument(Text, Room);
    if (!Parsed)
      return createStringError(Place + ": " + toString(Parsed.takeError()));
    if (Wanted && Parsed->Argument.Passes != Wanted)
      return createStringError(Place + ": expected " +
                               (Wanted == KernelArgument::Value
                                    ? "TYPE:VALUES"
                                    : "TYPE[COUNT] or TYPE[]:VALUES"));
    Into = std::move(Parsed->Argument);
    Room -= Into.Data.size();
    return Parsed->Type;
  };
  for (auto [Index, Text] : enumerate(ArgumentTexts))
    if (Error E =
            Parse(Text, "argument " + Twine(Index), std::nullopt,
                  Request.Arguments.emplace_back())
                .moveInto(Outputs.emplace_back(Output{unsigned(Index)}).Type))
      return E;
  for (StringRef Text : BufferTexts) {
    auto [Name, Contents] = Text.split('=');
    if (Name.empty() ||
        !all_of(Name, [](char C) { return isAlnum(C) || C == '_'; }))
      return createStringError("--buffer: expected NAME=BUFFER, with letters, "
                               "digits and _ in the name");
    if (Error E =
            Parse(Contents, "--buffer=" + Name, KernelArgument::Buffer,
                  Request.Named.emplace_back(Name, KernelArgument()).second)
                .moveInto(Outputs.emplace_back(Output{0, Name}).Type))
      return E;
  }
  if (VgprText.getNumOccurrences())
    if (Error E =
            Parse(VgprText, "--vgprs", KernelArgument::Value, Request.Vgprs)
                .takeError())
      return E;
  KernelArgument Implicit;
  if (ImplicitText.getNumOccurrences())
    if (Error E = Parse(ImplicitText, "--implicit-args", KernelArgument::Value,
                        Implicit)
                      .takeError())
      return E;
  if (!Implicit.References.empty())
    return createStringError("--implicit-args: expected numbers");
  Request.ImplicitArguments = std::move(Implicit.Data);
  return Request;
}

static Expected<const Kernel &> chosenKernel(const CodeObject &Object) {
  SmallVector<StringRef> Names;
  for (const Kernel &K : Object.Kernels) {
    if (KernelName.empty() ? Object.Kernels.size() == 1 : K.Name == KernelName)
      return K;
    Names.push_back(K.Name);
  }
  return createStringError(File + ": " +
                           (KernelName.empty()
                                ? "choose a kernel with --kernel"
                                : "no kernel '" + KernelName + "'") +
                           "; it has " + join(Names, ", "));
}

static void printAccess(const CodeObject &Object, const TracedAccess &A) {
  outs() << formatv(
      "group {0:$[,]} wave {1} {2}: {3} {4} {5:x} {6} bytes{7}  {8}: {9}\n",
      iterator_range(A.Who.Group), A.Who.Wave,
      A.Who.Lane ? "lane " + utostr(*A.Who.Lane) : "scalar",
      accessKindName(A.Kind), segmentName(A.Where), A.Address, A.Bytes,
      A.InBounds ? "" : " out of bounds", Object.placeOf(A.Inst.Address),
      A.Inst.Text);
}

static json::Value accessAsJson(const CodeObject &Object,
                                const TracedAccess &A) {
  return json::Object{{"group", json::Array(A.Who.Group)},
                      {"wave", A.Who.Wave},
                      {"lane", A.Who.Lane},
                      {"kind", accessKindName(A.Kind)},
                      {"segment", segmentName(A.Where)},
                      {"address", formatv("{0:x}", A.Address)},
                      {"bytes", A.Bytes},
                      {"in_bounds", A.InBounds},
                      {"place", json::fixUTF8(Object.placeOf(A.Inst.Address))},
                      {"instruction", A.Inst.Text}};
}

static void printText(const Dispatch &D, ArrayRef<Output> Outputs,
                      const RunResult &Result) {
  for (const Output &Own : Outputs) {
    const ElementType Type = Own.Type;
    const Region *Buffer = Own.in(D);
    if (!Buffer)
      continue;
    outs() << formatv("{0} = {1}[{2}]:",
                      Own.Name.empty() ? "argument " + utostr(Own.Index)
                                       : "buffer " + Own.Name.str(),
                      Type.name(), Buffer->Data.size() / Type.Bytes);
    for (size_t At = 0; At != Buffer->Data.size(); At += Type.Bytes)
      outs() << (At ? "," : "") << Type.print(&Buffer->Data[At]);
    outs() << '\n';
  }
  for (const Export &E : Result.Exports) {
    outs() << formatv("group {0:$[,]} wave {1} lane {2}: export {3} = ",
                      iterator_range(E.Who.Group), E.Who.Wave, *E.Who.Lane,
                      E.Target);
    interleave(
        E.Values, outs(),
        [](std::optional<uint32_t> Value) {
          outs() << (Value ? formatv("{0:x8}", *Value).str() : "off");
        },
        ",");
    outs() << '\n';
  }
  const InstructionCounts &Counts = Result.Counts;
  outs() << formatv(
      "executed {0} instructions: {1} scalar, {2} vector, {3} memory\n",
      Counts.total(), Counts.Scalar, Counts.Vector, Counts.Memory);
}

static void printBuffer(json::OStream &J, const Output &Own,
                        const Region &Buffer) {
  const ElementType Type = Own.Type;
  if (Own.Name.empty())
    J.attribute("argument", Own.Index);
  else
    J.attribute("name", Own.Name);
  J.attribute("type", Type.name());
  J.attribute("address", formatv("{0:x}", Buffer.Base));
  J.attributeArray("values", [&] {
    for (size_t At = 0; At != Buffer.Data.size(); At += Type.Bytes) {
      // JSON has no number for hexadecimal, an infinity or a NaN.
      std::string Text = Type.print(&Buffer.Data[At]);
      if (Text.find_first_of("xn") == std::string::npos)
        J.rawValue(Text);
      else
        J.value(Text);
    }
  });
}

static void printJson(json::OStream &J, const Dispatch &D,
                      ArrayRef<Output> Outputs, const RunResult &Result) {
  static constexpr StringLiteral Statuses[] = {"finished", "fault",
                                               "unsupported", "step-limit"};
  J.attribute("status", Statuses[static_cast<unsigned>(Result.Status)]);
  J.attribute("executed", json::Object{{"scalar", Result.Counts.Scalar},
                                       {"vector", Result.Counts.Vector},
                                       {"memory", Result.Counts.Memory}});
  if (Result.Status != RunStatus::Finished)
    return J.attribute("message", json::fixUTF8(Result.Message));
  if (!Result.Exports.empty())
    J.attributeArray("exports", [&] {
      for (const Export &E : Result.Exports)
        J.value(json::Object{{"group", json::Array(E.Who.Group)},
                             {"wave", E.Who.Wave},
                             {"lane", E.Who.Lane},
                             {"target", E.Target},
                             {"values", json::Array(E.Values)}});
    });
  J.attributeArray("buffers", [&] {
    for (const Output &Own : Outputs)
      if (const Region *Buffer = Own.in(D))
        J.object([&] { printBuffer(J, Own, *Buffer); });
  });
}

/// Unless it \p Executes, it only refuses bad input.
static Expected<ExitCode> runKernel(ProgramFile &Code, bool Executes) {
  if (RunsSource &&
      (Trace || Select.getNumOccurrences() || OptLevel.getNumOccurrences()))
    return createStringError(
        "--source goes with none of --trace, --selector and -O");
  std::vector<Output> Outputs;
  Expected<Launch> Request = requestedLaunch(Outputs);
  if (!Request)
    return Request.takeError();
  Expected<BuildOptions> Options = buildOptions();
  if (!Options)
    return Options.takeError();
  Request->defineBuffers(Options->Load);
  AddressSpace Memory;
  Module *Source = nullptr;
  auto LoadSource = [&]() -> Expected<CodeObject> {
    Expected<const ProgramFile::Source &> Own = Code.source(WaveSize);
    if (!Own)
      return Own.takeError();
    Source = Own->M.get();
    return Own->Kernels;
  };
  Expected<CodeObject> Object =
      RunsSource ? LoadSource() : Code.load(*Options, Memory);
  if (!Object)
    return Object.takeError();
  Expected<const Kernel &> K = chosenKernel(*Object);
  if (!K)
    return K.takeError();
  if (const unsigned Own = K->waveSize(Object->HW); WaveSize && WaveSize != Own)
    return createStringError(File + ": it was built for waves of " +
                             Twine(Own) + ", not of " + Twine(WaveSize));

  // A trace can be far larger than memory, so it is written as it happens.
  std::optional<json::OStream> J;
  if (Trace)
    Request->Trace = [&](const TracedAccess &A) {
      J ? J->value(accessAsJson(*Object, A)) : printAccess(*Object, A);
    };
  Expected<Dispatch> D =
      Dispatch::prepare(*Object, *K, Memory, std::move(*Request));
  if (!D)
    return createStringError(File + ": " + toString(D.takeError()));

  if (!Executes)
    return ExitCode::Success;
  auto Execute = [&] {
    return Source ? interpret::execute(*Source, *D, Memory) : D->run();
  };
  RunResult Result;
  if (JsonOption) {
    J.emplace(outs()).object([&] {
      J->attribute("kernel", json::fixUTF8(K->Name));
      J->attribute("chip", Object->HW.Name);
      if (Trace)
        J->attributeArray("trace", [&] { Result = Execute(); });
      else
        Result = Execute();
      printJson(*J, *D, Outputs, Result);
    });
    outs() << '\n';
  } else if (Result = Execute(); Result.Status == RunStatus::Finished) {
    printText(*D, Outputs, Result);
  }
  if (Result.Status == RunStatus::Finished)
    return ExitCode::Success;
  outs().flush();
  WithColor::error(errs(), "wavesel") << Result.Message << '\n';
  return Result.Status == RunStatus::Fault ? ExitCode::Wrong
                                           : ExitCode::Undecided;
}

/// Starting the process takes longer than running a small kernel.
static Expected<ExitCode> runLaunches() {
  ProgramFile Built(File);
  if (!LaunchList.getNumOccurrences())
    return runKernel(Built, /*Executes=*/true);
  for (const auto &[Name, Option] : Run.OptionsMap)
    if (Option->getNumOccurrences() && Option != &LaunchList)
      return createStringError("--" + Name + " belongs in each line of " +
                               LaunchList);
  if (!ArgumentTexts.empty())
    return createStringError("arguments belong in each line of " + LaunchList);
  const std::string Program = File, Path = LaunchList;
  auto List = MemoryBuffer::getFileOrSTDIN(Path, /*IsText=*/true);
  if (!List)
    return createFileError(Path, List.getError());
  ExitCode Worst = ExitCode::Success;
  // Nothing is printed before each line is known to be valid.
  for (bool Executes : {false, true})
    for (line_iterator Line(**List); !Line.is_at_end(); ++Line) {
      BumpPtrAllocator Memory;
      StringSaver Saver(Memory);
      SmallVector<const char *> Words{"wavesel", "run", Program.c_str()};
      cl::TokenizeGNUCommandLine(*Line, Saver, Words);
      cl::ResetAllOptionOccurrences();
      Expected<ExitCode> Code =
          cl::ParseCommandLineOptions(Words.size(), Words.data(), "", &errs())
              ? runKernel(Built, Executes)
              : createStringError("it has an option that is not valid");
      if (!Code)
        return createFileError(Path, Line.line_number(), Code.takeError());
      if (*Code != ExitCode::Success && Worst != ExitCode::Wrong)
        Worst = *Code;
    }
  return Worst;
}
