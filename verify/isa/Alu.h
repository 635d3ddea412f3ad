//===- Alu.h - SALU and VALU instructions -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_ALU_H
#define WAVESEL_VERIFY_ISA_ALU_H

#include "verify/semantics/Float.h"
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

/// The sources of an instruction, and the mode that it runs in.
struct AluInput : llvm::ArrayRef<Term> {
  /// What the encoding or the chip chooses for a row of the sort Variable.
  enum Variant { SignedSrc0 = 1, SignedSrc1 = 2, Saturates = 4 };

  AluInput(llvm::ArrayRef<Term> Sources, FloatMode Mode = {})
      : ArrayRef(Sources), Mode(Mode) {}

  FloatMode Mode;
  unsigned Variants = 0;
  bool HasUnsignedZeroFp8 = false;
};

/// What an instruction computes for the wave (SALU) or for one lane (VALU),
/// without what Computation adds.
struct AluOp {
  /// Only floats take source modifiers, and only a float takes output ones.
  enum Sort { OnIntegers, OnFloats, GivesFloat, Variable };

  /// The widths of src0, src1 and so on. A last source of width 1 is SCC, or
  /// the lane's bit of a mask. A source of 16 bits is a register's low half.
  llvm::SmallVector<unsigned, 4> Sources;
  std::function<AluResult(const AluInput &)> Evaluate;
  Sort Kind = OnIntegers;
  /// Its value under clamp, if it has a saturating form.
  Term (*Saturated)(llvm::ArrayRef<Term>) = nullptr;
  /// These follow from Evaluate. The width is 0 for a compare.
  unsigned Width = 0;
  bool WritesFlag = false;
  /// It computes on constants alone, so LLVM's pseudos do not get this row.
  bool NeedsConstants = false;
};

/// The row for the stem of a pseudo, such as V_ADD_U32, or null.
const AluOp *findAluOp(llvm::StringRef Stem);

/// The tables, keyed on stems.
using AluTable = llvm::StringMap<AluOp>;
void addScalarAlu(AluTable &Table);
void addVectorAlu(AluTable &Table);
void addFloatAlu(AluTable &Table);
void addFloatDivision(AluTable &Table);
void addByteFloats(AluTable &Table);
void addDotProducts(AluTable &Table);
/// These need constants.
void addMediaAlu(AluTable &Table);
void addNarrowFloats(AluTable &Table);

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

#endif // WAVESEL_VERIFY_ISA_ALU_H
