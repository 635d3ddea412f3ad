//===- OpenPoints.h - Where documents disagree ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// docs/hardware.md lists the open points, U1 to U10. Each is a boolean here: a
// variable in a proof, which then covers every reading, and a constant in the
// interpreter. U8 and U10 need no choice, and U9 is about scratch.
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_SEMANTICS_OPENPOINTS_H
#define WAVESEL_VERIFY_SEMANTICS_OPENPOINTS_H

#include "verify/semantics/Hardware.h"
#include "verify/smt/Term.h"

namespace wavesel {

/// The named assumptions, each of which closes an open point.
struct Assumptions {
  static Assumptions defaults(const Hardware &HW);
  /// \p List is "none" or names with commas between.
  static llvm::Expected<Assumptions> parse(llvm::StringRef List);
  llvm::SmallVector<llvm::StringRef, 4> names() const;

  bool SmemMasksSum = false;
  bool VoffsetWraps = false;
  bool PlainDescriptor = false;
  bool InBoundsBuffers = false;
};

/// A chip under one reading of its documents, or under all at once.
struct OpenPoints {
  /// Every reading that \p Assumed leaves open.
  static OpenPoints open(const Hardware &HW, const Assumptions &Assumed);
  /// The best supported reading, all constants.
  static OpenPoints likeliest(const Hardware &HW);

  /// Which memory a flat address reaches: 0 global, 1 LDS, 2 scratch.
  Term apertureOf(const Term &Address) const;

  Hardware HW;
  Assumptions Assumed;

  /// U1: a scalar load drops the low bits of its base before adding,
  Term SmemMasksBase;
  /// and if so, also those of the immediate and of soffset one by one.
  Term SmemMasksOffsets;
  /// U1: a sub-dword s_buffer_load aligns the descriptor's base to a dword.
  Term SubDwordAlignsBase;
  /// U2: imm + soffset of s_buffer_load, or gfx7's literal, wraps at 32 bits.
  Term ScalarOffsetWraps;
  /// U3: s_buffer_load's bound is "stride ? records : 1".
  Term ScalarBoundIgnoresStride;
  /// U4: voffset + imm wraps at 32 bits.
  Term VoffsetWraps;
  /// U5: soffset counts in a raw buffer's bounds check.
  Term SoffsetIsChecked;
  /// U6: a raw buffer's check tests an element's last byte, not its first.
  Term LastByteIsChecked;
  /// U7: a vector access drops the address bits below its element size.
  Term VectorMasksAddress;
  /// U7: index * stride wraps at 32 bits.
  Term IndexProductWraps;

  /// The high halves of the flat addresses of LDS and of scratch.
  Term SharedAperture, PrivateAperture;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_SEMANTICS_OPENPOINTS_H
