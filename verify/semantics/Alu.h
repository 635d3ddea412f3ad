//===- Alu.h - Integer SALU and VALU instructions ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SEMANTICS_ALU_H
#define WAVESEL_VERIFY_SEMANTICS_ALU_H

#include "verify/semantics/Hardware.h"
#include "verify/smt/Term.h"
#include "llvm/ADT/StringMap.h"
#include <functional>

namespace wavesel {

struct AluResult {
  AluResult(Term Value, Term Flag = Term())
      : Value(std::move(Value)), Flag(std::move(Flag)) {}

  /// Absent for a compare.
  Term Value;
  /// SCC, or the lane's bit of a carry or compare mask. Absent if the
  /// instruction writes none.
  Term Flag;
};

/// What an instruction computes for the wave (SALU) or for one lane (VALU),
/// without source modifiers, clamp or op_sel.
struct AluOp {
  /// The widths of src0, src1 and so on. A last source of width 1 is SCC, or
  /// the lane's bit of a mask. A source of 16 bits is a register's low half.
  llvm::SmallVector<unsigned, 4> Sources;
  std::function<AluResult(llvm::ArrayRef<Term>)> Evaluate;
};

/// An opcode's name without its encoding and generation: V_ADD_U32 for
/// V_ADD_U32_e64, V_ADD_U32_e32_gfx9 and V_ADD_U32_sdwa_gfx9.
llvm::StringRef baseMnemonic(llvm::StringRef OpcodeName);

/// Finds a pseudo or a real instruction by its opcode name, or gives null. The
/// caller deals with the operand selection of SDWA, DPP and true16 forms.
const AluOp *findAluOp(llvm::StringRef OpcodeName);

/// The tables, keyed on the base mnemonics of LLVM's pseudos.
using AluTable = llvm::StringMap<AluOp>;
void addScalarAlu(AluTable &Table);
void addVectorAlu(AluTable &Table);

/// \p A + \p B + \p Carry and \p A - \p B - \p Borrow, with the carry or
/// borrow.
AluResult addWithCarry(const Term &A, const Term &B,
                       const Term &Carry = Term::boolean(false));
AluResult subWithBorrow(const Term &A, const Term &B,
                        const Term &Borrow = Term::boolean(false));

/// The \p Width bits of \p Value from \p Offset up, extended.
Term unsignedField(const Term &Value, const Term &Offset, const Term &Width);
Term signedField(const Term &Value, const Term &Offset, const Term &Width);

/// The number of zeros above or below the first one, in 32 bits; -1 if none.
Term firstOneFromTop(const Term &Value);
Term firstOneFromBottom(const Term &Value);

} // namespace wavesel

#endif // WAVESEL_VERIFY_SEMANTICS_ALU_H
