//===- Matrix.h - Matrix products -------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_MATRIX_H
#define WAVESEL_VERIFY_ISA_MATRIX_H

#include "verify/isa/Elements.h"
#include "verify/isa/Instruction.h"

namespace wavesel {

/// What an MFMA or WMMA instruction computes for the whole wave.
class MatrixProduct {
public:
  /// An operand's registers, as one value for each lane.
  using Lanes = llvm::SmallVector<llvm::APInt, 0>;
  struct Operands {
    Lanes A, B, C;
    /// Empty unless the instruction scales.
    Lanes ScaleA, ScaleB;
  };

  /// \p SourceBits and \p ResultBits are a lane's part of A and of the result.
  /// Fails on a form that is not modelled.
  static std::optional<MatrixProduct> of(const MachineOp &I, const Hardware &HW,
                                         unsigned SourceBits,
                                         unsigned ResultBits);

  /// Likewise for the instruction of this \p Stem, with no modifiers.
  static std::optional<MatrixProduct> named(llvm::StringRef Stem,
                                            const Hardware &HW,
                                            unsigned SourceBits,
                                            unsigned ResultBits);

  /// A constant stands for each element of C.
  llvm::APInt splat(uint64_t Constant, unsigned ResultBits) const;
  /// gfx11 wants the first 16 lanes of A and B repeated in the others. Gives a
  /// lane that differs.
  std::optional<unsigned> findStrayLane(const Operands &In) const;
  /// Writes A * B + C over the elements of \p Result.
  void evaluate(const Operands &In, Lanes &Result) const;

private:
  struct Place {
    unsigned Lane, Element;
  };
  struct Factor {
    ElementFormat Format;
    /// Bit 0 negates the even elements of a lane, and bit 1 the odd ones.
    unsigned Negates = 0;
    /// The byte of its scale operand.
    unsigned ScaleByte = 0;
  };

  bool readName(llvm::StringRef Stem, const Hardware &HW);
  bool takeShape(llvm::StringRef Stem, const Hardware &HW, unsigned SourceBits,
                 unsigned ResultBits);
  Place sourcePlace(const Factor &F, unsigned Block, unsigned Line,
                    unsigned K) const;
  Place resultPlace(unsigned Block, unsigned Row, unsigned Column) const;
  unsigned laneOfB(unsigned Lane) const;
  /// The rows of A or the columns of B, of one block after another.
  std::vector<double> unpack(bool IsB, const Operands &In) const;

  Generation Gen;
  unsigned WaveSize;
  /// Each of the blocks is a product of Size by Depth and Depth by Size.
  unsigned Size, Depth, Blocks = 1;
  /// The lanes over which one row of A is spread.
  unsigned Groups = 1;
  Factor A, B;
  ElementFormat Sum;
  bool NegatesC = false, TakesAbsC = false, Saturates = false;
  /// On gfx11, a result of 16 bits takes this half of each register.
  unsigned Half = 0;
  unsigned Cbsz = 0, Abid = 0, Blgp = 0;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_MATRIX_H
