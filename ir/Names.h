//===- Names.h - Names for functions that have none -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_IR_NAMES_H
#define WAVESEL_IR_NAMES_H

namespace llvm {
class Module;
} // namespace llvm

namespace wavesel {

/// Calls each unnamed function __unnamed_N, as its symbol would be. Otherwise
/// machine IR cannot refer to it, and a kernel's metadata names no descriptor.
/// Returns whether there was any.
bool nameUnnamedFunctions(llvm::Module &M);

} // namespace wavesel

#endif // WAVESEL_IR_NAMES_H
