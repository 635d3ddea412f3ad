//===- Images.cpp - What the texture unit is given ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/isa/Images.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

ArrayRef<ImageKind> wavesel::imageKinds() {
  static constexpr ImageKind Kinds[] = {
      {"1d", 1, false},     {"2d", 2, false},        {"3d", 3, false},
      {"cube", 2, true},    {"1darray", 1, true},    {"2darray", 2, true},
      {"2dmsaa", 2, false}, {"2darraymsaa", 2, true}};
  return Kinds;
}

// Each further dword of the instruction holds four register numbers. gfx10 has
// up to three, of which gfx10.1 can use one, and gfx11 has one. gfx12 has fixed
// fields, and the sampler takes the place of the fifth.
unsigned wavesel::maxScatteredAddresses(const Hardware &HW,
                                        bool HasSamplerForm) {
  if (HW.Gen < Generation::Gfx10)
    return 1;
  if (HW.Gen == Generation::Gfx10)
    return StringRef(HW.Name).starts_with("gfx101") ? 1 + 4 : 1 + 3 * 4;
  return HW.Gen >= Generation::Gfx12 && HasSamplerForm ? 4 : 5;
}

// Halves are packed in their order. But the offset, the bias, the value to
// compare with, each direction's derivatives and the coordinates start a dword.
ImageAddress::ImageAddress(StringRef Stem, const ImageKind &Kind,
                           ArrayRef<Term> Parts)
    : HasHalfCoordinates(Parts.back().width() == 16) {
  const auto Words = split(Stem, '_');
  const unsigned Leading = count_if(Words, [](StringRef Word) {
    return Word == "O" || Word == "B" || Word == "C";
  });
  const unsigned PerDirection =
      is_contained(Words, "D") || is_contained(Words, "CD") ? Kind.Derivatives
                                                            : 0;
  HasHalfDerivatives = PerDirection && Parts[Leading].width() == 16;
  for (auto [Index, Part] : enumerate(Parts)) {
    const bool Starts = Index <= Leading || Index == Leading + PerDirection ||
                        Index == Leading + 2 * PerDirection;
    if (!Starts && Dwords.back().width() == 16)
      Dwords.back() = concat(Part, Dwords.back());
    else
      Dwords.push_back(Part);
  }
}
