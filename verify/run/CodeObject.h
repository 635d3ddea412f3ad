//===- CodeObject.h - Loading a code object ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_CODEOBJECT_H
#define WAVESEL_VERIFY_RUN_CODEOBJECT_H

#include "verify/run/AddressSpace.h"
#include "verify/semantics/Hardware.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <array>

namespace wavesel::run {

using Dimensions = std::array<uint32_t, 3>;

/// A place in the kernel argument segment.
struct Parameter {
  /// The metadata's value kind, such as "by_value" or "hidden_grid_dims".
  std::string Kind;
  uint64_t Offset, Bytes;
};

/// Who would launch the program.
enum class Driver { Hsa, Pal, Mesa, None };

/// A kernel, or a shader. For a shader, the descriptor has just the float
/// mode, the wave size and the size of scratch.
struct Kernel {
  unsigned waveSize(const Hardware &HW) const {
    return HW.Gen >= Generation::Gfx10 &&
                   Descriptor.kernel_code_properties &
                       llvm::amdhsa::
                           KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32
               ? 32
               : 64;
  }

  std::string Name;
  uint64_t Entry = 0;
  /// False for the stages of a graphics pipeline.
  bool IsCompute = true;
  llvm::amdhsa::kernel_descriptor_t Descriptor = {};
  uint64_t DescriptorAddress = 0;
  std::vector<Parameter> Explicit, Hidden;
  uint64_t MaxGroupSize = 0;
  std::optional<Dimensions> RequiredGroup;
};

/// The values of symbols that a program leaves undefined.
using SymbolValues = llvm::StringMap<uint64_t>;

struct LoadOptions {
  uint64_t lowAddresses() const {
    return layout::canonical(uint64_t(HighBits) << 32);
  }
  bool operator==(const LoadOptions &Other) const {
    return std::tie(Symbols, HighBits, WaveSize) ==
           std::tie(Other.Symbols, Other.HighBits, Other.WaveSize);
  }

  SymbolValues Symbols;
  /// The high half of 32-bit pointers, and of a shader's own address.
  uint32_t HighBits = 0;
  /// For a shader whose file does not say; 0 for the chip's default.
  unsigned WaveSize = 0;
};

struct CodeObject {
  /// Maps \p File, linked or not, into \p Memory and relocates it.
  static llvm::Expected<CodeObject> load(llvm::MemoryBufferRef File,
                                         const LoadOptions &Options,
                                         AddressSpace &Memory);

  /// \p Address as "function+0x1c".
  std::string placeOf(uint64_t Address) const;

  Hardware HW;
  Driver LaunchedBy = Driver::Hsa;
  /// Where the addresses that 32-bit pointers reach begin.
  uint64_t LowAddresses = 0;
  std::vector<Kernel> Kernels;
  /// By address.
  std::map<uint64_t, std::string> Functions;
};

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_CODEOBJECT_H
