//===- Images.h - The operands of an image intrinsic ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_SUPPORT_MIR_IMAGES_H
#define WAVESEL_SUPPORT_MIR_IMAGES_H

#include "support/host/Target.h"

namespace wavesel {

/// The bits of the operand that the legalizer adds at the end.
enum ImageFlag : unsigned { HalfCoordinates = 1, HalfGradients = 2 };

/// A call of an llvm.amdgcn.image intrinsic, or the generic instruction that
/// the legalizer has made of it. Ray tracing has no such operands.
struct ImageAccess {
  static std::optional<ImageAccess> of(llvm::MachineInstr &MI);

  bool hasWord(llvm::StringRef Word) const {
    return llvm::is_contained(Words, Word);
  }
  bool isAtomic() const { return Words.front() == "atomic"; }
  bool isGather() const { return Words.front() == "gather4"; }
  bool hasGradients() const { return hasWord("d") || hasWord("cd"); }
  /// The form that \p CPU has for it, if any.
  const ImageForm *formOn(const Processor &CPU) const;

  /// Those of its name, but for the shape.
  llvm::SmallVector<llvm::StringRef, 6> Words;
  const ImageShape *Shape;
  bool HasSampler;
  /// Null where it has none.
  llvm::MachineOperand *Data = nullptr, *Mask = nullptr,
                       *Unnormalized = nullptr, *Flags = nullptr;
  /// Once they are packed, the last of the address's operands have no register.
  llvm::MutableArrayRef<llvm::MachineOperand> Address, Descriptors;
  /// Bit 0 asks for a status, and bit 1 for a warning of a clamped level.
  int64_t Status;
  int64_t Policy;
};

} // namespace wavesel

#endif // WAVESEL_SUPPORT_MIR_IMAGES_H
