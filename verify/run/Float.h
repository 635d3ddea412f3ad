//===- Float.h - Floating-point VALU instructions ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_FLOAT_H
#define WAVESEL_VERIFY_RUN_FLOAT_H

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringMap.h"
#include <array>
#include <functional>

namespace wavesel::run {

/// The IEEE format of 16, 32 or 64 bits.
const llvm::fltSemantics &floatFormat(unsigned Width);
llvm::APFloat floatFromBits(unsigned Width, uint64_t Bits);
llvm::APFloat floatConstant(unsigned Width, double Value);
llvm::APFloat convertFloat(
    llvm::APFloat Value, const llvm::fltSemantics &Format,
    llvm::RoundingMode Rounding = llvm::RoundingMode::NearestTiesToEven);
inline uint64_t bitsOf(const llvm::APFloat &Value) {
  return Value.bitcastToAPInt().getZExtValue();
}
/// \p Value, or a zero of its sign if it is denormal.
llvm::APFloat flushed(const llvm::APFloat &Value);

/// The MODE register. Its rules for 64 bits also apply to 16.
struct FloatMode {
  /// These two flush denormals if the mode says so.
  llvm::APFloat read(unsigned Width, uint64_t Value) const;
  uint64_t write(const llvm::APFloat &Value) const;
  llvm::RoundingMode rounding(unsigned Width) const;
  bool clampsNaNToZero() const { return Bits >> 8 & 1; }
  bool quietsSignalingNaNs() const { return Bits >> 9 & 1; }

  uint32_t Bits = 0;
};

/// One lane's sources, after their modifiers.
struct LaneInput {
  llvm::APFloat operator[](unsigned Index) const {
    return Mode.read(Widths[Index], Bits[Index]);
  }
  /// Of the format of src0.
  llvm::RoundingMode rounding() const { return Mode.rounding(Widths[0]); }

  std::array<uint64_t, 4> Bits = {};
  llvm::ArrayRef<unsigned> Widths;
  FloatMode Mode;
};

struct LaneResult {
  LaneResult(uint64_t Bits, bool Flag = false) : Bits(Bits), Flag(Flag) {}

  uint64_t Bits;
  bool Flag;
};

/// What a VALU instruction computes for one lane. It follows AluOp, but on
/// numbers only: no proof looks inside floating point.
struct LaneOp {
  enum ResultKind { Integer, Float };

  llvm::SmallVector<unsigned, 4> Sources;
  /// 0 for a compare.
  unsigned Width = 0;
  ResultKind Gives = Integer;
  std::function<LaneResult(const LaneInput &)> Evaluate;
  bool WritesFlag = false;
};

/// Finds a row by an opcode's stem, such as V_ADD_F32, or gives null.
const LaneOp *findFloatOp(llvm::StringRef Mnemonic);

using FloatTable = llvm::StringMap<LaneOp>;
void addFloatArithmetic(FloatTable &Table, unsigned Width);
void addFloatCompares(FloatTable &Table, unsigned Width);
void addFloatDivision(FloatTable &Table, unsigned Width);
void addFloatConversions(FloatTable &Table);

/// The row for \p Stem on floats of \p Width bits.
LaneOp &floatRow(FloatTable &Table, const llvm::Twine &Stem, unsigned Width);

/// An instruction whose sources and result have one format.
LaneOp floatOp(unsigned Width, unsigned NumSources,
               std::function<llvm::APFloat(const LaneInput &)> Compute);

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_FLOAT_H
