//===- Interpreter.h - Executing a kernel's IR ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_INTERPRET_INTERPRETER_H
#define WAVESEL_VERIFY_INTERPRET_INTERPRETER_H

#include "verify/run/Dispatch.h"

namespace llvm {
class Module;
} // namespace llvm

namespace wavesel::interpret {

/// What a code object of \p M would say of its kernels, as far as a launch
/// needs it.
run::CodeObject kernelsOf(const llvm::Module &M, const Hardware &HW);

/// Runs a launch of one of those kernels, whose calls it first inlines. It is a
/// fault if the IR leaves open what the launch does: on undefined behaviour, on
/// a race, and if poison or undef stays in global memory.
run::RunResult execute(llvm::Module &M, const run::Dispatch &D,
                       run::AddressSpace &Memory);

} // namespace wavesel::interpret

#endif // WAVESEL_VERIFY_INTERPRET_INTERPRETER_H
