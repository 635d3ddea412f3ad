//===- Image.h - The code and the descriptors of a code object --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_AUDIT_IMAGE_H
#define WAVESEL_VERIFY_AUDIT_IMAGE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"
#include <map>

namespace wavesel::audit {

/// A section's index, and an address in it.
using Location = std::pair<uint64_t, uint64_t>;

struct Symbol {
  llvm::StringRef Name;
  uint64_t Size = 0;
  /// It is a function, and not a label that may lie within one.
  bool IsFunction = false;
  bool IsKernel = false;
  std::optional<llvm::amdhsa::kernel_descriptor_t> Descriptor;
  bool HasMetadata = false;
  /// Its metadata says that a launch adds to its LDS.
  bool HasDynamicLds = false;
};

struct Relocation {
  unsigned Type = 0;
  llvm::StringRef Name;
  /// Of its symbol, if this file defines that.
  std::optional<Location> Target;
  int64_t Addend = 0;
  /// The symbol is a section's.
  bool IsLocal = false;
};

struct CodeSection {
  llvm::StringRef Name;
  uint64_t Address;
  llvm::ArrayRef<uint8_t> Bytes;
};

/// A code object, linked or not, for any OS.
struct Image {
  /// \p Bytes must outlive the result.
  static llvm::Expected<Image> read(llvm::StringRef Bytes);

  std::unique_ptr<llvm::object::ELF64LEObjectFile> File;
  /// Empty if this LLVM does not know it.
  llvm::StringRef Chip;
  /// The code may run with XNACK on.
  bool HasXnack = false;
  std::map<uint64_t, CodeSection> Sections;
  std::map<Location, Symbol> Symbols;
  /// Of an object that is not linked, by the place that they fill.
  llvm::DenseMap<Location, Relocation> Relocations;
  /// Of data and code alike.
  llvm::StringMap<Location> Addresses;
};

} // namespace wavesel::audit

#endif // WAVESEL_VERIFY_AUDIT_IMAGE_H
