//===- Steps.cpp - A function as a pass -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Steps.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

using namespace llvm;
using namespace wavesel;

namespace {
class StepPass final : public MachineFunctionPass {
public:
  static char ID;

  StepPass(const Settings &Asked, MachineStep Step)
      : MachineFunctionPass(ID), Asked(Asked), Step(std::move(Step)) {}

  StringRef getPassName() const override { return "wavesel step"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    if (GCNTarget::covers(MF))
      Step(GCNTarget(MF, Asked), *this);
    return true;
  }

private:
  const Settings &Asked;
  MachineStep Step;
};

class IRStepPass final : public FunctionPass {
public:
  static char ID;

  explicit IRStepPass(bool (*Step)(Function &))
      : FunctionPass(ID), Step(Step) {}

  StringRef getPassName() const override { return "wavesel step"; }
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

Pass *wavesel::createStepPass(const Settings &Asked, MachineStep Step) {
  return new StepPass(Asked, std::move(Step));
}
