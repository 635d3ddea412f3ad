//===- AccessSelector.h - Selecting one memory access -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_GISEL_ACCESSSELECTOR_H
#define WAVESEL_GISEL_ACCESSSELECTOR_H

#include "support/engine/Remarks.h"
#include "support/engine/RuleBuilder.h"

namespace llvm {
class MachineInstrBuilder;
} // namespace llvm

namespace wavesel {

/// Folds an access's address as far as the rules allow, then builds the machine
/// instruction for the most folded address that some Address rule accepts.
class AccessSelector {
public:
  AccessSelector(const GCNTarget &T, Matcher &Rules, RuleBuilder &Results,
                 llvm::MachineIRBuilder &B, const Access &A);

  /// Builds the instruction before the access, which it leaves in place.
  /// Returns false if no rule applies.
  bool select();

private:
  ViewState initialView() const;
  void foldData();
  const InstructionInfo *instructionFor(const Node &Emit) const;
  std::array<llvm::Register, 2> dataRegisters(const InstructionInfo &Info);
  void addAddress(llvm::MachineInstrBuilder &MIB, OperandName Name,
                  const RuleValue &Value) const;
  llvm::MachineInstr &build(Match &M);
  void attachMemory(llvm::MachineInstr &MI) const;
  void report(const llvm::MachineInstr &Built) const;

  const GCNTarget &T;
  Matcher &Rules;
  RuleBuilder &Results;
  llvm::MachineIRBuilder &B;
  const Access &A;
  const AccessTraits Traits;
  Action Does;
  llvm::Register Data;
  llvm::SmallVector<Match, 4> Applied;
  AccessRemarks Remarks;
};

/// Adds the last operands of a scalar prefetch: an SGPR and a 5-bit immediate,
/// whose sum is \p Length.
void addPrefetchLength(llvm::MachineInstrBuilder &MIB, llvm::Register Length,
                       const llvm::MachineRegisterInfo &MRI);

} // namespace wavesel

#endif // WAVESEL_GISEL_ACCESSSELECTOR_H
