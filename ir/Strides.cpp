//===- Strides.cpp - Loops that step through memory -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Strides.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

/// Each address that steps by itself holds up to two VGPRs all through the
/// loop.
constexpr unsigned MaxAccesses = 6;
constexpr unsigned MaxDepth = 4, MaxValues = 48;

/// Whether \p V grows by the same amount on each trip of \p L.
static bool steps(const Value *V, const Loop &L, unsigned Depth) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I) || Depth > MaxDepth)
    return false;
  if (const auto *Phi = dyn_cast<PHINode>(I))
    return Phi->getParent() == L.getHeader() &&
           any_of(Phi->incoming_values(), [&](Value *Next) {
             Value *Step = nullptr;
             return match(Next, m_c_Add(m_Specific(Phi), m_Value(Step))) &&
                    L.isLoopInvariant(Step);
           });
  if (!match(I, m_CombineOr(m_AddLike(m_Value(), m_Value()),
                            m_CombineOr(m_Sub(m_Value(), m_Value()),
                                        m_Shl(m_Value(), m_Constant())))) &&
      !isa<ZExtInst, SExtInst, TruncInst>(I))
    return false;
  return all_of(I->operands(), [&](const Value *Operand) {
    return L.isLoopInvariant(Operand) || steps(Operand, L, Depth + 1);
  });
}

/// A guess, as uniformity is not known this early.
static bool looksUniform(const Value *Root) {
  SmallSetVector<const Value *, 16> Seen;
  Seen.insert(Root);
  for (unsigned Index = 0; Index != Seen.size(); ++Index) {
    const auto *I = dyn_cast<Instruction>(Seen[Index]);
    if (!I)
      continue;
    const auto *Call = dyn_cast<CallInst>(I);
    if (Seen.size() > MaxValues ||
        (Call && Call->getCalledOperand()->getName().contains("workitem")))
      return false;
    Seen.insert_range(I->operand_values());
  }
  return true;
}

/// Whether \p I is an address that the scalar unit would shift and add anew on
/// each trip, in up to four instructions.
static bool isScalarStream(const Instruction &I, const Loop &L) {
  const auto *Address = dyn_cast<GetElementPtrInst>(&I);
  return Address && I.getDataLayout().getTypeSizeInBits(I.getType()) == 64 &&
         any_of(Address->indices(),
                [&](const Value *Index) { return steps(Index, L, 0); }) &&
         looksUniform(Address);
}

bool wavesel::paysToReduce(const Loop &L) {
  if (!L.isInnermost())
    return false;
  unsigned NumAccesses = 0;
  bool Found = false;
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB) {
      if ((NumAccesses += I.mayReadOrWriteMemory()) > MaxAccesses)
        return false;
      Found |= isScalarStream(I, L);
      if (I.getOpcode() == Instruction::Mul)
        for (const unsigned Side : {0, 1})
          Found |= L.isLoopInvariant(I.getOperand(Side)) &&
                   steps(I.getOperand(!Side), L, 0);
    }
  return Found;
}
