//===- AccessLabels.cpp - Tying remarks to the final code -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/AccessLabels.h"
#include "gisel/Remarks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/MCContext.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace wavesel;

static cl::opt<bool>
    Labels("wavesel-label-accesses", cl::Hidden,
           cl::desc("Label each access in the assembly, for wavesel explain"));

namespace {
/// Runs a function, and keeps the analyses.
class StepPass final : public MachineFunctionPass {
public:
  static char ID;

  explicit StepPass(std::function<void(MachineFunction &)> Run)
      : MachineFunctionPass(ID), Run(std::move(Run)) {}

  StringRef getPassName() const override { return "wavesel access labels"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    Run(MF);
    return true;
  }

private:
  std::function<void(MachineFunction &)> Run;
};

/// LLVM's load and store optimizer builds one access, then erases two.
class JoinWatcher final : public MachineFunction::Delegate {
  void MF_HandleInsertion(MachineInstr &MI) override {
    if (MI.mayLoadOrStore())
      Joined = &MI;
  }
  void MF_HandleRemoval(MachineInstr &MI) override {
    if (Joined && Joined != &MI && MI.mayLoadOrStore())
      AccessRemarks(MI, /*IsOn=*/true).applied("Joined", *Joined, {});
  }

  const MachineInstr *Joined = nullptr;
};
} // namespace

char StepPass::ID = 0;

bool wavesel::labelsAccesses() { return Labels; }

std::string wavesel::accessName(const MachineFunction &MF,
                                const MachineMemOperand *Memory) {
  return utostr(MF.getFunctionNumber()) + "_" +
         utohexstr(reinterpret_cast<uintptr_t>(Memory));
}

static void labelAccesses(MachineFunction &MF) {
  unsigned Serial = 0;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (MI.memoperands_empty())
        continue;
      const DebugLoc &Location = MI.getDebugLoc();
      std::string Name = ".Lwavesel." + utostr(Serial++) + "." +
                         utostr(Location ? Location.getLine() : 0);
      for (const MachineMemOperand *Memory : MI.memoperands())
        Name += "." + accessName(MF, Memory);
      MI.setPreInstrSymbol(MF, MF.getContext().getOrCreateSymbol(Name));
    }
}

void wavesel::addWithLabels(legacy::PassManagerBase &PM, StringRef Name,
                            Pass *P) {
  if (Labels && Name == "si-load-store-opt") {
    const auto Watcher = std::make_shared<JoinWatcher>();
    PM.add(new StepPass([=](MachineFunction &MF) {
      *Watcher = {};
      MF.setDelegate(Watcher.get());
    }));
    PM.add(P);
    PM.add(new StepPass(
        [=](MachineFunction &MF) { MF.resetDelegate(Watcher.get()); }));
    return;
  }
  PM.add(P);
  // This is the last pass before the printer, which labels only whole bundles.
  if (Labels && Name == "stack-frame-layout") {
    PM.add(createUnpackMachineBundles(nullptr));
    PM.add(new StepPass(labelAccesses));
  }
}
