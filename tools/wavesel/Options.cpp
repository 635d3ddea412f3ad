//===- Options.cpp - Options that subcommands share -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/wavesel/Options.h"
#include "tools/wavesel/Command.h"

using namespace llvm;
using namespace wavesel;

cl::opt<std::string> wavesel::TripleOption(
    "mtriple",
    cl::desc("Target triple (default: the input's, else amdgcn-amd-amdpal for "
             "shaders and amdgcn-amd-amdhsa for kernels)"),
    cl::value_desc("triple"), cl::cat(toolOptions()),
    cl::sub(cl::SubCommand::getAll()));

cl::opt<std::string> wavesel::ChipOption("mcpu",
                                         cl::desc("Chip, such as gfx1030"),
                                         cl::value_desc("chip"),
                                         cl::cat(toolOptions()),
                                         cl::sub(cl::SubCommand::getAll()));

cl::opt<std::string> wavesel::AssumeOption(
    "assume",
    cl::desc("Hardware assumptions in place of the defaults, or 'none'"),
    cl::value_desc("list"), cl::cat(toolOptions()),
    cl::sub(cl::SubCommand::getAll()));

cl::opt<bool> wavesel::JsonOption("json", cl::desc("Print the result as JSON"),
                                  cl::cat(toolOptions()),
                                  cl::sub(cl::SubCommand::getAll()));

Expected<Assumptions> wavesel::chosenAssumptions(const Hardware &HW) {
  if (AssumeOption.getNumOccurrences())
    return Assumptions::parse(AssumeOption);
  return Assumptions::defaults(HW);
}
