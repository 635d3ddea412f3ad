//===- Names.cpp - Names for functions that have none ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Names.h"
#include "llvm/IR/Module.h"

using namespace llvm;

bool wavesel::nameUnnamedFunctions(Module &M) {
  if (all_of(M, std::mem_fn(&Function::hasName)))
    return false;
  // Variables follow, or the printer would give them the same symbols.
  unsigned Count = 0;
  for (GlobalValue &Global : M.global_values())
    if (!Global.hasName())
      Global.setName("__unnamed_" + Twine(++Count));
  return true;
}
