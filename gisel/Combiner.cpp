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

#include "regbank/Uniformity.h"
#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/CombinerInfo.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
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
  bool tryUnnegateBranch(MachineInstr &Branch) const;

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

/// Swaps the targets of a branch on a negation. LLVM negates conditions to fall
/// through, which block placement achieves later at no cost.
bool RuleCombiner::tryUnnegateBranch(MachineInstr &Branch) const {
  using namespace MIPatternMatch;
  Register Condition;
  MachineInstr *Jump = Branch.getNextNode();
  if (!Jump || Jump->getOpcode() != TargetOpcode::G_BR ||
      MRI.getType(Branch.getOperand(0).getReg()) != LLT::scalar(1) ||
      !mi_match(Branch.getOperand(0).getReg(), MRI, m_Not(m_Reg(Condition))))
    return false;
  Observer.changingInstr(Branch);
  MachineBasicBlock *Taken = Branch.getOperand(1).getMBB();
  Branch.getOperand(0).setReg(Condition);
  Branch.getOperand(1).setMBB(Jump->getOperand(0).getMBB());
  Jump->getOperand(0).setMBB(Taken);
  Observer.changedInstr(Branch);
  return true;
}

bool RuleCombiner::tryCombineAll(MachineInstr &MI) const {
  if (MI.getOpcode() == TargetOpcode::G_BRCOND)
    return tryUnnegateBranch(MI);
  if (MI.isCopy())
    return MI.getNumOperands() == 2 &&
           CombinerHelper(Observer, B, /*IsPreLegalize=*/false)
               .tryCombineCopy(MI);
  return applyCombine(MI, T, Rules, B);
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
