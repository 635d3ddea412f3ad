//===- Assembler.h - From assembly to a code object -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_AUDIT_ASSEMBLER_H
#define WAVESEL_VERIFY_AUDIT_ASSEMBLER_H

#include "verify/audit/Chip.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace wavesel::audit {

/// An object file, and what only its assembly knew.
struct Assembled {
  struct Statement {
    unsigned Line = 0;
    /// Of an image instruction. Before gfx10, its bytes do not say how many
    /// registers its address has.
    std::optional<llvm::MCInst> Written;
  };

  llvm::SmallString<0> Bytes;
  /// By the name of the section and the offset in it.
  llvm::StringMap<llvm::DenseMap<uint64_t, Statement>> Statements;
  /// The object's debug information is that of the text's own .loc directives.
  bool HasSourceLines = false;
  unsigned WaveSize = 64;
};

/// The chip is \p Asked, or that of .amdgcn_target. \p WaveSize may be zero.
llvm::Expected<Assembled> assemble(llvm::MemoryBufferRef Text,
                                   const std::optional<TargetId> &Asked,
                                   unsigned WaveSize);

} // namespace wavesel::audit

#endif // WAVESEL_VERIFY_AUDIT_ASSEMBLER_H
