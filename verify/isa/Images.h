//===- Images.h - What the texture unit is given ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_IMAGES_H
#define WAVESEL_VERIFY_ISA_IMAGES_H

#include "verify/semantics/Hardware.h"
#include "verify/smt/Term.h"

namespace wavesel {

/// A kind of image, by its value in the DIM field.
struct ImageKind {
  /// As an intrinsic's name has it.
  llvm::StringLiteral Name;
  /// The partial derivatives for each of the screen's two directions.
  unsigned Derivatives;
  /// Before gfx10, the DA bit must be set.
  bool IsArray;
};
llvm::ArrayRef<ImageKind> imageKinds();

/// How many VGPRs an address may name one by one.
unsigned maxScatteredAddresses(const Hardware &HW, bool HasSamplerForm);

/// An address as the hardware reads it.
struct ImageAddress {
  /// \p Parts are those of the operation \p Stem in their order, of 16 or 32
  /// bits.
  ImageAddress(llvm::StringRef Stem, const ImageKind &Kind,
               llvm::ArrayRef<Term> Parts);

  /// A dword of which only the low half is read has 16 bits.
  llvm::SmallVector<Term, 8> Dwords;
  bool HasHalfCoordinates, HasHalfDerivatives = false;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_IMAGES_H
