//===- Matrix.cpp - Matrix products ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The matrices are spread over the registers of all lanes. No manual gives the
// order in which the products are summed, so the sum is kept in a double and
// rounded once.
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Matrix.h"
#include "llvm/Support/Regex.h"
#include <cmath>

using namespace llvm;
using namespace wavesel;

/// Reads a stem like V_MFMA_F32_32X32X8F16 or V_WMMA_F32_16X16X16_FP8_BF8.
bool MatrixProduct::readName(StringRef Stem, const Hardware &HW) {
  static const Regex Shape(
      "^V_(MFMA|MFMA_SCALE|WMMA)_([A-Z]+[0-9]+)_([0-9]+)X([0-9]+)X([0-9]+)_?"
      "([A-Z][A-Z0-9]*)(_1K|_([BF][FP]8))?$");
  SmallVector<StringRef, 9> Parts;
  if (!Shape.match(Stem, &Parts) || Parts[3] != Parts[4] ||
      Parts[3].getAsInteger(10, Size) || Parts[5].getAsInteger(10, Depth))
    return false;
  StringRef Names[] = {Parts[2], Parts[6],
                       Parts[8].empty() ? Parts[6] : Parts[8]};
  // These take their formats from the fields that otherwise permute lanes.
  if (Parts[6] == "F8F6F4" && Gen == Generation::Gfx9) {
    static constexpr StringLiteral Formats[8] = {"FP8", "BF8", "FP6", "BF6",
                                                 "FP4", "",    "",    ""};
    Names[1] = Formats[std::exchange(Cbsz, 0) & 7];
    Names[2] = Formats[std::exchange(Blgp, 0) & 7];
  }
  for (auto [Name, Format] :
       zip(Names, std::array{&Sum, &A.Format, &B.Format})) {
    const auto Parsed = ElementFormat::parse(Name, HW.HasUnsignedZeroFp8);
    if (!Parsed)
      return false;
    *Format = *Parsed;
  }
  return true;
}

bool MatrixProduct::takeShape(StringRef Stem, const Hardware &HW,
                              unsigned SourceBits, unsigned ResultBits) {
  Gen = HW.Gen;
  WaveSize = HW.WaveSize;
  if (!readName(Stem, HW))
    return false;
  if (Gen == Generation::Gfx9)
    Blocks = ResultBits * WaveSize / (Sum.Bits * Size * Size);
  Groups = divideCeil(Depth * A.Format.Bits, SourceBits);
  // An encoding for the other wave size has too few registers.
  return Blocks && Groups * Blocks * Size <= WaveSize &&
         ResultBits * WaveSize >= Sum.Bits * Size * Size;
}

std::optional<MatrixProduct> MatrixProduct::named(StringRef Stem,
                                                  const Hardware &HW,
                                                  unsigned SourceBits,
                                                  unsigned ResultBits) {
  MatrixProduct P;
  return P.takeShape(Stem, HW, SourceBits, ResultBits) ? std::optional(P)
                                                       : std::nullopt;
}

std::optional<MatrixProduct> MatrixProduct::of(const MachineOp &I,
                                               const Hardware &HW,
                                               unsigned SourceBits,
                                               unsigned ResultBits) {
  MatrixProduct P;
  P.Cbsz = I[Role::Cbsz];
  P.Abid = I[Role::Abid];
  P.Blgp = I[Role::Blgp];
  if (!P.takeShape(I->Stem, HW, SourceBits, ResultBits) || P.Cbsz > 4)
    return std::nullopt;

  for (auto [F, R] :
       {std::pair(&P.A, Role::Src0Mods), {&P.B, Role::Src1Mods}}) {
    if (F->Format.Float)
      F->Negates = I[R] & (modifier::Negate | modifier::Absolute);
    else
      F->Format.IsSigned |= I[R] & modifier::Negate;
    F->ScaleByte = I[R] >> 2 & 3;
  }
  P.NegatesC = I[Role::Src2Mods] & modifier::Negate;
  P.TakesAbsC = I[Role::Src2Mods] & modifier::Absolute;
  P.Half = I[Role::Src2Mods] & modifier::TakesHigh ? 1 : 0;
  P.Saturates = I[Role::Clamp];
  // With doubles, the field that would permute B negates the three sources.
  if (P.Sum.Bits == 64) {
    const unsigned Bits = HW.Name != "gfx90a" ? P.Blgp : 0;
    P.A.Negates = Bits & 1 ? 3 : 0;
    P.B.Negates = Bits & 2 ? 3 : 0;
    P.NegatesC = Bits & 4;
    P.Cbsz = P.Blgp = 0;
  }
  return P;
}

