//===- KernelArguments.cpp - Arguments that are not preloaded -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM preloads implicit arguments by appending them to a kernel's own, and its
// GlobalISel refuses such a kernel. This turns them back into loads.
//
//===----------------------------------------------------------------------===//

#include "ir/Passes.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavesel;

namespace {
class HiddenArgumentsPass final : public ModulePass {
public:
  static char ID;

  explicit HiddenArgumentsPass(const Settings &Asked)
      : ModulePass(ID), Asked(Asked) {}

  StringRef getPassName() const override { return "wavesel hidden arguments"; }
  bool runOnModule(Module &M) override;

private:
  const Settings &Asked;
};
} // namespace

static bool isHidden(const Argument &A) {
  return A.hasAttribute("amdgpu-hidden-argument");
}

static void loadHiddenArguments(Function &Old) {
  const unsigned NumOwn = find_if(Old.args(), isHidden) - Old.arg_begin();
  Function *New = Function::Create(
      FunctionType::get(Old.getReturnType(),
                        Old.getFunctionType()->params().take_front(NumOwn),
                        /*isVarArg=*/false),
      Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  for (unsigned Index : seq<unsigned>(NumOwn, Old.arg_size()))
    New->setAttributes(
        New->getAttributes().removeParamAttributes(Old.getContext(), Index));
  New->removeFnAttr("amdgpu-no-implicitarg-ptr");
  New->setComdat(Old.getComdat());
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->splice(New->begin(), &Old);

  // The hidden arguments are the first implicit ones, in their order.
  IRBuilder<> B(&*New->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *Implicit = B.CreateIntrinsic(Intrinsic::amdgcn_implicitarg_ptr, {});
  unsigned Offset = 0;
  for (Argument &A : Old.args()) {
    if (!isHidden(A)) {
      New->getArg(A.getArgNo())->takeName(&A);
      A.replaceAllUsesWith(New->getArg(A.getArgNo()));
      continue;
    }
    if (!A.use_empty())
      A.replaceAllUsesWith(B.CreateAlignedLoad(
          A.getType(),
          B.CreateConstInBoundsGEP1_32(B.getInt8Ty(), Implicit, Offset),
          commonAlignment(Align(4), Offset)));
    Offset += A.getType()->getPrimitiveSizeInBits() / 8;
  }
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

bool HiddenArgumentsPass::runOnModule(Module &M) {
  bool Changed = false;
  for (Function &F : make_early_inc_range(M))
    if (F.getCallingConv() == CallingConv::AMDGPU_KERNEL &&
        !F.isDeclaration() && any_of(F.args(), isHidden) &&
        !isLeftToDAG(F, Asked)) {
      loadHiddenArguments(F);
      Changed = true;
    }
  return Changed;
}

char HiddenArgumentsPass::ID = 0;

Pass *wavesel::createHiddenArgumentsPass(const Settings &Asked) {
  return new HiddenArgumentsPass(Asked);
}
