//===- Operations.h - What a rule's generic instructions mean ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_PROVE_OPERATIONS_H
#define WAVESEL_VERIFY_PROVE_OPERATIONS_H

#include "td/Tables.h"
#include "verify/semantics/Float.h"
#include "verify/semantics/Generic.h"

namespace wavesel::prove {

/// The value of the generic instruction \p N on the operands \p S, without
/// fast-math flags, which could only leave more open.
std::optional<GenericResult> evaluateOpcode(const Node &N,
                                            llvm::ArrayRef<Term> S,
                                            const Hardware &HW, FloatMode Mode);

} // namespace wavesel::prove

#endif // WAVESEL_VERIFY_PROVE_OPERATIONS_H
