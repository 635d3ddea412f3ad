//===- Fallback.cpp - Leaving a function to SelectionDAG ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Fallback.h"
#include "driver/Pipeline.h"
#include "driver/Steps.h"
#include "driver/Wrappers.h"
#include "support/engine/Statistics.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetLoweringObjectFile.h"

using namespace llvm;
using namespace wavesel;

/// A function's place in the module. Passes replace functions, but keep their
/// attributes.
static constexpr StringLiteral PlaceAttribute = "wavesel-place";

namespace {
/// The first reason for which each function fails. It prints nothing.
struct Failures final : DiagnosticHandler {
  void note(const Function &F, StringRef Reason) {
    if (F.hasFnAttribute(PlaceAttribute))
      ByPlace.try_emplace(F.getFnAttributeAsParsedInteger(PlaceAttribute),
                          Reason.trim());
  }

  bool isMissedOptRemarkEnabled(StringRef PassName) const override {
    return true;
  }

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (const auto *Refusal = dyn_cast<DiagnosticInfoUnsupported>(&Info);
        Refusal && Info.getSeverity() == DS_Error)
      note(Refusal->getFunction(), Refusal->getMessage().str());
    if (const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info);
        Remark && Remark->getRemarkName().starts_with("GISelFailure"))
      note(Remark->getFunction(),
           StringRef(Remark->getMsg()).split(" (in function: ").first);
    return true;
  }

  std::map<uint64_t, std::string> ByPlace;
};

/// Takes LLVM's passes up to the selector, without the verifier, which would
/// end the process.
struct UpToSelection final : legacy::PassManagerBase {
  explicit UpToSelection(legacy::PassManagerBase &Next) : Next(Next) {}

  void add(Pass *P) override {
    const StringRef Name = passName(*P);
    if (HasSelected || Name == "machineverifier")
      delete P;
    else
      Next.add(P);
    HasSelected |= Name == "instruction-select";
  }

  legacy::PassManagerBase &Next;
  bool HasSelected = false;
};

class TrialPass final : public ModulePass {
public:
  static char ID;

  explicit TrialPass(const Settings &Asked) : ModulePass(ID), Asked(Asked) {}

  StringRef getPassName() const override { return "wavesel trial"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesAll();
  }
  bool runOnModule(Module &M) override;

private:
  const Settings &Asked;
};
} // namespace

char TrialPass::ID = 0;

static void judge(const MachineFunction &MF, Failures &Found) {
  std::string Log;
  raw_string_ostream OS(Log);
  if (MF.getProperties().hasFailedISel())
    Found.note(MF.getFunction(), "GlobalISel gives up");
  else if (!MF.verify(nullptr, nullptr, &OS, /*AbortOnError=*/false))
    Found.note(MF.getFunction(),
               StringRef(Log).split("*** ").second.split(" ***").first);
}

static void select(Module &M, const TargetMachine &Like, Settings Asked,
                   Failures &Found) {
  Asked.Counts = nullptr;
  Asked.Observer = nullptr;
  Asked.OnSelected = nullptr;
  Asked.FallsBack = false;
  const std::unique_ptr<TargetMachine> TM(Like.getTarget().createTargetMachine(
      Like.getTargetTriple(), Like.getTargetCPU(),
      Like.getTargetFeatureString(), Like.Options, Like.getRelocationModel(),
      Like.getCodeModel(), Like.getOptLevel()));
  legacy::PassManager Passes;
  Pipeline Ours(Passes, Asked, TM->getOptLevel());
  UpToSelection Front(Ours);
  TargetPassConfig *Config = TM->createPassConfig(Front);
  TM->setGlobalISelAbort(GlobalISelAbortMode::Disable);
  Config->setDisableVerify(true);
  auto *Functions = new MachineModuleInfoWrapperPass(TM.get());
  Passes.add(new TargetLibraryInfoWrapperPass(TM->getTargetTriple()));
  Passes.add(Config);
  Passes.add(Functions);
  Config->addISelPasses();
  Config->setInitialized();
  Passes.add(createStepPass([&](MachineFunction &MF) { judge(MF, Found); }));
  Passes.add(createFreeMachineFunctionPass());
  TM->getObjFileLowering()->Initialize(Functions->getMMI().getContext(), *TM);
  Passes.run(M);
}

bool TrialPass::runOnModule(Module &M) {
  // A run that starts or stops midway has no whole pipeline to choose.
  if (TargetPassConfig::hasLimitedCodeGenPipeline())
    return false;
  // In a context of its own, the trial adds nothing to the user's remarks.
  SmallString<0> Bitcode;
  raw_svector_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS, /*ShouldPreserveUseListOrder=*/true);
  LLVMContext Context;
  auto Handler = std::make_unique<Failures>();
  Failures &Found = *Handler;
  Context.setDiagnosticHandler(std::move(Handler));
  Expected<std::unique_ptr<Module>> Copy =
      parseBitcodeFile({Bitcode, M.getName()}, Context);
  if (!Copy) {
    M.getContext().emitError(toString(Copy.takeError()));
    return false;
  }

  // Reading drops and adds declarations, but no definition.
  auto Definitions = [](Module &Of) {
    return to_vector(make_pointer_range(make_filter_range(
        Of, [](const Function &F) { return !F.isDeclaration(); })));
  };
  const SmallVector<Function *> Originals = Definitions(M);
  for (auto [Place, F] : enumerate(Definitions(**Copy))) {
    F->addFnAttr(PlaceAttribute, utostr(Place));
    if (isLeftToDAG(*F, Asked))
      F->setLinkage(GlobalValue::AvailableExternallyLinkage);
  }
  select(**Copy, getAnalysis<TargetPassConfig>().getTM<TargetMachine>(), Asked,
         Found);
  for (const auto &[Place, Reason] : Found.ByPlace)
    if (!isLeftToDAG(*Originals[Place], Asked))
      Originals[Place]->addFnAttr(FallbackAttribute, Reason);
  return !Found.ByPlace.empty();
}

Pass *wavesel::createTrialPass(const Settings &Asked) {
  return new TrialPass(Asked);
}

Pass *wavesel::onlyIfLeftToDAG(Pass *P, const Settings &Asked, bool IsLeft) {
  if (P->getPassKind() == PT_Module)
    return P;
  return wrapPass(
      P, [&Asked, IsLeft](Function &F, Pass &, function_ref<bool()> Run) {
        return isLeftToDAG(F, Asked) == IsLeft && Run();
      });
}

Pass *wavesel::createGiveUpPass(const Settings &Asked) {
  return createStepPass([&Asked](MachineFunction &MF) {
    if (!isLeftToDAG(MF.getFunction(), Asked))
      return;
    MF.getProperties().setFailedISel();
    // The analyses of GlobalISel's passes still run, and need an entry.
    MF.push_back(MF.CreateMachineBasicBlock());
  });
}

Pass *wavesel::createFallbackNoticePass(const Settings &Asked) {
  return createStepPass([&Asked](MachineFunction &MF) {
    if (!MF.getProperties().hasFailedISel())
      return;
    const Function &F = MF.getFunction();
    const StringRef Reason =
        F.getFnAttribute(FallbackAttribute).getValueAsString();
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F,
        "wavesel falls back to SelectionDAG" +
            Twine(Reason.empty() ? "" : ": ") + Reason,
        F.getSubprogram(), DS_Warning));
    if (Asked.Counts)
      Asked.Counts->addFallback();
  });
}
