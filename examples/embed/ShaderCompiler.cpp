//===- ShaderCompiler.cpp - wavesel inside a driver -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// shader-compiler FILE CHIP...: proves and compiles FILE for each chip, each on
// a thread of its own, and writes CHIP.o.
//
//===----------------------------------------------------------------------===//

#include <fstream>
#include <future>
#include <iostream>
#include <sstream>
#include <wavesel/Compiler.h>

static wavesel::Result build(const std::string &Module, const char *Chip) {
  wavesel::Options Asked;
  Asked.Chip = Chip;
  wavesel::Result Proof = wavesel::check(Module, Asked);
  return Proof.Outcome == wavesel::Status::Success
             ? wavesel::compile(Module, Asked)
             : Proof;
}

int main(int Argc, char **Argv) {
  std::stringstream Module;
  if (Argc < 3 || !(Module << std::ifstream(Argv[1]).rdbuf())) {
    std::cerr << "usage: shader-compiler FILE CHIP...\n";
    return 2;
  }
  std::vector<std::future<wavesel::Result>> Builds;
  for (int I = 2; I != Argc; ++I)
    Builds.push_back(
        std::async(std::launch::async, build, Module.str(), Argv[I]));

  int Status = 0;
  for (int I = 2; I != Argc; ++I) {
    const wavesel::Result Done = Builds[I - 2].get();
    std::cerr << Done.Diagnostics;
    if (Done.Outcome == wavesel::Status::Success) {
      std::ofstream(std::string(Argv[I]) + ".o", std::ios::binary)
          << Done.Output;
    } else {
      std::cerr << Done.Output;
      Status = static_cast<int>(Done.Outcome);
    }
  }
  return Status;
}
