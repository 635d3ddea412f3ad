//===- BufferFormat.h - Typed elements of buffers ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_BUFFERFORMAT_H
#define WAVESEL_VERIFY_ISA_BUFFERFORMAT_H

#include "verify/isa/Elements.h"
#include "verify/isa/Instruction.h"

namespace wavesel {

/// How a format access converts between memory and registers.
class BufferFormat {
public:
  /// That of a typed instruction, or else of the \p Descriptor. Fails on an
  /// invalid format, and on floats of 10 and 11 bits.
  static std::optional<BufferFormat> of(const MachineOp &I, const Hardware &HW,
                                        const llvm::APInt &Descriptor);
  /// The bits in a descriptor's last dword for \p Count floats, in order.
  static uint32_t floatsInDescriptor(unsigned Count, const Hardware &HW);

  unsigned bytes() const;
  unsigned components() const { return Widths.size(); }
  /// Component \p Index as a register of \p Bits gets it. \p Element is absent
  /// if it is out of range.
  llvm::APInt load(const std::optional<llvm::APInt> &Element, unsigned Index,
                   unsigned Bits) const;
  /// The element that has these components.
  llvm::APInt store(llvm::ArrayRef<llvm::APInt> Components) const;

private:
  enum Number { UNorm, SNorm, UScaled, SScaled, UInt, SInt, Float = 7 };

  ElementFormat inMemory(unsigned Index) const;
  ElementFormat inRegister(unsigned Bits) const;
  /// What a component's bits are worth when its value is 1.
  double unit(unsigned Index) const;

  /// From the low end.
  llvm::SmallVector<unsigned, 4> Widths;
  Number Kind;
  /// Three bits for each component: 0, 1, or 4 and up for one of the element.
  unsigned Selectors;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_BUFFERFORMAT_H
