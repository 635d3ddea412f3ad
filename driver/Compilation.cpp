//===- Compilation.cpp - From IR to code in this process ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Compilation.h"
#include "driver/Pipeline.h"
#include "support/engine/Statistics.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include <mutex>

using namespace llvm;
using namespace wavesel;

namespace {
/// Keeps errors and warnings. GlobalISel reports a failure as a remark.
struct Collector final : DiagnosticHandler {
  explicit Collector(std::string &Log) : OS(Log) {}

  bool isMissedOptRemarkEnabled(StringRef PassName) const override {
    return PassName.starts_with("gisel");
  }
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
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

/// Ends the pipeline with the printing of machine IR, if asked to.
class Frontier final : public legacy::PassManagerBase {
public:
  Frontier(Pipeline &Ours, StringRef LastPass, raw_ostream &OS)
      : Ours(Ours), LastPass(LastPass), OS(OS) {}

  void add(Pass *P) override {
    if (HasEnded) {
      delete P;
      return;
    }
    const StringRef Name = passName(*P);
    Ours.add(P);
    if (Name == "instruction-select" || (!Name.empty() && Name == LastPass))
      Ours.add(new DiscardFailurePass());
    HasEnded = !Name.empty() && Name == LastPass;
    if (HasEnded)
      Ours.add(createPrintMIRPass(OS));
  }

private:
  Pipeline &Ours;
  const StringRef LastPass;
  raw_ostream &OS;
  bool HasEnded = false;
};
} // namespace

char DiscardFailurePass::ID = 0;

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
                                                    Triple &TT) {
  Bytes.consume_front("\xef\xbb\xbf");
  auto Layout = [&](StringRef Own, StringRef) -> std::optional<std::string> {
    TT =
        Triple(Triple::normalize(!Asked.Triple.empty() ? StringRef(Asked.Triple)
                                 : Own.empty()         ? "amdgcn-amd-amdhsa"
                                                       : Own));
    return TT.computeDataLayout();
  };
  SMDiagnostic Problem;
  std::unique_ptr<Module> M =
      parseIR(*MemoryBuffer::getMemBufferCopy(Bytes), Problem, Context,
              ParserCallbacks(Layout));
  if (!M && Problem.getLineNo() > 0)
    return createStringError("line " + Twine(Problem.getLineNo()) + ": " +
                             Problem.getMessage());
  if (!M)
    return createStringError(Problem.getMessage());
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

static Error run(StringRef Bytes, const Options &Asked, StringRef LastPass,
                 Compilation &Out) {
  Statistics Counts;
  Settings Own;
  Own.Counts = &Counts;
  if (Error E = joinErrors(initializeLLVM(), readSettings(Asked, Own)))
    return E;
  LLVMContext Context;
  Context.setDiagnosticHandler(std::make_unique<Collector>(Out.Diagnostics));
  std::unique_ptr<Module> M;
  if (Error E = readModule(Bytes, Asked, Context, Out.TT).moveInto(M))
    return E;
  std::string Problem;
  const Target &GPU = *TargetRegistry::lookupTarget(Out.TT, Problem);
  if (Error E = setTarget(*M, Asked, GPU))
    return E;

  TargetOptions ForLLVM;
  ForLLVM.EnableGlobalISel = true;
  ForLLVM.GlobalISelAbort = GlobalISelAbortMode::Disable;
  ForLLVM.MCOptions.AsmVerbose = true;
  const CodeGenOptLevel Level = *CodeGenOpt::getLevel(Asked.OptLevel);
  const std::unique_ptr<TargetMachine> TM(
      GPU.createTargetMachine(Out.TT, Asked.Chip, Asked.Features, ForLLVM,
                              std::nullopt, std::nullopt, Level));
  SmallString<0> Code;
  raw_svector_ostream OS(Code);
  raw_null_ostream Unused;
  {
    legacy::PassManager PM;
    PM.add(new TargetLibraryInfoWrapperPass(Out.TT));
    Pipeline Ours(PM, Own, Level);
    Frontier Passes(Ours, LastPass, OS);
    TM->addPassesToEmitFile(
        Passes,
        LastPass.empty() ? static_cast<raw_pwrite_stream &>(OS) : Unused,
        nullptr,
        Asked.EmitsAssembly ? CodeGenFileType::AssemblyFile
                            : CodeGenFileType::ObjectFile);
    PM.run(*M);
  }
  if (!Context.getDiagHandlerPtr()->HasErrors) {
    Out.Outcome = Status::Success;
    Out.Output = Code.str();
    raw_string_ostream Counted(Out.Statistics);
    Counts.printJSON(Counted);
  }
  return Error::success();
}

Compilation wavesel::compileModule(StringRef Module, const Options &Asked,
                                   StringRef LastPass) {
  Compilation Out;
  handleAllErrors(run(Module, Asked, LastPass, Out),
                  [&](const ErrorInfoBase &E) {
                    Out.Diagnostics += "error: " + E.message() + "\n";
                  });
  return Out;
}

Result wavesel::compile(std::string_view Module, const Options &Asked) {
  return compileModule(Module, Asked);
}
