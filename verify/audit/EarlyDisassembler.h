//===- EarlyDisassembler.h - A disassembler for gfx6 and gfx7 ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_AUDIT_EARLYDISASSEMBLER_H
#define WAVESEL_VERIFY_AUDIT_EARLYDISASSEMBLER_H

#include "verify/audit/Chip.h"

namespace wavesel::audit {

/// LLVM has none for these chips. This one learns where each operand lies from
/// LLVM's encoder, and accepts an instruction only if that gives its bytes
/// back.
std::unique_ptr<llvm::MCDisassembler>
createEarlyDisassembler(const Chip &On, llvm::MCContext &Context);

} // namespace wavesel::audit

#endif // WAVESEL_VERIFY_AUDIT_EARLYDISASSEMBLER_H
