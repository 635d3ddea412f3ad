//===- Sequence.h - Short trees of integer instructions ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_DISCOVER_SEQUENCE_H
#define WAVESEL_VERIFY_DISCOVER_SEQUENCE_H

#include "verify/isa/Alu.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace wavesel::discover {

/// An instruction on dwords that the search knows.
struct Operation {
  llvm::StringLiteral Opcode;
  /// What it selects, as a pattern with {0} for its first source. Empty if it
  /// is only ever a result.
  llvm::StringLiteral Pattern = "";
  /// The Feature of td/Chips.td that brings it, if some chips lack it.
  llvm::StringLiteral Needs = "";

  bool isScalar() const { return Opcode.starts_with("S_"); }
};

llvm::ArrayRef<Operation> operations();
const AluOp &meaningOf(const Operation &Op);

/// An instruction and those that only it reads, or one of their operands.
struct Sequence {
  static Sequence input(unsigned Index) { return {nullptr, {}, Index, true}; }
  static Sequence constant(uint32_t Bits) { return {nullptr, {}, Bits}; }

  unsigned length() const;
  Term evaluate(llvm::ArrayRef<Term> Inputs) const;
  /// As a rule's Match, and as its Emit.
  std::string asPattern() const;
  std::string asResult() const;

  /// Null for an input or a constant.
  const Operation *Op = nullptr;
  std::vector<Sequence> Sources;
  uint32_t Value = 0;
  bool IsInput = false;
};

constexpr unsigned MaxInputs = 3, MaxLength = 3;

/// Calls \p Visit with each sequence of two or more instructions in the
/// selected function \p MF.
void forEachSequence(const llvm::MachineFunction &MF,
                     llvm::function_ref<void(const Sequence &)> Visit);

} // namespace wavesel::discover

#endif // WAVESEL_VERIFY_DISCOVER_SEQUENCE_H
