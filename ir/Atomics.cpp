//===- Atomics.cpp - Atomics that LLVM's expansion leaves -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// atomic-expand makes a loop of compare-and-swap where a chip lacks an atomic.
// It misses the cases here, which no selector then compiles.
//
//===----------------------------------------------------------------------===//

#include "ir/Passes.h"
#include "llvm/CodeGen/AtomicExpandUtils.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace {
class MissingAtomics final : public FunctionPass {
public:
  static char ID;

  MissingAtomics() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "wavesel missing atomics"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnFunction(Function &F) override;
};
} // namespace

char MissingAtomics::ID = 0;

/// On gfx1250 a flat pointer reaches any lane's scratch, so a private atomic
/// stays atomic, as a flat one. LLVM makes that cast and then stops, even if
/// the chip has no such flat instruction.
static bool flattenPrivate(Instruction &I, const MCSubtargetInfo &Chip) {
  Use &Pointer = I.getOperandUse(0);
  if (Pointer->getType()->getPointerAddressSpace() !=
          AMDGPUAS::PRIVATE_ADDRESS ||
      !Chip.checkFeatures("+globally-addressable-scratch"))
    return false;
  IRBuilder<> B(&I);
  Pointer = B.CreateAddrSpaceCast(Pointer, B.getPtrTy());
  return true;
}

static void buildSwap(IRBuilderBase &B, Value *Pointer, Value *Expected,
                      Value *New, Align Alignment, AtomicOrdering Order,
                      SyncScope::ID Scope, Value *&Succeeds, Value *&Loaded,
                      Instruction *Source) {
  AtomicCmpXchgInst *Swap = B.CreateAtomicCmpXchg(
      Pointer, Expected, New, Alignment, Order,
      AtomicCmpXchgInst::getStrongestFailureOrdering(Order), Scope);
  Swap->setVolatile(Source->isVolatile());
  Swap->copyMetadata(*Source);
  Loaded = B.CreateExtractValue(Swap, 0);
  Succeeds = B.CreateExtractValue(Swap, 1);
}

/// Before gfx12, only global memory and buffers have a clamped subtraction.
static bool expandClampedSub(Instruction &I, const MCSubtargetInfo &Chip) {
  auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return Update && Update->getOperation() == AtomicRMWInst::USubSat &&
         Update->getType()->isIntegerTy(32) &&
         is_contained<unsigned>({AMDGPUAS::FLAT_ADDRESS,
                                 AMDGPUAS::LOCAL_ADDRESS,
                                 AMDGPUAS::REGION_ADDRESS},
                                Update->getPointerAddressSpace()) &&
         Chip.checkFeatures("-gfx12-insts") &&
         expandAtomicRMWToCmpXchg(Update, buildSwap);
}

/// LLVM turns an update that changes nothing into an add of zero, and then does
/// not widen it.
static bool addZeroToPart(Instruction &I) {
  auto *Update = dyn_cast<AtomicRMWInst>(&I);
  if (!Update || !Update->getType()->isIntegerTy() ||
      Update->getType()->getIntegerBitWidth() >= 32 ||
      !is_contained({AtomicRMWInst::Sub, AtomicRMWInst::Or, AtomicRMWInst::Xor},
                    Update->getOperation()) ||
      !PatternMatch::match(Update->getValOperand(), PatternMatch::m_Zero()))
    return false;
  Update->setOperation(AtomicRMWInst::Add);
  return true;
}

bool MissingAtomics::runOnFunction(Function &F) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  const MCSubtargetInfo &Chip = *TM.getSubtargetImpl(F);
  const SmallVector<Instruction *> Atomics(
      make_filter_range(make_pointer_range(instructions(F)),
                        IsaPred<AtomicRMWInst, AtomicCmpXchgInst>));
  bool Changed = false;
  for (Instruction *I : Atomics) {
    Changed |= flattenPrivate(*I, Chip);
    Changed |= addZeroToPart(*I) || expandClampedSub(*I, Chip);
  }
  return Changed;
}

Pass *wavesel::createMissingAtomicsPass() { return new MissingAtomics(); }
