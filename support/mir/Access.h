//===- Access.h - A generic memory access, by operand name ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_ACCESS_H
#define WAVESEL_SUPPORT_MIR_ACCESS_H

#include "support/host/Target.h"

namespace llvm {
class MachineIRBuilder;
} // namespace llvm

namespace wavesel {

/// What guards can ask of an access.
struct AccessTraits {
  uint64_t Size = 0, Alignment = 1, Policy = 0;
  bool IsStore = false, IsAtomic = false, IsVolatile = false, IsFlat = false;
  bool IsSwizzled = false, IsUnwritten = false, LacksFlatScratch = false;
  bool IsScratch = false, IsScalarUnit = false, IsUnitFinal = true;
};

/// A generic instruction that td/Accesses.td or td/BufferAccesses.td lists.
class Access {
public:
  /// The access that \p MI makes, if we also choose its size and its banks. In
  /// LDS, GDS and scratch, LLVM's rules do that.
  static std::optional<Access> of(llvm::MachineInstr &MI);
  /// The access that \p MI makes, if we select it.
  static std::optional<Access> anywhere(llvm::MachineInstr &MI);

  llvm::MachineInstr &instr() const { return *MI; }
  const AccessOp &op() const { return *Op; }
  bool isByPointer() const { return Op->On == Unit::VectorPointerUnit; }

  /// Of an access by pointer.
  unsigned addressSpace() const;

  /// Null if the access has no such operand.
  llvm::MachineOperand *find(OperandName Name) const;
  /// No register, or zero, if the access has no such operand.
  llvm::Register reg(OperandName Name) const;
  int64_t imm(OperandName Name) const;
  /// The result, or else the stored value.
  llvm::Register value() const;

  Action action() const;
  /// The number of bits of memory.
  unsigned bits() const;
  /// Whether this is a load or a store that td/Splits.td may cut.
  bool isPlain() const;
  /// Before banks are chosen, an access by pointer is on the vector unit.
  Unit unit(const GCNTarget &T) const;
  AccessTraits traits(const GCNTarget &T) const;

  /// The memory operand, which is first made up if the access has none.
  llvm::MachineMemOperand &memory() const;

private:
  Access(llvm::MachineInstr &MI, const AccessOp &Op) : MI(&MI), Op(&Op) {}

  llvm::MachineInstr *MI;
  const AccessOp *Op;
};

/// Machine IR has no bfloat type, so an atomic add of bfloats is marked with
/// this memory model annotation.
constexpr llvm::StringLiteral BFloatTagPrefix = "wavesel", BFloatTag = "bfloat";
bool addsBFloats(const llvm::MachineInstr &MI);

/// Erases \p MI and leaves its results undefined, after an error.
void discard(llvm::MachineInstr &MI, llvm::MachineIRBuilder &B);

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_ACCESS_H
