//===- Steps.cpp - A function as a pass -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Steps.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

namespace {
class StepPass final : public MachineFunctionPass {
public:
  static char ID;

  explicit StepPass(std::function<void(MachineFunction &, Pass &)> Step,
                    bool NeedsIntervals = false)
      : MachineFunctionPass(ID), Step(std::move(Step)),
        NeedsIntervals(NeedsIntervals) {}

  StringRef getPassName() const override { return "wavesel step"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    if (NeedsIntervals)
      AU.addRequired<LiveIntervalsWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    Step(MF, *this);
    return true;
  }

private:
  std::function<void(MachineFunction &, Pass &)> Step;
  bool NeedsIntervals;
};

class IRStepPass final : public FunctionPass {
public:
  static char ID;

  IRStepPass(IRStep Step, bool IsView)
      : FunctionPass(ID), Step(std::move(Step)), IsView(IsView) {}

  StringRef getPassName() const override { return "wavesel step"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesCFG();
    if (IsView)
      AU.setPreservesAll();
  }
  bool runOnFunction(Function &F) override {
    const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
    return Step(F, Processor(*TM.getSubtargetImpl(F)));
  }

private:
  IRStep Step;
  bool IsView;
};
} // namespace

char StepPass::ID = 0;
char IRStepPass::ID = 0;

Pass *wavesel::createStepPass(IRStep Step) {
  return new IRStepPass(std::move(Step), /*IsView=*/false);
}

Pass *wavesel::createViewPass(
    std::function<void(Function &, const Processor &)> View) {
  return new IRStepPass(
      [View = std::move(View)](Function &F, const Processor &CPU) {
        View(F, CPU);
        return false;
      },
      /*IsView=*/true);
}

Pass *wavesel::createStepPass(const Settings &Asked, MachineStep Step) {
  return new StepPass(
      [&Asked, Step = std::move(Step)](MachineFunction &MF, Pass &Self) {
        if (GCNTarget::covers(MF))
          Step(GCNTarget(MF, Asked), Self);
      });
}

Pass *wavesel::createStepPass(std::function<void(MachineFunction &)> Step) {
  return new StepPass(
      [Step = std::move(Step)](MachineFunction &MF, Pass &) { Step(MF); });
}

Pass *wavesel::createIntervalStepPass(const Settings &Asked,
                                      IntervalStep Step) {
  return new StepPass(
      [&Asked, Step](MachineFunction &MF, Pass &Self) {
        if (GCNTarget::covers(MF))
          Step(GCNTarget(MF, Asked),
               Self.getAnalysis<LiveIntervalsWrapperPass>().getLIS());
      },
      /*NeedsIntervals=*/true);
}
