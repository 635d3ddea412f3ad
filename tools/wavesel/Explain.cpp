//===- Explain.cpp - wavesel explain --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/Command.h"
#include "tools/wavesel/ExplainReport.h"
#include "tools/wavesel/Options.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::explain;

static Expected<ExitCode> runExplain();
static Command Explain("explain", "List the code, and why each access is so",
                       runExplain);

static cl::opt<std::string> FileOption(cl::Positional, cl::Required,
                                       cl::desc("<file>"), cl::sub(Explain),
                                       cl::cat(toolOptions()));

static cl::opt<Selector> DiffOption(
    "diff", cl::desc("Show another selector's code alongside"),
    cl::values(clEnumValN(Selector::SelectionDAG, "dag", "LLVM's SelectionDAG"),
               clEnumValN(Selector::GlobalISel, "gisel", "LLVM's GlobalISel")),
    cl::init(Selector::Wavesel), cl::sub(Explain), cl::cat(toolOptions()));

static cl::opt<unsigned>
    OptLevel("O", cl::Prefix,
             cl::desc("Optimization level, 0 to 3 (default: 2)"), cl::init(2),
             cl::sub(Explain), cl::cat(toolOptions()));

static cl::opt<std::string> FeatureOption(
    "mattr", cl::desc("Target features, such as +wavefrontsize64"),
    cl::value_desc("list"), cl::sub(Explain), cl::cat(toolOptions()));

static cl::opt<std::string> DisableOption("disable-rule",
                                          cl::desc("Rules not to apply"),
                                          cl::value_desc("list"),
                                          cl::sub(Explain),
                                          cl::cat(toolOptions()));

/// The first pass that machine IR has not been through.
static Expected<StringRef> resumingPass(const Input &In) {
  auto Is = [&](StringRef Property) {
    return Regex(("^" + Property + ": *true").str(), Regex::Newline)
        .match(In.Contents->getBuffer());
  };
  if (Is("selected"))
    return createStringError("its instructions are selected already");
  if (DiffOption == Selector::SelectionDAG)
    return createStringError("SelectionDAG cannot read machine IR");
  return Is("regBankSelected") ? "instruction-select"
         : Is("legalized")     ? "regbankselect"
                               : "legalizer";
}

/// The bytes are those of \p In, and the text that of \p Labelled, which llc
/// reads with the flags in \p Extra too.
static Expected<std::vector<Listing>> list(const Input &In, Selector S,
                                           const Input &Labelled,
                                           ArrayRef<StringRef> Extra) {
  SmallVector<std::string> Own = {"-O" + utostr(OptLevel)};
  if (S == Selector::Wavesel && !DisableOption.empty())
    Own.push_back("-wavesel-disable-rule=" + DisableOption);
  if (In.IsMachineIR) {
    Expected<StringRef> Pass = resumingPass(In);
    if (!Pass)
      return Pass.takeError();
    Own.push_back(("-start-before=" + *Pass).str());
  }

  SmallVector<StringRef> Flags(Own.begin(), Own.end());
  Flags.push_back("-filetype=obj");
  auto Object = compile(In, S, Flags);
  if (!Object)
    return Object.takeError();
  Flags.back() = "-show-mc-encoding";
  append_range(Flags, Extra);
  auto Assembly = compile(Labelled, S, Flags);
  if (!Assembly)
    return Assembly.takeError();
  return listFunctions((*Assembly)->getBuffer(), **Object);
}

static void printText(ArrayRef<Listing> Ours, const AccessHistories &Why,
                      ArrayRef<Listing> Theirs) {
  StringMap<const Listing *> ByName;
  for (const Listing &L : Theirs)
    ByName[L.Name] = &L;
  ListSeparator Blank("\n");
  for (const Listing &L : Ours) {
    outs() << Blank;
    if (const Listing *Other = ByName.lookup(L.Name))
      printDiff(outs(), L, Why, *Other, selectorName(DiffOption));
    else
      printListing(outs(), L, Why);
  }
}

static void printJson(const Input &In, ArrayRef<Listing> Ours,
                      const AccessHistories &Why, ArrayRef<Listing> Theirs) {
  auto AsJson = [](ArrayRef<Listing> Functions, const AccessHistories &Of) {
    return json::Array(
        map_range(Functions, [&](const Listing &L) -> json::Value {
          return listingAsJson(L, Of);
        }));
  };
  json::Object Result{{"triple", In.TT.str()},
                      {"chip", In.HW.Name},
                      {"functions", AsJson(Ours, Why)}};
  if (DiffOption != Selector::Wavesel)
    Result[selectorName(DiffOption)] = AsJson(Theirs, AccessHistories());
  outs() << formatv("{0:2}\n", json::Value(std::move(Result)));
}

static Error explainInput(const Input &In) {
  Expected<NumberedInput> Numbered = numberInstructions(In);
  if (!Numbered)
    return Numbered.takeError();
  Expected<TemporaryFile> RemarkFile = TemporaryFile::create("remarks");
  if (!RemarkFile)
    return RemarkFile.takeError();
  const std::string Output =
      ("-pass-remarks-output=" + RemarkFile->path()).str();
  // LLVM 22's lowering of address space 7 copies the compile unit, which only
  // the verifier minds.
  auto Ours = list(In, Selector::Wavesel, Numbered->In,
                   {"-disable-verify", "-wavesel-label-accesses",
                    "-pass-remarks-filter=wavesel",
                    "-pass-remarks-format=bitstream", Output});
  if (!Ours)
    return Ours.takeError();
  auto Remarks = RemarkFile->read();
  if (!Remarks)
    return Remarks.takeError();
  auto Why = AccessHistories::read((*Remarks)->getBuffer(), Numbered->Origins);
  if (!Why)
    return Why.takeError();

  std::vector<Listing> Theirs;
  if (DiffOption != Selector::Wavesel)
    if (Error E = list(In, DiffOption, In, {}).moveInto(Theirs))
      return createStringError("--diff=" + selectorName(DiffOption) + ": " +
                               toString(std::move(E)));
  if (JsonOption) {
    printJson(In, *Ours, *Why, Theirs);
    return Error::success();
  }
  outs() << "; " << In.Name << " for " << In.HW.Name << ", " << In.TT.str()
         << '\n';
  printText(*Ours, *Why, Theirs);
  return Error::success();
}

static Expected<ExitCode> runExplain() {
  if (OptLevel > 3)
    return createStringError("-O takes 0, 1, 2 or 3");
  Expected<Input> In = loadInput(FileOption);
  if (!In)
    return In.takeError();
  In->Features = FeatureOption;
  if (Error E = chosenAssumptions(In->HW).takeError())
    return E;
  if (Error E = explainInput(*In))
    return createStringError(In->Name + ": " + toString(std::move(E)));
  return ExitCode::Success;
}
