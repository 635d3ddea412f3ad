//===- FatPointers.cpp - Before buffer fat pointers are lowered -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "ir/OddTypes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

bool wavesel::dropFatPointerCasts(Function &F) {
  return replaceEach(F, [](Instruction &I) {
    return isa<BitCastInst>(I) && isFatPointer(I.getType()) &&
                   I.getType() == I.getOperand(0)->getType()
               ? I.getOperand(0)
               : nullptr;
  });
}

bool wavesel::readyFatAccesses(Function &F) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    // LLVM does not say whether a weak exchange has succeeded.
    if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I);
        Exchange && Exchange->isWeak() &&
        isFatPointer(Exchange->getPointerOperand()->getType())) {
      Exchange->setWeak(false);
      Changed = true;
    }
    if (!isa<LoadInst, StoreInst>(I))
      continue;
    // It forgets an access's scope. A volatile one passes the caches too.
    if (I.isAtomic() &&
        isFatPointer(getLoadStorePointerOperand(&I)->getType())) {
      isa<LoadInst>(I) ? cast<LoadInst>(I).setVolatile(true)
                       : cast<StoreInst>(I).setVolatile(true);
      Changed = true;
    }
    // It converts each pointer for the first store, and reuses that anywhere.
    if (Value *Stored = I.getOperand(0);
        isa<StoreInst>(I) && isFatPointer(Stored->getType()) &&
        !isa<Constant>(Stored) && !Stored->hasOneUse()) {
      I.setOperand(0, new FreezeInst(Stored, "", I.getIterator()));
      Changed = true;
    }
  }
  return Changed;
}
