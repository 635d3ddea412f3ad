//===- Compilation.cpp - From IR to code in this process ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Compilation.h"
#include "driver/Pipeline.h"
#include "support/engine/Statistics.h"
#include "support/mir/RoundTrip.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include <mutex>

using namespace llvm;
using namespace wavesel;

/// A parser's message, after its line and column if it has them.
static std::string placed(const SMDiagnostic &Problem) {
  if (Problem.getLineNo() <= 0)
    return Problem.getMessage().str();
  return formatv("{0}:{1}: {2}", Problem.getLineNo(), Problem.getColumnNo() + 1,
                 Problem.getMessage());
}

namespace {
/// Keeps errors and warnings. GlobalISel reports a failure as a remark.
struct Collector final : DiagnosticHandler {
  explicit Collector(std::string &Log) : OS(Log) {}

  bool isMissedOptRemarkEnabled(StringRef PassName) const override {
    return PassName.starts_with("gisel");
  }

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (const auto *Parse = dyn_cast<DiagnosticInfoMIRParser>(&Info)) {
      if (Info.getSeverity() == DS_Error && OS.str().empty())
        OS << "error: " << placed(Parse->getDiagnostic()) << '\n';
      return true;
    }
    const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info);
    const bool IsFailure =
        Remark && Remark->getRemarkName().starts_with("GISelFailure");
    HasErrors |= IsFailure;
    if (IsFailure || Info.getSeverity() <= DS_Warning) {
      DiagnosticPrinterRawOStream Printer(OS);
      OS << LLVMContext::getDiagnosticMessagePrefix(
                IsFailure ? DS_Error : Info.getSeverity())
         << ": ";
      if (IsFailure)
        OS << "in function " << Remark->getFunction().getName() << ": "
           << Remark->getMsg();
      else
        Info.print(Printer);
      if (!StringRef(OS.str()).ends_with("\n"))
        OS << '\n';
    }
    return true;
  }

  raw_string_ostream OS;
};

/// Stands where LLVM would reset a function that GlobalISel has failed on, for
/// SelectionDAG to try. The error is reported, so nothing is left to compile.
class DiscardFailurePass final : public MachineFunctionPass {
public:
  static char ID;

  DiscardFailurePass() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return "wavesel failures"; }
  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!MF.getProperties().hasFailedISel())
      return false;
    // Later passes skip a function with this linkage.
    MF.getFunction().setLinkage(GlobalValue::AvailableExternallyLinkage);
    return true;
  }
};

class HandOverPass final : public MachineFunctionPass {
public:
  static char ID;

  explicit HandOverPass(const Stretch &Part)
      : MachineFunctionPass(ID), Part(Part) {}

  StringRef getPassName() const override { return "wavesel hand-over"; }
  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!MF.getFunction().getContext().getDiagHandlerPtr()->HasErrors)
      Part.OnFunction(MF);
    return false;
  }

private:
  const Stretch &Part;
};

/// Passes on the analyses, and the other passes while it is open.
struct Gate final : legacy::PassManagerBase {
  explicit Gate(legacy::PassManager &PM) : PM(PM) {}

  void add(Pass *P) override {
    if (IsOpen || P->getAsImmutablePass())
      PM.add(P);
    else
      delete P;
  }

  legacy::PassManager &PM;
  bool IsOpen = false;
};

/// Takes LLVM's passes, and opens and closes the gate behind \p Next by them.
class Frontier final : public legacy::PassManagerBase {
public:
  Frontier(legacy::PassManagerBase &Next, Gate &Out, const Stretch &Part,
           bool FallsBack)
      : Next(Next), Out(Out), Part(Part), FallsBack(FallsBack) {
    Out.IsOpen = Part.StartBefore.empty() && Part.StartAfter.empty();
  }

