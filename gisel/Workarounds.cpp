//===- Workarounds.cpp - What LLVM's selector cannot select ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "gisel/Workarounds.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace wavesel;

bool wavesel::selectWhereLLVMFails(MachineInstr &MI, const GCNTarget &T,
                                   MachineIRBuilder &B) {
  return false;
}
