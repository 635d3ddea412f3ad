//===- Listing.h - Assembly with its bytes ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_LISTING_H
#define WAVESEL_TOOLS_WAVESEL_LISTING_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace wavesel::explain {

struct Relocation {
  uint64_t Offset;
  std::string Type, Symbol;
  int64_t Addend;
};

struct Row {
  /// A pseudo-instruction that emits nothing is a Comment. Filler is padding,
  /// data or inline assembly.
  enum { Instruction, Label, Comment, Filler } Kind;
  std::string Text;
  /// In the section.
  uint64_t Offset = 0;
  std::string Bytes;
  std::vector<Relocation> Relocations;
  /// From the label of driver/AccessLabels.h.
  unsigned Line = 0;
  llvm::SmallVector<std::string, 1> Accesses;
};

struct Listing {
  /// As the assembly spells it.
  std::string Name;
  std::vector<Row> Rows;
};

/// Lists the functions of \p Assembly, which llc wrote with -show-mc-encoding.
/// Fails unless \p Object holds the same instructions.
llvm::Expected<std::vector<Listing>>
listFunctions(llvm::StringRef Assembly, llvm::MemoryBufferRef Object);

} // namespace wavesel::explain

#endif // WAVESEL_TOOLS_WAVESEL_LISTING_H
