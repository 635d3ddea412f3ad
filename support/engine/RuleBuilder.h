//===- RuleBuilder.h - Building a rule's result -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_ENGINE_RULEBUILDER_H
#define WAVESEL_SUPPORT_ENGINE_RULEBUILDER_H

#include "support/engine/Matcher.h"

namespace llvm {
class MachineIRBuilder;
} // namespace llvm

namespace wavesel {

/// Builds the Emit of a match at a MachineIRBuilder's insertion point.
class RuleBuilder {
public:
  /// With \p AssignBanks, new registers get banks, and generic instructions get
  /// the operand copies that LLVM's selector expects.
  RuleBuilder(const GCNTarget &T, Matcher &Rules, llvm::MachineIRBuilder &B,
              bool AssignBanks)
      : T(T), Rules(Rules), B(B), AssignBanks(AssignBanks) {}

  /// The operands of the View or the Form that \p M emits.
  llvm::SmallVector<RuleValue, 5> operands(Match &M);
  ViewState view(Match &M);

  /// Defines \p Result as the value that \p M emits.
  void define(llvm::Register Result, Match &M);

  /// The generic instructions built so far, in order.
  llvm::SmallVector<llvm::MachineInstr *, 8> Generic;

private:
  RuleValue build(const Node &N, Match &M, llvm::Register Result = {});
  llvm::Register buildGeneric(const Node &N, Match &M, llvm::Register Result);
  llvm::Register buildMachine(const Node &N, Match &M, llvm::Register Result);
  unsigned takeIn(llvm::Register &Reg, unsigned Takes);
  llvm::SmallVector<llvm::MachineOperand, 8> sources(const Node &N, Match &M);
  llvm::Register create(llvm::LLT Ty, const llvm::RegisterBank *Bank);
  llvm::Register convert(llvm::Register Reg, llvm::LLT Ty);
  llvm::Register toVgpr(llvm::Register Reg);

  const GCNTarget &T;
  Matcher &Rules;
  llvm::MachineIRBuilder &B;
  const bool AssignBanks;
  /// What a result spells out twice is built once.
  llvm::SmallVector<std::pair<const Node *, llvm::Register>, 8> Built;
  /// The fast-math flags of the instruction that is being replaced.
  uint32_t FloatFlags = 0;
};

} // namespace wavesel

#endif // WAVESEL_SUPPORT_ENGINE_RULEBUILDER_H
