//===- RunArguments.h - Kernel arguments as text ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_RUNARGUMENTS_H
#define WAVESEL_TOOLS_WAVESEL_RUNARGUMENTS_H

#include "verify/run/Dispatch.h"

namespace wavesel::run {

/// i8 to i64, u8 to u64, x8 to x64 (shown in hexadecimal), f16, f32 or f64.
struct ElementType {
  std::string name() const { return Letter + std::to_string(8 * Bytes); }
  /// The element at the start of \p Data, in a form that parses back to it.
  std::string print(const uint8_t *Data) const;

  char Letter = 'u';
  unsigned Bytes = 1;
};

struct TypedArgument {
  ElementType Type;
  KernelArgument Argument;
};

/// Reads TYPE:VALUES, TYPE[COUNT], TYPE[COUNT]:VALUES, local[BYTES] or null,
/// where VALUES is @FILE or a list, which may hold references. The data may
/// take \p MaxBytes.
llvm::Expected<TypedArgument> parseKernelArgument(llvm::StringRef Text,
                                                  uint64_t MaxBytes);

/// An integer in decimal or hexadecimal that fits \p Width bits, as a signed or
/// as an unsigned number.
std::optional<uint64_t> parseInteger(llvm::StringRef Text, unsigned Width);

} // namespace wavesel::run

#endif // WAVESEL_TOOLS_WAVESEL_RUNARGUMENTS_H
