//===- Pointers.h - Legalizing accesses by pointer --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_LEGALIZER_POINTERS_H
#define WAVESEL_LEGALIZER_POINTERS_H

#include "support/engine/Matcher.h"

namespace llvm {
class LegalizerHelper;
} // namespace llvm

namespace wavesel {

/// Gives \p A a 64-bit pointer and a register type, and cuts it into pieces
/// that one of the units can access. Reports what the chip cannot do.
void legalizePointerAccess(const Access &A, const GCNTarget &T, Matcher &Rules,
                           llvm::LegalizerHelper &Helper);

} // namespace wavesel

#endif // WAVESEL_LEGALIZER_POINTERS_H