  void add(Pass *P) override {
    const StringRef Name = passName(*P);
    auto Is = [&](StringRef Other) { return !Name.empty() && Name == Other; };
    Out.IsOpen |= Is(Part.StartBefore);
    Next.add(P);
    if ((Is("instruction-select") && !FallsBack) || Is(Part.StopAfter))
      Out.add(new DiscardFailurePass());
    if (Is(Part.StopAfter) && Part.OnFunction) {
      Out.add(new HandOverPass(Part));
      Out.add(createFreeMachineFunctionPass());
    }
    Out.IsOpen = (Out.IsOpen || Is(Part.StartAfter)) && !Is(Part.StopAfter);
  }

private:
  legacy::PassManagerBase &Next;
  Gate &Out;
  const Stretch &Part;
  const bool FallsBack;
};
} // namespace

char DiscardFailurePass::ID = 0;
char HandOverPass::ID = 0;

static Error initializeLLVM() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmParser();
    LLVMInitializeAMDGPUAsmPrinter();
  });
  return Pipeline::checkPassNames();
}

static Error readSettings(const Options &Asked, Settings &Into) {
  if (Asked.Chip.empty())
    return createStringError("no chip is given");
  if (Asked.OptLevel > 3)
    return createStringError("the optimization level must be from 0 to 3");
  Error Refusals = Asked.Assumptions ? Into.assume("none") : Error::success();
  auto Take = [&](ArrayRef<std::string> Names,
                  Error (Settings::*Set)(StringRef)) {
    for (StringRef Name : Names)
      Refusals = joinErrors(std::move(Refusals), (Into.*Set)(Name));
  };
  if (Asked.Assumptions)
    Take(*Asked.Assumptions, &Settings::assume);
  Take(Asked.DisabledRules, &Settings::disableRule);
  Take(Asked.DisabledWorkarounds, &Settings::disableWorkaround);
  Take(Asked.DisabledTunings, &Settings::disableTuning);
  return Refusals;
}

static Expected<std::unique_ptr<Module>> readModule(StringRef Bytes,
                                                    const Options &Asked,
                                                    LLVMContext &Context,
                                                    MIRParser *Machine) {
  Triple TT;
  auto Layout = [&](StringRef Own, StringRef) -> std::optional<std::string> {
    TT =
        Triple(Triple::normalize(!Asked.Triple.empty() ? StringRef(Asked.Triple)
                                 : Own.empty()         ? "amdgcn-amd-amdhsa"
                                                       : Own));
    return TT.computeDataLayout();
  };
  SMDiagnostic Problem;
  std::unique_ptr<Module> M =
      Machine ? Machine->parseIRModule(Layout)
              : parseIR(*MemoryBuffer::getMemBufferCopy(Bytes), Problem,
                        Context, ParserCallbacks(Layout));
  // The parser of machine IR has reported its error.
  if (!M && Machine)
    return nullptr;
  if (!M)
    return createStringError(placed(Problem));
  std::string Complaint;
  if (raw_string_ostream OS(Complaint); verifyModule(*M, &OS))
    return createStringError("invalid IR: " + StringRef(Complaint).rtrim());
  if (!TT.isAMDGCN())
    return createStringError("wavesel compiles for amdgcn, not for " +
                             TT.str());
  M->setTargetTriple(TT);
  return M;
}

/// Writes the options into each function, as llc does, where it lacks its own.
static Error setTarget(Module &M, const Options &Asked, const Target &GPU) {
  const std::unique_ptr<MCSubtargetInfo> Known(
      GPU.createMCSubtargetInfo(M.getTargetTriple(), "", ""));
  if (Error E = checkProcessor(*Known, Asked.Chip))
    return E;
  for (Function &F : M) {
    if (!F.hasFnAttribute("target-cpu"))
      F.addFnAttr("target-cpu", Asked.Chip);
    if (Error E = checkProcessor(
            *Known, F.getFnAttribute("target-cpu").getValueAsString()))
      return E;
    const StringRef Own =
        F.getFnAttribute("target-features").getValueAsString();
    if (!Asked.Features.empty())
      F.addFnAttr("target-features",
                  (Own + (Own.empty() ? "" : ",") + Asked.Features).str());
  }
  return Error::success();
}

