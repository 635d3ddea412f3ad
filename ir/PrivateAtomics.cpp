//===- PrivateAtomics.cpp - Atomics on scratch that other lanes reach -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On gfx1250 a flat pointer reaches any lane's scratch, so a private atomic
// stays atomic, as a flat one. LLVM's expansion makes that cast and then stops,
// even if the chip has no such flat instruction. With the cast made before it,
// it goes on to a loop of compare-and-swap.
//
//===----------------------------------------------------------------------===//

#include "ir/PrivateAtomics.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace {
class PrivateAtomics final : public FunctionPass {
public:
  static char ID;

  PrivateAtomics() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "wavesel private atomics"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

char PrivateAtomics::ID = 0;

bool PrivateAtomics::runOnFunction(Function &F) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  if (!TM.getSubtargetImpl(F)->checkFeatures("+globally-addressable-scratch"))
    return false;
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
      continue;
    Use &Pointer = I.getOperandUse(0);
    if (Pointer->getType()->getPointerAddressSpace() !=
        AMDGPUAS::PRIVATE_ADDRESS)
      continue;
    IRBuilder<> B(&I);
    Pointer = B.CreateAddrSpaceCast(Pointer, B.getPtrTy());
    Changed = true;
  }
  return Changed;
}

Pass *wavesel::createPrivateAtomicsPass() { return new PrivateAtomics(); }
