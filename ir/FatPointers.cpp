//===- FatPointers.cpp - Before buffer fat pointers are lowered -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

bool wavesel::dropFatPointerCasts(Function &F) {
  return replaceEach(F, [](Instruction &I) {
    return isa<BitCastInst>(I) && I.getType()->isPointerTy() &&
                   I.getType() == I.getOperand(0)->getType() &&
                   I.getType()->getPointerAddressSpace() ==
                       AMDGPUAS::BUFFER_FAT_POINTER
               ? I.getOperand(0)
               : nullptr;
  });
}
