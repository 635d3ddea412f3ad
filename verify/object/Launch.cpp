//===- Launch.cpp - The state in which a wave starts ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/object/Launch.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace wavesel;
using namespace wavesel::code;

Error code::checkDescriptor(const MirFunction &F, const audit::Symbol &Kernel,
                            const Hardware &HW, uint64_t LdsBytes,
                            ScratchNeed Scratch) {
  if (!Kernel.Descriptor)
    return createStringError("the kernel has no descriptor");
  const kernel_descriptor_t &D = *Kernel.Descriptor;
  auto Differs = [](const Twine &What) {
    return createStringError("its descriptor does not give it " + What);
  };
  StringMap<unsigned> Places;
  unsigned Next = 0;
  // In the order of their bits in the descriptor.
  static constexpr std::pair<StringLiteral, unsigned> User[] = {
      {"privateSegmentBuffer", 4}, {"dispatchPtr", 2}, {"queuePtr", 2},
      {"kernargSegmentPtr", 2},    {"dispatchID", 2},  {"flatScratchInit", 2},
      {"privateSegmentSize", 1}};
  for (auto [Bit, Own] : enumerate(User))
    if (D.kernel_code_properties >> Bit & 1)
      Places[Own.first] = std::exchange(Next, Next + Own.second);
  Places["firstKernArgPreloadReg"] = Next;
  const uint32_t Bits = D.compute_pgm_rsrc2;
  const unsigned UserCount = Bits >> 1 & 31;
  if (Next + F.PreloadedDwords > UserCount)
    return Differs("all its user SGPRs");
  Next = UserCount;
  for (auto [Index, Axis] : enumerate(StringRef("XYZ"))) {
    const bool IsSet = Bits & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X
                                  << Index;
    if (IsSet)
      Places[std::string("workGroupID") + Axis] = Next++;
    // From gfx12 on, these arrive in registers that machine IR does not list.
    else if (!F.MF->getFunction().hasFnAttribute(
                 std::string("amdgpu-no-workgroup-id-") + toLower(Axis)) &&
             HW.Gen >= Generation::Gfx12)
      return Differs("the id of its work-group");
    if (F.Arguments.contains(std::string("workItemID") + Axis) &&
        AMDHSA_BITS_GET(Bits, COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID) <
            Index)
      return Differs("the ids of its work-items");
  }
  Next += bool(Bits & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO);
  if (Bits & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT)
    Places["privateSegmentWaveByteOffset"] = Next;
  const bool UsesScratch = Scratch.Bytes || Scratch.IsOpen;
  if (D.private_segment_fixed_size < Scratch.Bytes ||
      (Scratch.IsOpen &&
       !(D.kernel_code_properties & KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK)) ||
      (UsesScratch && !(Bits & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT)))
    return Differs("its scratch");
  for (const auto &[Name, Own] : F.Arguments) {
    const std::optional<audit::Operand> Place =
        audit::Operand::named(Own.Register);
    // Only the prologue of a kernel with a stack reads the wave's offset in it.
    if (StringRef(Own.Register).starts_with("SGPR") &&
        (Name != "privateSegmentWaveByteOffset" || UsesScratch) &&
        (!Places.contains(Name) || Places.lookup(Name) != Place->first()))
      return Differs(Name);
  }
  if (HW.Gen >= Generation::Gfx10 &&
      bool(D.kernel_code_properties &
           KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32) != (HW.WaveSize == 32))
    return Differs("its wave size");
  if (D.group_segment_fixed_size != LdsBytes)
    return Differs("its LDS");
  if (D.kernarg_size < F.ExplicitKernArgBytes ||
      D.kernarg_preload != F.PreloadedDwords)
    return Differs("its arguments");
  return Error::success();
}

std::optional<ShaderRegisters> code::registersOf(const audit::Image &Object,
                                                 audit::Location Shader) {
  // Not a register: LLVM ends a function's list with its count of spills.
  constexpr uint32_t SpilledVgprs = 8;
  StringRef List;
  for (const object::SectionRef &Section : Object.File->sections())
    if (expectedToOptional(Section.getName()) == ".AMDGPU.config")
      List = expectedToOptional(Section.getContents()).value_or("");
  size_t Earlier = count_if(Object.Symbols, [&](const auto &Own) {
    return Own.second.IsFunction && Own.first < Shader;
  });
  for (ShaderRegisters Own; List.size() >= 8; List = List.drop_front(8)) {
    const uint32_t Address = support::endian::read32le(List.data());
    if (!Earlier)
      Own[Address] = support::endian::read32le(List.data() + 4);
    if (Address == SpilledVgprs && !Earlier--)
      return Own;
  }
  return std::nullopt;
}

/// The hardware lays out the inputs of one mask, and fills those of the other.
Error code::checkInputs(const MirFunction &F, const ShaderRegisters &Asked) {
  constexpr uint64_t Filled = 0x286cc, Placed = 0x286d0;
  if (F.MF->getFunction().getCallingConv() == CallingConv::AMDGPU_PS &&
      (Asked.lookup(Placed) != F.PlacedInputs ||
       F.ReadInputs & ~Asked.lookup(Filled)))
    return createStringError("its registers do not give it its inputs");
  return Error::success();
}

uint32_t code::modeOf(uint32_t Expected, uint32_t Resources,
                      const Hardware &HW) {
  const uint32_t Floats =
      (Resources >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT & 255) |
      (Resources & COMPUTE_PGM_RSRC1_GFX9_PLUS_FP16_OVFL
           ? unsigned(FloatMode::ClampsOverflow)
           : 0);
  if (HW.Gen >= Generation::Gfx12)
    return (Expected & ~255) | Floats;
  return Floats |
         (Resources & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP
              ? unsigned(FloatMode::ClampsNaNToZero)
              : 0) |
         (Resources & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE
              ? unsigned(FloatMode::QuietsNaNs)
              : 0);
}
