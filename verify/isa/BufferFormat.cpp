//===- BufferFormat.cpp - Typed elements of buffers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/BufferFormat.h"
#include "verify/semantics/Float.h"

using namespace llvm;
using namespace wavesel;

static constexpr unsigned InOrder = 07654;

namespace {
struct Layout {
  std::array<unsigned, 4> Widths;
  /// A bit for each kind of number that gfx10 and gfx11 have in this layout.
  unsigned OnGfx10, OnGfx11;
};
} // namespace

/// In the order of the data formats before gfx10, from 1.
static constexpr Layout Layouts[] = {{{8}, 0x3f, 0x3f},
                                     {{16}, 0xbf, 0xbf},
                                     {{8, 8}, 0x3f, 0x3f},
                                     {{32}, 0xb0, 0xb0},
                                     {{16, 16}, 0xbf, 0xbf},
                                     {{11, 11, 10}, 0xbf, 0x80},
                                     {{10, 11, 11}, 0xbf, 0x80},
                                     {{2, 10, 10, 10}, 0x3f, 0x33},
                                     {{10, 10, 10, 2}, 0x3f, 0x3f},
                                     {{8, 8, 8, 8}, 0x3f, 0x3f},
                                     {{32, 32}, 0xb0, 0xb0},
                                     {{16, 16, 16, 16}, 0xbf, 0xbf},
                                     {{32, 32, 32}, 0xb0, 0xb0},
                                     {{32, 32, 32, 32}, 0xb0, 0xb0}};

/// From gfx10, one number counts through the pairs of layout and kind. These
/// are the pairs, as a typed instruction had them before.
static SmallVector<unsigned, 80> unifiedFormats(const Hardware &HW) {
  SmallVector<unsigned, 80> Pairs = {0};
  for (auto [Index, L] : enumerate(Layouts))
    for (unsigned Kind : seq(8))
      if ((HW.Gen == Generation::Gfx10 ? L.OnGfx10 : L.OnGfx11) >> Kind & 1)
        Pairs.push_back((Index + 1) | Kind << 4);
  return Pairs;
}

uint32_t BufferFormat::floatsInDescriptor(unsigned Count, const Hardware &HW) {
  const unsigned Data = std::array{4, 11, 13, 14}[Count - 1];
  if (HW.Gen < Generation::Gfx10)
    return InOrder | Float << 12 | Data << 15;
  const auto Pairs = unifiedFormats(HW);
  return InOrder | (find(Pairs, Data | Float << 4) - Pairs.begin()) << 12;
}

std::optional<BufferFormat> BufferFormat::of(const MachineOp &I,
                                             const Hardware &HW,
                                             const APInt &Descriptor) {
  const bool IsTyped = I->Memory.Family == MemoryFamily::TypedBuffer;
  const unsigned Last = Descriptor.extractBitsAsZExtValue(32, 96);
  unsigned Pair = IsTyped ? I[Role::Format]
                  : HW.Gen < Generation::Gfx10
                      ? (Last >> 15 & 15) | (Last >> 12 & 7) << 4
                      : Last >> 12 & (HW.Gen == Generation::Gfx10 ? 127 : 63);
  if (HW.Gen >= Generation::Gfx10) {
    const auto Pairs = unifiedFormats(HW);
    Pair = Pair < Pairs.size() ? Pairs[Pair] : 0;
  }
  const unsigned Data = (Pair & 15) - 1, Kind = Pair >> 4 & 7;
  if (Data >= std::size(Layouts) || !(Layouts[Data].OnGfx10 >> Kind & 1) ||
      (Kind == Float && Layouts[Data].Widths[0] < 16))
    return std::nullopt;
  BufferFormat F;
  F.Widths.assign(Layouts[Data].Widths.begin(), find(Layouts[Data].Widths, 0u));
  F.Kind = static_cast<Number>(Kind);
  F.Selectors = IsTyped ? InOrder : Last;
  return F;
}

unsigned BufferFormat::bytes() const { return sum_of(Widths) / 8; }

ElementFormat BufferFormat::inMemory(unsigned Index) const {
  return {Widths[Index],
          Kind == Float ? &floats::format(Widths[Index]) : nullptr,
          bool(Kind & 1)};
}

ElementFormat BufferFormat::inRegister(unsigned Bits) const {
  return {Bits, Kind == UInt || Kind == SInt ? nullptr : &floats::format(Bits),
          Kind == SInt};
}

double BufferFormat::unit(unsigned Index) const {
  return Kind <= SNorm ? maxUIntN(Widths[Index] - (Kind == SNorm)) : 1;
}

APInt BufferFormat::load(const std::optional<APInt> &Element, unsigned Index,
                         unsigned Bits) const {
  const ElementFormat To = inRegister(Bits);
  const unsigned Selector = Selectors >> 3 * Index & 7, From = Selector - 4;
  if (Selector < 4 || !Element)
    return To.write(Selector == 1);
  // The components that a format lacks are 0, 0 and 1.
  if (From >= Widths.size())
    return To.write(From == 3);
  const APInt Own = Element->extractBits(
      Widths[From], sum_of(ArrayRef(Widths).take_front(From)));
  if (Kind >= UInt && Widths[From] == Bits)
    return Own;
  const double Value = inMemory(From).read(Own) / unit(From);
  return To.write(Kind == SNorm ? std::max(Value, -1.0) : Value);
}

APInt BufferFormat::store(ArrayRef<APInt> Components) const {
  APInt Element = APInt::getZeroWidth();
  for (auto [Index, Width] : enumerate(Widths)) {
    APInt Own = Components[Index];
    if (Kind < UInt || Own.getBitWidth() != Width) {
      const double Value = inRegister(Own.getBitWidth()).read(Own);
      Own = inMemory(Index).write(
          (Kind == SNorm ? std::max(Value, -1.0) : Value) * unit(Index),
          Kind != Float);
    }
    Element = Index ? Own.concat(Element) : Own;
  }
  return Element;
}
