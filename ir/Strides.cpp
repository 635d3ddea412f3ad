//===- Strides.cpp - Loops that multiply their counter --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ir/Strides.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

/// Each address that steps by itself holds up to two VGPRs all through the
/// loop.
constexpr unsigned MaxAccesses = 6;
constexpr unsigned MaxDepth = 4;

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

bool wavesel::hasStridedProduct(const Loop &L) {
  if (!L.isInnermost())
    return false;
  unsigned NumAccesses = 0;
  bool Found = false;
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB) {
      if ((NumAccesses += I.mayReadOrWriteMemory()) > MaxAccesses)
        return false;
      if (I.getOpcode() == Instruction::Mul)
        for (const unsigned Side : {0, 1})
          Found |= L.isLoopInvariant(I.getOperand(Side)) &&
                   steps(I.getOperand(!Side), L, 0);
    }
  return Found;
}