APInt MatrixProduct::splat(uint64_t Constant, unsigned ResultBits) const {
  return APInt::getSplat(ResultBits, APInt(64, Constant).trunc(Sum.Bits));
}

MatrixProduct::Place MatrixProduct::sourcePlace(const Factor &F, unsigned Block,
                                                unsigned Line,
                                                unsigned K) const {
  // A lane has a run of neighbours, and of bytes no more than 16 in one run.
  unsigned Run = Depth / Groups;
  if (F.Format.Bits >= 8)
    Run = std::min(Run, 16u);
  return {(K / Run % Groups * Blocks + Block) * Size + Line,
          K / (Run * Groups) * Run + K % Run};
}

MatrixProduct::Place MatrixProduct::resultPlace(unsigned Block, unsigned Row,
                                                unsigned Column) const {
  const unsigned Rows = WaveSize / Size;
  if (Gen == Generation::Gfx11)
    return {Row % Rows * Size + Column,
            Sum.Bits == 16 ? Row / Rows * 2 + Half : Row / Rows};
  if (Gen >= Generation::Gfx12)
    return WaveSize == 32
               ? Place{Row / 8 * Size + Column, Row % 8}
               : Place{(Row / 8 + Row / 4 % 2 * 2) * Size + Column, Row % 4};
  // A lane has a run of rows in a run of registers. The smallest blocks lie
  // side by side in the lanes, and the others in registers of their own.
  const unsigned Run = Sum.Bits == 64 ? 1 : 4;
  if (Size == 4)
    return {(Row / Run * Blocks + Block) * Size + Column, Row % Run};
  return {Row / Run % Rows * Size + Column,
          Block * Size / Rows + Row / (Run * Rows) * Run + Row % Run};
}

unsigned MatrixProduct::laneOfB(unsigned Lane) const {
  if (Blgp >= 4)
    return Lane % 16 + 16 * (Blgp & 3);
  if (Blgp == 3)
    return (Lane + 16) % 64;
  return Blgp ? Lane % 32 + 32 * (Blgp - 1) : Lane;
}

std::vector<double> MatrixProduct::unpack(bool IsB, const Operands &In) const {
  const Factor &F = IsB ? B : A;
  const Lanes &Data = IsB ? In.B : In.A, &Scales = IsB ? In.ScaleB : In.ScaleA;
  const unsigned Span = 64 >> Cbsz;
  std::vector<double> Values;
  for (unsigned Line : seq(Blocks * Size))
    for (unsigned K : seq(Depth)) {
      auto [Lane, Element] = sourcePlace(F, Line / Size, Line % Size, K);
      Lane = IsB ? laneOfB(Lane) : (Lane % Span + Span * Abid) % 64;
      double Value = F.Format.read(Data[Lane], Element);
      if (!Scales.empty()) {
        // Each 32 elements of a line share a power of two.
        const int Exponent =
            Scales[K / 32 * Size + Line].extractBitsAsZExtValue(
                8, 8 * F.ScaleByte);
        Value = Exponent == 255 ? NAN : std::ldexp(Value, Exponent - 127);
      }
      Values.push_back(F.Negates >> Element % 2 & 1 ? -Value : Value);
    }
  return Values;
}

std::optional<unsigned> MatrixProduct::findStrayLane(const Operands &In) const {
  for (unsigned Lane : seq(Gen == Generation::Gfx11 ? WaveSize : 0))
    if (In.A[Lane] != In.A[Lane % Size] || In.B[Lane] != In.B[Lane % Size])
      return Lane;
  return std::nullopt;
}

void MatrixProduct::evaluate(const Operands &In, Lanes &Result) const {
  const std::vector<double> Rows = unpack(/*IsB=*/false, In),
                            Columns = unpack(/*IsB=*/true, In);
  for (unsigned Line : seq(Blocks * Size))
    for (unsigned Column : seq(Size)) {
      const unsigned Block = Line / Size;
      const auto [Lane, Element] = resultPlace(Block, Line % Size, Column);
      double Total = Sum.read(In.C[Lane], Element);
      Total = TakesAbsC ? std::abs(Total) : Total;
      Total = NegatesC ? -Total : Total;
      for (unsigned K : seq(Depth))
        Total = std::fma(Rows[Line * Depth + K],
                         Columns[(Block * Size + Column) * Depth + K], Total);
      Result[Lane].insertBits(Sum.write(Total, Saturates), Element * Sum.Bits);
    }
}
