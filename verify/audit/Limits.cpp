//===- Limits.cpp - Use beyond a kernel's descriptor ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/audit/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace wavesel;
using namespace wavesel::audit;

namespace {
/// The least value of each VGPR that cannot be negative. An address of LDS may
/// be, with an offset that brings it back.
class LowerBounds {
public:
  explicit LowerBounds(const Routine &F);

  /// At a block that can be entered in several ways.
  void forgetRewritten();
  void forgetAll() { Least = {}; }
  void update(const Decoded &I);
  std::optional<uint64_t> of(const Decoded &I, unsigned Index) const;

private:
  static constexpr unsigned NumVgprs = 256;
  std::array<std::optional<uint64_t>, NumVgprs> Least;
  std::array<unsigned, NumVgprs> Writes{};
};
} // namespace

static constexpr Operands VgprResults{{Usage::Result}, {File::Vgpr}};

LowerBounds::LowerBounds(const Routine &F) {
  // A kernel starts with the ids of its work-items.
  if (F.Own.IsKernel)
    Least[0] = Least[1] = Least[2] = 0;
  for (const Decoded &I : F.Code)
    for (const Operand &O : I.operands(VgprResults))
      for (unsigned Register : seq_inclusive(O.first(), O.last()))
        ++Writes[Register % NumVgprs];
  for (unsigned Register : seq(3u))
    ++Writes[Register];
}

void LowerBounds::forgetRewritten() {
  for (auto [Bound, Count] : zip(Least, Writes))
    if (Count > 1)
      Bound.reset();
}

std::optional<uint64_t> LowerBounds::of(const Decoded &I,
                                        unsigned Index) const {
  if (const Operand *O = I.registerAt(Index))
    return O->In == File::Vgpr ? Least[O->first() % NumVgprs] : std::nullopt;
  const std::optional<int64_t> Value = I.immediateAt(Index);
  if (!Value || !isUInt<24>(*Value))
    return std::nullopt;
  return *Value;
}

void LowerBounds::update(const Decoded &I) {
  std::optional<uint64_t> Result;
  if (I.is(Is::Valu) && I.Machine.size() <= 3) {
    const std::optional<uint64_t> A = of(I, 1), B = of(I, 2);
    const std::optional<int64_t> Shift = I.immediateAt(1);
    if (I.Mnemonic == "v_mov_b32")
      Result = A;
    else if (I.Mnemonic == "v_lshlrev_b32" && Shift && isUInt<3>(*Shift) && B &&
             isUInt<16>(*B))
      Result = *B << *Shift;
    else if (I.Mnemonic == "v_and_b32" && (A || B))
      Result = 0;
  }
  for (const Operand &O : I.operands(VgprResults))
    for (unsigned Register : seq_inclusive(O.first(), O.last()))
      Least[Register % NumVgprs] = Result;
}

/// The end of the bytes that \p I accesses, at least.
static uint64_t ldsEnd(const Decoded &I, const LowerBounds &Bounds) {
  const StringRef Name = I.Mnemonic;
  if (I.is(Is::LdsFree))
    return 0;
  const auto Address = I.operands({{Usage::OtherSource}, {File::Vgpr}});
  const std::optional<uint64_t> Base =
      Address.empty() ? std::nullopt : Bounds.of(I, Address.begin()->Index);
  // The last type in the name, as in ds_read2st64_b32 or ds_read_u8_d16_hi.
  unsigned Bits = 8;
  for (StringRef Word : split(Name, '_'))
    if (Word.size() > 1 && StringRef("buif").contains(Word[0]))
      to_integer(Word.drop_front(), Bits, 10);
  if (!Base || Name.contains("_tr"))
    return 1;
  const bool IsPair =
      Name.contains("2_") || Name.contains("2st64") || Name.contains("2addr");
  const unsigned Stride =
      !IsPair ? 1 : Bits / 8 * (Name.contains("64_") ? 64 : 1);
  return *Base + uint64_t(I.Offset) * Stride + Bits / 8;
}

