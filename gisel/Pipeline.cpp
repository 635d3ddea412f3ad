//===- Pipeline.cpp - Taking our places in LLVM's pipeline ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// TargetPassConfig::substitutePass does not reach the GlobalISel passes, so
// the configuration is pointed at a pass manager that swaps passes as they are
// added. -start-before and -stop-after keep working under LLVM's pass names.
//
//===----------------------------------------------------------------------===//

#include "gisel/AccessLabels.h"
#include "gisel/Passes.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Target/CGPassBuilderOption.h"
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
      : ImmutablePass(ID), PM(PM), Level(Level) {}

  StringRef getPassName() const override { return "wavesel pipeline"; }
  void add(Pass *P) override;

private:
  bool isDropped(StringRef Name) const;

  legacy::PassManagerBase &PM;
  const CodeGenOptLevel Level;
  StringSet<> Seen;
};

// Explicit instantiation may name a private member.
using ManagerMember = legacy::PassManagerBase *TargetPassConfig::*;
ManagerMember managerMember();
template <ManagerMember Member> struct Expose {
  friend ManagerMember managerMember() { return Member; }
};
template struct Expose<&TargetPassConfig::PM>;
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

void PassSwapper::add(Pass *P) {
  const PassInfo *Info = Pass::lookupPassInfo(P->getPassID());
  const StringRef Name = Info ? Info->getPassArgument() : "";
  std::unique_ptr<Pass> Stock(P);

  Seen.insert(Name);
  if (isDropped(Name))
    return;

  if (Name == "structurizecfg") {
    PM.add(createPreStructurizePass());
    // A uniform branch needs no flow blocks, nor the booleans that steer them.
    PM.add(createStructurizeCFGPass(
        /*SkipUniformRegions=*/Level != CodeGenOptLevel::None));
  } else if (Name == "irtranslator") {
    PM.add(createPreparePass());
    PM.add(Stock.release());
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
  } else if (Name != "amdgpu-regbanklegalize") {
    addWithLabels(PM, Name, Stock.release());
  }
}

static bool usesGlobalISel(const TargetMachine &TM) {
  const CGPassBuilderOption Options = getCGPassBuilderOption();
  return !Options.EnableFastISelOption.value_or(false) &&
         Options.EnableGlobalISelOption.value_or(
             bool(TM.Options.EnableGlobalISel));
}

static RegisterTargetPassConfigCallback
    Registration([](TargetMachine &TM, legacy::PassManagerBase &PM,
                    TargetPassConfig *Config) {
      if (!TM.getTargetTriple().isAMDGCN() || !usesGlobalISel(TM))
        return;
      auto *Swapper = new PassSwapper(PM, TM.getOptLevel());
      PM.add(Swapper);
      PM.add(createUpgradePass());
      Config->*managerMember() = Swapper;
    });

/// Loading the library has registered everything.
extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "wavesel", WAVESEL_VERSION,
          [](PassBuilder &) {}};
}
