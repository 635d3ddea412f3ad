//===- Run.cpp - wavesel run ----------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/Command.h"
#include "tools/wavesel/Options.h"
#include "tools/wavesel/RunArguments.h"
#include "tools/wavesel/RunProgram.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::run;

static Expected<ExitCode> runKernel();
static Command Run("run", "Execute a kernel in the interpreter", runKernel);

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
static cl::opt<Selector> Select(
    "selector", cl::desc("The selector that compiles IR"),
    cl::values(
        clEnumValN(Selector::Wavesel, "wavesel", "this project's (default)"),
        clEnumValN(Selector::GlobalISel, "gisel", "LLVM's GlobalISel"),
        clEnumValN(Selector::SelectionDAG, "dag", "LLVM's SelectionDAG")),
    cl::init(Selector::Wavesel), cl::cat(toolOptions()), cl::sub(Run));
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
  BuildOptions Options{
      Select, static_cast<char>('0' + OptLevel), {}, KernelName};
  for (StringRef Definition : Definitions) {
    auto [Name, Text] = Definition.rsplit('=');
    std::optional<uint64_t> Value = parseInteger(Text, 64);
    if (Name.empty() || Name.contains('"') || !Value)
      return createStringError("--define=" + Definition +
                               ": expected SYMBOL=INTEGER");
    if (!Options.Symbols.try_emplace(Name, *Value).second)
      return createStringError("--define=" + Definition + ": '" + Name +
                               "' is defined twice");
  }
  return Options;
}

/// Also gives the element type of each argument, in \p Types.
static Expected<Launch> requestedLaunch(std::vector<ElementType> &Types) {
  Launch Request;
  Request.MaxSteps = MaxSteps;
  if (Error E = parseDimensions(GridText, Request.Grid)
                    .moveInto(Request.NumDimensions))
    return E;
  if (GroupText.getNumOccurrences())
    if (Error E =
            parseDimensions(GroupText, Request.Group.emplace()).takeError())
      return E;

  uint64_t Room = MaxMemoryBytes;
  for (auto [Index, Text] : enumerate(ArgumentTexts)) {
    Expected<TypedArgument> Parsed = parseKernelArgument(Text, Room);
    if (!Parsed)
      return createStringError("argument " + Twine(Index) + ": " +
                               toString(Parsed.takeError()));
    Room -= Parsed->Argument.Data.size();
    Types.push_back(Parsed->Type);
    Request.Arguments.push_back(std::move(Parsed->Argument));
  }
  if (ImplicitText.getNumOccurrences()) {
    Expected<TypedArgument> Parsed = parseKernelArgument(ImplicitText, Room);
    if (!Parsed)
      return createStringError("--implicit-args: " +
                               toString(Parsed.takeError()));
    if (Parsed->Argument.Passes != KernelArgument::Value)
      return createStringError("--implicit-args: expected TYPE:VALUES");
    Request.ImplicitArguments = std::move(Parsed->Argument.Data);
  }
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

static void printText(const Dispatch &D, ArrayRef<ElementType> Types,
                      const InstructionCounts &Counts) {
  for (auto [Index, Type] : enumerate(Types)) {
    const Region *Buffer = D.buffer(Index);
    if (!Buffer)
      continue;
    outs() << formatv("argument {0} = {1}[{2}]:", Index, Type.name(),
                      Buffer->Data.size() / Type.Bytes);
    for (size_t At = 0; At != Buffer->Data.size(); At += Type.Bytes)
      outs() << (At ? "," : "") << Type.print(&Buffer->Data[At]);
    outs() << '\n';
  }
  outs() << formatv(
      "executed {0} instructions: {1} scalar, {2} vector, {3} memory\n",
      Counts.total(), Counts.Scalar, Counts.Vector, Counts.Memory);
}

static void printBuffer(json::OStream &J, unsigned Index, ElementType Type,
                        const Region &Buffer) {
  J.attribute("argument", Index);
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
                      ArrayRef<ElementType> Types, const RunResult &Result) {
  static constexpr StringLiteral Statuses[] = {"finished", "fault",
                                               "unsupported", "step-limit"};
  J.attribute("status", Statuses[static_cast<unsigned>(Result.Status)]);
  J.attribute("executed", json::Object{{"scalar", Result.Counts.Scalar},
                                       {"vector", Result.Counts.Vector},
                                       {"memory", Result.Counts.Memory}});
  if (Result.Status != RunStatus::Finished)
    return J.attribute("message", json::fixUTF8(Result.Message));
  J.attributeArray("buffers", [&] {
    for (unsigned Index = 0; Index != Types.size(); ++Index)
      if (const Region *Buffer = D.buffer(Index))
        J.object([&] { printBuffer(J, Index, Types[Index], *Buffer); });
  });
}

static Expected<ExitCode> runKernel() {
  std::vector<ElementType> Types;
  Expected<Launch> Request = requestedLaunch(Types);
  if (!Request)
    return Request.takeError();
  Expected<BuildOptions> Options = buildOptions();
  if (!Options)
    return Options.takeError();
  AddressSpace Memory;
  Expected<CodeObject> Object = loadProgram(File, *Options, Memory);
  if (!Object)
    return Object.takeError();
  Expected<const Kernel &> K = chosenKernel(*Object);
  if (!K)
    return K.takeError();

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

  RunResult Result;
  if (JsonOption) {
    J.emplace(outs()).object([&] {
      J->attribute("kernel", json::fixUTF8(K->Name));
      J->attribute("chip", Object->HW.Name);
      if (Trace)
        J->attributeArray("trace", [&] { Result = D->run(); });
      else
        Result = D->run();
      printJson(*J, *D, Types, Result);
    });
    outs() << '\n';
  } else if (Result = D->run(); Result.Status == RunStatus::Finished) {
    printText(*D, Types, Result.Counts);
  }
  if (Result.Status == RunStatus::Finished)
    return ExitCode::Success;
  outs().flush();
  WithColor::error(errs(), "wavesel") << Result.Message << '\n';
  return Result.Status == RunStatus::Fault ? ExitCode::Wrong
                                           : ExitCode::Undecided;
}
