//===- Wrappers.cpp - A pass around another -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Wrappers.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopPass.h"
#include "llvm/Analysis/RegionInfo.h"
#include "llvm/Analysis/RegionPass.h"

using namespace llvm;
using namespace wavesel;

namespace {
template <typename Kind> class Wrapper : public Kind {
public:
  Wrapper(Pass *P, Around Run)
      : Kind(*static_cast<char *>(const_cast<void *>(P->getPassID()))),
        Inner(static_cast<Kind *>(P)), Run(std::move(Run)) {}

  StringRef getPassName() const override { return Inner->getPassName(); }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    Inner->getAnalysisUsage(AU);
  }
  Pass *createPrinterPass(raw_ostream &OS,
                          const std::string &Banner) const override {
    return Inner->createPrinterPass(OS, Banner);
  }
  using Kind::doFinalization;
  using Kind::doInitialization;
  bool doInitialization(Module &M) override {
    return Inner->doInitialization(M);
  }
  bool doFinalization(Module &M) override { return Inner->doFinalization(M); }
  void releaseMemory() override { Inner->releaseMemory(); }

protected:
  /// Lends the inner pass the analyses that the manager has given this one.
  bool lend(function_ref<bool()> Use) {
    Inner->setResolver(this->getResolver());
    const bool Changed = Use();
    Inner->setResolver(nullptr);
    return Changed;
  }
  bool run(Function &F, function_ref<bool()> RunInner) {
    return lend([&] { return Run(F, *this, RunInner); });
  }

  const std::unique_ptr<Kind> Inner;
  const Around Run;
};

struct FunctionWrapper final : Wrapper<FunctionPass> {
  using Wrapper::Wrapper;

  bool runOnFunction(Function &F) override {
    return run(F, [&] { return Inner->runOnFunction(F); });
  }
};

struct LoopWrapper final : Wrapper<LoopPass> {
  using Wrapper::Wrapper;

  bool runOnLoop(Loop *L, LPPassManager &Manager) override {
    return run(*L->getHeader()->getParent(),
               [&] { return Inner->runOnLoop(L, Manager); });
  }
};

struct LoopFilter final : Wrapper<LoopPass> {
  LoopFilter(Pass *P, bool (*Needs)(const Loop &))
      : Wrapper(P, nullptr), Needs(Needs) {}

  bool runOnLoop(Loop *L, LPPassManager &Manager) override {
    return Needs(*L) && lend([&] { return Inner->runOnLoop(L, Manager); });
  }

  bool (*const Needs)(const Loop &);
};

struct ModuleFilter final : Wrapper<ModulePass> {
  ModuleFilter(Pass *P, bool (*Needs)(const Module &))
      : Wrapper(P, nullptr), Needs(Needs) {}

  bool runOnModule(Module &M) override {
    return Needs(M) && lend([&] { return Inner->runOnModule(M); });
  }

  bool (*const Needs)(const Module &);
};

struct RegionWrapper final : Wrapper<RegionPass> {
  using Wrapper::Wrapper;

  bool runOnRegion(Region *R, RGPassManager &Manager) override {
    return run(*R->getEntry()->getParent(), [&] {
      Inner->doInitialization(R, Manager);
      return Inner->runOnRegion(R, Manager);
    });
  }
};
} // namespace

Pass *wavesel::wrapPass(Pass *Inner, Around Run) {
  switch (Inner->getPassKind()) {
  case PT_Loop:
    return new LoopWrapper(Inner, std::move(Run));
  case PT_Region:
    return new RegionWrapper(Inner, std::move(Run));
  default:
    return new FunctionWrapper(Inner, std::move(Run));
  }
}

Pass *wavesel::onlyIf(Pass *Inner, bool (*Needs)(const Loop &)) {
  return new LoopFilter(Inner, Needs);
}

Pass *wavesel::onlyIf(Pass *Inner, bool (*Needs)(const Module &)) {
  return new ModuleFilter(Inner, Needs);
}
