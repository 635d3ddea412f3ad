//===- EmptyBranches.cpp - Branches that a kill leaves without lanes ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A wave ends when its last lane is killed, and skips a branch that no lane
// enters. But if a kill takes all lanes of a branch while others wait outside,
// the rest of the branch runs with an empty exec. Scalar instructions ignore
// exec, so a uniform loop may never end and a scalar load may fault. A second
// branch after such a kill, which every lane enters, skips that rest.
//
//===----------------------------------------------------------------------===//

#include "ir/LocalAnalyses.h"
#include "ir/Passes.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace wavesel;

namespace {
/// A kill, and the block at which every lane of the wave has rejoined.
struct Skip {
  Instruction *Kill;
  BasicBlock *End;
};

class SkipFinder {
public:
  SkipFinder(Function &F, const TargetMachine &TM)
      : F(F), Analyses(TM),
        Uniformity(Analyses.getResult<UniformityInfoAnalysis>(F)),
        Cycles(Analyses.getResult<CycleAnalysis>(F)),
        PDT(Analyses.getResult<PostDominatorTreeAnalysis>(F)) {}

  SmallVector<Skip> find();

private:
  BasicBlock *joinAfter(const BasicBlock *BB) const {
    return PDT.getNode(BB)->getIDom()->getBlock();
  }
  void findBranches();
  bool beginsLoop(const BasicBlock &BB) const;
  BasicBlock *endOfBranches(BasicBlock *BB) const;

  Function &F;
  LocalAnalyses Analyses;
  UniformityInfo &Uniformity;
  const CycleInfo &Cycles;
  const PostDominatorTree &PDT;
  /// The blocks that some lanes run while others wait.
  SmallPtrSet<const BasicBlock *, 16> InBranch;
};

class EmptyBranchesPass final : public FunctionPass {
public:
  static char ID;

  EmptyBranchesPass() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "wavesel empty branches"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

static bool isKill(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call &&
         is_contained({Intrinsic::amdgcn_kill, Intrinsic::amdgcn_wqm_demote},
                      Call->getIntrinsicID());
}

void SkipFinder::findBranches() {
  for (BasicBlock *Head : ReversePostOrderTraversal(&F)) {
    if (InBranch.contains(Head) || !Uniformity.hasDivergentTerminator(*Head))
      continue;
    df_iterator_default_set<BasicBlock *> Seen;
    Seen.insert(joinAfter(Head));
    for (BasicBlock *Side : successors(Head))
      InBranch.insert_range(depth_first_ext(Side, Seen));
  }
}

/// Whether \p I may fault or have an effect although no lane runs it.
static bool needsLanes(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return AMDGPU::isExtendedGlobalAddrSpace(Load->getPointerAddressSpace()) &&
           !isDereferenceablePointer(Load->getPointerOperand(), Load->getType(),
                                     I.getDataLayout());
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || isKill(I))
    return false;
  switch (Call->getIntrinsicID()) {
  case Intrinsic::not_intrinsic:
  // These give what a lane outside has left in the register.
  case Intrinsic::amdgcn_readfirstlane:
  case Intrinsic::amdgcn_readlane:
  case Intrinsic::amdgcn_s_sendmsg:
  case Intrinsic::amdgcn_s_sendmsghalt:
  case Intrinsic::trap:
  case Intrinsic::debugtrap:
    return true;
  default:
    return false;
  }
}

/// What is divergent now may be uniform once the code is structured, so every
/// loop counts.
bool SkipFinder::beginsLoop(const BasicBlock &BB) const {
  const Cycle *C = Cycles.getCycle(&BB);
  return C && C->isEntry(&BB);
}

/// Null if the lanes never rejoin. A jump from \p BB to it enters no loop.
BasicBlock *SkipFinder::endOfBranches(BasicBlock *BB) const {
  auto EntersLoop = [&](const BasicBlock *To) {
    const Cycle *C = Cycles.getCycle(To);
    return C && !C->contains(BB);
  };
  BasicBlock *End = BB;
  while (End && (InBranch.contains(End) || EntersLoop(End)))
    End = joinAfter(End);
  return End;
}

SmallVector<Skip> SkipFinder::find() {
  findBranches();
  // The blocks from whose start lanes are needed before the branch ends.
  SmallSetVector<BasicBlock *, 16> Needy;
  for (BasicBlock &BB : F)
    if (InBranch.contains(&BB) && (beginsLoop(BB) || any_of(BB, needsLanes)))
      Needy.insert(&BB);
  for (unsigned Index = 0; Index != Needy.size(); ++Index)
    for (BasicBlock *Earlier : predecessors(Needy[Index]))
      if (InBranch.contains(Earlier))
        Needy.insert(Earlier);

  SmallVector<Skip> Skips;
  for (BasicBlock *BB : Needy) {
    bool Needed = any_of(
        successors(BB), [&](BasicBlock *Next) { return Needy.contains(Next); });
    for (Instruction &I : reverse(*BB))
      if (!isKill(I))
        Needed |= needsLanes(I);
      else if (std::exchange(Needed, false))
        if (BasicBlock *End = endOfBranches(BB))
          Skips.push_back({&I, End});
  }
  return Skips;
}

/// The condition holds in every lane, and LLVM takes it for divergent.
static void addSkip(const Skip &S, unsigned WaveSize) {
  BasicBlock *BB = S.Kill->getParent();
  BasicBlock *Rest = BB->splitBasicBlock(S.Kill->getNextNode(), "alive");
  BB->getTerminator()->eraseFromParent();
  IRBuilder<> B(BB);
  B.SetCurrentDebugLocation(S.Kill->getDebugLoc());
  B.CreateCondBr(B.CreateIntrinsic(B.getInt1Ty(),
                                   Intrinsic::amdgcn_inverse_ballot,
                                   B.getInt(APInt::getAllOnes(WaveSize))),
                 Rest, S.End);
  for (PHINode &Phi : S.End->phis())
    Phi.addIncoming(PoisonValue::get(Phi.getType()), BB);
}

/// A skip out of a loop passes the values that the loop gives.
static void restoreDominance(Function &F) {
  const DominatorTree DT(F);
  for (Instruction &I : instructions(F)) {
    SmallVector<Use *> Stray;
    for (Use &U : I.uses())
      if (!DT.dominates(&I, U))
        Stray.push_back(&U);
    if (Stray.empty())
      continue;
    SSAUpdater Updater;
    Updater.Initialize(I.getType(), I.getName());
    Updater.AddAvailableValue(I.getParent(), &I);
    for (Use *U : Stray)
      Updater.RewriteUse(*U);
  }
}

bool EmptyBranchesPass::runOnFunction(Function &F) {
  if (F.getCallingConv() != CallingConv::AMDGPU_PS || F.size() == 1 ||
      none_of(instructions(F), isKill))
    return false;
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  const SmallVector<Skip> Skips = SkipFinder(F, TM).find();
  if (Skips.empty())
    return false;
  for (const Skip &S : Skips)
    addSkip(S, Processor(*TM.getSubtargetImpl(F)).waveSize());
  restoreDominance(F);
  return true;
}

char EmptyBranchesPass::ID = 0;

Pass *wavesel::createEmptyBranchesPass() { return new EmptyBranchesPass; }
