//===- Predication.cpp - Validating the removal of branches ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A block that is gone belongs to the one that is left above it, and ran under
// a condition. There, each of its instructions must have the operands that it
// had. If the condition can fail, the instruction must be harmless. Any value
// may be poison, as that of a side which was not taken often is.
//
//===----------------------------------------------------------------------===//

#include "verify/rewrite/Claims.h"
#include "verify/rewrite/Valuation.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace wavesel;
using namespace meaning;

namespace {
/// When an old block runs, given that its owner does.
struct Entry {
  const BasicBlock *Owner;
  Term Runs = Term::boolean(true);
  /// That, and no branch on the way was on poison.
  Term IsReached = Term::boolean(true);
};

class PredicationComparison : Valuation {
public:
  PredicationComparison(const Snapshot &Old, const Function &New,
                        std::chrono::milliseconds Timeout)
      : Valuation(Old, New, /*MayBePoison=*/true), Proofs(Timeout) {}

  Doubts run();

private:
  bool differs(const Twine &What, const Instruction &At);
  void refinesIf(const Term &Premise, ArrayRef<Scalar> Before,
                 ArrayRef<Scalar> After, const Twine &What,
                 const Instruction &At, const Value *Became);
  Scalar goesTo(const BasicBlock &From, const Value *To);
  Entry edge(const BasicBlock &From, const BasicBlock &To);
  bool enter(const BasicBlock &BB);
  bool compareInstruction(Instruction &I, const Entry &Under);
  bool compareBlock(BasicBlock &BB);
  bool compareEdge(const BasicBlock &From, const BasicBlock &To);

  Claims Proofs;
  DenseMap<const BasicBlock *, Entry> Entries;
  /// For each new block, what is not harmless in it and has no original yet.
  DenseMap<const Value *, SmallVector<const Instruction *>> Effects;
};
} // namespace

/// Whether it matters neither where nor for which lanes \p I runs.
static bool isHarmless(const Instruction &I) {
  // What is declared of a work-item's id, say, holds everywhere.
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  const bool PromisesNothing =
      Call && Call->arg_empty() && !Call->getRetAttributes().hasAttributes();
  return isPure(I) && isSafeToSpeculativelyExecute(
                          &I, nullptr, nullptr, nullptr, nullptr,
                          /*UseVariableInfo=*/false,
                          /*IgnoreUBImplyingAttrs=*/PromisesNothing);
}

/// These are computed in each function, and may come and go.
static bool chooses(const Instruction &I) {
  return isa<SelectInst, ICmpInst>(I);
}

static bool onlyBranches(const Instruction &I) {
  return isa<BranchInst, SwitchInst>(I);
}

bool PredicationComparison::differs(const Twine &What, const Instruction &At) {
  Proofs.doubt(Verdict::Unsupported, "cannot rule out that " + What, &At,
               Old.kept(&At));
  return false;
}

void PredicationComparison::refinesIf(const Term &Premise,
                                      ArrayRef<Scalar> Before,
                                      ArrayRef<Scalar> After, const Twine &What,
                                      const Instruction &At,
                                      const Value *Became) {
  for (const auto &[Was, Is] : zip_equal(Before, After))
    if (!Proofs.hasEnough() &&
        !(Was.Bits.isSame(Is.Bits) && Was.Poison.isSame(Is.Poison)))
      Proofs.refines(
          {Was.Bits.isSame(undefined(Was.Bits.width())) ? Is.Bits : Was.Bits,
           Was.Poison | !Premise},
          Is, What, At, Became);
}

/// In either function. It is poison if the branch is undefined.
Scalar PredicationComparison::goesTo(const BasicBlock &From, const Value *To) {
  const Instruction &End = *From.getTerminator();
  auto Is = [&](const BasicBlock *BB) { return Term::boolean(BB == To); };
  if (const auto *Switch = dyn_cast<SwitchInst>(&End)) {
    const Scalar On = valueOf(Switch->getCondition()).front();
    Term Goes = Is(Switch->getDefaultDest());
    for (const auto &Case : Switch->cases())
      Goes = ite(eq(On.Bits, Case.getCaseValue()->getValue()),
                 Is(Case.getCaseSuccessor()), Goes);
    return {Goes, On.Poison};
  }
  const auto *Branch = dyn_cast<BranchInst>(&End);
  if (!Branch || Branch->isUnconditional())
    return {Term::boolean(is_contained(successors(&From), To))};
  const Scalar On = valueOf(Branch->getCondition()).front();
  return {ite(On.Bits, Is(End.getSuccessor(0)), Is(End.getSuccessor(1))),
          On.Poison};
}

Entry PredicationComparison::edge(const BasicBlock &From,
                                  const BasicBlock &To) {
  const Scalar Goes = goesTo(From, &To);
  const Entry Own = Entries.at(&From);
  return {Own.Owner, Own.Runs & Goes.Bits,
          Own.IsReached & Goes.Bits & !Goes.Poison};
}

