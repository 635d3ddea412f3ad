//===- AccessBuilder.h - An access that is yet to be built ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_ENGINE_ACCESSBUILDER_H
#define WAVESEL_SUPPORT_ENGINE_ACCESSBUILDER_H

#include "support/engine/Matcher.h"

namespace llvm {
class MachineIRBuilder;
} // namespace llvm

namespace wavesel {

/// The operands of an access by name, to be built again with changes.
class AccessBuilder {
public:
  explicit AccessBuilder(const Access &A);

  /// For an access by pointer, the vector unit.
  Unit On;
  Action Does;
  llvm::MachineMemOperand *Memory;
  /// A load of less than a dword may leave the other bits undefined.
  bool AnyExtends;

  llvm::Register &reg(OperandName Name) { return Regs[unsigned(Name)]; }
  int64_t &imm(OperandName Name) { return Imms[unsigned(Name)]; }

  /// Builds the generic instruction for this access.
  llvm::MachineInstr &build(llvm::MachineIRBuilder &B);

  /// Builds this load or store of any type as the accesses that \p Plan lists.
  /// Returns them.
  llvm::SmallVector<llvm::MachineInstr *, 4> build(llvm::MachineIRBuilder &B,
                                                   llvm::ArrayRef<Piece> Plan);

private:
  AccessBuilder part(llvm::MachineIRBuilder &B, const Piece &P) const;
  void finishLoad(llvm::MachineIRBuilder &B,
                  llvm::ArrayRef<llvm::Register> Loaded, bool IsExtended);

  llvm::Register Regs[NumOperandNames];
  int64_t Imms[NumOperandNames] = {};
  uint32_t Flags;
  llvm::MDNode *Annotations;
};

} // namespace wavesel

#endif // WAVESEL_SUPPORT_ENGINE_ACCESSBUILDER_H
