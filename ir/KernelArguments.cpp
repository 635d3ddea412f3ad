//===- KernelArguments.cpp - Arguments that are not preloaded -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM preloads implicit arguments by appending them to a kernel's own, and its
// GlobalISel refuses such a kernel. This turns them back into loads. It also
// has the runtime asked for the size of dynamic LDS, where that is read.
//
//===----------------------------------------------------------------------===//

#include "ir/Passes.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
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

/// Whether a load by \p Pointer, which is \p Offset bytes into the implicit
/// arguments, reads the size of dynamic LDS.
static bool readsLdsSize(const Value &Pointer, int64_t Offset,
                         const DataLayout &DL) {
  constexpr int64_t Place = 120;
  return any_of(Pointer.users(), [&](const User *U) {
    if (isa<LoadInst>(U))
      return Offset < Place + 4 &&
             Offset + int64_t(DL.getTypeStoreSize(U->getType())) > Place;
    APInt Step(64, 0);
    const auto *Field = dyn_cast<GEPOperator>(U);
    return Field && Field->accumulateConstantOffset(DL, Step) &&
           readsLdsSize(*Field, Offset + Step.getSExtValue(), DL);
  });
}

/// LLVM lists the size among the arguments of a kernel that has such a variable
/// when its machine function is made.
static std::string requestName(const Function &Kernel) {
  return ("llvm.amdgcn." + Kernel.getName() + ".dynlds").str();
}

static bool requestLdsSize(Function &Kernel) {
  Module &M = *Kernel.getParent();
  if (M.getNamedValue(requestName(Kernel)))
    return false;
  cast<GlobalVariable>(
      M.getOrInsertGlobal(requestName(Kernel), Type::getInt8Ty(M.getContext())))
      ->addAttribute("wavesel-request");
  return true;
}

void wavesel::dropLdsSizeRequest(Function &Kernel) {
  if (GlobalVariable *Request =
          Kernel.getParent()->getNamedGlobal(requestName(Kernel));
      Request && Request->hasAttribute("wavesel-request"))
    Request->eraseFromParent();
}

bool HiddenArgumentsPass::runOnModule(Module &M) {
  auto IsOurKernel = [&](const Function &F) {
    return F.getCallingConv() == CallingConv::AMDGPU_KERNEL &&
           !F.isDeclaration() && !isLeftToDAG(F, Asked);
  };
  bool Changed = false;
  for (Function &F : make_early_inc_range(M))
    if (Asked.has(Workaround::HiddenArguments) && IsOurKernel(F) &&
        any_of(F.args(), isHidden)) {
      loadHiddenArguments(F);
      Changed = true;
    }
  const Function *Implicit =
      Intrinsic::getDeclarationIfExists(&M, Intrinsic::amdgcn_implicitarg_ptr);
  if (Implicit && Asked.has(Workaround::DynamicLdsSize) &&
      any_of(Implicit->users(), [&](const User *Call) {
        return readsLdsSize(*Call, 0, M.getDataLayout());
      }))
    for (Function &F : make_filter_range(M, IsOurKernel))
      Changed |= requestLdsSize(F);
  return Changed;
}

char HiddenArgumentsPass::ID = 0;

Pass *wavesel::createHiddenArgumentsPass(const Settings &Asked) {
  return new HiddenArgumentsPass(Asked);
}
