//===- OpenPoints.cpp - Where documents disagree --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/semantics/OpenPoints.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

static constexpr std::pair<StringLiteral, bool Assumptions::*> Named[] = {
    {"smem-masks-sum", &Assumptions::SmemMasksSum},
    {"voffset-wraps", &Assumptions::VoffsetWraps},
    {"plain-descriptor", &Assumptions::PlainDescriptor},
    {"in-bounds-buffers", &Assumptions::InBoundsBuffers}};

Assumptions Assumptions::defaults(const Hardware &HW) {
  Assumptions Assumed;
  Assumed.SmemMasksSum = HW.Gen <= Generation::Gfx10;
  Assumed.VoffsetWraps =
      HW.Gen >= Generation::Gfx9 && HW.Gen <= Generation::Gfx12;
  Assumed.PlainDescriptor = true;
  return Assumed;
}

Expected<Assumptions> Assumptions::parse(StringRef List) {
  Assumptions Assumed;
  if (List == "none")
    return Assumed;
  SmallVector<StringRef> Names;
  List.split(Names, ',');
  for (StringRef Name : Names) {
    const auto *It =
        find_if(Named, [&](const auto &Row) { return Row.first == Name; });
    if (It == std::end(Named))
      return createStringError("unknown assumption '" + Name +
                               "'; give 'none' or some of " +
                               join(make_first_range(Named), ", "));
    Assumed.*It->second = true;
  }
  return Assumed;
}

SmallVector<StringRef, 4> Assumptions::names() const {
  SmallVector<StringRef, 4> Names;
  for (auto [Name, Member] : Named)
    if (this->*Member)
      Names.push_back(Name);
  return Names;
}

OpenPoints OpenPoints::likeliest(const Hardware &HW) {
  OpenPoints R;
  R.HW = HW;
  R.SmemMasksBase = R.SmemMasksOffsets =
      Term::boolean(HW.Gen >= Generation::Gfx11);
  R.SubDwordAlignsBase = Term::boolean(HW.Gen < Generation::Gfx12);
  R.ScalarOffsetWraps = R.ScalarBoundIgnoresStride = R.IndexProductWraps =
      Term::boolean(false);
  R.VoffsetWraps = Term::boolean(HW.Gen != Generation::Gfx1250);
  R.SoffsetIsChecked =
      Term::boolean(HW.Gen <= Generation::Gfx7 || HW.Gen >= Generation::Gfx11);
  R.LastByteIsChecked = Term::boolean(HW.Gen >= Generation::Gfx11);
  R.VectorMasksAddress = Term::boolean(!HW.AllowsUnalignedAccess);
  R.SharedAperture = Term::constant(32, 0x10000);
  R.PrivateAperture = Term::constant(32, 0x20000);
  return R;
}

OpenPoints OpenPoints::open(const Hardware &HW, const Assumptions &Assumed) {
  OpenPoints R = likeliest(HW);
  R.Assumed = Assumed;
  auto OpenIf = [](bool IsOpen, Term &Choice, StringRef Name) {
    if (IsOpen)
      Choice = Term::variable(Name, Choice.width());
  };
  if (Assumed.SmemMasksSum)
    R.SmemMasksBase = R.SmemMasksOffsets = Term::boolean(false);
  if (Assumed.VoffsetWraps)
    R.VoffsetWraps = Term::boolean(true);
  OpenIf(!Assumed.SmemMasksSum, R.SmemMasksBase, "U1.masks_base");
  OpenIf(!Assumed.SmemMasksSum, R.SmemMasksOffsets, "U1.masks_offsets");
  OpenIf(HW.Gen >= Generation::Gfx12 && !Assumed.SmemMasksSum,
         R.SubDwordAlignsBase, "U1.subdword_aligns_base");
  OpenIf(true, R.ScalarOffsetWraps, "U2.offset_wraps");
  OpenIf(!Assumed.PlainDescriptor, R.ScalarBoundIgnoresStride,
         "U3.bound_ignores_stride");
  OpenIf(!Assumed.VoffsetWraps && HW.Gen != Generation::Gfx1250, R.VoffsetWraps,
         "U4.voffset_wraps");
  OpenIf(HW.Gen >= Generation::Gfx8, R.SoffsetIsChecked,
         "U5.soffset_is_checked");
  OpenIf(HW.Gen == Generation::Gfx10, R.LastByteIsChecked,
         "U6.last_byte_is_checked");
  OpenIf(!HW.AllowsUnalignedAccess, R.VectorMasksAddress, "U7.masks_address");
  OpenIf(true, R.IndexProductWraps, "U7.index_product_wraps");
  OpenIf(true, R.SharedAperture, "shared_aperture");
  OpenIf(true, R.PrivateAperture, "private_aperture");
  return R;
}

Term OpenPoints::apertureOf(const Term &Address) const {
  Term High = Address.extract(32, 32);
  return ite(eq(High, SharedAperture), Term::constant(2, 1),
             ite(eq(High, PrivateAperture), Term::constant(2, 2),
                 Term::constant(2, 0)));
}
