//===- Rewrites.cpp - Validating the passes over IR -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/rewrite/Rewrites.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace wavesel;

static std::string textOf(const Value *V) {
  return V ? StringRef(to_string(*V)).split(", !").first.trim().str() : "";
}

RewriteDoubt::RewriteDoubt(Verdict Result, const Twine &Reason,
                           const Instruction *Old, const Value *New)
    : Result(Result), Reason(Reason.str()), Before(textOf(Old)),
      After(textOf(New)) {
  if (!Old)
    return;
  Block = Old->getParent()->getName();
  if (const DILocation *At = Old->getDebugLoc())
    Location = formatv("{0}:{1}:{2}", At->getFilename(), At->getLine(),
                       At->getColumn());
}

void RewriteValidator::watch(Function &F) {
  if (!F.isDeclaration())
    Watched[&F.getEntryBlock()] = std::make_unique<Snapshot>(F);
}

void RewriteValidator::forget(Function &F) {
  Watched.erase(&F.getEntryBlock());
}

void RewriteValidator::compare(Function &F, StringRef Step) {
  if (F.isDeclaration())
    return;
  const Snapshot *Old = Watched[&F.getEntryBlock()].get();
  if (Old && Old->matches(F))
    return;
  auto Compare = [&]() -> Doubts {
    if (!Old)
      return {{Verdict::Unsupported, "the entry block is new", nullptr}};
    if (Old->hasSameEdges(F))
      return compareValues(*Old, F, WaveSize, Timeout);
    if (!Old->hasOnlyLostBlocks(F))
      return compareFlow(*Old, F);
    HasLostBlocks = true;
    return comparePredication(*Old, F, Timeout);
  };
  for (RewriteDoubt &Doubt : Compare()) {
    Doubt.Function = F.getName();
    if (Doubt.Result != Verdict::Proved)
      Doubt.Reason = ("in " + Step + ", " + Doubt.Reason).str();
    Found.push_back(std::move(Doubt));
  }
  watch(F);
}
