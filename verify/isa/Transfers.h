//===- Transfers.h - Pseudos that transpose, or copy to LDS -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_TRANSFERS_H
#define WAVESEL_VERIFY_ISA_TRANSFERS_H

#include "verify/isa/MemoryOpcode.h"

namespace wavesel {

/// The access that the pseudo \p Name makes, if it is a transposing load or an
/// asynchronous copy between global memory and LDS.
std::optional<MemoryOpcode> describeTransfer(llvm::StringRef Name);

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_TRANSFERS_H
