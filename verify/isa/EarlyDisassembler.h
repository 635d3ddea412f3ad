//===- EarlyDisassembler.h - A disassembler for gfx6 and gfx7 ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_ISA_EARLYDISASSEMBLER_H
#define WAVESEL_VERIFY_ISA_EARLYDISASSEMBLER_H

#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/TargetRegistry.h"

namespace wavesel {

/// LLVM has none for these chips. This one learns where each operand lies from
/// LLVM's encoder, and accepts an instruction only if that gives its bytes
/// back.
std::unique_ptr<llvm::MCDisassembler>
createEarlyDisassembler(const llvm::Target &T, const llvm::MCInstrInfo &Opcodes,
                        llvm::MCContext &Context);

} // namespace wavesel

#endif // WAVESEL_VERIFY_ISA_EARLYDISASSEMBLER_H
