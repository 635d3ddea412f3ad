//===- AccessLabels.cpp - Tying remarks to the final code -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/AccessLabels.h"
#include "driver/Steps.h"
#include "support/engine/Remarks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// LLVM's load and store optimizer builds one access, then erases two.
class JoinWatcher final : public MachineFunction::Delegate {
public:
  explicit JoinWatcher(const GCNTarget &T) : T(T) {}

private:
  void MF_HandleInsertion(MachineInstr &MI) override {
    if (MI.mayLoadOrStore())
      Joined = &MI;
  }
  void MF_HandleRemoval(MachineInstr &MI) override {
    if (Joined && Joined != &MI && MI.mayLoadOrStore())
      AccessRemarks(MI, T).applied("Joined", *Joined, {});
  }

  const GCNTarget T;
  const MachineInstr *Joined = nullptr;
};
} // namespace

static void labelAccesses(const GCNTarget &T, Pass &) {
  MachineFunction &MF = T.MF;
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

void wavesel::addWithLabels(legacy::PassManagerBase &PM, const Settings &Asked,
                            StringRef Name, Pass *P) {
  if (Name == "si-load-store-opt") {
    const auto Watcher = std::make_shared<std::optional<JoinWatcher>>();
    PM.add(createStepPass(Asked, [=](const GCNTarget &T, Pass &) {
      T.MF.setDelegate(&Watcher->emplace(T));
    }));
    PM.add(P);
    PM.add(createStepPass(Asked, [=](const GCNTarget &T, Pass &) {
      T.MF.resetDelegate(&**Watcher);
    }));
    return;
  }
  PM.add(P);
  // This is the last pass before the printer, which labels only whole bundles.
  if (Name == "stack-frame-layout") {
    PM.add(createUnpackMachineBundles(nullptr));
    PM.add(createStepPass(Asked, labelAccesses));
  }
}
