//===- Hardware.cpp - What a chip is, for the semantics -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/semantics/Hardware.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;
using namespace wavesel;

Expected<Hardware> Hardware::forChip(StringRef Chip, const Triple &TT) {
  if (!TT.isAMDGCN())
    return createStringError("'" + TT.str() + "' is not an amdgcn triple");
  if (AMDGPU::parseArchAMDGCN(Chip) == AMDGPU::GK_NONE)
    return createStringError("unknown chip '" + Chip +
                             "'; 'llc -mtriple=amdgcn -mcpu=help' lists them");
  std::string Problem;
  const Target *T = TargetRegistry::lookupTarget(TT, Problem);
  if (!T)
    return createStringError(Problem);
  std::unique_ptr<MCSubtargetInfo> STI(T->createMCSubtargetInfo(
      TT, Chip, TT.getOS() == Triple::AMDHSA ? "+unaligned-access-mode" : ""));
  return forSubtarget(*STI);
}

Hardware Hardware::forSubtarget(const MCSubtargetInfo &STI) {
  static constexpr std::pair<const char *, Generation> Generations[] = {
      {"+gfx1250-insts", Generation::Gfx1250},
      {"+gfx12-insts", Generation::Gfx12},
      {"+gfx11-insts", Generation::Gfx11},
      {"+gfx10-insts", Generation::Gfx10},
      {"+gfx9-insts", Generation::Gfx9},
      {"+gfx8-insts", Generation::Gfx8},
      {"+ci-insts", Generation::Gfx7}};
  // checkFeatures would also ask for the features that one implies.
  auto Has = [&](StringRef Feature) {
    return any_of(
        STI.getAllProcessorFeatures(), [&](const SubtargetFeatureKV &KV) {
          return Feature.drop_front() == KV.Key && STI.hasFeature(KV.Value);
        });
  };
  Hardware HW;
  HW.Name = STI.getCPU();
  for (auto [Feature, Gen] : Generations)
    if (Has(Feature))
      HW.Gen = std::max(HW.Gen, Gen);
  HW.WaveSize = HW.Gen < Generation::Gfx10 || Has("+wavefrontsize64") ? 64 : 32;
  HW.FlatIgnoresOffset = Has("+flat-segment-offset-bug");
  HW.LdsNeedsWholeAlignment = Has("+lds-misaligned-bug");
  HW.HasSystemCoherenceBit = HW.Gen == Generation::Gfx9 && Has("+gfx90a-insts");
  HW.AllowsUnalignedAccess =
      Has("+unaligned-access-mode") && Has("+unaligned-buffer-access");
  HW.StartsWithScratch = Has("+architected-flat-scratch");
  HW.PacksWorkItemIds = Has("+packed-tid");
  HW.IsCdna3 = Has("+gfx940-insts");
  HW.HasUnsignedZeroFp8 = HW.IsCdna3 && !Has("+gfx950-insts");
  HW.HasUnpackedD16 = Has("+unpacked-d16-vmem");
  for (unsigned Bytes : {32 << 10, 160 << 10, 320 << 10})
    if (Has("+addressablelocalmemorysize" + std::to_string(Bytes)))
      HW.LocalBytes = Bytes;
  return HW;
}

ImmediateField Hardware::scalarOffset() const {
  if (Gen <= Generation::Gfx7)
    return {8, false};
  if (Gen == Generation::Gfx8)
    return {20, false};
  // U10: LLVM stays below 2^19, but no source gives the field fewer bits.
  return {Gen <= Generation::Gfx11 ? 21u : 24u, true};
}

ImmediateField Hardware::bufferOffset() const {
  return Gen <= Generation::Gfx11 ? ImmediateField{12, false}
                                  : ImmediateField{24, true};
}

ImmediateField Hardware::flatOffset() const {
  ImmediateField Global = globalOffset();
  if (!Global.Bits || Gen >= Generation::Gfx12)
    return Global;
  return {Global.Bits - 1, false};
}

ImmediateField Hardware::globalOffset() const {
  if (Gen <= Generation::Gfx8)
    return {0, false};
  if (Gen == Generation::Gfx10)
    return {12, true};
  return {Gen <= Generation::Gfx11 ? 13u : 24u, true};
}
