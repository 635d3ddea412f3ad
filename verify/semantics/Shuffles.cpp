//===- Shuffles.cpp - Which lane a lane reads -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/semantics/Shuffles.h"

using namespace llvm;
using namespace wavesel;

std::optional<int> wavesel::dppSource(unsigned Control, int Lane) {
  const int Row = Lane & ~15, Column = Lane & 15, Amount = Control & 15;
  auto InRow = [Row](int From) {
    return From >= 0 && From < 16 ? Row + From : -1;
  };
  if (Control <= 0xff)
    return (Lane & ~3) + (Control >> 2 * (Lane & 3) & 3);
  switch (Control & ~15) {
  case 0x100: // row_shl
    return InRow(Column + Amount);
  case 0x110: // row_shr
    return InRow(Column - Amount);
  case 0x120: // row_ror
    return InRow((Column - Amount) & 15);
  case 0x150: // row_share
    return InRow(Amount);
  case 0x160: // row_xmask
    return InRow(Column ^ Amount);
  }
  switch (Control) {
  case 0x130: // wave_shl
    return Lane == 63 ? -1 : Lane + 1;
  case 0x134: // wave_rol
    return (Lane + 1) & 63;
  case 0x138: // wave_shr
    return Lane - 1;
  case 0x13c: // wave_ror
    return (Lane - 1) & 63;
  case 0x140: // row_mirror
    return Lane ^ 15;
  case 0x141: // row_half_mirror
    return Lane ^ 7;
  case 0x142: // row_bcast:15
    return Row - 1;
  case 0x143: // row_bcast:31
    return (Lane & 32) - 1;
  }
  return std::nullopt;
}

std::optional<unsigned> wavesel::swizzleSource(unsigned Pattern,
                                               unsigned Lane) {
  // The patterns from 0xe000 up shuffle for a Fourier transform.
  if (Pattern >= 0xe000)
    return std::nullopt;
  // A rotation keeps the bits of the lane that its mask has.
  if (const unsigned Kept = (Pattern & 31) | 32, By = Pattern >> 5 & 31;
      Pattern >= 0xc000)
    return (Lane & Kept) |
           ((Pattern & 0x400 ? Lane - By : Lane + By) & ~Kept & 31);
  if (Pattern & 0x8000)
    return (Lane & ~3) + (Pattern >> 2 * (Lane & 3) & 3);
  return (Lane & 32) +
         ((((Lane & Pattern) | Pattern >> 5) ^ Pattern >> 10) & 31);
}

unsigned wavesel::rowPermuteSource(uint64_t Selectors, unsigned Lane,
                                   bool Crosses) {
  return ((Lane & ~15) ^ 16 * Crosses) + (Selectors >> 4 * (Lane & 15) & 15);
}

unsigned wavesel::lanesBefore(unsigned Lane, uint32_t Mask, bool IsHigh) {
  return popcount(Mask & maskTrailingOnes<uint64_t>(Lane) >> 32 * IsHigh);
}

// The crossbar of LDS spans 32 lanes on gfx10 and gfx11.
unsigned wavesel::crossbarLane(const Hardware &HW, unsigned Lane,
                               uint64_t Address) {
  const unsigned Span =
      HW.Gen == Generation::Gfx10 || HW.Gen == Generation::Gfx11 ? 32
                                                                 : HW.WaveSize;
  return (Lane & -Span) + Address / 4 % Span;
}

// In each tile, the lanes have loaded the rows one after another, and each
// gets a column. gfx9's tiles have 16 lanes, and later ones are squares.
APInt wavesel::transposedColumn(const Hardware &HW, ArrayRef<APInt> Loaded,
                                unsigned Bits, unsigned Lane) {
  APInt Column(Loaded[Lane].getBitWidth(), 0);
  const unsigned Count = Column.getBitWidth() / Bits,
                 Tile = HW.Gen == Generation::Gfx9 ? 16 : Count;
  for (unsigned Index = 0; Index != Count; ++Index) {
    const unsigned At = Index * Tile + Lane % Tile;
    Column.insertBits(Loaded[Lane - Lane % Tile + At / Count].extractBits(
                          Bits, At % Count * Bits),
                      Index * Bits);
  }
  return Column;
}
