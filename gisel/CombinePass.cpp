//===- CombinePass.cpp - wavesel-combine ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/BufferMerge.h"
#include "gisel/Dots.h"
#include "gisel/Images.h"
#include "gisel/Indices.h"
#include "gisel/Joins.h"
#include "gisel/Passes.h"
#include "gisel/Promises.h"
#include "gisel/ScalarMerge.h"
#include "gisel/Trim.h"
#include "support/engine/Combiner.h"
#include "support/mir/Uniformity.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"
#include "llvm/CodeGen/MachineDominators.h"

using namespace llvm;
using namespace wavesel;

namespace {
class CombinePass final : public MachineFunctionPass {
public:
  static char ID;

  explicit CombinePass(const Settings &Asked)
      : MachineFunctionPass(ID), Asked(Asked) {}

  StringRef getPassName() const override { return "wavesel combiner"; }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineDominatorTreeWrapperPass>();
    AU.addRequired<MachineCycleInfoWrapperPass>();
    AU.setPreservesCFG();
    getSelectionDAGFallbackAnalysisUsage(AU);
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  const Settings &Asked;
};
} // namespace

/// The legalizer takes a vector apart anew for each operation on it. A rule
/// that reads an element twice must find it in one register.
static bool shareElements(const GCNTarget &T) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : T.MF) {
    DenseMap<std::pair<Register, LLT>, const GUnmerge *> Seen;
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      const auto *Own = dyn_cast<GUnmerge>(&MI);
      if (!Own || !T.MRI.getType(Own->getSourceReg()).isVector())
        continue;
      const GUnmerge *First =
          Seen.try_emplace({Own->getSourceReg(), T.MRI.getType(Own->getReg(0))},
                           Own)
              .first->second;
      auto Pairs = zip(Own->defs(), First->defs());
      if (First == Own || !all_of(Pairs, [&](const auto &Pair) {
            return canReplaceReg(std::get<0>(Pair).getReg(),
                                 std::get<1>(Pair).getReg(), T.MRI);
          }))
        continue;
      for (const auto &[Old, Shared] : Pairs)
        T.MRI.replaceRegWith(Old.getReg(), Shared.getReg());
      MI.eraseFromParent();
      Changed = true;
    }
  }
  return Changed;
}

bool CombinePass::runOnMachineFunction(MachineFunction &MF) {
  if (!GCNTarget::covers(MF) || skipFunction(MF.getFunction()) ||
      MF.getProperties().hasRegBankSelected())
    return false;
  const GCNTarget T(MF, Asked);
  const MachineDominatorTree &DT =
      getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree();
  const MachineCycleInfo &Cycles =
      getAnalysis<MachineCycleInfoWrapperPass>().getCycleInfo();
  bool Changed = trimImageChannels(T);
  Changed |= shareElements(T);
  if (Asked.has(Tuning::ReusedConditions))
    Changed |= reuseBranchConditions(T, DT);
  std::optional<Uniformity> Uniform(std::in_place, T, DT, Cycles);
  if (believeUniformAddresses(T, *Uniform)) {
    Uniform.emplace(T, DT, Cycles);
    Changed = true;
  }
  Matcher Rules(T, &*Uniform);
  Rules.facts().learnBranches(DT);
  // After the rules, `check` could not tell that a dword is idle.
  if (Asked.has(Tuning::TrimmedLoads))
    Changed |= trimLoads(T, Rules);
  if (Asked.has(Tuning::IndexBits))
    Changed |= chooseElements(T, Rules.facts(), *Uniform);
  if (Asked.has(Tuning::DotProducts))
    Changed |= formDotProducts(T, *Uniform);
  Changed |= combine(T, Rules, /*IsEarly=*/false);
  Changed |= mergeBufferLoads(T, Rules, *Uniform);
  return mergeScalarLoads(T, Rules, *Uniform, DT, Cycles) || Changed;
}

char CombinePass::ID = 0;

Pass *wavesel::createCombinePass(const Settings &Asked) {
  return new CombinePass(Asked);
}
