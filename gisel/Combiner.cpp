//===- Combiner.cpp - wavesel-combine -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs the Combine rules of td/ in LLVM's Combiner.
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/Combiner.h"
#include "gisel/Passes.h"
#include "gisel/RuleBuilder.h"
#include "gisel/Statistics.h"
#include "regbank/Uniformity.h"
#include "llvm/CodeGen/GlobalISel/CombinerInfo.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/TargetPassConfig.h"

using namespace llvm;
using namespace wavesel;

namespace {
class RuleCombiner final : public Combiner {
public:
  RuleCombiner(const GCNTarget &T, Matcher &Rules, CombinerInfo &Info,
               const TargetPassConfig &TPC)
      : Combiner(T.MF, Info, &TPC, /*VT=*/nullptr), T(T), Rules(Rules) {}

  void setupGeneratedPerFunctionState(MachineFunction &) override {}
  bool tryCombineAll(MachineInstr &MI) const override;

private:
  const GCNTarget &T;
  Matcher &Rules;
};

class CombinePass final : public MachineFunctionPass {
public:
  static char ID;

  CombinePass() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return "wavesel combiner"; }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.addRequired<MachineDominatorTreeWrapperPass>();
    AU.addRequired<MachineCycleInfoWrapperPass>();
    AU.setPreservesCFG();
    getSelectionDAGFallbackAnalysisUsage(AU);
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};
} // namespace

bool RuleCombiner::tryCombineAll(MachineInstr &MI) const {
  Rules.focus(MI);
  std::optional<Match> M = Rules.find(Stage::Combine);
  // Rules compute the first result alone.
  if (!M || any_of(drop_begin(MI.defs()), [&](const MachineOperand &MO) {
        return !MRI.use_nodbg_empty(MO.getReg());
      }))
    return false;

  const Register Result = MI.getOperand(0).getReg();
  B.setInstrAndDebugLoc(MI);
  RuleBuilder(T, Rules, B, /*AssignBanks=*/false).define(Result, *M);
  MI.eraseFromParent();
  countRule(M->Of->Name);
  return true;
}

bool CombinePass::runOnMachineFunction(MachineFunction &MF) {
  if (!GCNTarget::covers(MF) || skipFunction(MF.getFunction()) ||
      MF.getProperties().hasRegBankSelected())
    return false;
  const GCNTarget T(MF);
  const MachineDominatorTree &DT =
      getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree();
  Uniformity Uniform(T, DT,
                     getAnalysis<MachineCycleInfoWrapperPass>().getCycleInfo());
  Matcher Rules(T, &Uniform);
  Rules.facts().learnBranches(DT);

  CombinerInfo Info(/*AllowIllegalOps=*/true, /*ShouldLegalizeIllegal=*/false,
                    /*LInfo=*/nullptr, /*OptEnabled=*/true, /*OptSize=*/false,
                    /*MinSize=*/false);
  Info.MaxIterations = 1;
  Info.ObserverLvl = CombinerInfo::ObserverLevel::SinglePass;
  return RuleCombiner(T, Rules, Info, getAnalysis<TargetPassConfig>())
      .combineMachineInstrs();
}

char CombinePass::ID = 0;
static RegisterPass<CombinePass> Registration("wavesel-combine",
                                              "wavesel combiner");

Pass *wavesel::createCombinePass() { return new CombinePass(); }
