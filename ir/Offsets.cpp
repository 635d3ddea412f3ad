//===- Offsets.cpp - Offsets that cannot wrap -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A load adds its offset in 64 bits, so it can take that of a 32-bit pointer
// only if the sum does not wrap. RADV says so of its push constants only by the
// size of their object.
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::PatternMatch;

bool wavesel::markOffsetsInArguments(Function &F) {
  bool Changed = false;
  for (Argument &Base : F.args()) {
    if (Base.getType() !=
        PointerType::get(F.getContext(), AMDGPUAS::CONSTANT_ADDRESS_32BIT))
      continue;
    for (User *Reader : Base.users()) {
      auto *Sum = dyn_cast<GetElementPtrInst>(Reader);
      const APInt *Offset;
      if (Sum && match(Sum, m_PtrAdd(m_Value(), m_APInt(Offset))) &&
          Offset->isIntN(31) && Offset->isNonNegative() &&
          Offset->ult(Base.getDereferenceableBytes())) {
        Sum->setNoWrapFlags(Sum->getNoWrapFlags() |
                            GEPNoWrapFlags::noUnsignedWrap());
        Changed = true;
      }
    }
  }
  return Changed;
}
