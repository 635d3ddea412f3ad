//===- Options.h - Options that subcommands share ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_OPTIONS_H
#define WAVESEL_TOOLS_WAVESEL_OPTIONS_H

#include "verify/semantics/OpenPoints.h"
#include "llvm/Support/CommandLine.h"

namespace wavesel {

/// --mtriple, --mcpu, --assume and --json, which every subcommand takes.
extern llvm::cl::opt<std::string> TripleOption, ChipOption, AssumeOption;
extern llvm::cl::opt<bool> JsonOption;

/// What --assume names, or the defaults of \p HW.
llvm::Expected<Assumptions> chosenAssumptions(const Hardware &HW);

} // namespace wavesel

#endif // WAVESEL_TOOLS_WAVESEL_OPTIONS_H