Demands audit::demandsOf(const Routine &F) {
  Demands Needed;
  std::vector<unsigned> Entries(F.Blocks.size());
  for (const Block &B : F.Blocks)
    for (unsigned Next : B.Successors)
      ++Entries[Next];
  const bool IsGfx7 = F.On.is("-gfx8-insts");
  LowerBounds Bounds(F);
  for (auto [Number, B] : enumerate(F.Blocks)) {
    if (Entries[Number] != (Number != 0) ||
        (Number && !is_contained(F.Blocks[Number - 1].Successors, Number)))
      Bounds.forgetRewritten();
    for (unsigned Index : seq(B.Begin, B.End)) {
      const Decoded &I = F.Code[Index];
      auto Need = [&](Resource R, uint64_t Amount) {
        if (Amount > Needed[unsigned(R)].Amount)
          Needed[unsigned(R)] = {Amount, Index};
      };
      for (const Operand &O : I.Registers) {
        if (O.Does == Usage::Passed)
          continue;
        // Before gfx10, the special registers are the last of the allocation.
        if (O.In == File::Vgpr || O.In == File::Agpr)
          Need(O.In == File::Vgpr ? Resource::Vgprs : Resource::Agprs,
               O.last() + 1);
        else if (O.In == File::Vcc)
          Need(Resource::SpecialSgprs, 2);
        else if (O.In == File::Sgpr && O.first() < scalar::Vcc)
          Need(Resource::Sgprs, O.last() + 1);
        else if (O.In == File::Sgpr && O.first() >= scalar::FlatScratch)
          Need(Resource::SpecialSgprs,
               IsGfx7 || O.first() >= scalar::XnackMask ? 4 : 6);
      }
      if (I.is(Is::Lds))
        Need(Resource::Lds, ldsEnd(I, Bounds));
      if (I.Mnemonic.starts_with("scratch_"))
        Need(Resource::Scratch, 1);
      Bounds.update(I);
      if (I.is(Is::Call) || I.is(Is::Indexed))
        Bounds.forgetAll();
    }
  }
  return Needed;
}

std::vector<std::pair<Resource, Fault>>
audit::auditLimits(const Symbol &Kernel, const Decoder &On,
                   const Demands &Needed, std::optional<uint64_t> DynamicLds) {
  const kernel_descriptor_t &D = *Kernel.Descriptor;
  std::vector<std::pair<Resource, Fault>> Faults;
  auto Amount = [&](Resource R) { return Needed[unsigned(R)].Amount; };
  auto Check = [&](Resource R, uint64_t Wanted, uint64_t Declared,
                   StringRef Unit, StringRef Directive, uint64_t Setting) {
    if (Amount(R) && Wanted > Declared)
      Faults.emplace_back(
          R, Fault{Severity::Wrong, "descriptor",
                   formatv("it needs {0} {1}, and its descriptor declares {2}",
                           Wanted, Unit, Declared),
                   formatv("set `.amdhsa_{0}` to {1} or more", Directive,
                           Setting)});
  };

  const bool IsUnified = On.is("+gfx90a-insts,-gfx10-insts");
  const unsigned Granule = On.is("+1024-addressable-vgprs") ? 16
                           : IsUnified || On.WaveSize == 32 ? 8
                                                            : 4;
  const unsigned Vgprs =
      Granule *
      (1 + AMDHSA_BITS_GET(D.compute_pgm_rsrc1,
                           COMPUTE_PGM_RSRC1_GRANULATED_WORKITEM_VGPR_COUNT));
  const unsigned FirstAgpr =
      !IsUnified
          ? 0
          : 4 + 4 * AMDHSA_BITS_GET(D.compute_pgm_rsrc3,
                                    COMPUTE_PGM_RSRC3_GFX90A_ACCUM_OFFSET);
  const uint64_t V = Amount(Resource::Vgprs), A = Amount(Resource::Agprs),
                 S = Amount(Resource::Sgprs);
  if (IsUnified && V <= Vgprs)
    Check(Resource::Vgprs, V, FirstAgpr, "VGPRs below its AGPRs",
          "accum_offset", alignTo(V, 4));
  else
    Check(Resource::Vgprs, V, Vgprs, "VGPRs", "next_free_vgpr", V);
  Check(Resource::Agprs, A, Vgprs - std::min(Vgprs, FirstAgpr), "AGPRs",
        "next_free_vgpr", FirstAgpr + A);
  if (On.is("-gfx10-insts"))
    Check(Resource::Sgprs, S + Amount(Resource::SpecialSgprs),
          8 + 8 * AMDHSA_BITS_GET(
                      D.compute_pgm_rsrc1,
                      COMPUTE_PGM_RSRC1_GRANULATED_WAVEFRONT_SGPR_COUNT),
          Amount(Resource::SpecialSgprs) ? "SGPRs, special ones included"
                                         : "SGPRs",
          "next_free_sgpr", S);
  if (!AMDHSA_BITS_GET(D.kernel_code_properties,
                       KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK))
    Check(Resource::Scratch, 1, D.private_segment_fixed_size,
          "or more bytes of scratch", "private_segment_fixed_size", 4);

  const size_t Before = Faults.size();
  const uint64_t Lds = Amount(Resource::Lds);
  if (!Kernel.HasDynamicLds || DynamicLds)
    Check(Resource::Lds, Lds,
          SaturatingAdd<uint64_t>(D.group_segment_fixed_size,
                                  DynamicLds.value_or(0)),
          "or more bytes of LDS", "group_segment_fixed_size", Lds);
  if (Faults.size() == Before)
    return Faults;
  Fault &Own = Faults.back().second;
  if (DynamicLds.value_or(0))
    Own.Message += " with --dynamic-lds";
  else
    Own.Fix += ", or give what the launch adds as --dynamic-lds";
  // HIP and Triton leave no trace of the LDS that a launch adds.
  if (!DynamicLds && Kernel.HasMetadata && !D.group_segment_fixed_size)
    Own.Level = Severity::Note;
  return Faults;
}
