//===- EarlyDisassembler.h - Decoding gfx6 and gfx7 -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_RUN_EARLYDISASSEMBLER_H
#define WAVESEL_VERIFY_RUN_EARLYDISASSEMBLER_H

#include "verify/semantics/Hardware.h"
#include <memory>

namespace llvm {
class MCContext;
class MCDisassembler;
class MCInstrInfo;
class Target;
} // namespace llvm

namespace wavesel::run {

/// LLVM's disassembler starts with gfx8. This one reads the two generations
/// before it, except their images and interpolation.
std::unique_ptr<llvm::MCDisassembler>
createEarlyDisassembler(const llvm::Target &T, const llvm::MCInstrInfo &Opcodes,
                        llvm::MCContext &Context, const Hardware &HW);

} // namespace wavesel::run

#endif // WAVESEL_VERIFY_RUN_EARLYDISASSEMBLER_H
