//===- Main.cpp - The wavesel tool ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/Command.h"
#include "llvm-c/Target.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace wavesel;

static SmallVectorImpl<const Command *> &commands() {
  static SmallVector<const Command *> Commands;
  return Commands;
}

Command::Command(StringRef Name, StringRef Description, EntryPoint Run)
    : SubCommand(Name, Description), Run(Run) {
  commands().push_back(this);
}

cl::OptionCategory &wavesel::toolOptions() {
  static cl::OptionCategory Category("wavesel options");
  return Category;
}

static Expected<ExitCode> runChosenCommand() {
  for (const Command *C : commands())
    if (*C)
      return C->Run();
  return createStringError("no command given; see 'wavesel --help'");
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmParser();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeAMDGPUDisassembler();

  cl::AddExtraVersionPrinter(
      [](raw_ostream &OS) { OS << "wavesel " WAVESEL_VERSION "\n"; });
  cl::HideUnrelatedOptions(toolOptions());
  if (!cl::ParseCommandLineOptions(
          Argc, Argv, "Proves, checks, explains and runs AMD GPU memory code\n",
          &errs()))
    return static_cast<int>(ExitCode::BadInput);

  Expected<ExitCode> Code = runChosenCommand();
  outs().flush();
  if (const std::error_code EC = outs().error(); EC && Code)
    Code = createStringError("cannot write the output: " + EC.message());
  outs().clear_error();
  if (Code)
    return static_cast<int>(*Code);
  WithColor::error(errs(), "wavesel") << toString(Code.takeError()) << '\n';
  return static_cast<int>(ExitCode::BadInput);
}
