//===- Bodies.cpp - Functions of which no code is made --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Expand.h"
#include "support/host/Settings.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavesel;

/// A wave's lanes cannot each jump to an address of their own. The passes that
/// structure control flow crash on such a jump, or drop it.
static bool refuseComputedJump(Function &F) {
  for (const BasicBlock &Block : F)
    if (const auto *Jump = dyn_cast<IndirectBrInst>(Block.getTerminator())) {
      F.getContext().diagnose(DiagnosticInfoUnsupported(
          F, "AMDGPU has no computed goto (indirectbr); use a switch",
          Jump->getDebugLoc()));
      return true;
    }
  return false;
}

bool wavesel::dropUnusableBodies(Module &M, const Settings &Asked) {
  bool Changed = false;
  for (Function &F : M) {
    // Such a body is there only to be inlined, which LLVM still does on demand.
    const bool IsExternal = Asked.has(Workaround::ExternalBody) &&
                            F.hasAvailableExternallyLinkage() &&
                            !F.hasFnAttribute(Attribute::AlwaysInline);
    if (!IsExternal && !refuseComputedJump(F))
      continue;
    if (Asked.Observer)
      Asked.Observer->forget(F);
    F.deleteBody();
    F.setComdat(nullptr);
    Changed = true;
  }
  return Changed;
}
