//===- Command.h - One subcommand of the wavesel tool -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_COMMAND_H
#define WAVESEL_TOOLS_WAVESEL_COMMAND_H

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace wavesel {

enum class ExitCode { Success = 0, Wrong = 1, BadInput = 2, Undecided = 3 };

/// A static instance registers a subcommand. An error that its entry point
/// returns is printed, and the tool exits with ExitCode::BadInput.
class Command : public llvm::cl::SubCommand {
public:
  using EntryPoint = llvm::Expected<ExitCode> (*)();

  Command(llvm::StringRef Name, llvm::StringRef Description, EntryPoint Run);

  const EntryPoint Run;
};

/// The category of the tool's own options; --help hides libLLVM's.
llvm::cl::OptionCategory &toolOptions();

} // namespace wavesel

#endif // WAVESEL_TOOLS_WAVESEL_COMMAND_H
