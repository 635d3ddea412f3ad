//===- Compiler.h - Loading and compiling an input --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_TOOLS_WAVESEL_COMPILER_H
#define WAVESEL_TOOLS_WAVESEL_COMPILER_H

#include "driver/Compilation.h"
#include "verify/semantics/Hardware.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvm {
class AsmParserContext;
class LLVMContext;
class Module;
} // namespace llvm

namespace wavesel {

/// "wavesel", "gisel" or "dag".
llvm::StringRef selectorName(Selector S);

/// A valid module for an AMD GPU, as text, bitcode or machine IR.
struct Input {
  /// As the user wrote it, or "<stdin>".
  std::string Name;
  std::unique_ptr<llvm::MemoryBuffer> Contents;
  bool IsMachineIR = false;
  llvm::Triple TT;
  /// From --mcpu, else the chip that the functions name, else gfx1030.
  Hardware HW;
  /// As for llc's -mattr.
  std::string Features;
  /// The functions that must be in the output. LLVM drops those that ask for
  /// features which the chip lacks.
  std::vector<std::string> Exported;
};

/// Reads and verifies \p Path, or standard input for "-", under --mtriple and
/// --mcpu. Of machine IR, only the embedded module is verified.
llvm::Expected<Input> loadInput(llvm::StringRef Path);

/// The verified module of \p In. \p Places learns where its text has what.
llvm::Expected<std::unique_ptr<llvm::Module>>
parseModule(const Input &In, llvm::LLVMContext &Context,
            llvm::AsmParserContext *Places = nullptr);

/// \p M as bitcode.
std::unique_ptr<llvm::MemoryBuffer> asBitcode(const llvm::Module &M);

/// Gives names to the functions of \p In that have none. Machine IR and the
/// metadata of a code object refer to a function by its name.
llvm::Error nameFunctions(Input &In);

/// Gives \p In the target for which the machine IR at \p Path was made, where
/// \p In and the options leave it open, and fails where they differ.
llvm::Error adoptTarget(Input &In, llvm::StringRef Path);

/// Runs llc on \p In with \p Flags, and --assume for our selector, and gives
/// what it writes. llc is a child process, so its crash is an error here, with
/// its message. Threads may call this at the same time.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
compile(const Input &In, Selector S, llvm::ArrayRef<llvm::StringRef> Flags,
        std::string *Messages = nullptr);

/// Runs \p Tool from LLVM's own directory. Gives its messages, or fails with
/// the one that matters.
llvm::Expected<std::string>
runLLVMTool(llvm::StringRef Tool, llvm::ArrayRef<llvm::StringRef> Arguments);

/// lib/wavesel.so, beside the directory of this executable.
llvm::Expected<std::string> pluginPath();

/// A file that is removed along with this object.
class TemporaryFile {
public:
  static llvm::Expected<TemporaryFile> create(llvm::StringRef Suffix,
                                              llvm::StringRef Contents = "");
  TemporaryFile(TemporaryFile &&Other) : Path(std::exchange(Other.Path, {})) {}
  ~TemporaryFile();

  llvm::StringRef path() const { return Path; }
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> read() const;

private:
  explicit TemporaryFile(llvm::StringRef Path) : Path(Path) {}

  std::string Path;
};

} // namespace wavesel

#endif // WAVESEL_TOOLS_WAVESEL_COMPILER_H
