//===- Step.cpp - A function as a pass ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "workarounds/Workarounds.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

using namespace llvm;
using namespace wavesel;

namespace {
class StepPass final : public MachineFunctionPass {
public:
  static char ID;

  explicit StepPass(void (*Step)(MachineFunction &, Pass &))
      : MachineFunctionPass(ID), Step(Step) {}

  StringRef getPassName() const override { return "wavesel workaround"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!MF.getProperties().hasFailedISel())
      Step(MF, *this);
    return true;
  }

private:
  void (*Step)(MachineFunction &, Pass &);
};

class IRStepPass final : public FunctionPass {
public:
  static char ID;

  explicit IRStepPass(bool (*Step)(Function &))
      : FunctionPass(ID), Step(Step) {}

  StringRef getPassName() const override { return "wavesel workaround"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override { return Step(F); }

private:
  bool (*Step)(Function &);
};
} // namespace

char StepPass::ID = 0;
char IRStepPass::ID = 0;

Pass *wavesel::createStepPass(bool (*Step)(Function &)) {
  return new IRStepPass(Step);
}

Pass *wavesel::createStepPass(void (*Step)(MachineFunction &, Pass &)) {
  return new StepPass(Step);
}
