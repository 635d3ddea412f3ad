//===- Pipeline.cpp - Taking our places in LLVM's pipeline ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// TargetPassConfig::substitutePass does not reach the GlobalISel passes, so
// the configuration is pointed at a pass manager that swaps passes as they are
// added.
//
//===----------------------------------------------------------------------===//

#include "gisel/AccessLabels.h"
#include "gisel/Options.h"
#include "gisel/PassNames.h"
#include "gisel/Passes.h"
#include "gisel/RegMatrixPool.h"
#include "gisel/Target.h"
#include "ir/OddTypes.h"
#include "legalizer/Dwords.h"
#include "workarounds/Workarounds.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Scalar.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// Owned, as a pass, by the pass manager that it forwards to.
class PassSwapper final : public ImmutablePass, public legacy::PassManagerBase {
public:
  static char ID;

  PassSwapper(legacy::PassManagerBase &PM, CodeGenOptLevel Level)
      : ImmutablePass(ID), PM(PM, Level), Level(Level) {}

  StringRef getPassName() const override { return "wavesel pipeline"; }
  void add(Pass *P) override;
  const PassRange &range() const { return PM; }

private:
  bool isDropped(StringRef Name) const;
  bool needsNewMatrix(StringRef Name) const;

  PassRange PM;
  const CodeGenOptLevel Level;
  StringSet<> Seen;
  RegMatrixPool Matrices;
};

// Explicit instantiation may name a private member.
using ManagerMember = legacy::PassManagerBase *TargetPassConfig::*;
using StartedMember = bool TargetPassConfig::*;
ManagerMember managerMember();
StartedMember startedMember();
template <ManagerMember Manager, StartedMember Started> struct Expose {
  friend ManagerMember managerMember() { return Manager; }
  friend StartedMember startedMember() { return Started; }
};
template struct Expose<&TargetPassConfig::PM, &TargetPassConfig::Started>;
} // namespace

char PassSwapper::ID = 0;

bool PassSwapper::isDropped(StringRef Name) const {
  // Our constants wait in SGPRs, which the allocator can rematerialize, and
  // this pass's time is quadratic in the length of a block.
  if (Name == "localizer")
    return Level != CodeGenOptLevel::None;

  // These trade a base and a scaled index, which one instruction adds, for
  // running 64-bit pointers in VGPRs, and they drop the flags that folds need.
  if (is_contained({"slsr", "nary-reassociate", "loop-reduce", "canon-freeze"},
                   Name))
    return true;
  // Two runs clean up after the first two of those.
  if (Name == "early-cse")
    return Seen.contains("slsr") && !Seen.contains("amdgpu-codegenprepare");

  // Sinking ignores register pressure. It moves a whole reduction to the block
  // of its last use, and all the loaded terms stay alive until there.
  if (Name == "sink" || Name == "machine-sink")
    return true;

  // The second runs share the constants of SDWA operands, which saves about as
  // much in instructions as it costs in VGPRs.
  return (Name == "early-machinelicm" || Name == "machine-cse") &&
         Seen.contains("si-peephole-sdwa");
}

bool PassSwapper::needsNewMatrix(StringRef Name) const {
  // The whole-wave allocator goes on with the matrix of this pass.
  constexpr StringLiteral PreAllocator = "si-pre-allocate-wwm-regs";
  const bool InWholeWaveStage =
      Seen.contains(PreAllocator) && !Seen.contains("si-lower-wwm-copies");
  return Name == (InWholeWaveStage ? PreAllocator : "greedy");
}

void PassSwapper::add(Pass *P) {
  const PassInfo *Info = Pass::lookupPassInfo(P->getPassID());
  const StringRef Name = Info ? Info->getPassArgument() : "";
  std::unique_ptr<Pass> Stock(P);

  Seen.insert(Name);
  if (isDropped(Name))
    return;

  if (needsNewMatrix(Name))
    PM.add(Matrices.createPass());

  if (Name == "amdgpu-lower-kernel-arguments")
    PM.add(createHiddenArgumentsPass());
  if (Name == "amdgpu-late-codegenprepare")
    PM.add(createStepPass(scalarizeOddVectors));
  if (Name == "fix-irreducible")
    PM.add(createLoopsPass());
  if (Name == "amdgpu-prelegalizer-combiner")
    PM.add(createStepPass(hideMedians));
  if (Name == "amdgpu-regbank-combiner")
    PM.add(createStepPass(hideUnsafeClamps));
  if (Name == "instruction-select") {
    PM.add(createStepPass(hideSignsFromIntegers));
    PM.add(createStepPass(hideUnsafeMedians));
  }
  if (Name == "structurizecfg") {
    PM.add(createPreStructurizePass());
    // A uniform branch needs no flow blocks, nor the booleans that steer them.
    PM.add(createStructurizeCFGPass(
        /*SkipUniformRegions=*/Level != CodeGenOptLevel::None));
  } else if (Name == "irtranslator") {
    PM.add(createPreparePass());
    PM.add(createTranslatorPass(Level));
  } else if (Name == "legalizer") {
    PM.add(createLegalizePass());
  } else if (Name == "amdgpu-global-isel-divergence-lowering") {
    // Our bank pass lowers lane masks itself.
    if (Level != CodeGenOptLevel::None)
      PM.add(createCombinePass());
  } else if (Name == "regbankselect" || Name == "amdgpu-regbankselect") {
    PM.add(createRegBankPass());
  } else if (Name == "instruction-select") {
    PM.add(createSelectPass(Level));
  } else if (Name == "phi-node-elimination" || Name == "postmisched") {
    PM.add(createDebugValuesPass());
    addWithLabels(PM, Name, Stock.release());
  } else if (Name != "amdgpu-regbanklegalize") {
    addWithLabels(PM, Name, Stock.release());
  }
  if (Name == "instruction-select") {
    PM.add(createStepPass(keepSignOfMixedProducts));
    PM.add(createStepPass(completeRegionAccesses));
    PM.add(createStepPass(widenPackedGathers));
  }
  if (Name == "amdgpu-postlegalizer-combiner")
    PM.add(createStepPass(
        [](MachineFunction &MF, Pass &) { castMistypedCopies(MF); }));
  if (Name == "prologepilog")
    PM.add(createStepPass(markScratchPointerLive));
  if (Name == "si-lower-sgpr-spills")
    PM.add(createStepPass(hoistSpillLanes));
}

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

static RegisterTargetPassConfigCallback
    Registration([](TargetMachine &TM, legacy::PassManagerBase &PM,
                    TargetPassConfig *Config) {
      if (!selectsFor(TM))
        return;
      checkProcessor(*TM.getMCSubtargetInfo());
      auto *Swapper = new PassSwapper(PM, TM.getOptLevel());
      PM.add(Swapper);
      Swapper->add(createUpgradePass());
      Config->*startedMember() |= Swapper->range().awaitsOurPass();
      Config->*managerMember() = Swapper;
    });

/// Loading the library has registered everything.
extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "wavesel", WAVESEL_VERSION,
          [](PassBuilder &) {}};
}
