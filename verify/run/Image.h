//===- Image.h - An ELF file in memory --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_IMAGE_H
#define WAVESEL_VERIFY_RUN_IMAGE_H

#include "verify/run/CodeObject.h"
#include "llvm/Object/ELF.h"

namespace wavesel::run {

/// The symbols of a program that is in memory.
struct Image {
  /// Maps \p File at \p Base and relocates it. An object file needs no linker:
  /// lld has no relocation for half of an address, which is what shaders use.
  /// Its variables in LDS go downwards from \p LocalEnd.
  static llvm::Expected<Image> map(const llvm::object::ELF64LEFile &File,
                                   uint64_t Base, uint64_t LocalEnd,
                                   const SymbolValues &Given,
                                   AddressSpace &Memory);

  llvm::StringMap<uint64_t> Defined;
  /// By address.
  std::map<uint64_t, std::string> Functions;
};

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_IMAGE_H
