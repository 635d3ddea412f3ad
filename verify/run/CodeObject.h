//===- CodeObject.h - Loading a linked HSA code object ----------*- C++ -*-===//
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

struct Kernel {
  std::string Name;
  llvm::amdhsa::kernel_descriptor_t Descriptor;
  uint64_t DescriptorAddress = 0;
  std::vector<Parameter> Explicit, Hidden;
  uint64_t MaxGroupSize = 0;
  std::optional<Dimensions> RequiredGroup;
};

/// The values of symbols that a program leaves undefined.
using SymbolValues = llvm::StringMap<uint64_t>;

/// Says that \p Symbol has no value, and how to give it one.
llvm::Error undefinedSymbolError(llvm::StringRef Symbol);

struct CodeObject {
  /// Maps the segments of \p File into \p Memory and relocates them.
  static llvm::Expected<CodeObject> load(llvm::MemoryBufferRef File,
                                         const SymbolValues &Symbols,
                                         AddressSpace &Memory);

  /// \p Address as "function+0x1c".
  std::string placeOf(uint64_t Address) const;

  Hardware HW;
  std::vector<Kernel> Kernels;
  /// By address.
  std::map<uint64_t, std::string> Functions;
};

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_CODEOBJECT_H
