//===- MirFile.h - A parsed file of machine IR ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_MIRFILE_H
#define WAVESEL_VERIFY_CHECK_MIRFILE_H

#include "driver/Compilation.h"
#include "llvm/ADT/StringMap.h"

namespace wavesel {

/// A function, with what LLVM's public interface does not say of it.
struct MirFunction {
  /// Where the calling convention puts a value such as workItemIDX.
  struct Preloaded {
    std::string Register;
    uint32_t Mask = ~0u;
  };

  explicit MirFunction(const llvm::MachineFunction &Function);

  /// Fails if LLVM's verifier does.
  llvm::Error verify() const;

  const llvm::MachineFunction *MF;
  llvm::StringMap<Preloaded> Arguments;
  /// The N of each bb.N, in layout order. Parsing renumbers the blocks.
  std::vector<unsigned> BlockNumbers;
  uint64_t ExplicitKernArgBytes = 0;
  /// The leading dwords of the kernel's arguments that arrive in SGPRs.
  unsigned PreloadedDwords = 0;
  /// The registers of its accesses to scratch, if those go through a buffer.
  std::string ScratchDescriptor;
  /// The inputs of a pixel shader that have VGPRs, and those that it reads.
  uint32_t PlacedInputs = 0, ReadInputs = 0;
};

/// The machine IR of a module.
class MirFile {
public:
  /// Runs \p Part of the compiler. LLVM ends the process if machine IR that it
  /// reads fails its verifier.
  MirFile(llvm::StringRef Input, const Options &Asked, const Stretch &Part);

  /// Fails with the compiler's message, or on invalid machine IR.
  llvm::Error check() const;

  /// In the order of the module.
  llvm::ArrayRef<MirFunction> functions() const { return Functions; }

  const Compilation Made;

private:
  std::vector<MirFunction> Functions;
};

/// Call on the user's module, before any pass has run.
void markPromises(llvm::Module &M);

/// Whether the user's IR marks \p V !amdgpu.uniform. LLVM's own marks are no
/// promises.
bool isPromisedUniform(const llvm::Value *V);

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_MIRFILE_H
