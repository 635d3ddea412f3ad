//===- Schedule.cpp - The order in which a wave runs blocks ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/interpret/Schedule.h"
#include "verify/interpret/Datum.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::interpret;

static constexpr uint64_t MaxInstructions = 500000, MaxScalars = 1 << 16;
static constexpr unsigned MaxCallDepth = 64;

/// Leaves the calls that recurse, and those that are indirect.
static Error inlineCalls(Function &Kernel) {
  SmallVector<std::pair<CallBase *, unsigned>> Calls;
  for (Instruction &I : instructions(Kernel))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Calls.emplace_back(Call, 0);
  for (uint64_t Size = Kernel.getInstructionCount(); !Calls.empty();) {
    const auto [Call, Depth] = Calls.pop_back_val();
    const Function *Callee = Call->getCalledFunction();
    if (!Callee || Callee->isDeclaration() || Callee == &Kernel ||
        Depth == MaxCallDepth)
      continue;
    Size += Callee->getInstructionCount();
    if (Size > MaxInstructions)
      return createStringError("with its calls, it has more than " +
                               Twine(MaxInstructions) + " instructions");
    InlineFunctionInfo Info;
    InlineFunction(*Call, Info);
    for (CallBase *Inner : Info.InlinedCallSites)
      Calls.emplace_back(Inner, Depth + 1);
  }
  return Error::success();
}

void Schedule::addStops(ArrayRef<BasicBlock *> Order, const LoopInfo &Loops,
                        const Loop *Within) {
  for (const BasicBlock *Block : Order) {
    const Loop *Own = Loops.getLoopFor(Block);
    if (Own == Within) {
      Starts[Block] = Stops.size();
      Stops.push_back(Block);
    } else if (Own && Own->getHeader() == Block &&
               Own->getParentLoop() == Within) {
      // LoopInfo has the blocks of a loop in reverse post-order.
      addStops(Own->getBlocks(), Loops, Own);
      NextTrips[Block] = Stops.size();
      Stops.push_back(Block);
    }
  }
}

/// A value that stays in its block gives up its slot after its last use.
void Schedule::addSlots(const Function &Kernel) {
  for (const Argument &A : Kernel.args())
    Slots[&A] = NumSlots++;
  SmallVector<unsigned> Free;
  DenseMap<const Value *, unsigned> UsesLeft;
  for (const Instruction &I : instructions(Kernel)) {
    const bool IsLocal =
        !isa<PHINode>(I) && all_of(I.users(), [&](const User *U) {
          return !isa<PHINode>(U) &&
                 cast<Instruction>(U)->getParent() == I.getParent();
        });
    if (!I.use_empty())
      Slots[&I] = IsLocal && !Free.empty() ? Free.pop_back_val() : NumSlots++;
    if (IsLocal)
      UsesLeft[&I] = I.getNumUses();
    for (const Value *Operand : I.operand_values())
      if (const auto Left = UsesLeft.find(Operand);
          Left != UsesLeft.end() && !--Left->second)
        Free.push_back(Slots[Operand]);
  }
}

Expected<Schedule> Schedule::of(Function &Kernel) {
  if (Error E = inlineCalls(Kernel))
    return E;
  auto IsTooLarge = [](const Value *V) {
    return V->getType()->isScalableTy() || V->getType()->isTargetExtTy() ||
           countScalars(V->getType()) > MaxScalars;
  };
  if (any_of(make_pointer_range(Kernel.args()), IsTooLarge) ||
      any_of(instructions(Kernel), [&](const Instruction &I) {
        return IsTooLarge(&I) || any_of(I.operand_values(), IsTooLarge);
      }))
    return createStringError(
        "it has a value of an unknown size, or of more than " +
        Twine(MaxScalars) + " elements");
  Schedule S;
  const ReversePostOrderTraversal<Function *> Order(&Kernel);
  S.addStops(to_vector(Order), LoopInfo(DominatorTree(Kernel)), nullptr);
  S.addSlots(Kernel);
  return S;
}

unsigned Schedule::stopOf(const BasicBlock &From, const BasicBlock &To) const {
  const unsigned Start = Starts.at(&To);
  return Starts.at(&From) >= Start ? NextTrips.lookup_or(&To, Start) : Start;
}
