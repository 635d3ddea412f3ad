//===- MirFile.h - A parsed file of machine IR ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVESEL_VERIFY_CHECK_MIRFILE_H
#define WAVESEL_VERIFY_CHECK_MIRFILE_H

#include "verify/semantics/Hardware.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace wavesel {

/// A function, with what its text says and LLVM's public interface does not.
struct MirFunction {
  /// Where the calling convention puts a value such as workItemIDX.
  struct Preloaded {
    std::string Register;
    uint32_t Mask = ~0u;
  };

  const llvm::MachineFunction *MF = nullptr;
  llvm::StringMap<Preloaded> Arguments;
  /// The N of each bb.N, in layout order. Parsing renumbers the blocks.
  std::vector<unsigned> BlockNumbers;
  uint64_t ExplicitKernArgBytes = 0;
};

class MirFile {
public:
  /// LLVM ends the process if a function fails its machine verifier.
  static llvm::Expected<std::unique_ptr<MirFile>> parse(llvm::StringRef Text,
                                                        llvm::StringRef Name,
                                                        const llvm::Triple &TT,
                                                        llvm::StringRef Chip);

  /// In the order of the file.
  llvm::ArrayRef<MirFunction> functions() const { return Functions; }

private:
  void readFunctions(llvm::StringRef Text);

  llvm::LLVMContext Context;
  std::unique_ptr<llvm::TargetMachine> TM;
  std::unique_ptr<llvm::Module> M;
  std::unique_ptr<llvm::MachineModuleInfo> MMI;
  std::vector<MirFunction> Functions;
  std::string FirstError;
};

} // namespace wavesel

#endif // WAVESEL_VERIFY_CHECK_MIRFILE_H