Error Compilation::run(StringRef Input, const Options &Asked,
                       const Stretch &Part) {
  Own.Counts = &Counts;
  Own.Observer = Part.Observer;
  Own.FallsBack =
      Asked.FallsBack && Part.By == Selector::Wavesel && Part.StopAfter.empty();
  Own.IgnoresPreferences = Part.IgnoresPreferences;
  if (Error E = joinErrors(initializeLLVM(), readSettings(Asked, Own)))
    return E;
  Context.setDiagnosticHandler(std::make_unique<Collector>(Diagnostics));
  Input.consume_front("\xef\xbb\xbf");
  const std::unique_ptr<MIRParser> Parser =
      Part.ReadsMachineIR
          ? createMIRParser(MemoryBuffer::getMemBufferCopy(Input), Context)
          : nullptr;
  if (Error E = readModule(Input, Asked, Context, Parser.get()).moveInto(M);
      E || !M)
    return E;
  const Triple &TT = M->getTargetTriple();
  std::string Problem;
  const Target &GPU = *TargetRegistry::lookupTarget(TT, Problem);
  if (Error E = setTarget(*M, Asked, GPU))
    return E;
  if (Part.OnLoad)
    Part.OnLoad(*M);

  TargetOptions ForLLVM;
  ForLLVM.EnableGlobalISel = Part.By != Selector::SelectionDAG;
  ForLLVM.GlobalISelAbort = GlobalISelAbortMode::Disable;
  ForLLVM.MCOptions.AsmVerbose = true;
  const CodeGenOptLevel Level = *CodeGenOpt::getLevel(Asked.OptLevel);
  TM.reset(GPU.createTargetMachine(TT, Asked.Chip, Asked.Features, ForLLVM,
                                   std::nullopt, std::nullopt, Level));
  SmallString<0> Code;
  raw_svector_ostream OS(Code);
  Passes = std::make_unique<legacy::PassManager>();
  Passes->add(new TargetLibraryInfoWrapperPass(TT));
  Gate Out(*Passes);
  Pipeline Ours(Out, Own, Level);
  Frontier In(Part.By == Selector::Wavesel
                  ? static_cast<legacy::PassManagerBase &>(Ours)
                  : Out,
              Out, Part, Own.FallsBack);
  auto *Functions = new MachineModuleInfoWrapperPass(TM.get());
  Machine = &Functions->getMMI();
  TM->addPassesToEmitFile(In, OS, nullptr,
                          Asked.EmitsAssembly ? CodeGenFileType::AssemblyFile
                                              : CodeGenFileType::ObjectFile,
                          /*DisableVerify=*/true, Functions);
  // The printer does this, but a pass may ask for a symbol where there is none.
  TM->getObjFileLowering()->Initialize(Machine->getContext(), *TM);
  const bool IsRead = !Parser || !Parser->parseMachineFunctions(*M, *Machine);
  for (const Function &F : *M)
    if (MachineFunction *MF = Machine->getMachineFunction(F))
      restoreAnnotations(*MF);
  // LLVM silently erases a function that asks for what its chip lacks.
  std::map<std::string, StringRef> FeaturesOf;
  for (const Function &F : *M)
    if (!F.isDeclaration() && !F.isDiscardableIfUnused() && F.hasName())
      FeaturesOf[F.getName().str()] =
          F.getFnAttribute("target-features").getValueAsString();
  if (IsRead)
    Passes->run(*M);
  // The passes that emit code refer to its stream.
  if (Part.StopAfter.empty())
    Passes.reset();

  for (const auto &[Name, Features] : FeaturesOf)
    if (!M->getNamedValue(Name))
      return createStringError("LLVM drops @" + Name +
                               " for its chip: " + Features);

  if (IsRead && !Context.getDiagHandlerPtr()->HasErrors) {
    Outcome = Status::Success;
    Output = Code.str();
    raw_string_ostream Counted(Statistics);
    Counts.printJSON(Counted);
  }
  return Error::success();
}

Compilation::Compilation(StringRef Input, const Options &Asked,
                         const Stretch &Part) {
  handleAllErrors(run(Input, Asked, Part), [&](const ErrorInfoBase &E) {
    Diagnostics += "error: " + E.message() + "\n";
  });
}

Compilation::~Compilation() = default;

const MachineFunction *Compilation::machineFunction(const Function &F) const {
  return Machine->getMachineFunction(F);
}

Result wavesel::compile(std::string_view Module, const Options &Asked) {
  return Compilation(Module, Asked, {});
}
