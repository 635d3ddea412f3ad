//===- Elements.h - The numbers in packed operands --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_ELEMENTS_H
#define WAVESEL_VERIFY_ISA_ELEMENTS_H

#include "llvm/ADT/APFloat.h"
#include <optional>

namespace wavesel {

/// The type of the elements of a dot product, a matrix or a narrow conversion.
struct ElementFormat {
  /// \p Name is as in an opcode: F16, BF16, FP8, BF8, FP6, BF6, FP4, I8, U4.
  static std::optional<ElementFormat> parse(llvm::StringRef Name,
                                            bool HasUnsignedZeroFp8 = false);

  /// Element \p Index of \p Packed, exactly.
  double read(const llvm::APInt &Packed, unsigned Index = 0) const;
  /// Rounds to the nearest, ties to even. An integer wraps. With \p Saturates,
  /// a finite value that is too large becomes the largest number.
  llvm::APInt write(double Value, bool Saturates = false) const;

  unsigned Bits;
  /// Null for an integer.
  const llvm::fltSemantics *Float = nullptr;
  bool IsSigned = true;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_ELEMENTS_H
