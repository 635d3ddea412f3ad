//===- Plugin.cpp - What loading the plugin registers ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Pipeline.h"
#include "driver/Wrappers.h"
#include "gisel/Passes.h"
#include "ir/Passes.h"
#include "legalizer/Passes.h"
#include "regbank/Passes.h"
#include "support/mir/RoundTrip.h"
#include "tools/plugin/Expose.h"
#include "tools/plugin/Flags.h"
#include "tools/plugin/ModuleChip.h"
#include "tools/plugin/PassRange.h"
#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// Lets the pass manager own what forwards passes to it.
class PipelineHolder final : public ImmutablePass {
public:
  static char ID;

  PipelineHolder(legacy::PassManagerBase &PM, const TargetMachine &TM)
      : ImmutablePass(ID), TM(TM), Range(PM, TM.getOptLevel()),
        Ours(Range, flagSettings(), TM.getOptLevel()) {}

  StringRef getPassName() const override { return "wavesel pipeline"; }
  bool doInitialization(Module &M) override {
    adoptChipOfFunctions(M, TM);
    return false;
  }

  const TargetMachine &TM;
  PassRange Range;
  Pipeline Ours;
};

/// Gives a pass its name in -run-pass, -stop-after and the like.
class Registration : PassInfo {
public:
  Registration(StringRef Argument, NormalCtor_t Create)
      : Registration(Argument, Create, *std::unique_ptr<Pass>(Create())) {}

private:
  Registration(StringRef Argument, NormalCtor_t Create, const Pass &Sample)
      : PassInfo(Sample.getPassName(), Argument, Sample.getPassID(), Create,
                 /*isCFGOnly=*/false, /*is_analysis=*/false) {
    PassRegistry::getPassRegistry()->registerPass(*this);
  }
};
} // namespace

template struct wavesel::Expose<TargetPassConfig, PassManagerBase *,
                                &TargetPassConfig::PM>;
template struct wavesel::Expose<TargetPassConfig, bool,
                                &TargetPassConfig::Started>;

char PipelineHolder::ID = 0;

template <Pass *(*Create)(const Settings &)> static Pass *byFlags() {
  return Create(flagSettings());
}

/// For -run-pass, whose input has been parsed and whose output is printed.
template <Pass *(*Create)(const Settings &)> static Pass *betweenFiles() {
  return wrapPass(
      byFlags<Create>(), [](Function &F, Pass &Self, function_ref<bool()> Run) {
        MachineFunction *MF = Self.getAnalysis<MachineModuleInfoWrapperPass>()
                                  .getMMI()
                                  .getMachineFunction(F);
        if (!MF)
          return Run();
        MF->getSubtarget().mirFileLoaded(*MF);
        restoreAnnotations(*MF);
        Run();
        makeParseable(*MF);
        return true;
      });
}

static Pass *createDefaultSelectPass(const Settings &Asked) {
  return createSelectPass(Asked, CodeGenOptLevel::Default);
}

static const Registration Passes[] = {
    {"wavesel-upgrade", byFlags<createUpgradePass>},
    {"wavesel-loops", byFlags<createLoopsPass>},
    {"wavesel-prestructurize", byFlags<createPreStructurizePass>},
    {"wavesel-prepare", byFlags<createPreparePass>},
    {"wavesel-legalize", betweenFiles<createLegalizePass>},
    {"wavesel-combine", betweenFiles<createCombinePass>},
    {"wavesel-regbank", betweenFiles<createRegBankPass>},
    {"wavesel-select", betweenFiles<createDefaultSelectPass>},
    {"wavesel-debug-values", createDebugValuesPass}};

/// getCGPassBuilderOption reports these flags as true when they are set to 0.
static cl::boolOrDefault selectorFlag(StringRef Name) {
  return *static_cast<cl::opt<cl::boolOrDefault> *>(
      cl::getRegisteredOptions()[Name]);
}

static bool usesGlobalISel(const TargetMachine &TM) {
  const cl::boolOrDefault Asked = selectorFlag("global-isel");
  return selectorFlag("fast-isel") != cl::BOU_TRUE &&
         (Asked == cl::BOU_UNSET ? TM.Options.EnableGlobalISel
                                 : Asked == cl::BOU_TRUE);
}

static bool selectsFor(const TargetMachine &TM) {
  const Triple &TT = TM.getTargetTriple();
  if (isRequired() && !TT.isAMDGCN())
    reportFatalUsageError("wavesel compiles for amdgcn, not for " +
                          Twine(TT.str()));
  if (isRequired() && !usesGlobalISel(TM))
    reportFatalUsageError("wavesel needs -global-isel");
  return TT.isAMDGCN() && usesGlobalISel(TM);
}

static RegisterTargetPassConfigCallback Hook([](TargetMachine &TM,
                                                legacy::PassManagerBase &PM,
                                                TargetPassConfig *Config) {
  if (isEnabled() && TM.getTargetTriple().isAMDGCN())
    TM.setGlobalISel(true);
  if (!selectsFor(TM))
    return;
  if (Error E = joinErrors(
          checkProcessor(*TM.getMCSubtargetInfo(), TM.getTargetCPU()),
          Pipeline::checkPassNames()))
    reportFatalUsageError(std::move(E));
  if (flagSettings().FallsBack)
    TM.setGlobalISelAbort(GlobalISelAbortMode::Disable);
  auto *Holder = new PipelineHolder(PM, TM);
  PM.add(Holder);
  Config->*Exposed<TargetPassConfig, bool> |= Holder->Range.awaitsOurPass();
  Config->*Exposed<TargetPassConfig, PassManagerBase *> = &Holder->Ours;
});

/// Loading the library has registered everything.
extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "wavesel", WAVESEL_VERSION,
          [](PassBuilder &) {}};
}