/// Gives \p BB its entry, and its phis their values.
bool PredicationComparison::enter(const BasicBlock &BB) {
  if (const auto *Own = cast_if_present<BasicBlock>(Old.kept(&BB))) {
    Entries[&BB] = {Own};
    for (const Instruction &I : reverse(*Own))
      if (!isHarmless(I) && !onlyBranches(I) && !isa<PHINode>(I))
        Effects[Own].push_back(&I);
    return true;
  }

  Entry Own{nullptr, Term::boolean(false), Term::boolean(false)};
  for (const BasicBlock *From : predecessors(&BB)) {
    if (!Entries.contains(From) || !onlyBranches(*From->getTerminator()) ||
        (Own.Owner && Own.Owner != Entries.at(From).Owner))
      return differs("a lane goes another way", *From->getTerminator());
    const Entry Way = edge(*From, BB);
    Own = {Way.Owner, Own.Runs | Way.Runs, Own.IsReached | Way.IsReached};
  }
  for (const PHINode &Phi : BB.phis()) {
    // What has replaced it must agree on each edge, and then stands for it.
    const Value *Became = Old.replacementOf(&Phi);
    Scalars Arrived = valueOf(Became ? Became : Phi.getIncomingValue(0));
    for (auto [From, Sent] : zip(Phi.blocks(), Phi.operand_values())) {
      const Entry Way = edge(*From, BB);
      if (Became)
        refinesIf(Way.IsReached, valueOf(Sent), Arrived, "a phi's value", Phi,
                  Became);
      else
        for (auto [Part, Other] : zip(Arrived, valueOf(Sent)))
          Part = {ite(Way.Runs, Other.Bits, Part.Bits),
                  ite(Way.Runs, Other.Poison, Part.Poison)};
    }
    Known[&Phi] = Arrived;
  }
  Entries[&BB] = Proofs.isValid(Own.Runs) ? Entry{Own.Owner} : Own;
  return true;
}

bool PredicationComparison::compareInstruction(Instruction &I,
                                               const Entry &Under) {
  const auto *Twin = cast_if_present<Instruction>(Old.kept(&I));
  if (!Twin || Twin->getParent() != Under.Owner)
    return differs("it is lost", I);
  if (!isSameOperation(I, *Twin) && isPure(I)) {
    I.dropUBImplyingAttrsAndMetadata();
    if (I.hasUBImplyingAttrs())
      I.dropPoisonGeneratingAnnotations();
  }
  if (!isSameOperation(I, *Twin))
    return differs("it does something else", I);
  if (!isHarmless(*Twin)) {
    SmallVector<const Instruction *> &Rest = Effects[Under.Owner];
    if (!Under.Runs.isTrue() || Rest.empty() || Rest.pop_back_val() != Twin)
      return differs("it runs at another time", I);
  }
  for (auto [Before, After] : zip(I.operand_values(), Twin->operand_values()))
    if (!isa<BasicBlock, MetadataAsValue, InlineAsm>(Before))
      refinesIf(Under.IsReached, valueOf(Before), valueOf(After), "an operand",
                I, Twin);
    else if (Old.kept(Before) != After)
      return differs("it does something else", I);
  return true;
}

/// For an edge to a block that is left.
bool PredicationComparison::compareEdge(const BasicBlock &From,
                                        const BasicBlock &To) {
  const Entry Way = edge(From, To);
  const auto *Goal = cast<BasicBlock>(Old.kept(&To));
  if (!is_contained(successors(Way.Owner), Goal))
    return differs("a lane goes another way", *From.getTerminator());
  refinesIf(Way.IsReached, Scalar{Term::boolean(true)},
            goesTo(*Way.Owner, Goal), "a branch", *From.getTerminator(),
            Way.Owner->getTerminator());
  for (const PHINode &Phi : To.phis()) {
    const auto *Twin = dyn_cast_if_present<PHINode>(Old.kept(&Phi));
    if (!Twin || Twin->getParent() != Goal ||
        !Phi.hasSameSubclassOptionalData(Twin))
      return differs("a phi is lost", Phi);
    refinesIf(Way.IsReached, valueOf(Phi.getIncomingValueForBlock(&From)),
              valueOf(Twin->getIncomingValueForBlock(Way.Owner)),
              "a phi's value", Phi, Twin);
  }
  return true;
}

bool PredicationComparison::compareBlock(BasicBlock &BB) {
  if (!enter(BB))
    return false;
  const Entry Own = Entries.at(&BB);
  if (Own.Runs.isTrue())
    Proofs.begin();
  for (Instruction &I : make_range(BB.getFirstNonPHIIt(), BB.end()))
    if (chooses(I))
      valueOf(&I);
    else if (!onlyBranches(I) && !compareInstruction(I, Own))
      return false;
  return all_of(successors(&BB), [&](const BasicBlock *To) {
    return !Old.kept(To) || compareEdge(BB, *To);
  });
}

Doubts PredicationComparison::run() {
  // What is kept gives one value in both, by induction over the run.
  auto Share = [&](const Value &V) {
    if (const Value *Twin = Old.kept(&V)) {
      const Scalars Shared = fresh(V, V.getType());
      Known[&V] = Shared;
      Known[Twin] = Shared;
    }
  };
  for_each(Old.before().args(), Share);
  for (const Instruction &I : instructions(Old.before()))
    if (!chooses(I))
      Share(I);
  if (all_of(ReversePostOrderTraversal<Function *>(&Old.before()),
             [&](BasicBlock *BB) { return compareBlock(*BB); }))
    for (const BasicBlock &BB : Old.before())
      if (!Effects.lookup(Old.kept(&BB)).empty())
        differs("the block does more", BB.front());
  if (TermScope::isMalformed())
    Proofs.doubt(Verdict::Unsupported, "an operand has an unexpected width",
                 nullptr);
  return std::move(Proofs.Found);
}

Doubts wavesel::comparePredication(const Snapshot &Old, const Function &New,
                                   std::chrono::milliseconds Timeout) {
  return PredicationComparison(Old, New, Timeout).run();
}
