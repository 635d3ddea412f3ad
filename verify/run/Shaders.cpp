//===- Shaders.cpp - What PAL and Mesa know of a shader -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "verify/run/Shaders.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace wavesel;
using namespace wavesel::run;

/// The registers that a driver sets, by the numbers of their dwords.
enum : unsigned {
  DispatchInitiator = 0x2e00,
  ComputeResources = 0x2e12,
  ComputeScratch = 0x2e18,
  GraphicsScratch = 0xa1ba,
  /// Not a register: LLVM ends a function's list with its count of spills.
  SpilledVgprs = 2
};

/// LLVM's default for a shader: denormals are kept, and a clamped NaN is 0.
static constexpr uint32_t DefaultResources = 0x2f0000;

static Kernel shaderAt(uint64_t Entry, StringRef Name, unsigned WaveSize) {
  Kernel K;
  K.Name = Name;
  K.Entry = Entry;
  K.IsCompute = false;
  K.MaxGroupSize = 1024;
  K.Descriptor.compute_pgm_rsrc1 = DefaultResources;
  if (WaveSize == 32)
    K.Descriptor.kernel_code_properties =
        KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32;
  return K;
}

/// Pairs of an address and a value, for one function after another.
static Error readMesa(StringRef List, unsigned WaveSize, CodeObject &Object) {
  using support::endian::read32le;
  for (const auto &[Entry, Name] : Object.Functions) {
    Kernel K = shaderAt(Entry, Name, WaveSize);
    for (unsigned Register = 0; Register != SpilledVgprs;
         List = List.drop_front(8)) {
      if (List.size() < 8)
        return createStringError("its .AMDGPU.config does not describe '" +
                                 Name + "'");
      Register = read32le(List.data()) / 4;
      const uint32_t Value = read32le(List.data() + 4);
      if (Register == ComputeResources) {
        K.IsCompute = true;
        K.Descriptor.compute_pgm_rsrc1 = Value;
      } else if (Register == ComputeScratch || Register == GraphicsScratch) {
        const unsigned Unit = Object.HW.Gen >= Generation::Gfx11 ? 256 : 1024;
        K.Descriptor.private_segment_fixed_size =
            (Value >> 12) * (Unit / WaveSize);
      }
    }
    Object.Kernels.push_back(std::move(K));
  }
  return Error::success();
}

/// The entry \p Key of \p Node; empty if there is none.
template <typename KeyT>
static msgpack::DocNode member(msgpack::DocNode Node, KeyT Key) {
  return !Node.isEmpty() && Node.isMap() ? Node.getMap()[Key]
                                         : msgpack::DocNode();
}

static uint64_t numberOr(msgpack::DocNode Node, uint64_t Default) {
  if (Node.isEmpty())
    return Default;
  return Node.getKind() == msgpack::Type::UInt      ? Node.getUInt()
         : Node.getKind() == msgpack::Type::Boolean ? Node.getBool()
                                                    : Default;
}

static void readStage(msgpack::DocNode Pipeline, bool IsCompute,
                      msgpack::DocNode Stage, unsigned WaveSize,
                      CodeObject &Object) {
  const msgpack::DocNode Symbol = member(Stage, ".entry_point_symbol"),
                         Registers = member(Pipeline, ".registers");
  const auto Function = find_if(Object.Functions, [&](const auto &Own) {
    return !Symbol.isEmpty() && Symbol.isString() &&
           Own.second == Symbol.getString();
  });
  if (Function == Object.Functions.end())
    return;
  // Up to version 2 the metadata has registers, and then named fields.
  uint32_t Resources =
      numberOr(member(Stage, ".float_mode"), 0xf0)
          << COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT |
      COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP |
      numberOr(member(Stage, ".ieee_mode"), 0)
          << COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE_SHIFT;
  if (IsCompute && !member(Registers, unsigned(ComputeResources)).isEmpty()) {
    Resources =
        numberOr(member(Registers, unsigned(ComputeResources)), Resources);
    WaveSize =
        numberOr(member(Registers, unsigned(DispatchInitiator)), 0) & 0x8000
            ? 32
            : 64;
  }
  Kernel K = shaderAt(Function->first, Function->second,
                      numberOr(member(Stage, ".wavefront_size"), WaveSize));
  K.IsCompute = IsCompute;
  K.Descriptor.compute_pgm_rsrc1 = Resources;
  K.Descriptor.private_segment_fixed_size =
      numberOr(member(Stage, ".scratch_memory_size"), 0);
  Object.Kernels.push_back(std::move(K));
}

Error run::readShaders(StringRef Metadata, unsigned WaveSize,
                       CodeObject &Object) {
  if (!WaveSize || Object.HW.Gen < Generation::Gfx10)
    WaveSize = Object.HW.WaveSize;
  if (Object.LaunchedBy != Driver::Pal)
    return readMesa(Metadata, WaveSize, Object);
  msgpack::Document Document;
  msgpack::DocNode Pipelines;
  if (Document.readFromBlob(Metadata, /*Multi=*/false))
    Pipelines = member(Document.getRoot(), "amdpal.pipelines");
  if (Pipelines.isEmpty() || !Pipelines.isArray())
    return createStringError("its metadata is malformed");
  for (msgpack::DocNode Pipeline : Pipelines.getArray())
    for (StringRef Stage : {".cs", ".ps", ".vs", ".gs", ".es", ".hs", ".ls"})
      readStage(Pipeline, Stage == ".cs",
                member(member(Pipeline, ".hardware_stages"), Stage), WaveSize,
                Object);
  return Error::success();
}
