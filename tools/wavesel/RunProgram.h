//===- RunProgram.h - From an input file to a code object -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_RUNPROGRAM_H
#define WAVESEL_TOOLS_WAVESEL_RUNPROGRAM_H

#include "tools/wavesel/Compiler.h"
#include "verify/run/CodeObject.h"

namespace wavesel::run {

/// How IR becomes a code object.
struct BuildOptions {
  Selector Select = Selector::Wavesel;
  char OptLevel = '2';
  LoadOptions Load;
  /// The one function that is needed, if it is known.
  std::string Kernel;
};

/// Reads or compiles one file, once for each way in which it is built.
class ProgramFile {
public:
  explicit ProgramFile(llvm::StringRef Path) : Path(Path) {}

  /// \p Memory must be empty.
  llvm::Expected<CodeObject> load(BuildOptions Options, AddressSpace &Memory);

  /// IR that is not compiled, and its kernels without code.
  struct Source {
    llvm::LLVMContext Context;
    std::unique_ptr<llvm::Module> M;
    CodeObject Kernels;
  };
  llvm::Expected<const Source &> source(unsigned WaveSize);

private:
  struct Build {
    /// For messages.
    std::string Name;
    std::unique_ptr<llvm::MemoryBuffer> Object;
    unsigned WaveSize;
  };

  /// Reading the metadata of many kernels takes longer than running one.
  struct Loaded {
    const Build *From;
    LoadOptions Options;
    AddressSpace Memory;
    CodeObject Object;
  };

  llvm::Expected<Build> build(BuildOptions Options) const;

  const std::string Path;
  llvm::StringMap<Build> Builds;
  llvm::StringMap<Source> Sources;
  std::optional<Loaded> Last;
};

} // namespace wavesel::run

#endif // WAVESEL_TOOLS_WAVESEL_RUNPROGRAM_H
