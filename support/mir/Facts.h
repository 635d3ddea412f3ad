//===- Facts.h - Known bits and ranges of registers -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_FACTS_H
#define WAVESEL_SUPPORT_MIR_FACTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InstrTypes.h"

namespace llvm {
class MachineDominatorTree;
} // namespace llvm

namespace wavesel {

/// What holds of a register's value in every active lane, unless it is poison.
struct ValueFacts {
  llvm::KnownBits Bits;
  llvm::ConstantRange Range;
};

/// Adds ranges, wrap flags and dominating branches to LLVM's known bits.
class Facts {
public:
  explicit Facts(llvm::MachineFunction &MF);

  /// Makes later answers use the conditions under which a block is reached.
  void learnBranches(const llvm::MachineDominatorTree &Dominators);

  /// What holds of \p Reg in \p Where.
  ValueFacts of(llvm::Register Reg, const llvm::MachineBasicBlock &Where);

private:
  /// `Reg Predicate Other` holds in the blocks that From dominates.
  struct Condition {
    const llvm::MachineBasicBlock *From;
    llvm::CmpInst::Predicate Predicate;
    llvm::Register Other;
  };

  void learn(llvm::Register Test, bool Outcome,
             const llvm::MachineBasicBlock &From, unsigned Depth);
  ValueFacts compute(llvm::Register Reg, unsigned Depth);
  ValueFacts fromDefinition(llvm::Register Reg, unsigned Depth);

  llvm::MachineFunction &MF;
  const llvm::MachineRegisterInfo &MRI;
  llvm::GISelValueTracking Tracking;
  const llvm::MachineDominatorTree *DT = nullptr;
  llvm::DenseMap<llvm::Register, llvm::SmallVector<Condition, 2>> Conditions;
  const llvm::MachineBasicBlock *Block = nullptr;
  /// Each answer, with the depth at which it was asked for.
  llvm::DenseMap<llvm::Register, std::pair<unsigned, ValueFacts>> Cache;
};

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_FACTS_H
