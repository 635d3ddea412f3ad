//===- Containers.h - Finding the code objects in a file --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_AUDIT_CONTAINERS_H
#define WAVESEL_VERIFY_AUDIT_CONTAINERS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <vector>

namespace wavesel::audit {

inline constexpr uint64_t MaxFileBytes = uint64_t(4) << 30;

/// The code objects of a file: the file itself, or those in an offload bundle,
/// a host's ELF file or an archive.
struct Contents {
  /// Whether \p Bytes are one of those, and not text.
  static bool isBinary(llvm::StringRef Bytes);
  /// \p File must outlive the result.
  static llvm::Expected<Contents> of(llvm::MemoryBufferRef File);

  struct Member {
    /// Where it lies in the file, or empty if it is the file.
    std::string Name;
    llvm::StringRef Bytes;
  };
  std::vector<Member> Objects;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Unpacked;
};

} // namespace wavesel::audit

#endif // WAVESEL_VERIFY_AUDIT_CONTAINERS_H
