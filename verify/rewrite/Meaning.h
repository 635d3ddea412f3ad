//===- Meaning.h - What IR computes -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Written from LLVM's language reference, and not from the rewrites.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_REWRITE_MEANING_H
#define WAVESEL_VERIFY_REWRITE_MEANING_H

#include "verify/semantics/Float.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"

namespace wavesel::meaning {

/// A rewrite must hold with denormals. A mode that flushes them only allows
/// more.
extern const FloatMode Exactly;

struct Scalar {
  Term Bits;
  Term Poison = Term::boolean(false);
};

/// A value: the scalars of its vectors and aggregates, in order.
using Scalars = llvm::SmallVector<Scalar, 2>;

llvm::SmallVector<llvm::Type *> scalarTypesOf(llvm::Type *Ty);

/// The bits of \p From as a \p Ty. What \p From lacks is undefined.
Scalars recast(llvm::ArrayRef<Scalar> From, llvm::Type *Ty,
               const llvm::DataLayout &DL);

/// The value of undef.
Term undefined(unsigned Width);

/// A function that has no model here. It is a variable for each set of
/// operands, which no counterexample may choose.
Term unknown(const llvm::Twine &Name, unsigned Width,
             llvm::ArrayRef<Term> Operands);
bool isUnknown(const Term &Variable);

/// Whether \p I only computes, so that its place does not matter.
bool isPure(const llvm::Instruction &I);

/// Whether \p I only moves bits.
bool isMove(const llvm::Instruction &I);

/// The value of a pure instruction or a constant expression. A call's operands
/// are its arguments.
Scalars evaluate(const llvm::Operator &Op, llvm::ArrayRef<Scalars> Operands,
                 const llvm::DataLayout &DL);

/// One operation on scalars.
struct Step {
  /// An opcode of IR, and for a call the intrinsic.
  unsigned Opcode;
  llvm::Intrinsic::ID ID = llvm::Intrinsic::not_intrinsic;
  /// The types of its result and its operands.
  llvm::Type *Ty = nullptr;
  llvm::SmallVector<llvm::Type *, 3> From;
  /// Which field of a structure it gives.
  unsigned Field = 0;
  llvm::CmpInst::Predicate Predicate = llvm::CmpInst::BAD_ICMP_PREDICATE;
  /// Those of MachineInstr.
  uint32_t Flags = 0;

  Scalar apply(llvm::ArrayRef<Scalar> Operands,
               const llvm::DataLayout &DL) const;
};

} // namespace wavesel::meaning

#endif // WAVESEL_VERIFY_REWRITE_MEANING_H
